//! Rules, windows, acknowledgements and standings.

mod presets;
mod review;
mod rule;
mod rulings;
mod standings;
mod walkthrough;

use crate::support::*;

#[test]
fn a_presets_window_applies_only_when_asked_for() {
    // The last second of November 2023, and one just past midnight.
    let log = line("endtime=1701388799") + &line("name=late;endtime=1701388801");
    let excluded = |more: &[&str]| {
        let args = [&["audit", "-", "--rules", "tnnt", "--format", "ndjson"], more].concat();
        column(&run_with(&args, log.clone()).rows(), "excluded")
    };
    assert_eq!(excluded(&[]), "- -");
    assert_eq!(excluded(&["--year", "2023"]), "- window");
    assert_eq!(excluded(&["--from", "2023-11-14", "--to", "2023-11-30"]), "- window");
    assert_eq!(excluded(&["--from", "2023-11-14T22:13:21Z"]), "window window");
}

#[test]
fn reads_a_rules_file() {
    run(&["audit", XLOGFILE, "--rules", "fixtures/settings/rules.toml"])
        .says("Club cup")
        .says("1 wizard, 19 window");
}

#[test]
fn a_fault_is_placed_before_anything_is_written() {
    let scratch = Scratch::new();
    let out = scratch.path("out.csv");
    for (flag, content, words) in [
        (
            "--rules",
            "[scum]\nmax_turn = 5\n",
            "line 2: unknown key `max_turn`; did you mean `max_turns`",
        ),
        ("--rules", "\n[window]\nfrom = '2023-13-01'\n", "line 3: `2023-13-01` is no date"),
        (
            "--rules",
            "```toml\nname = 'a'\n```\n",
            "line 1: key with no value, expected `=` (the line has a Markdown fence)",
        ),
        ("--rules", "format = 2\nnew = 1\n", "line 1: this nhaudit reads format 1"),
        (
            "--acknowledge",
            "[[game]]\nname = 'a'\nstarttime = 1\n",
            "line 1: missing field `reason`",
        ),
        ("--acknowledge", "\n[[game]]\nname = 'a'\nreason = 'b'\n", "line 2: a game needs"),
    ] {
        let run = run(&["audit", XLOGFILE, flag, &scratch.write("file.toml", content), "-o", &out]);
        run.fails(&format!("file.toml: {words}"));
        assert!(run.stdout.is_empty() && !std::path::Path::new(&out).exists());
    }
    run(&["audit", XLOGFILE, "--rules", "tnt"]).fails("did you mean `tnnt`");
    run(&["audit", XLOGFILE, "--from", "11/01/2023"]).fails("is no date");
    run(&["audit", XLOGFILE, "--from", "2023-12-01", "--to", "2023-11-01"])
        .fails("ends before it starts");
}

#[test]
fn acknowledged_games_keep_their_findings_but_not_the_status() {
    const FILE: &str = "fixtures/settings/acknowledged.toml";
    let flagged =
        |path| run(&["audit", path, "--acknowledge", FILE, "--flagged", "--format", "ndjson"]);
    let lone = flagged("fixtures/server/dumplogs/doctored-triple");
    assert_eq!((lone.status, outcome(&lone.rows()[0]).as_str()), (0, "suspicious above-ceiling"));
    let all = flagged(SERVER);
    assert_eq!(all.status, 1);
    assert_eq!(
        all.rows().iter().map(|row| row["acknowledged"].is_string()).collect::<Vec<_>>(),
        [true, true, false]
    );
}

#[test]
fn awards_the_trophies() {
    let at = |start: i64, end: i64| {
        format!("starttime={};endtime={}", 1_700_000_000 + start, 1_700_000_000 + end)
    };
    let log = [
        win(&format!("name=ann;points=30000;{}", at(0, 10))),
        line(&format!("name=ann;death=quit;turns=1;points=100;{}", at(11, 12))),
        win(&format!("name=ann;points=500000;{}", at(20, 30))),
        win(&format!("name=ann;role=Wiz;points=600000;{}", at(25, 40))),
        win(&format!("name=bo;maxlvl=53;points=30000;turns=20000;{}", at(0, 50))),
        line(&format!("name=bo;points=900000;{}", at(60, 70))),
        win(&format!("name=cy;points=5;{}", at(0, 10))),
    ];
    let trophy = |rules: &str, trophy: &str, value: &str| {
        let mut rows = run_with(
            &["standings", "-", "--rules", rules, "--format", "ndjson", "--top", "2"],
            log.concat(),
        )
        .rows();
        rows.retain(|row| row["trophy"] == trophy);
        ["rank", "name", value].map(|name| column(&rows, name)).join(" | ")
    };
    assert_eq!(
        trophy("tnnt", "lowest-win", "verdict"),
        "- 1 1 | cy ann bo | impossible consistent consistent"
    );
    assert_eq!(trophy("scoreboard", "lowest-win", "value"), "- 1 2 | cy bo ann | 5 30000 30000");
    assert_eq!(trophy("tnnt", "lowest-excess", "value"), "- 1 2 | cy bo ann | -12195 17400 17800");
    assert_eq!(trophy("tnnt", "highest-score", "value"), "1 2 | bo ann | 900000 600000");
    assert_eq!(trophy("junethack", "highest-score", "value"), "1 2 | ann bo | 600000 30000");
    assert_eq!(trophy("junethack", "streak", "value"), "1 | ann | 3");
    assert_eq!(trophy("scoreboard", "streak", "value"), " |  | ");
    assert_eq!(trophy("tnnt", "z-score", "z_score"), "1 - 2 | ann cy bo | 2.5 1.0 1.0");
}

#[test]
fn a_win_counts_once_whatever_kind_of_log_repeats_it() {
    let scratch = Scratch::new();
    let logged = "3.6.6 24400 0 -5 45 0 20 1 20231114 20231114 5 Val Hum Fem Law p01,ascended\n";
    let again = win("starttime=1700000700;endtime=1700000900");
    let rows = audit(&[&scratch.write("a", win("") + &again), &scratch.write("b", logged)]);
    assert_eq!(column(&rows, "excluded"), "- - duplicate");

    let game = "pqr/1677770021";
    let (log, copy) = (scratch.write("c", line_of(game)), scratch.write("d", dumplog(game)));
    assert_eq!(column(&audit(&[&log, &dumplog_path(game), &copy]), "excluded"), "-");
}

#[test]
fn a_slip_in_a_name_is_pointed_out() {
    let scratch = Scratch::new();
    run(&["audit", SERVER, "--variant", "nethak"]).fails("did you mean `nethack`");
    let rules = scratch.write("rules.toml", "\nmodes = ['norml']");
    run(&["audit", SERVER, "--rules", &rules]).fails("line 2: unknown mode `norml`");
    let rules = scratch.write("rules.toml", "modes = ['Normal']");
    assert!(audit(&[&scratch.write("log", LINE), "--rules", &rules])[0]["excluded"].is_null());

    let rules = scratch.write("rules.toml", "modes = ['solo']");
    assert_eq!(column(&audit(&[&scratch.path("log"), "--rules", &rules]), "excluded"), "mode");

    let entry =
        |name| format!("[[game]]\nname='{name}'\nstarttime=2023-11-14T22:13:20Z\nreason='seen'\n");
    let file = scratch.write("seen.toml", entry("p01") + &entry("p0l"));
    let run = run_with(&["audit", "-", "--acknowledge", &file], line("points=1"));
    assert_eq!(run.status, 0);
    assert!(run.stderr.contains("acknowledged for p0l\n"), "{}", run.stderr);
}
