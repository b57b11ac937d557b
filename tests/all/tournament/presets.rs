//! What each tournament's own site does, and rules files that build on that.

use super::standings::{at, lost, scored, scummed, streak, trophy, won};
use crate::support::*;

fn excluded(args: &[&str], log: &[String]) -> String {
    let args = [&["audit", "-", "--format", "ndjson"], args].concat();
    column(&run_with(&args, log.concat()).rows(), "excluded")
}

fn each(changes: &[&str]) -> Vec<String> {
    let game = |(number, change)| line(&format!("name=p{number};{change}"));
    changes.iter().enumerate().map(game).collect()
}

#[test]
fn a_game_may_end_on_the_stroke_of_midnight() {
    let december = each(&["endtime=1701388800", "endtime=1701388801"]);
    assert_eq!(excluded(&["--rules", "tnnt", "--year", "2023"], &december), "- window");
    let july =
        ["starttime=1688169000;endtime=1688169600", "starttime=1688169000;endtime=1688169601"];
    assert_eq!(excluded(&["--rules", "junethack", "--year", "2023"], &each(&july)), "- window");
}

#[test]
fn junethack_drops_what_its_site_drops() {
    let dropped = [
        "modes=normal,lostsoul",
        "gamemode=gehenna,wonderland",
        "mode=abnormal",
        "mode=modern",
        "role=Ana;race=Elf",
        "tournament=no;platform=android",
    ];
    assert_eq!(excluded(&["--rules", "junethack"], &each(&dropped)), ["mode"; 6].join(" "));
    let kept = ["mode=hah", "mode=solo", "modes=gehenna", "role=Ana;race=Hum", "tournament=no"];
    assert_eq!(excluded(&["--rules", "junethack"], &each(&kept)), "- - - - -");
}

#[test]
fn wizard_and_explore_games_never_count_whichever_field_says_so() {
    let log = [read("fixtures/tournament/mode-list.xlog")];
    assert_eq!(excluded(&[], &log), "- wizard - explore");
    let args = ["-", "--rules", "junethack", "--year", "2017"];
    assert_eq!(trophy(&args, &log, "lowest-win", &["name"]), "Arden");
}

#[test]
fn a_death_in_another_variant_leaves_a_streak_whole() {
    let args =
        ["fixtures/tournament/notdnethack-prefix.xlog", "--rules", "junethack", "--year", "2026"];
    assert_eq!(trophy(&args, &[], "streak", &["value", "variant"]), "2 | dnethack");
}

#[test]
fn junethacks_ranks_are_dense_with_one_entry_a_player() {
    let scores = [("a", 30_000), ("a", 32_000), ("b", 40_000), ("c", 40_000), ("d", 50_000)];
    let log: Vec<_> =
        scores.iter().zip(0..).map(|((who, points), n)| scored(who, *points, n * 10)).collect();
    let ranks = |rules| trophy(&["-", "--rules", rules], &log, "lowest-win", &["rank", "name"]);
    assert_eq!([ranks("junethack"), ranks("tnnt")], ["1 2 2 3 | a b c d", "1 2 2 4 | a b c d"]);
}

#[test]
fn a_dense_rank_opens_when_a_player_draws_level() {
    let rest = (0..600).map(|game| scored("b", 50_000 + game * 2, game * 10));
    let first = [scored("a", 90_000, 0), scored("c", 30_000, 0)];
    let log: Vec<_> = first.into_iter().chain(rest).chain([scored("b", 90_000, 9_000)]).collect();
    let args = ["-", "--rules", "junethack", "--top", "2"];
    assert_eq!(trophy(&args, &log, "highest-score", &["rank", "name"]), "1 1 2 | a b c");
}

#[test]
fn the_scoreboards_streak_needs_a_second_between_games_of_one_log() {
    assert_eq!(streak("scoreboard", &[won(0, 10), won(10, 20), won(21, 30)]), "-:2, -:3");
    let scratch = Scratch::new();
    let logs = [("a", won(0, 10) + &won(40, 50)), ("b", lost(20, 30) + &won(60, 70))];
    let [a, b] = logs.map(|(name, log)| scratch.write(name, log));
    let streaks = trophy(&[&a, &b, "--rules", "scoreboard"], &[], "streak", &["where"]);
    assert_eq!(streaks, format!("{a}:1, {a}:2"));
}

fn tnnt_win(changes: &str, start: i64) -> String {
    win(&format!("points=60000;tnntachieve0=0x0;{changes};{}", at("ann", start, start + 10)))
}

#[test]
fn the_scoreboards_z_score_counts_each_variant_afresh() {
    let log = [won(0, 10), won(20, 30), tnnt_win("", 40)];
    assert_eq!(trophy(&["-", "--rules", "scoreboard"], &log, "z-score", &["z_score"]), "2.5");
}

#[test]
fn tnnts_own_conducts_count() {
    // Bit 12 of `conduct` is Elbereth, and bit 13 of `achieve` is nudist.
    let log = [tnnt_win("conduct=0x1020;achieve=0x21ff", 0)];
    let kept = trophy(&["-", "--rules", "tnnt"], &log, "most-conducts", &["value", "conducts"]);
    assert_eq!(kept, "3 | pacifist,elberethless,nudist");
}

#[test]
fn a_rules_file_extends_a_preset() {
    let scratch = Scratch::new();
    let rules = scratch.write("cup.toml", "extends = 'tnnt'\nname = 'Cup'\n[window]\nmonth = 10\n");
    // October's last midnight, the second after it, and a scummed game.
    let mut log = each(&[
        "starttime=1698790000;endtime=1698796800",
        "starttime=1698790000;endtime=1698796801",
    ]);
    log.push(scummed(0, 1));
    assert_eq!(excluded(&["--rules", &rules, "--year", "2023"], &log), "- window scum");
    run(&["audit", XLOGFILE, "--rules", &rules]).says("Rules Cup");
    for (content, words) in [
        ("\nextends = 'tnt'", "line 2: unknown preset `tnt`; did you mean `tnnt`"),
        ("extends = 'tnnt'\nranks = 1", "line 2: unknown key `ranks`"),
        ("extends = 'tnnt'\noverlap_breaks_streak = true", "line 1: in order of start"),
    ] {
        run(&["audit", XLOGFILE, "--rules", &scratch.write("cup.toml", content)]).fails(words);
    }
}

#[test]
fn a_copy_of_an_earlier_preset_keeps_its_meaning() {
    let scratch = Scratch::new();
    let content =
        "excluded_modes = ['lostsoul']\noverlap_breaks_streak = true\n[window]\nmonth = 11";
    let rules = scratch.write("old.toml", content);
    let log = each(&["endtime=1701388800", "modes=normal,lostsoul"]);
    assert_eq!(excluded(&["--rules", &rules, "--year", "2023"], &log), "window -");
    assert_eq!(streak(&rules, &[won(0, 10), won(10, 20)]), "-:1, -:2");
}
