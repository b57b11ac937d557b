//! A line against its dumplog, and against the other lines of its log.

use nhaudit::{Auditor, Exclusion, Game, Options, Verdict};

use super::{Logs, outcome};
use crate::samples::*;

const DEATH: &str = "Oriel/1690444780";
const BIG_WIN: &str = "Dulcie/1402280031";

fn log(lines: &[String]) -> Vec<Game> {
    Auditor::new(&Options::default()).log(&lines.concat()).unwrap()
}

#[test]
fn a_hero_can_leave_between_the_offering_and_the_end() {
    Logs::case("quit-after-offering").gives("consistent achievement-ending");
    for (changes, expected) in [
        ("version=3.4.3;death=killed by Famine", "consistent achievement-ending"),
        ("death=killed by Famine", "impossible achievement-ending"),
        ("death=quit;deathlev=45", "impossible achievement-ending"),
        ("version=5.0.0;deathdate=20260601;death=quit", "impossible achievement-ending"),
    ] {
        assert_eq!(outcome(&log(&[win(changes)])[0]), expected, "{changes}");
    }
}

#[test]
fn the_rest_of_the_line_is_held_against_the_dumplog() {
    for (old, new, topic) in [
        ("race=Dwa", "race=Hum", "race"),
        ("gender=Fem", "gender=Mal", "gender"),
        ("align=Law", "align=Neu", "align"),
        ("conduct=0xfcf", "conduct=0xfdf", "weaponless"),
        ("conduct=0xfcf", "conduct=0x7cf", "genocideless"),
        ("deathlev=9", "deathlev=8", "deathlev"),
        ("deathdnum=0", "deathdnum=2", "branch"),
        ("version=3.6.7", "version=3.6.6", "version"),
    ] {
        let game = Logs::of(DEATH).in_line(old, new).audit();
        assert_eq!(outcome(&game), "impossible logs-disagree", "{new}");
        assert!(game.findings[0].message.starts_with(topic), "{:?}", game.findings);
    }
    let ranked = Logs::case("aggravate-ring").in_line("flags=0x5", "flags=0x4");
    ranked.gives("impossible logs-disagree");
}

#[test]
fn what_a_log_does_not_state_is_not_held_against_it() {
    // A server's filler.
    Logs::of(DEATH).in_line("conduct=0xfcf", "conduct=0x0").gives("consistent");
}

#[test]
fn a_changed_clock_does_not_set_the_dumplog_aside() {
    let raised = Logs::of(DEATH).in_line("points=9863", "points=9867");
    for end in ["1690448818", "1690448817", "1690449717", "1690441000", "1690498817"] {
        raised.in_line("1690448817", end).gives("impossible logs-disagree");
    }
    raised.in_line("1690444780", "1690444781").gives("impossible logs-disagree");
    let hurried = Logs::of(DEATH).in_line("turns=3421", "turns=3400");
    hurried.in_line("1690448817", "1690448818").gives("impossible logs-disagree");
    Logs::of(BIG_WIN).in_line("turns=19876", "turns=9876").gives("impossible logs-disagree");
}

#[test]
fn an_earlier_ending_is_not_held_to_the_later_ones_dumplog() {
    Logs::case("ended-twice").gives("consistent unusable-dumplog");
    let idle = Logs::case("ended-twice").in_line("turns=1426", "turns=926");
    idle.gives("consistent unusable-dumplog");
    let earlier = Logs::of(DEATH).in_line("turns=3421", "turns=3400");
    // A quarter of an hour is also the step between time zones.
    for end in ["1690448417", "1690447917"] {
        let earlier = earlier.in_line("1690448817", end);
        earlier.gives("consistent unusable-dumplog");
        earlier.in_line("points=9863", "points=9743").gives("consistent unusable-dumplog");
    }
}

#[test]
fn gold_can_be_taken_after_the_screen_is_saved() {
    let robbed = Logs::case("guard-takes-gold");
    robbed.is_cleared();
    // A shopkeeper takes only the debt, and the death a tenth of the rest.
    robbed.in_dumplog("and 0 pieces", "and 1000 pieces").plus(900).is_cleared();
}

#[test]
fn a_running_score_can_wrap_or_stick() {
    let wrapped = Logs::case("wrapped-running-score");
    wrapped.gives("unchecked overflowed");
    // Half a lap on, the doubling alone wraps it.
    wrapped.in_dumplog("S:-2090994528", "S:2203972768").gives("unchecked overflowed");
    wrapped.plus(-1_000_000).gives("impossible running-score unusual");
    let stuck = Logs::case("bones-ghost").in_dumplog("3080", "2147483647");
    // With the running score lost, the ghost's level is only a guess.
    stuck.gives("consistent unusual");
}

#[test]
fn the_build_date_tells_the_rules_where_the_clock_is_slow() {
    let slow = Logs::case("slow-clock");
    slow.is_cleared();
    slow.in_dumplog("last build Dec 25 2026", "last build Aug 1 2023")
        .gives("impossible item-worth");
}

#[test]
fn only_wizard_mode_ascends_with_an_amulet_to_spare() {
    let amulet = "       1 Amulet of Yendor (worth 30000 zorkmids),\nand 21320 pieces";
    let win = Logs::of(BIG_WIN).without_running_score();
    let kept = win.in_dumplog("and 21320 pieces", amulet).plus(30_000);
    let has_finding = |logs: &Logs| outcome(&logs.audit()).contains("amulet-kept");
    assert!(has_finding(&kept) && kept.audit().verdict == Verdict::Impossible);
    assert!(!has_finding(&kept.in_line("flags=0x0", "flags=0x1")));
}

#[test]
fn a_section_that_was_not_understood_is_not_added_up() {
    let torn = Logs::of(DEATH).in_dumplog("  4 Uruk-hai\n", "  4\nUruk-hai\n").plus(80_000).audit();
    assert_eq!((torn.verdict, torn.figures.ceiling), (Verdict::Consistent, None));
    assert!(torn.findings[0].message.contains("the vanquished list (dumplog line "));
}

#[test]
fn one_game_with_two_scores_is_flagged_and_counts_once() {
    let recovered = "endtime=1700000900;turns=950";
    let lines = ["", "points=424", recovered, &format!("{recovered};points=428")].map(line);
    let games = log(&lines);
    assert_eq!(
        games.iter().map(outcome).collect::<Vec<_>>(),
        ["consistent", "suspicious two-scores", "consistent other-ending", "suspicious two-scores"]
    );
    let duplicate = Some(Exclusion::Duplicate);
    assert!(games.iter().map(|game| game.excluded).eq([None, duplicate, None, duplicate]));
}

#[test]
fn two_games_in_one_second_are_two_games() {
    let scummed = "death=escaped;turns=1;endtime=1700000000;maxlvl=1;deathlev=1";
    let games = log(&[0, 7].map(|points| line(&format!("{scummed};points={points}"))));
    assert_eq!((outcome(&games[1]).as_str(), games[1].excluded), ("consistent other-ending", None));
}

#[test]
fn short_names_with_nearby_starts_are_told_apart() {
    let names = ["a", "b", "c", "ab", "ac", "bc", "abc", "abd", "bbc"];
    let lines: Vec<String> = (0..300)
        .flat_map(|n| {
            names.map(|name| line(&format!("name={name};starttime={}", 1_700_000_000 + n)))
        })
        .collect();
    let games = log(&lines);
    assert_eq!(games.len(), lines.len());
    assert!(games.iter().all(|game| game.findings.is_empty() && game.excluded.is_none()));
}
