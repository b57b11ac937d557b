//! FIQHack, which keeps NetHack4's formula and prices.

use super::nethack4::{EARLY, READ};
use super::parts::*;
use crate::score::nethack4::{Categorised, NetHack4};

const OLDER: Rulebook = Rulebook {
    title: "FIQHack",
    source: "FredrIQ/fiqhack's history",
    releases: Releases::new([4, 3, 0], [4, 3, 1]),
    days: Day::FIRST..=Day(2018_12_31),
    ..READ
};

pub(super) static BOOKS: [Rulebook; 2] = [
    Rulebook {
        source: "FredrIQ/fiqhack 2a810aa6",
        releases: Releases::only([4, 3, 1]),
        days: Day(2019_01_01)..=Day::LAST,
        evidence: Evidence::Recorded,
        formula: Some(&Categorised(NetHack4 { species: Span::exactly(380), ..EARLY })),
        ..OLDER
    },
    OLDER,
];
