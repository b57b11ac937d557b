//! The games that need a person.

use super::standings::{at, scored};
use crate::support::*;

fn review(args: &[&str], log: &[String]) -> Run {
    run_with(&[&["review", "-", "--format", "ndjson"], args].concat(), log.concat())
}

fn death(name: &str, points: i64) -> String {
    line(&format!("name={name};points={points}"))
}

#[test]
fn an_honest_month_needs_nobody() {
    let log = scored("ann", 30_000, 0) + &death("bo", 420);
    assert_eq!(run_with(&["review", "-"], log).says("No game needs a look").status, 0);
}

#[test]
fn a_missing_input_never_reads_as_a_clean_list() {
    let run = run_with(&["review", "-", "no-such-log"], LINE);
    run.fails("no-such-log");
    assert_eq!(run.stdout, "");
}

#[test]
fn a_trophy_game_needs_its_dumplog_where_those_were_looked_for() {
    let log =
        [death("third", 420), death("first", 440), death("second", 430), line_of("pqr/1677770021")];
    let run = review(&["--dumplogs", "fixtures/server/dumplogs/%n/%t.txt", "--top", "3"], &log);
    assert_eq!((run.status, column(&run.rows(), "name").as_str()), (1, "first second"));
    assert_eq!(column(&run.rows(), "trophies"), "highest-score=2 highest-score=3");
    assert_eq!(review(&[], &log).status, 0);
}

#[test]
fn flagged_games_are_listed_once_and_after_those_with_a_trophy_at_stake() {
    let log =
        [death("low", 1), death("low", 1), "version=3.6.6\tpoi\n".into(), death("high", 999_999)];
    let rows = review(&["--top", "1"], &log).rows();
    assert_eq!(column(&rows, "name"), "high low -");
    assert_eq!(column(&rows, "trophies"), "highest-score=1 - -");
    let audited = run_with(&["audit", "-", "--format", "ndjson"], log.concat()).rows();
    assert_eq!(without(rows, &["trophies"])[0], audited[3]);
}

#[test]
fn a_note_counts_only_for_a_trophy_that_it_bears_on() {
    let slow = win(&format!("version=3.6.0;realtime=90000;{}", at("slow", 0, 80_000)));
    let quick = win(&at("quick", 0, 70_000));
    assert!(outcome(&row(slow.clone())).contains("realtime-bug"));
    let listed =
        |top| column(&review(&["--top", top], &[slow.clone(), quick.clone()]).rows(), "name");
    assert_eq!([listed("1"), listed("2")], ["", "slow"]);
}

#[test]
fn a_win_after_a_death_of_the_same_game_is_named() {
    let log = [line(&at("ann", 0, 600)), win(&at("ann", 0, 90_000))];
    assert_eq!(column(&review(&[], &log).rows(), "ending"), "ascended");
    run_with(&["audit", "-"], log.concat()).says("ann 24,400 ascended other-ending -:2");
    let scratch = Scratch::new();
    let file =
        scratch.write("r.toml", "[[game]]\nname='ann'\nstarttime=1700000000\nreason='a crash'");
    assert_eq!(review(&["--acknowledge", &file], &log).status, 0);
}

#[test]
fn a_saved_audit_gives_the_list_of_its_logs() {
    let scratch = Scratch::new();
    let log = scratch.write(
        "log",
        read(XLOGFILE) + &line("name=rich;points=99999999") + &scored("bare", 30_000, 0),
    );
    let (saved, flags) = (scratch.path("a.parquet"), ["--dumplogs", "fixtures/server/dumplogs"]);
    run(&[&["audit", &log, "-o", &saved], &flags[..]].concat());
    let list = |args: &[&str]| run(&[&["review", "--format", "ndjson"], args].concat()).rows();
    let direct = list(&[&[log.as_str()], &flags[..]].concat());
    assert!(["rich", "bare"].iter().all(|name| column(&direct, "name").contains(name)));
    assert_eq!(list(&[&saved]), direct);
}

#[cfg(unix)]
#[test]
fn the_printed_commands_explain_each_game_and_clear_the_list() {
    let scratch = Scratch::new();
    let lines = death("-it's $(me)", 1) + &death("top", 500) + "version=3.6.6\tpoi\n";
    let (log, file) = (scratch.write("my log", lines), scratch.write("rulings.toml", ""));
    let lone = scratch.write("d/1696620552.txt", dumplog("doctored-low/1696620552"));
    let template = scratch.path("%n.txt");
    let args =
        ["review", &log, &lone, "--top", "5", "--dumplogs", &template, "--acknowledge", &file];
    let listed = run(&args);
    listed.says("4 games to look at").says("At stake highest-score 1st");
    for row in listed
        .stdout
        .lines()
        .filter(|row| row.starts_with("  Explain") || row.starts_with("  Decide"))
    {
        let script = format!("\"$0\"{}", row.split_once("nhaudit").unwrap().1);
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_nhaudit")]).output().unwrap();
        assert!(output.status.code() < Some(2) && !output.stdout.is_empty(), "{row}\n{output:?}");
    }
    assert_eq!(run(&args).says("No game needs a look").status, 0);
}

#[test]
fn any_decision_takes_a_noted_game_off_the_list() {
    let scratch = Scratch::new();
    for ruling in ["acknowledged", "reinstated", "disqualified"] {
        for subject in ["[[player]]", "[[game]]\nstarttime=1700000000"] {
            let file = scratch.write(
                "r.toml",
                format!("{subject}\nname='high'\nruling='{ruling}'\nreason='seen'"),
            );
            let run = review(&["--acknowledge", &file], &[death("high", 999_999)]);
            assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (0, "", ""));
        }
    }
}

#[test]
fn a_deleted_loss_is_listed_against_the_streak_and_ends_it_once_disqualified() {
    let scratch = Scratch::new();
    // The fixture's death, with a win long before it and another long after.
    let wins = [("20230101", 1_672_560_000), ("20231201", 1_701_420_000)].map(|(day, start)| {
        let times =
            format!("birthdate={day};deathdate={day};starttime={start};endtime={}", start + 9_000);
        win(&format!("name=Oriel;version=3.6.7;points={};{times}", start / 10_000))
    });
    let (log, file) = (scratch.write("log", wins.concat()), scratch.write("rulings.toml", ""));
    scratch.write("d/Oriel/1690444780.txt", dumplog("Oriel/1690444780"));
    let rows = |command: &str, key: &str, value: &str| {
        let flags =
            ["--dumplogs", &scratch.path("d"), "--acknowledge", &file, "--format", "ndjson"];
        let mut rows = run(&[&[command, &log], &flags[..]].concat()).rows();
        rows.retain(|row| row[key] == value);
        rows
    };
    assert_eq!(column(&rows("review", "findings", "no-line"), "trophies"), "streak=1");
    run(&["rule", &file, "--game", "Oriel:1690444780", "--disqualify", "--reason", "deleted"]);
    assert!(rows("standings", "trophy", "streak").is_empty());
}
