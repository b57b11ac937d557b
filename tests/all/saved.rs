//! Saved audits, and `diff`.

mod partial;

use crate::support::*;

const FORMAT_1: [&str; 2] = ["fixtures/saved/format-1.parquet", "fixtures/saved/format-1.arrow"];

fn save(scratch: &Scratch, name: &str, args: &[&str]) -> String {
    let path = scratch.path(name);
    let saved = run(&[&["audit", "-q", "-o", &path], args].concat());
    assert!(saved.status < 2, "{}", saved.stderr);
    path
}

/// The exit status, and each row's change, name and fields.
fn diff(old: &str, new: &str) -> (i32, Vec<String>) {
    let run = run(&["diff", old, new, "--format", "ndjson"]);
    let row = |row: &_| {
        ["change", "name", "fields"].map(|name| column(std::slice::from_ref(row), name)).join(" ")
    };
    (run.status, run.rows().iter().map(row).collect())
}

fn diff_logs(old: &[&str], new: &[&str]) -> (i32, String) {
    let scratch = Scratch::new();
    let log = |name, games: &[&str]| {
        scratch.write(name, games.iter().map(|game| line(game)).collect::<String>())
    };
    let (old, new) = (log("old", old), log("new", new));
    let (status, rows) = diff(&old, &new);
    assert_eq!(diff(&save(&scratch, "old.parquet", &[&old]), &new), (status, rows.clone()));
    (status, rows.join("; "))
}

#[test]
fn columns_that_an_audit_is_older_than_read_as_null() {
    for path in FORMAT_1 {
        let rows = audit(&[path]);
        assert_eq!(rows.len(), 33);
        assert!(rows.iter().all(|row| row.get("xplevel").is_some_and(|level| level.is_null())));
    }
}

#[test]
fn an_audit_of_the_last_release_opens_whole() {
    for path in ["parquet", "arrow"].map(|end| format!("fixtures/saved/release-0.2.0.{end}")) {
        let rows = audit(&[&path]);
        assert_eq!(rows.len(), 33);
        assert!(rows.iter().all(|row| row["xplevel"].is_i64() && row["line_hash"].is_null()));
        assert_eq!(diff(&path, SERVER), (0, Vec::new()));
    }
}

#[test]
fn a_damaged_audit_is_named() {
    let scratch = Scratch::new();
    for path in FORMAT_1 {
        let bytes = std::fs::read(path).unwrap();
        let cut = scratch.write("cut", &bytes[..bytes.len() / 2]);
        run(&["lowscore", &cut]).fails(&cut);
        run(&["diff", &cut, XLOGFILE]).fails(&cut);
    }
}

#[test]
fn commands_say_of_a_saved_audit_what_they_say_of_its_logs() {
    let scratch = Scratch::new();
    let commands: [&[&str]; 6] = [
        &["lowscore"],
        &["lowscore", "--low-score", "20000", "--format", "csv"],
        &["standings"],
        &["standings", "--rules", "tnnt", "--from", "2023-01-01", "--format", "csv"],
        &["explain", "--line", "7"],
        &["explain", "--game", "doctored-low", "--format", "json"],
    ];
    let audits = ["a.parquet", "a.arrow"].map(|name| save(&scratch, name, &[SERVER]));
    for command in commands {
        let of_logs = run(&[command, &[SERVER]].concat());
        assert!(of_logs.stdout.lines().count() > 2, "{}", of_logs.stderr);
        for audit in &audits {
            let of_saved = run(&[command, &[audit]].concat());
            assert_eq!(
                (of_saved.status, of_saved.stdout),
                (of_logs.status, of_logs.stdout.clone())
            );
        }
    }
}

#[test]
fn a_game_in_both_an_audit_and_a_log_counts_once() {
    let names = |paths: &[&str]| {
        column(&run(&[&["lowscore", "--format", "ndjson"], paths].concat()).rows(), "name")
    };
    assert!(names(&[SERVER]).contains("pqr"));
    assert_eq!(names(&[FORMAT_1[0], FORMAT_1[1], SERVER]), names(&[SERVER]));
}

#[test]
fn games_are_held_against_those_of_other_audits() {
    let scratch = Scratch::new();
    let logs = [scratch.write("us", LINE), scratch.write("eu", line("points=421"))];
    let saved = [0, 1].map(|at| save(&scratch, &format!("{at}.parquet"), &[&logs[at]]));
    let of_logs = audit(&[&logs[0], &logs[1]]);
    assert!(column(&of_logs, "findings").contains("two-scores"));
    assert_eq!(audit(&[&saved[0], &saved[1]]), of_logs);
    assert_eq!(audit(&[&saved[1], &logs[0]]), of_logs);
}

#[test]
fn a_ruling_is_saved_and_a_new_file_replaces_it() {
    let scratch = Scratch::new();
    let ban = "[[player]]\nname = 'pqr'\nruling = 'disqualified'\nreason = 'a bot'\n";
    let audit =
        save(&scratch, "a.parquet", &[SERVER, "--acknowledge", &scratch.write("ban.toml", ban)]);
    assert!(!run(&["lowscore", &audit]).says("Dulcie").stdout.contains("pqr"));
    run(&["lowscore", &audit, "--acknowledge", &scratch.write("none.toml", "format = 1")])
        .says("pqr");
}

#[test]
fn a_receipt_says_when_its_dumplog_has_gone() {
    let scratch = Scratch::new();
    let dumplog =
        scratch.write("1698063179.txt", read("fixtures/server/dumplogs/Borin/1698063179.txt"));
    let audit = save(&scratch, "a.parquet", &[&dumplog]);
    run(&["explain", &audit]).says("Borin");
    std::fs::remove_file(&dumplog).unwrap();
    run(&["explain", &audit]).fails("a saved audit does not hold the game's dumplog");
}

#[test]
fn an_old_audit_does_not_differ_from_its_own_log() {
    for (old, new) in [(FORMAT_1[0], SERVER), (FORMAT_1[1], XLOGFILE), (FORMAT_1[0], FORMAT_1[1])] {
        assert_eq!(diff(old, new), (0, Vec::new()));
    }
}

#[test]
fn only_growth_by_honest_games_is_clean() {
    let [a, b, c] = ["name=a", "name=b", "name=c"];
    assert_eq!(diff_logs(&[a], &[a, b]), (0, "added b -".into()));
    assert_eq!(diff_logs(&[a, b, c], &[c, a, b]), (0, String::new()));
    assert_eq!(diff_logs(&[a, b, c], &[a, c]), (1, "removed b -".into()));
    assert_eq!(diff_logs(&[a, a], &[a]), (1, "removed a -".into()));
    assert_eq!(diff_logs(&[a], &[a, "name=b;points=1"]), (1, "added b -".into()));
    assert_eq!(diff_logs(&["name=b;points=1"], &["name=b;points=1", a]), (0, "added a -".into()));
}

#[test]
fn an_edit_names_its_fields() {
    let edited = diff_logs(&["bones=1;gold=3"], &["points=1;turns=5;bones=2;gold=4"]);
    assert_eq!(edited, (1, "changed p01 points,turns,gold,bones,verdict".into()));
    // Of two games that began alike, the one that is still the same is not the edited one.
    assert_eq!(
        diff_logs(&["turns=1", "turns=2"], &["turns=2", "turns=3"]),
        (1, "changed p01 turns".into())
    );
}

#[test]
fn a_line_that_was_being_written_has_not_vanished() {
    let scratch = Scratch::new();
    let whole = line("name=a") + &line("name=b");
    let old = scratch.write("old", &whole[..whole.len() - 60]);
    assert_eq!(diff(&old, &scratch.write("new", &whole)), (0, vec!["added b -".to_owned()]));
}

#[test]
fn an_edit_to_an_unreadable_line_shows() {
    let scratch = Scratch::new();
    let log = |name, junk: &str| scratch.write(name, [LINE, junk, LINE].concat());
    let old = save(&scratch, "old.parquet", &[&log("old", "points=1 junk\n")]);
    assert_eq!(diff(&old, &log("same", "points=1 junk\r\n")), (0, Vec::new()));
    let (status, rows) = diff(&old, &log("new", "points=2 junk\n"));
    assert_eq!((status, rows.join("; ")), (1, "removed - -; added - -".into()));
}

#[test]
fn an_audit_that_is_saved_again_keeps_all_that_it_held() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", read(XLOGFILE) + &line("name=lone") + "junk\n");
    let logs = [&log, "--dumplogs", "fixtures/server/dumplogs"];
    let [first, second, of_logs, of_saved] =
        ["a.parquet", "b.arrow", "logs.html", "saved.html"].map(|name| scratch.path(name));
    let summary = run(&[&["audit", "-o", &first, "-o", &of_logs], &logs[..]].concat()).stdout;
    assert_eq!(run(&["audit", &first, "-o", &second, "-o", &of_saved]).stdout, summary);
    assert_eq!(audit(&[&second]), audit(&logs));
    let undated =
        |path| read(path).lines().filter(|line| !line.contains("UTC")).collect::<String>();
    assert!(undated(&of_saved) == undated(&of_logs));

    let renewed = save(&scratch, "c.parquet", &[FORMAT_1[0]]);
    assert_eq!(diff(&renewed, SERVER), (0, Vec::new()));
}

#[test]
fn the_terminal_shows_old_and_new_values_and_quiet_shows_only_trouble() {
    let scratch = Scratch::new();
    let old = scratch.write("old", LINE);
    run_with(&["diff", &old, "-"], line("points=520") + &line("name=b"))
        .says("points: 420 -> 520")
        .says("1 game before and 2 now: 1 added, 0 removed, 1 changed; 0 newly flagged.");
    let grown = run_with(&["diff", "-q", &old, "-"], line("name=p01") + &line("name=b"));
    assert_eq!((grown.status, &*grown.stdout), (0, ""));
}

#[test]
fn a_side_that_cannot_be_read_is_not_compared() {
    let run = run(&["diff", XLOGFILE, "no-such-log"]);
    run.fails("nothing was compared");
    assert_eq!(run.stdout, "");
}

#[test]
fn verify_does_not_take_a_saved_audit_for_the_xlogfile() {
    let win = dumplog_path("pqr/1677770021");
    run(&["verify", &win, "--xlogfile", "fixtures/saved/format-1.parquet"])
        .fails("give --xlogfile the log");
}

#[test]
fn verify_says_what_is_wrong_with_a_dumplog_or_its_line() {
    let (scratch, win) = (Scratch::new(), dumplog_path("pqr/1677770021"));
    let verify = |dumplog: &str, log: &str| run(&["verify", dumplog, "--xlogfile", log]);
    assert_eq!(verify(&win, XLOGFILE).status, 0);
    let lone = verify(&win, &scratch.write("xlogfile", LINE));
    assert_eq!(lone.says("missing from the xlogfile").status, 1);
    let text = read(&win);
    for name in ["cut.txt", "1677770021.txt"] {
        let cut = scratch.write(name, &text[..text.floor_char_boundary(text.len() / 2)]);
        let answer = verify(&cut, XLOGFILE);
        assert!(answer.status != 0 && !answer.stderr.contains("games match"), "{}", answer.stderr);
        assert!(!answer.prose().contains("missing from the xlogfile"), "{}", answer.stdout);
    }
    verify(&scratch.write("empty.txt", ""), XLOGFILE).fails("no dumplog was read");
}

#[test]
fn diff_excuses_a_last_line_cut_anywhere() {
    let (scratch, last) = (Scratch::new(), line("name=p02"));
    let (before, after) =
        (scratch.write("before", LINE), scratch.write("after", [LINE, &last].concat()));
    for cut in [5, 30, 100, 200] {
        let torn = scratch.write("torn", [LINE, &last[..cut]].concat());
        assert_eq!(run(&["diff", &before, &torn]).status, 0, "{cut}");
        assert_eq!(run(&["diff", &torn, &after]).status, 0, "{cut}");
    }
}
