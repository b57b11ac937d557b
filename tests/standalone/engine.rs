//! The engine against figures that the game itself produced.

use nhaudit::game::{Devotion, Ending, Ruleset};
use nhaudit::score::{Rules, Species, Tally};

use crate::samples::*;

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
fn saturates_at_the_top_from_36_on() {
    let mut tally = Tally::new(Ending::Ascended, 53);
    (tally.in_play, tally.gold, tally.pet_hp) = (i64::MAX - 1, i64::MAX, i64::MAX);
    assert_eq!(tally.score(&Rules::new(Ruleset::V36)).points, i64::MAX);
}

#[test]
fn knows_the_levels_of_a_species() {
    let levels = |name| {
        Species::find(name, &Rules::new(Ruleset::V36))
            .map(|species| (species.levels().min, species.levels().max))
    };
    assert_eq!(
        ["minotaurs", "Demogorgon", "the Wizard of Yendor"].map(levels),
        [Some((14, 22)), Some((50, 50)), Some((30, 49))]
    );
}
