//! Dumplogs that a log has no line for.

use crate::support::*;

const LOST: &str = "Oriel/1690444780";

/// The sample server's log, in the order of its endings.
fn lines() -> Vec<String> {
    let mut lines: Vec<String> = read(XLOGFILE).lines().map(|line| format!("{line}\n")).collect();
    lines.sort_by_key(|line| nhaudit::parse::line(line).ok().and_then(|line| line.endtime));
    lines
}

fn without_lost() -> String {
    edited(&read(XLOGFILE), &line_of(LOST), "")
}

/// The dumplogs of the rows that have no line.
fn lineless(log: &str, places: &[&str]) -> String {
    let mut rows =
        run_with(&[&["audit", "--format", "ndjson", "-"], places].concat(), log).audited();
    rows.retain(|row| row["line"].is_null());
    ["dumplog", "findings", "excluded", "name"]
        .map(|name| column(&rows, name))
        .join(" ")
        .trim()
        .into()
}

#[test]
fn a_deleted_line_is_found_in_a_folder_or_an_archive() {
    let (scratch, folder) = (Scratch::new(), format!("{SERVER}/dumplogs"));
    let archive = scratch.path("d.tar");
    let tar =
        std::process::Command::new("tar").args(["cf", &archive, "-C", SERVER, "dumplogs"]).status();
    assert!(tar.unwrap().success());
    for places in [&["--dumplogs", &folder][..], &["--dumplogs", &archive], &[&folder]] {
        assert_eq!(lineless(&read(XLOGFILE), places), "");
        let found = lineless(&without_lost(), places);
        assert!(found.ends_with(&format!("{LOST}.txt no-line no-line Oriel")), "{found}");
        assert_eq!(found.matches(".txt").count(), 1);
    }
}

#[test]
fn games_outside_the_period_are_none_of_the_logs_business() {
    let lines = lines();
    assert_eq!(lineless(&lines[3..lines.len() - 3].concat(), &["--dumplogs", SERVER]), "");
}

#[test]
fn a_damaged_line_is_not_a_missing_one() {
    let torn = edited(&line_of(LOST), "points=9863", "points=98\t\0\0");
    let log = edited(&read(XLOGFILE), &line_of(LOST), &edited(&torn, "death=", "\0"));
    assert_eq!(lineless(&log, &["--dumplogs", SERVER]), "");
}

#[test]
fn a_selection_of_lines_gets_one_note_and_no_rows() {
    let lines = lines();
    let log = [lines[0].as_str(), &lines[lines.len() - 1]].concat();
    let run = run_with(&["audit", "-", "--dumplogs", SERVER, "--format", "ndjson"], log);
    assert!(run.stderr.contains("the logs seem to hold only some of the games"), "{}", run.stderr);
    assert!(run.rows().len() < 5);
}

#[test]
fn what_is_no_game_in_a_servers_folder_is_skipped_with_a_note() {
    for (case, note) in [("hangup-list", "a list of hangups"), ("livelog-beside", "a livelog")] {
        let run = run(&["audit", &format!("fixtures/pairing/{case}"), "--format", "ndjson"]);
        assert_eq!((run.audited().len(), run.status), (1, 0));
        assert!(run.stderr.contains(note), "{}", run.stderr);
    }
}

#[test]
fn an_unfinished_dumplog_is_skipped_unless_it_has_a_line_or_was_named() {
    for text in [&dumplog(LOST)[..2000], ""] {
        let scratch = Scratch::new();
        let (log, cut) =
            (scratch.write("xlogfile", LINE), scratch.write(&format!("{LOST}.txt"), text));
        let skipped = run(&["audit", &scratch.path(""), "--format", "ndjson"]);
        assert_eq!(column(&skipped.audited(), "verdict"), "consistent");
        assert!(skipped.stderr.contains("left unfinished"), "{}", skipped.stderr);
        if !text.is_empty() {
            assert_eq!(column(&audit(&[&log, &cut]), "verdict"), "consistent unreadable");
        }
        scratch.write("xlogfile", line_of(LOST));
        assert_eq!(column(&audit(&[&scratch.path("")]), "verdict"), "consistent unreadable");
    }
}

#[test]
fn a_win_with_its_turns_cut_is_not_ranked_beside_its_own_dumplog() {
    const WIN: &str = "Dulcie/1402280031";
    let scratch = Scratch::new();
    scratch.write("xlogfile", edited(&line_of(WIN), "turns=19876", "turns=19400"));
    scratch.write(&format!("{WIN}.txt"), dumplog(WIN));
    let rows = audit(&[&scratch.path("")]);
    assert_eq!(column(&rows, "findings"), "unusable-dumplog no-line");
    assert_eq!(column(&rows, "excluded"), "- no-line");
}
