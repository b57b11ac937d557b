//! SpliceHack, a fork of an early 3.7. Only its floor is known.

use super::parts::*;

const READ: Rulebook = Rulebook {
    title: "SpliceHack",
    source: "NullCGT/SpliceHack 8d70ade6",
    releases: Releases::only([1, 2, 0]),
    formula: Some(&Classic::ALIGNED),
    heroes: &[HEALER, TOURIST, Hero::new("Pir", &["Pirate"]).with_gold(1, 300)],
    dungeon: Some(DUNGEON),
    witnesses: witnesses::closing,
    ..Rulebook::BLANK
};

/// The dungeons of earlier releases were not read.
pub(super) static BOOKS: [Rulebook; 2] = [
    READ,
    Rulebook { releases: Releases::new([0, 0, 0], [1, 1, u16::MAX]), dungeon: None, ..READ },
];
