//! DynaHack, which descends from UnNetHack. Only its floor is known.

use super::parts::*;

const READ: Rulebook = Rulebook {
    title: "DynaHack",
    source: "tung/DynaHack 25aaf2ab",
    releases: Releases::only([0, 6, 0]),
    formula: Some(&Classic::ORIGINAL),
    heroes: &[HEALER, TOURIST],
    dungeon: Some(Dungeon { sanctum: Span::new(50, 58), ..DUNGEON }),
    witnesses: witnesses::closing,
    ..Rulebook::BLANK
};

/// The dungeons of earlier releases were not read.
pub(super) static BOOKS: [Rulebook; 2] = [
    READ,
    Rulebook { releases: Releases::new([0, 5, 0], [0, 5, u16::MAX]), dungeon: None, ..READ },
];
