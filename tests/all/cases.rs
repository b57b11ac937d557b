//! Faults that other tools had.

use crate::support::*;

fn case(name: &str) -> Vec<serde_json::Value> {
    audit(&[&format!("fixtures/cases/{name}.xlog")])
}

#[test]
fn the_first_of_two_keys_wins() {
    let rows = case("injected-death");
    assert_eq!([column(&rows, "ending"), column(&rows, "findings")], ["died", "repeated-key"]);
}

#[test]
fn a_value_can_hold_an_equals_sign_or_a_colon() {
    let rows = case("equals-in-value");
    assert_eq!(
        [column(&rows, "death"), column(&rows, "findings")],
        ["killed by a rat called a=b", "-"]
    );
    assert_eq!(
        row(line("death=killed by Rex: a dog").replace('\t', ":"))["death"],
        "killed by Rex: a dog"
    );
}

#[test]
fn bitfields_are_hex_or_decimal() {
    let rows = case("bitfield-radix");
    assert_eq!([column(&rows, "conduct"), column(&rows, "achieve")], ["3968 3968", "1024 1024"]);
}

#[test]
fn overflowed_scores_are_kept_and_unchecked() {
    let rows = case("maxint-points");
    assert_eq!(column(&rows, "points"), "9223372036854775807 2147483647 -1500000000 90000");
    assert_eq!(column(&rows, "verdict"), "unchecked unchecked unchecked consistent");
    run(&["lowscore", "fixtures/cases/maxint-points.xlog"])
        .says("1 p04 90,000")
        .says("3 overflowed");
}

#[test]
fn missing_fields_are_null() {
    let rows = case("old-missing-fields");
    assert_eq!(
        ["turns", "conduct", "starttime", "mode", "verdict"].map(|name| column(&rows, name)),
        ["-", "-", "-", "-", "consistent"]
    );
}

#[test]
fn special_modes_are_excluded() {
    assert_eq!(column(&case("modes"), "excluded"), "explore wizard - - explore");
    assert_eq!(row(line("mode=polyinit"))["excluded"], "mode");
}

#[test]
fn duplicates_are_excluded_across_files_too() {
    let rows = case("duplicates");
    assert_eq!(column(&rows, "excluded"), "- duplicate duplicate -");
    assert_eq!(outcome(&rows[3]), "consistent other-ending");
    let twice = audit(&["fixtures/cases/equals-in-value.xlog"; 2]);
    assert_eq!(column(&twice, "excluded"), "- duplicate");
}

#[test]
fn a_torn_last_line_is_unreadable() {
    assert_eq!(column(&case("torn-tail"), "verdict"), "consistent unreadable");
}

#[test]
fn the_realtime_bug_accuses_nobody() {
    let outcomes: Vec<String> = case("realtime-over-wallclock").iter().map(outcome).collect();
    assert_eq!(outcomes, ["consistent realtime-bug"; 2]);
}

#[test]
fn every_multiplier_is_allowed_for() {
    assert_eq!(
        column(&case("ascension-multiplier"), "verdict"),
        "consistent consistent consistent impossible impossible"
    );
}

#[test]
fn the_dropped_bonus_is_named_as_a_bug() {
    assert_eq!(outcome(&case("bonus-dropped")[0]), "suspicious bonus-dropped-bug");
}

#[test]
fn each_tournament_has_its_own_start_scum_rule() {
    for (rules, excluded) in
        [("junethack", "p01 p02"), ("tnnt", "p01 p02 p03 p05"), ("scoreboard", "p01 p02 p03 p04")]
    {
        let mut rows = audit(&["fixtures/cases/scum-rules.xlog", "--rules", rules]);
        rows.retain(|row| row["excluded"] == "scum");
        assert_eq!(column(&rows, "name"), excluded, "{rules}");
    }
}

fn folder(name: &str) -> Vec<serde_json::Value> {
    audit(&[&format!("fixtures/cases/{name}")])
}

#[test]
fn honest_games_that_look_wrong_are_cleared() {
    for (name, verdicts) in [
        ("tourist-photo", "consistent"),
        ("bones-ghost", "exact"),
        ("aggravate-ring", "exact"),
        ("drained-extinctionist", "consistent"),
        ("quit-after-offering", "consistent"),
        ("ended-twice", "consistent exact"),
        ("guard-takes-gold", "consistent"),
        ("gold-symbol", "exact"),
        ("fruit-named-gold", "exact"),
        ("wrapped-running-score", "unchecked"),
        ("slow-clock", "consistent"),
        ("pudding-farmer", "consistent"),
    ] {
        assert_eq!(column(&folder(name), "verdict"), verdicts, "{name}");
    }
    assert_eq!(column(&folder("ended-twice"), "findings"), "unusable-dumplog other-ending");
    assert_eq!(column(&folder("wrapped-running-score"), "findings"), "overflowed");
}

#[test]
fn a_translated_death_accuses_nobody() {
    let rows = case("japanese");
    assert_eq!(column(&rows, "verdict"), "unchecked unchecked unchecked unchecked");
}

#[test]
fn forgeries_of_long_games_are_caught() {
    assert_eq!(outcome(&folder("forged-capped-list")[0]), "suspicious above-ceiling");
    let rows = folder("forged-endtime");
    assert_eq!(column(&rows, "verdict"), "impossible");
    assert!(column(&rows, "findings").contains("logs-disagree"));
}

#[test]
fn artifacts_scored_twice_are_named_as_a_bug() {
    assert_eq!(outcome(&folder("artifacts-twice")[0]), "suspicious artifacts-twice-bug");
}

#[test]
fn a_win_counts_once_although_the_logfile_cuts_its_name() {
    let [xlogfile, logfile] =
        ["xlogfile", "logfile"].map(|name| format!("fixtures/cases/short-name/{name}"));
    assert_eq!(column(&audit(&[&xlogfile, &logfile]), "excluded"), "- duplicate");
    assert_eq!(column(&audit(&[&logfile, &xlogfile]), "excluded"), "- duplicate");
}

#[test]
fn a_dumplog_pairs_with_one_line_of_a_logfile() {
    let rows = folder("logfile-pairing");
    let paired: Vec<bool> = rows.iter().map(|row| !row["dumplog"].is_null()).collect();
    assert_eq!(paired, [false, false, false, true]);
    assert_eq!(column(&rows, "excluded"), "- - - -");
}

#[test]
fn a_polyinit_win_is_left_out() {
    for rules in ["scoreboard", "junethack"] {
        let rows = audit(&["fixtures/cases/polyinit.xlog", "--rules", rules]);
        assert_eq!(column(&rows, "mode"), "normal polyinit normal");
        assert_eq!(rows[1]["excluded"], "mode", "{rules}");
    }
}
