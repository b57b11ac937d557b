//! SporkHack, a fork of 3.4.3. Only its floor is known.

use super::parts::*;

const READ: Rulebook = Rulebook {
    title: "SporkHack",
    source: "k21971/SporkHack 4ed114f",
    releases: Releases::only([0, 7, 0]),
    formula: Some(&Classic::ORIGINAL),
    heroes: &[HEALER, TOURIST],
    dungeon: Some(DUNGEON),
    witnesses: witnesses::closing,
    ..Rulebook::BLANK
};

/// The dungeons of earlier releases were not read.
pub(super) static BOOKS: [Rulebook; 2] = [
    READ,
    Rulebook { releases: Releases::new([0, 0, 0], [0, 6, u16::MAX]), dungeon: None, ..READ },
];
