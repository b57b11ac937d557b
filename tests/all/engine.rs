//! The engine against figures that the game itself produced.

use nhaudit::game::{Devotion, Ending, Role, Ruleset};
use nhaudit::score::{Kill, Rules, Species, Tally};
use serde_json::Value;

use crate::support::*;

pub fn ledgers(path: &str) -> Vec<Value> {
    read(path).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn assert_reproduces(ledger: &Value, ruleset: Ruleset) {
    let number = |key: &str| ledger[key].as_i64().unwrap();
    let ending = match ledger["how"].as_str().unwrap() {
        "ASCENDED" => Ending::Ascended,
        "ESCAPED" => Ending::Escaped,
        "QUIT" => Ending::Quit,
        "TRICKED" => Ending::Trickery,
        "PANICKED" => Ending::Panicked,
        _ => Ending::Died,
    };
    let mut tally = Tally::new(ending, number("deepest"));
    let alignment = &ledger["alignment"];
    tally.devotion = match (
        alignment["final"] == alignment["original"],
        alignment["base"] == alignment["original"],
    ) {
        (true, true) => Devotion::Original,
        (true, false) => Devotion::Restored,
        (false, _) => Devotion::Changed,
    };
    (tally.in_play, tally.gold, tally.start_gold) =
        (number("in_play"), number("final_gold"), number("start_gold"));
    (tally.valuables_points, tally.artifact_points) =
        (number("valuables_points"), number("artifact_points"));
    tally.pet_hp = number("pet_points");
    let score = tally.score(&Rules::new(ruleset));
    assert_eq!(
        [score.points, score.gold_points, score.depth_points, score.multiplier_bonus],
        ["points", "gold_points", "depth_points", "multiplier_bonus"].map(number),
        "{}",
        ledger["scenario"]
    );
}

/// `cells` are monster, level, AC, revived, cloned, deaths, amphibious and experience.
pub fn assert_kill(cells: &[&str], ruleset: Ruleset, role: Option<Role>) {
    let number = |index: usize| cells[index].parse::<i64>().unwrap();
    let mut kill = Kill::new(Species::find(cells[0], ruleset).unwrap(), number(1));
    (kill.ac, kill.amphibious, kill.role) = (number(2), number(6) != 0, role);
    kill.repeat = (number(3) + number(4) > 0).then(|| number(5));
    assert_eq!(kill.experience(&Rules::new(ruleset)), number(7), "{cells:?}");
}

#[test]
fn reproduces_the_ledgers() {
    let ledgers = ledgers("fixtures/ledgers.jsonl");
    assert_eq!(ledgers.len(), 30);
    for ledger in &ledgers {
        let line = line_of(&format!("/{}", ledger["starttime"]));
        assert_reproduces(ledger, Ruleset::of_version(&line[8..13]).unwrap());
    }
}

#[test]
fn reproduces_recorded_kills() {
    let kills = read("fixtures/kills.tsv");
    assert!(kills.lines().count() > 250);
    for row in kills.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        assert_kill(&cells[1..], cells[0].parse().unwrap(), None);
    }
}

#[test]
fn rounds_as_the_game_does() {
    let rules = Rules::new(Ruleset::V36);
    for (gold, kept) in [(9, 9), (10, 9), (19, 18), (1001, 901)] {
        let mut tally = Tally::new(Ending::Died, 1);
        tally.gold = gold;
        assert_eq!(tally.score(&rules).points, kept);
    }
    let mut tally = Tally::new(Ending::Ascended, 47);
    (tally.in_play, tally.devotion) = (100_001, Devotion::Restored);
    assert_eq!(tally.score(&rules).points, 112_301 + 56_150);
}

#[test]
fn saturates_at_the_top() {
    let mut tally = Tally::new(Ending::Ascended, 53);
    (tally.in_play, tally.gold, tally.pet_hp) = (i64::MAX - 1, i64::MAX, i64::MAX);
    assert_eq!(tally.score(&Rules::new(Ruleset::V343)).points, i64::MAX);
}

#[test]
fn rules_within_37_go_by_date() {
    let grimtooth = |day| {
        nhaudit::score::Item::find("Grimtooth", &Rules::new(Ruleset::V37).on(day)).unwrap().points()
    };
    assert_eq!([grimtooth(20240101), grimtooth(20250601)], [750, 3000]);
}

#[test]
fn knows_the_levels_of_a_species() {
    let levels = |name| {
        Species::find(name, Ruleset::V36)
            .map(|species| (species.levels().min, species.levels().max))
    };
    assert_eq!(
        ["minotaurs", "Demogorgon", "the Wizard of Yendor"].map(levels),
        [Some((14, 22)), Some((50, 50)), Some((30, 49))]
    );
}
