//! The HTML report, read as text. web/tests opens it in a browser.

use std::io::Write;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::*;

/// The page that `audit` writes with these arguments.
#[track_caller]
fn report(args: &[&str]) -> String {
    let scratch = Scratch::new();
    let path = scratch.path("report.html");
    let run = run(&[&["audit", "-o", &path], args].concat());
    assert!(run.status < 2, "{}", run.stderr);
    read(&path)
}

/// From `start` to the next `end`.
#[track_caller]
fn part<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    let rest = &page[page.find(start).unwrap_or_else(|| panic!("no `{start}`"))..];
    &rest[..rest.find(end).unwrap()]
}

/// The words that some markup shows, after its first tag.
fn words(html: &str) -> String {
    let texts = html.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The rows of the list of games.
fn listed(page: &str) -> Vec<serde_json::Value> {
    let json = part(page, "{\"trophies\"", "</script>");
    serde_json::from_str::<serde_json::Value>(json).unwrap()["rows"].as_array().unwrap().clone()
}

/// The words of the receipt that the first link in some markup leads to.
#[track_caller]
fn receipt_behind(page: &str, html: &str) -> String {
    let address = part(html, "href=\"#", "</a>").split(['#', '"']).nth(2).unwrap();
    words(part(page, &format!("id=\"{address}\""), "</article>"))
}

/// A win of `name` that begins in the given hour.
fn win_of(name: &str, hour: i64, points: i64) -> String {
    let start = 1_700_000_000 + hour * 3600;
    win(&format!("name={name};points={points};starttime={start};endtime={}", start + 600))
}

#[test]
fn a_clean_tournament_has_its_name_window_time_and_standings() {
    let scratch = Scratch::new();
    let games = [win_of("Ann", 0, 900_000), win_of("Ann", 1, 700_000), win_of("Bob", 2, 800_000)];
    let log = scratch.write("xlogfile", games.concat());
    let before = chrono::Utc::now().timestamp();
    let urls = "https://example.org/%n/%t";
    let page = report(&[&log, "--rules", "fixtures/settings/rules.toml", "--dumplog-url", urls]);
    let head = words(part(&page, "<h1>", "</header>"));
    assert!(head.starts_with("Club cup: score audit 2023-01-01 to 2023-12-31"), "{head}");
    let made = part(&page, "datetime=\"", "\">").trim_start_matches("datetime=\"");
    assert!(chrono::DateTime::parse_from_rfc3339(made).unwrap().timestamp() >= before);
    assert!(words(part(&page, "id=\"highest-score\"", "</tbody>")).contains("1 Ann 900,000"));
    assert!(words(part(&page, "id=\"lowest-scoring-win\"", "</tbody>")).contains("1 Ann 700,000"));
    let streak = part(&page, "id=\"longest-streak\"", "</table>");
    assert!(streak.contains("https://example.org/Ann/1700000000"));
    assert!(streak.contains("https://example.org/Ann/1700003600"));
}

#[test]
fn rulings_are_listed_with_their_reasons() {
    let scratch = Scratch::new();
    let wins = [("Ann", 900_000), ("Ann", 700_000), ("Bob", 100), ("Cyd", 9), ("Cyd", 8)];
    let games = wins.iter().zip(0..).map(|(&(name, points), hour)| win_of(name, hour, points));
    let log = scratch.write("xlogfile", games.collect::<String>());
    let on_game = |name: &str, hour: i64, ruling: &str, reason: &str| {
        let start = 1_700_000_000 + hour * 3600;
        format!(
            "[[game]]\nname = '{name}'\nstarttime = {start}\nruling = '{ruling}'\nreason = \"{reason}\"\n"
        )
    };
    let rulings = [
        "[[player]]\nname = 'Ann'\nruling = 'disqualified'\nreason = 'A <b>bot'\n".to_owned(),
        on_game("Bob", 2, "reinstated", "A crash\\nof the server"),
        on_game("Cyd", 3, "disqualified", "Edited"),
        on_game("Cyd", 4, "disqualified", "Edited"),
        // A suspicious game is ranked anyway.
        "[[game]]\nname = 'doctored-triple'\nstarttime = 1795241601\nruling = 'reinstated'\nreason = 'A farmer'".to_owned(),
    ];
    let page =
        report(&[&log, SERVER, "--acknowledge", &scratch.write("rulings.toml", rulings.concat())]);
    let table = part(&page, "id=\"rulings\"", "</table>");
    for row in [
        "Ann disqualified the player (2 games) A &#60;b&#62;bot",
        "Bob reinstated 1 game 100 2023-11-15 00:13 A crash of the server",
        "Cyd disqualified 1 game 9 ",
        "Cyd disqualified 1 game 8 ",
        "doctored-triple reinstated, with no effect",
    ] {
        assert!(words(table).contains(row), "no `{row}` in {}", words(table));
    }
    assert!(receipt_behind(&page, part(table, "Edited", "</tbody>")).contains("Cyd,"));
    assert!(!page.contains("Reinstated: A farmer") && !page.contains("crash\\n"));
    assert!(!part(&page, "id=\"to-standings", "</section>").contains("Ann"));
}

#[test]
fn each_variant_has_its_table_and_its_champions_receipt() {
    let logs: Vec<String> = (std::fs::read_dir("fixtures/variants").unwrap())
        .map(|folder| folder.unwrap().path().join("xlogfile"))
        .filter(|log| log.exists())
        .map(|log| log.display().to_string())
        .collect();
    let logs: Vec<&str> = logs.iter().map(String::as_str).collect();
    let page = report(&[&logs[..], &["--rules", "junethack"]].concat());
    let tables: Vec<&str> = page.split("<table id=\"highest-score-").skip(1).collect();
    assert!(tables.len() > 4, "{} tables", tables.len());
    for table in tables {
        let champion = words(part(table, "data-name=\"name\"", "</td>"));
        assert!(receipt_behind(&page, table).starts_with(&champion), "{champion}");
    }
}

#[test]
fn the_head_counts_only_the_tournaments_wins_and_rows_say_why() {
    let scratch = Scratch::new();
    let games = [win_of("Ann", 0, 900_000), win_of("Ann", 0, 900_000), win_of("Bob", 999, 900_000)];
    let log = scratch.write("xlogfile", games.concat());
    let page = report(&[&log, "--rules", "tnnt", "--year", "2023"]);
    assert!(page.contains("<h1>TNNT 2023: score audit") && page.contains("<b>1</b> ascensions"));
    let rows = listed(&page);
    let remarks: Vec<&str> = rows
        .iter()
        .map(|row| row[10].as_str().unwrap().split("Found:").next().unwrap().trim())
        .collect();
    let [outside, again] = ["outside the dates", "a duplicate of another row"]
        .map(|why| format!("Does not count: {why}."));
    assert_eq!(remarks, ["", &outside, &again]);
}

#[test]
fn a_full_page_keeps_every_win_and_says_what_it_left_out() {
    let scratch = Scratch::new();
    let losses = (0..35_000).map(|n| line(&format!("name=p{n}")));
    let log = scratch.write("xlogfile", losses.collect::<String>() + &win_of("Ann", 0, 900_000));
    let page = report(&[&log]);
    assert!(page.len() < 5_000_000 && page.contains(" of 35,001 games"));
    assert_eq!(listed(&page)[0][1], "Ann");
}

#[test]
fn a_receipt_by_itself_is_a_fragment_that_escapes_its_text() {
    let mut receipt = nhaudit::Receipt::default();
    receipt.title = "<img src=x>".to_owned();
    receipt.caution = Some("Mind the gap.".to_owned());
    let html = receipt.to_html();
    assert!(html.starts_with("<div class=\"nhaudit\"><style>.nhaudit {"));
    assert!(html.contains("Mind the gap.") && !html.contains("<img") && !html.contains(":root"));
}

#[test]
fn links_follow_each_servers_template() {
    let scratch = Scratch::new();
    scratch.write("a.xlog", win_of("Ann", 0, 100));
    scratch.write("b.xlog", win_of("Bob", 1, 100));
    let servers = scratch.write(
        "servers.toml",
        "[[server]]\nname = 'us'\nxlogfile = 'a.xlog'\ndumplog_url = 'https://us.example.org/%n'\n\
         [[server]]\nname = 'eu'\nxlogfile = 'b.xlog'",
    );
    let page = report(&["--servers", &servers, "--dumplog-url", "dumps/%t.txt"]);
    for table in ["id=\"review\"", "id=\"highest-score\""] {
        let table = part(&page, table, "</table>");
        for expected in ["\"https://us.example.org/Ann\"", "\"dumps/1700003600.txt\"", ">eu:1<"] {
            assert!(table.contains(expected), "no {expected} in {table}");
        }
    }
}

#[test]
fn unusual_games_are_ranked_and_named_on_the_plot() {
    let scratch = Scratch::new();
    let games = [
        "name=Ann;points=420",
        "name=Bob;points=2530;turns=3;maxlvl=1;deathlev=1",
        "name=Cyd;points=12000000;turns=30000;maxlvl=20;deathlev=20;maxhp=120",
    ];
    let page = report(&[&scratch.write("xlogfile", games.map(line).concat())]);
    let table = part(&page, "id=\"unusual\"", "</table>");
    assert!(table.find(">Cyd<").unwrap() < table.find(">Bob<").unwrap());
    assert_eq!(page.matches("accuses nobody").count(), 1);
    let plot = part(&page, "Claimed against typical", "</svg>");
    assert!(receipt_behind(&page, plot).contains("unusual") && plot.contains(">Cyd</text>"));
    assert!(!plot.contains("Ann"));
}

#[test]
fn no_folder_of_the_server_is_shown() {
    let scratch = Scratch::new();
    let game = "doctored-triple/1795241601";
    let us = scratch.write("top secret/us/xlogfile", line_of(game) + &win_of("Ann", 0, 100));
    let eu = scratch.write("top secret/eu/xlogfile", win_of("Bob", 1, 24_400) + "points=x\n");
    scratch.write(&format!("top secret/dumps/{game}.txt"), dumplog(game));
    scratch.write("top secret/dumps/Ann/1700000000.txt", &dumplog(game)[..900]);
    let lone = scratch.write("top secret/lone.txt", dumplog("doctored-low/1696620552"));
    let torn = scratch.write("top secret/torn.txt", &dumplog(game)[..900]);
    let (dumps, gone) = (scratch.path("top secret/dumps"), scratch.path("top secret/gone.xlog"));
    let path = scratch.path("report.html");
    run(&["audit", &us, &eu, &lone, &torn, &gone, "--dumplogs", &dumps, "-o", &path])
        .fails("gone.xlog");
    let page = read(&path);
    assert!(!page.contains("secret") && !page.contains(&scratch.path("")));
    for place in ["us/xlogfile:1", "eu/xlogfile:1", "torn.txt", "1700000000.txt was not used"] {
        assert!(page.contains(place), "no {place}");
    }
    assert!(words(part(&page, "id=\"faults\"", "</div>")).contains("gone.xlog"));
}

#[test]
fn a_receipt_has_its_causes_bounds_terms_and_lines() {
    let page = report(&[SERVER]);
    let receipt = words(part(&page, "<h3>doctored-triple,", "</article>"));
    for expected in [
        "suspicious The score is possible, but unlikely. above-ceiling",
        "Confirmed by a second witness:",
        "Innocent causes:",
        "claimed 32,148 floor 6,306",
        "depth 400 50 x (9 - 1)",
        "1795241601.txt:289 and 6562 pieces of gold",
    ] {
        assert!(receipt.contains(expected), "no `{expected}` in: {receipt}");
    }
    let mark = part(&page, "<title>doctored-triple", "</title>");
    assert_eq!(words(mark), "doctored-triple, 32,148 points, suspicious");
}

#[test]
fn a_report_replaces_the_last_although_it_quotes_logs() {
    let scratch = Scratch::new();
    let path = scratch.path("report.html");
    let lone = dumplog_path("doctored-low/1696620552");
    let imitation = "version=3.6.6:points=5:deathlev=1:maxlvl=1:name=x:death=quit";
    let mimic = scratch.write("xlogfile", line(&format!("name={imitation};maxlvl=30;points=0")));
    for input in [SERVER, &lone, &mimic, SERVER] {
        assert_eq!(run(&["audit", input, "-o", &path]).status, 1);
    }
}

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn following_rewrites_the_whole_page_as_games_end() {
    let scratch = Scratch::new();
    let (log, path) = (scratch.write("xlogfile", ""), scratch.path("report.html"));
    let mut watch = command(&["audit", &log, "--follow", "--quiet", "-o", &path]);
    let _watching = Watching(watch.stdout(Stdio::null()).spawn().unwrap());
    let wait_for = |words: &str| {
        let is_shown = |_| {
            std::thread::sleep(Duration::from_millis(20));
            std::fs::read_to_string(&path).is_ok_and(|page| {
                assert!(page.trim_end().ends_with("</html>"));
                page.contains(words)
            })
        };
        assert!((0..3000).any(is_shown), "the page never said `{words}`");
    };
    wait_for("rewritten as games end");
    let mut file = std::fs::OpenOptions::new().append(true).open(&log).unwrap();
    for (name, hour) in [("Annabel", 0), ("Bartholomew", 1)] {
        file.write_all(win_of(name, hour, 900_000).as_bytes()).unwrap();
        wait_for(name);
    }
    wait_for("Annabel");
}
