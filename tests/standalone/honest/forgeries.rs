//! Forgeries of the whole game, each beside an honest game that its rule could have accused.

use nhaudit::{Auditor, Game, Options, Receipt};

use super::{Logs, outcome};
use crate::samples::*;

const DEATH_36: &str = "Oriel/1690444780";
const DEATH_37: &str = "Hesper/1787824108";
const WIN_343: &str = "Dulcie/1402280031";
const WIN_37: &str = "Bo/1779452145";

fn alone(line: &str) -> Game {
    Auditor::new(&Options::default()).line(line)
}

/// Asserts that the game is flagged under this code, by a message that holds all these words.
#[track_caller]
fn assert_finds(game: &Game, code: &str, words: &[&str]) {
    let says_all = |message: &str| words.iter().all(|words| message.contains(words));
    let is_found = game.findings.iter().any(|found| found.code == code && says_all(&found.message));
    assert!(is_found && game.verdict.is_flagged(), "{code} {words:?}: {:?}", game.findings);
}

#[test]
fn a_line_is_held_against_the_rules() {
    for (forged, code, words) in [
        (win("deathlev=35"), "unearned-win", "depth 35"),
        (win("hp=-13"), "unearned-win", "hp is -13"),
        (win("achieve=0x13f"), "unearned-win", "entered_elemental_planes"),
        (win("turns=1999"), "unearned-win", "took 1,999"),
        (line("role=Kni;race=Orc"), "hero-mismatch", "role=Kni does not go with race=Orc"),
        (line("gender0=Mal"), "hero-mismatch", "gender0=Mal"),
        (line("race=Dwa;align0=Neu"), "hero-mismatch", "race=Dwa does not go with align0=Neu"),
        (line("conduct=0xf85"), "implied-bit", "foodless implies vegan"),
        (win("achieve=0x1fe"), "implied-bit", "obtained_the_bell_of_opening"),
        (line("endtime=1699000000"), "times-disagree", "before starttime"),
        (line("birthdate=20231101"), "times-disagree", "13 days"),
        (win("realtime=400000"), "times-disagree", "400,000 s were played in 600 s"),
    ] {
        assert_finds(&alone(&forged), code, &[words]);
    }
}

#[test]
fn honest_lines_come_close_to_each_rule() {
    for honest in [
        win("turns=2000"),
        win("version=5.0.0;deathdate=20260601;turns=1400"),
        win("flags=0x1;turns=12;achieve=0x1c0"),
        // A converted log.
        win("turns=0;achieve=0x0;conduct=0x0;realtime=0;starttime=0;endtime=0;gender0=Mal"),
        // An amulet of change and a helm.
        line("gender=Mal;align=Cha"),
        // Restores across a change of daylight saving.
        win("starttime=1700004000;realtime=20000"),
        // Ten minutes around a local midnight.
        line("birthdate=20231113"),
    ] {
        assert_eq!(outcome(&alone(&honest)), "consistent", "{honest}");
    }
    let moved = win("starttime=1600000000;endtime=1600000600");
    assert_eq!(outcome(&alone(&moved)), "consistent times-disagree");
}

#[test]
fn a_win_alone_is_held_against_its_own_lists_and_counts() {
    let honest = line_of(WIN_37);
    for (old, new, fact) in [
        ("conductX=", "conductX=pacifist,", "pacifist: broken in the line, kept"),
        ("conduct=0x3f8f", "conduct=0x3faf", "pacifist: kept in the line, broken"),
        ("defeated_medusa,", "", "defeated_medusa: yes in the line, no"),
        ("\twish_cnt=0", "\twish_cnt=4", "wishless"),
    ] {
        assert_finds(&alone(&edited(&honest, old, new)), "line-disagrees", &[fact]);
    }
    let run_together = edited(&honest, "vegan,vegetarian", "veganvegetarian");
    assert!(!alone(&run_together).verdict.is_flagged());
}

#[test]
fn a_line_is_held_against_every_part_of_its_dumplog() {
    for (game, old, new, words) in [
        (
            WIN_37,
            "realtime=25058",
            "realtime=1800",
            ["1,800 in the line", "25,058 in the attributes (dumplog line 223)"],
        ),
        (WIN_37, "conductX=", "conductX=nudist,", ["nudist: kept", "broken in the conducts"]),
        (WIN_37, "bones=0", "bones=2", ["bones levels: 2", "the attributes"]),
        (
            DEATH_37,
            "achieve=0x0",
            "achieve=0x400",
            ["sokoban_prize: yes", "no in the achievements"],
        ),
        (
            DEATH_36,
            "achieve=0x0",
            "achieve=0x800",
            ["defeated_medusa: yes", "no in the vanquished list"],
        ),
        (DEATH_36, "deaths=1", "deaths=2", ["deaths: 2 in the line", "1 in the attributes"]),
        (
            DEATH_36,
            "endtime=1690448817",
            "endtime=1690444790",
            ["from start to end: 10 in the line", "start and end times"],
        ),
    ] {
        assert_finds(&Logs::of(game).in_line(old, new).audit(), "logs-disagree", &words);
    }
    // Summer time ended during the game.
    Logs::of(DEATH_36).in_line("endtime=1690448817", "endtime=1690452417").is_cleared();
}

#[test]
fn a_dumplog_alone_is_held_against_itself() {
    for (game, old, new, code, words) in [
        (
            DEATH_36,
            "after 3421 moves",
            "after 421 moves",
            "dumplog-disagrees",
            ["turns: 421", "the status line"],
        ),
        (
            WIN_37,
            "after 33836 moves",
            "after 4000 moves",
            "dumplog-disagrees",
            ["turns: 4,000", "33,836"],
        ),
        (
            "Bo/1394233034",
            "after 29286 moves",
            "after 9286 moves",
            "dumplog-disagrees",
            ["turns: 9,286", "29,286"],
        ),
        (
            DEATH_36,
            "when you died",
            "when you quit",
            "dumplog-disagrees",
            ["ending: quit", "died in"],
        ),
        (
            WIN_343,
            "Killer: ascended",
            "Killer: Famine",
            "dumplog-disagrees",
            ["ending: ascended", "the killer's line"],
        ),
        (
            WIN_343,
            "with 1748136 points",
            "with 1748138 points",
            "dumplog-disagrees",
            ["1,748,136", "the top ten"],
        ),
        (
            WIN_37,
            "containing 45 items",
            "containing 44 items",
            "dumplog-disagrees",
            ["stacks in containers", "45"],
        ),
        (
            WIN_37,
            "23776: killed Orcus\n",
            "",
            "dumplog-disagrees",
            ["deaths of Orcus", "0 in the major events"],
        ),
        (DEATH_36, "2838 Au", "1838 Au", "gold-mismatch", ["2,838", "1,838 in the tombstone"]),
        (DEATH_36, "$:375", "$:75", "gold-mismatch", ["loose gold", "375"]),
    ] {
        let game = Auditor::new(&Options::default()).dumplog(&edited(&dumplog(game), old, new));
        assert_finds(&game, code, &words);
    }
}

#[test]
fn what_was_not_understood_says_nothing() {
    for (game, old, new) in [
        (WIN_37, "You defeated Medusa.", "You defeated Medvsa."),
        (WIN_37, "23776: killed Orcus", "23776 killed Orcus"),
        (WIN_37, "6 hours, 57 minutes", "6 hours, 5?7 minutes"),
        (WIN_37, "holding containing 45", "holding named containing 3 items containing 45"),
        (DEATH_36, "T:3421 ", "T:34"),
        (DEATH_36, "|      Oriel       |", "|       5 Au       |"),
    ] {
        let game = Logs::of(game).in_dumplog(old, new).audit();
        assert!(
            game.dumplog().is_some() && game.verdict <= nhaudit::Verdict::Consistent,
            "{new}: {:?}",
            game.findings
        );
    }
}

#[test]
fn tnnts_own_bits_are_held_against_its_dumplog() {
    let honest = Logs::in_folder("fixtures/witnesses/tnnt");
    honest.is_cleared();
    honest.in_line("tnntachieve5=0x4000000000000", "tnntachieve5=0x4000").is_cleared();
    let more = honest.in_line("tnntachieve1=0x0", "tnntachieve1=0x10");
    assert_finds(
        &more.audit(),
        "logs-disagree",
        &["tnntachieve1: 0x10", "0x0 in the achievements"],
    );
    let deaf = honest.in_line("conduct=0x1e7fefbf", "conduct=0x1effefbf");
    assert_finds(&deaf.audit(), "logs-disagree", &["deaf: kept in the line's TNNT bits"]);
    assert_finds(
        &alone(&edited(&honest.line, "deaths=0", "deaths=1")),
        "line-disagrees",
        &["deaths: 1"],
    );
}

#[test]
fn a_variants_list_of_uniques_is_held_against_the_vanquished() {
    let honest = Logs::of_variant("unnethack", "Kestrel/1790544363");
    for (old, new, words) in [
        ("Juiblex,", "", "deaths of Juiblex: 0 in the line's counts"),
        ("Juiblex,", "Juiblex,Demogorgon,", "deaths of Demogorgon: at least 1"),
        ("killed_nazgul=0", "killed_nazgul=9", "deaths of Nazgul: 9"),
    ] {
        assert_finds(&honest.in_line(old, new).audit(), "logs-disagree", &[words]);
    }
}

#[test]
fn the_lords_of_gehennom_seldom_die_above_it() {
    let with = |entry: &str, count: i64| {
        Logs::of(DEATH_36)
            .in_dumplog("  4 Uruk-hai\n", &format!("  4 Uruk-hai\n    {entry}\n"))
            .in_dumplog("117 creatures", &format!("{} creatures", 117 + count))
    };
    with("Demogorgon (20 times)", 20).gives("suspicious unique-deaths");
    with("Death", 1).gives("suspicious unique-deaths");
    // A sacrifice summoned him.
    with("Yeenoghu", 1).is_cleared();
}

#[test]
fn a_receipt_tells_confirmed_facts_from_those_that_stand_alone() {
    let confirmed_by = |game: &Game, fact: &str| {
        let support = Receipt::of(game).support;
        support.into_iter().find(|one| one.fact == fact).unwrap().confirmed_by
    };
    let game = Logs::of(DEATH_36).audit();
    assert!(confirmed_by(&game, "turns").contains(&"the status line (dumplog line 15)".to_owned()));
    assert!(confirmed_by(&game, "seconds played").is_empty());
    assert!(confirmed_by(&alone(&line_of(DEATH_36)), "turns").is_empty());
}
