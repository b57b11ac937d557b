//! Which dumplog a line gets, where several could be its own.

use crate::support::*;

const HOUR_APART: &str = "fixtures/pairing/two-games-an-hour-apart";
const DEATH: &str = "Oriel/1690444780";

/// The file name of each line's dumplog.
fn files(rows: &[serde_json::Value]) -> Vec<&str> {
    let paths = rows.iter().filter(|row| !row["line"].is_null());
    paths.map(|row| row["dumplog"].as_str().unwrap_or("-").rsplit('/').next().unwrap()).collect()
}

/// Adds to a number in a line.
fn moved(line: &str, key: &str, by: i64) -> String {
    let value = line.split_once(&format!("{key}=")).unwrap().1;
    let value: i64 = value.split(['\t', ':', '\n']).next().unwrap().parse().unwrap();
    edited(line, &format!("{key}={value}"), &format!("{key}={}", value + by))
}

#[test]
fn games_an_hour_apart_take_their_own_dumplogs_or_none() {
    assert_eq!(files(&audit(&[HOUR_APART])), ["game954.txt", "game4554.txt"]);
    for (kept, expected) in [("game954", ["game954.txt", "-"]), ("game4554", ["-", "game4554.txt"])]
    {
        let place = format!("{HOUR_APART}/dumplogs/{kept}.txt");
        let rows = audit(&[&format!("{HOUR_APART}/xlogfile"), "--dumplogs", &place]);
        assert_eq!(files(&rows), expected);
        assert_eq!(column(&rows, "verdict"), "consistent consistent");
    }
}

#[test]
fn an_edit_is_still_caught_where_the_game_is_beyond_doubt() {
    let log = edited(&read(format!("{HOUR_APART}/xlogfile")), "points=1261", "points=1265");
    let rows =
        run_with(&["audit", "-", "--dumplogs", HOUR_APART, "--format", "ndjson"], log).audited();
    assert_eq!(files(&rows), ["game954.txt", "game4554.txt"]);
    assert_eq!(column(&rows, "verdict"), "consistent impossible");
}

#[test]
fn a_dumplog_is_used_once_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let file = scratch.write("mine.txt", dumplog(DEATH));
    let later = moved(&moved(&line_of(DEATH), "starttime", 900), "endtime", 900);
    // Far enough apart to be read by different threads.
    let log = [line_of(DEATH), LINE.repeat(400), later, line_of(DEATH)].concat();
    let log = scratch.write("xlogfile", log);
    for threads in ["1", "4"] {
        let mut rows = audit(&[&log, "--dumplogs", &file, "--threads", threads]);
        rows.retain(|row| row["name"] == "Oriel");
        assert_eq!(files(&rows), ["mine.txt", "-", "mine.txt"]);
    }
}

#[test]
fn the_best_of_the_files_under_one_start_is_taken() {
    let scratch = Scratch::new();
    scratch.write("d/a/1690444780.txt", edited(&dumplog(DEATH), "9863 points", "9867 points"));
    let own = scratch.write("d/b/1690444780.txt", dumplog(DEATH));
    let rows =
        audit(&[&scratch.write("xlogfile", line_of(DEATH)), "--dumplogs", &scratch.path("d")]);
    assert_eq!(
        (rows[0]["dumplog"].as_str(), outcome(&rows[0])),
        (Some(&*own), "consistent -".into())
    );
}

fn is_set_aside(line: &str, dumplog: &str) -> bool {
    nhaudit::Auditor::new(&Default::default()).paired(line, dumplog).dumplog().is_none()
}

#[test]
fn two_wins_are_two_endings_only_if_a_restored_game_can_give_both() {
    const WIN: &str = "pqr/1677770021";
    for (turns, seconds, points, expected) in [
        (-100, -60, 0, false),
        (-600, -4000, 0, false),
        (-100, -4000, 4_000_000, false),
        (0, -4000, 40, false),
        (-100, -4000, 0, true),
        (-600, -4000, 40, true),
    ] {
        let line = moved(&moved(&line_of(WIN), "turns", turns), "endtime", seconds);
        let line = moved(&line, "points", points);
        assert_eq!(is_set_aside(&line, &dumplog(WIN)), expected, "{turns} {seconds} {points}");
    }
}

#[test]
fn a_loss_that_was_made_a_win_keeps_its_dumplog() {
    let earlier = moved(&line_of(DEATH), "endtime", -600);
    let ended = |death: &str| edited(&earlier, "death=", &format!("death={death}\twas="));
    assert!(!is_set_aside(&ended("ascended"), &dumplog(DEATH)));
    assert!(!is_set_aside(&moved(&ended("ascended"), "turns", -1), &dumplog(DEATH)));
    // A trickery is what an admin restores a game from.
    assert!(is_set_aside(&ended("a trickery"), &dumplog(DEATH)));
}

#[test]
fn the_account_and_the_character_can_have_different_names() {
    for key in ["cname", "charname"] {
        let line = edited(&line_of(DEATH), "name=Oriel", &format!("name=account\t{key}=Oriel"));
        assert!(!is_set_aside(&line, &dumplog(DEATH)), "{key}");
    }
}
