//! Hack'EM, which joins EvilHack and SLASH'EM. Only its floor is known.

use super::parts::*;

const READ: Rulebook = Rulebook {
    title: "Hack'EM",
    source: "elunna/hackem cebe2f36",
    releases: Releases::only([1, 3, 0]),
    formula: Some(&Classic::ALIGNED),
    heroes: &[
        HEALER,
        TOURIST.with_gold(1000, 1499),
        Hero::new("Inf", &["Infidel"]).with_gold(250, 500),
        Hero::new("Pir", &["Pirate"]).with_gold(1, 300),
    ],
    dungeon: Some(Dungeon { sanctum: Span::new(55, 64), portal: Span::new(15, 19), ..DUNGEON }),
    witnesses: witnesses::closing,
    ..Rulebook::BLANK
};

/// The dungeons of earlier releases were not read.
pub(super) static BOOKS: [Rulebook; 2] = [
    READ,
    Rulebook { releases: Releases::new([0, 0, 0], [1, 2, u16::MAX]), dungeon: None, ..READ },
];
