//! Each tournament's own way of ranking.

use serde_json::Value;

use crate::support::*;

/// The fields of a game that ran between these seconds of one day.
pub fn at(name: &str, start: i64, end: i64) -> String {
    format!("name={name};starttime={};endtime={}", 1_700_000_000 + start, 1_700_000_000 + end)
}

pub fn won(start: i64, end: i64) -> String {
    win(&at("ann", start, end))
}

pub fn lost(start: i64, end: i64) -> String {
    line(&at("ann", start, end))
}

pub fn scummed(start: i64, end: i64) -> String {
    line(&format!("death=quit;turns=1;points=100;{}", at("ann", start, end)))
}

pub fn scored(name: &str, points: i64, start: i64) -> String {
    win(&format!("points={points};{}", at(name, start, start + 1)))
}

/// These columns of one trophy's rows.
#[track_caller]
pub fn trophy(args: &[&str], log: &[String], trophy: &str, columns: &[&str]) -> String {
    let run = run_with(&[&["standings", "--format", "ndjson"], args].concat(), log.concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    let rows: Vec<Value> = run.rows().into_iter().filter(|row| row["trophy"] == trophy).collect();
    columns.iter().map(|name| column(&rows, name)).collect::<Vec<_>>().join(" | ")
}

pub fn streak(rules: &str, log: &[String]) -> String {
    trophy(&["-", "--rules", rules], log, "streak", &["where"])
}

#[test]
fn a_scummed_game_ends_a_streak_but_at_junethack() {
    let log = [won(0, 10), won(20, 30), scummed(40, 41), won(50, 60), won(70, 80)];
    assert_eq!(streak("tnnt", &log), "-:1, -:2");
    assert_eq!(streak("scoreboard", &log), "-:1, -:2");
    assert_eq!(streak("junethack", &log), "-:1, -:2, -:4, -:5");
    run_with(&["standings", "-", "--rules", "junethack"], log.concat()).says("-:1, 2, 4, 5");
}

#[test]
fn tnnts_streaks_go_by_start_time() {
    // A loss that began before the first win ended never meets its streak.
    let log = [won(0, 10), lost(5, 15), won(20, 30)];
    assert_eq!([streak("tnnt", &log), streak("junethack", &log)], ["-:1, -:3", ""]);
    // One that began between two wins does, however late it ends.
    let log = [won(0, 10), won(20, 30), lost(15, 40)];
    assert_eq!([streak("tnnt", &log), streak("junethack", &log)], ["", "-:1, -:2"]);
    // Of two open streaks, the older is extended and the other stays open.
    let log = [won(5, 8), won(0, 10), won(20, 90), won(30, 40), won(50, 60)];
    assert_eq!(streak("tnnt", &log), "-:1, -:4, -:5");
    // A loss closes both.
    assert_eq!(streak("tnnt", &[won(5, 8), won(0, 10), lost(11, 12), won(20, 30)]), "");
    // A game must begin after the last one ended, not in the same second.
    assert_eq!(streak("tnnt", &[won(0, 10), won(10, 20)]), "");
}

#[test]
fn a_scummed_game_outside_the_window_ends_no_streak() {
    let args = ["-", "--rules", "tnnt", "--to", "2023-11-14"];
    let log = [won(0, 10), won(20, 30), scummed(15, 90_000)];
    assert_eq!(trophy(&args, &log, "streak", &["value"]), "2");
}

#[test]
fn tnnt_keeps_one_entry_for_each_player() {
    let log = [
        scored("ann", 30_000, 0),
        scored("ann", 40_000, 10),
        scored("bo", 50_000, 20),
        scored("bo", 60_000, 30),
    ];
    let ranks = |rules, name| {
        trophy(&["-", "--rules", rules, "--top", "2"], &log, name, &["name", "value"])
    };
    assert_eq!(ranks("tnnt", "lowest-win"), "ann bo | 30000 50000");
    assert_eq!(ranks("tnnt", "highest-score"), "bo ann | 60000 40000");
    assert_eq!(ranks("scoreboard", "lowest-win"), "ann ann | 30000 40000");
}

#[test]
fn an_impossible_game_does_not_take_its_players_one_entry() {
    let log = [scored("ann", 5, 0), scored("ann", 40_000, 10), scored("bo", 50_000, 20)];
    let ranks = |name| trophy(&["-", "--rules", "tnnt"], &log, name, &["rank", "value"]);
    assert_eq!(ranks("lowest-win"), "- 1 2 | 5 40000 50000");
    assert_eq!(ranks("highest-score"), "1 2 | 50000 40000");
}

#[test]
fn the_best_of_many_games_are_found_under_a_player_with_most_of_them() {
    let hog = (0..900).map(|game| scored("hog", 900_000 + game * 2, game * 10));
    let others = [scored("early", 70_000, 0)].into_iter().chain(hog);
    let log: Vec<String> = others.chain([scored("late", 80_000, 0)]).collect();
    let best = |rules| {
        trophy(&["-", "--rules", rules, "--top", "3"], &log, "highest-score", &["name", "value"])
    };
    assert_eq!(best("tnnt"), "hog late early | 901798 80000 70000");
    assert_eq!(best("scoreboard"), "hog hog hog | 901798 901796 901794");
}

fn two_versions() -> [String; 3] {
    let old = |log: String| log.replace("3.6.6", "3.4.3");
    [old(scored("ann", 30_000, 0)), scored("ann", 40_000, 10), old(scored("bo", 50_000, 20))]
}

#[test]
fn junethack_ranks_each_version_as_a_variant() {
    let args = ["-", "--rules", "junethack"];
    let ranks = |name| trophy(&args, &two_versions(), name, &["rank", "value", "version"]);
    assert_eq!(ranks("lowest-win"), "1 2 1 | 30000 50000 40000 | 3.4.3 3.4.3 3.6");
    assert_eq!(ranks("highest-score"), "1 2 1 | 50000 30000 40000 | 3.4.3 3.4.3 3.6");
    assert_eq!(streak("junethack", &two_versions()), "");
}

#[test]
fn a_rules_file_without_the_later_keys_ranks_as_it_did() {
    let scratch = Scratch::new();
    let rules = scratch.write("rules.toml", "per_variant = true\n[scum]\nmax_turns = 100\n");
    let tnnt = win(&format!("points=60000;tnntachieve0=0x0;{}", at("cy", 30, 31)));
    let log = [&two_versions()[..], &[scummed(5, 6), tnnt]].concat();
    let ranks = |name| trophy(&["-", "--rules", &rules], &log, name, &["rank", "name"]);
    assert_eq!(ranks("lowest-win"), "1 2 3 1 | ann ann bo cy");
    assert_eq!(ranks("highest-score"), "1 2 3 4 | cy bo ann ann");
    assert_eq!(ranks("streak"), "1 | ann");
}

#[test]
fn junethack_keeps_streaks_by_log_whatever_server_the_lines_name() {
    let scratch = Scratch::new();
    let named = |log: String, server| log.replace('\n', &format!("\tserver={server}\n"));
    let us = scratch.write("us", named(won(0, 10), "us") + &named(won(40, 50), "eu"));
    let au = scratch.write("au", named(lost(20, 30), "us"));
    let streaks =
        |rules| trophy(&[&us, &au, "--rules", rules], &[], "streak", &["value", "server"]);
    assert_eq!(streaks("junethack"), format!("2 | {us}"));
    assert_eq!(streaks("tnnt"), " | ");
}

#[test]
fn a_servers_file_says_which_logs_are_one_server() {
    let scratch = Scratch::new();
    let logs = [("us", won(0, 10)), ("au", lost(20, 30)), ("us", won(40, 50))];
    let tables = logs.iter().enumerate().map(|(number, (name, log))| {
        scratch.write(&number.to_string(), log);
        format!("[[server]]\nname = '{name}'\nxlogfile = '{number}'\n")
    });
    let servers = scratch.write("servers.toml", tables.collect::<String>());
    let args = ["--servers", &servers, "--rules", "junethack"];
    assert_eq!(trophy(&args, &[], "streak", &["value", "server"]), "2 | us");
    assert_eq!(
        trophy(&["--servers", &servers, "--rules", "scoreboard"], &[], "streak", &["value"]),
        ""
    );
    run(&["explain", "--servers", &servers, "--line", "au:1"]).says("killed by a jackal");
}

#[test]
fn nameless_wins_make_no_streak_and_no_z_score() {
    let log = [scored("", 30_000, 0), edited(&scored("", 40_000, 10), "\tname=", "")];
    let values = |name| trophy(&["-", "--rules", "tnnt"], &log, name, &["games"]);
    assert_eq!(["lowest-win", "streak", "z-score"].map(values), ["1 1", "", ""]);
}

#[test]
fn top_also_limits_the_impossible_entries() {
    let log: Vec<String> =
        (1..9).map(|game| scored("cy", game, game * 10)).chain([won(0, 5)]).collect();
    let ranks = trophy(&["-", "--top", "2"], &log, "lowest-win", &["rank", "value"]);
    assert_eq!(ranks, "- - 1 | 1 2 24400");
}

#[test]
fn a_score_says_whether_a_dumplog_backs_it_and_the_rules_can_require_one() {
    let scratch = Scratch::new();
    let log =
        [line_of("pqr/1677770021"), win("align=Cha;points=12200;name=bare;endtime=1700000001")];
    let ranks = |rules: &str| {
        let rules = scratch.write("rules.toml", rules);
        let args = ["-", "--dumplogs", "fixtures/server/dumplogs/%n/%t.txt", "--rules", &rules];
        trophy(&args, &log, "lowest-excess", &["name", "dumplog", "rank"])
    };
    assert_eq!(ranks(""), "pqr bare | true false | 1 1");
    assert_eq!(ranks("require_dumplog = true"), "pqr bare | true false | 1 -");
}

#[test]
fn two_rules_for_overlapping_games_are_refused() {
    let scratch = Scratch::new();
    let rules = scratch.write("rules.toml", "overlap_breaks_streak = true\nstreak_order = 'start'");
    run(&["standings", XLOGFILE, "--rules", &rules]).fails("line 2: in order of start");
}

#[test]
fn a_polyinit_win_is_left_out_where_the_tournament_says_so() {
    let xnethack = |name, form| {
        win(&format!("version=5.1.3;deathdate=20210110;points=30000;name={name};polyinit={form}"))
    };
    let log = [xnethack("oak", "master mind flayer"), xnethack("elm", "none")];
    let winners = |rules| trophy(&["-", "--rules", rules], &log, "lowest-win", &["name"]);
    assert_eq!(["scoreboard", "junethack", "tnnt"].map(winners), ["elm", "elm", "oak elm"]);
}

#[test]
fn lowscore_ranks_a_variants_points_apart() {
    let log = [
        win("name=oak;version=5.1.3;deathdate=20210110;points=40000;polyinit=none"),
        scored("ann", 50_000, 0),
        scored("bo", 30_000, 0),
    ];
    let rows = run_with(&["lowscore", "-", "--format", "ndjson"], log.concat()).rows();
    let columns = ["rank", "name", "variant"].map(|name| column(&rows, name));
    assert_eq!(columns, ["1 2 1", "bo ann oak", "nethack nethack xnethack"]);
}

#[test]
fn wins_are_ranked_by_turns_by_the_clock_and_by_conducts() {
    let log = [
        win(&format!("turns=20000;realtime=40000;conduct=0xfa0;{}", at("ann", 0, 90_061))),
        win(&format!("turns=30000;realtime=50000;conduct=0x1fa8;{}", at("bo", 0, 60_000))),
        win(&format!("turns=-5;realtime=60000;{}", at("wrapped", 0, 95_000))),
        line(&format!("conduct=0xff8;{}", at("dead", 0, 600))),
    ];
    let ranks = |name| trophy(&["-"], &log, name, &["name", "value"]);
    assert_eq!(ranks("fewest-turns"), "ann bo | 20000 30000");
    assert_eq!(ranks("fastest"), "bo ann wrapped | 60000 90061 95000");
    assert_eq!(ranks("most-conducts"), "bo ann wrapped | 7 6 6");
    run_with(&["standings", "-"], log.concat()).says("ann 1d 01:01:01");
}

#[test]
fn a_formulas_points_are_never_ranked_against_anothers() {
    let other = win(&format!("variant=FIQHack;version=4.3.0;points=900000;{}", at("fiq", 0, 9)));
    let log = [scored("ann", 30_000, 0), other];
    let variants = |name| trophy(&["-"], &log, name, &["variant"]);
    assert_eq!(["highest-score", "lowest-win"].map(variants), ["nethack fiqhack"; 2]);
    let ranks = trophy(&["-"], &log, "highest-score", &["rank"]);
    assert!(!ranks.contains('2'), "{ranks}");
}
