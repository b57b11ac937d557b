//! GruntHack, a fork of 3.4.3. Only its floor is known.

use super::parts::*;

const READ: Rulebook = Rulebook {
    title: "GruntHack",
    source: "k21971/GruntHack 6506191",
    releases: Releases::only([0, 3, 0]),
    formula: Some(&Classic::ORIGINAL),
    heroes: &[HEALER, TOURIST],
    dungeon: Some(Dungeon { sanctum: Span::new(50, 58), ..DUNGEON }),
    witnesses: witnesses::closing,
    ..Rulebook::BLANK
};

/// The dungeons of earlier releases were not read.
pub(super) static BOOKS: [Rulebook; 2] = [
    READ,
    Rulebook { releases: Releases::new([0, 0, 0], [0, 2, u16::MAX]), dungeon: None, ..READ },
];
