//! NetHack Fourk, whose 3.0.5 stands for 4.3.0.5.

use super::nethack4::{EARLY, READ, family};
use super::parts::*;
use crate::score::fourk::{CONDUCTS, FIRST_CONDUCTS, Fourk};
use crate::score::nethack4::Categorised;

static ITEMS: LazyLock<Treasury> = LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &[]));

const NEWEST: Rulebook = Rulebook {
    title: "Fourk",
    source: "tsadok/nhfourk's history",
    days: Day::FIRST..=Day::LAST,
    formula: Some(&Categorised(Fourk { conducts: &CONDUCTS, scores_mines: true })),
    heroes: &[HEALER, TOURIST, Hero::new("Shi", &["Shieldmaiden", "Hoplite"])],
    dungeon: Some(Dungeon { sanctum: Span::new(52, 60), gehennom: Some(28), ..DUNGEON }),
    items: Some(&ITEMS),
    witnesses: family,
    ..READ
};

/// The dungeon grew in July 2015, and the artifacts changed over the years.
const OLDER: Rulebook = Rulebook {
    releases: Releases::new([3, 0, 3], [3, 0, 4]),
    dungeon: Some(Dungeon { sanctum: Span::new(45, 60), ..DUNGEON }),
    items: None,
    ..NEWEST
};

pub(super) static BOOKS: [Rulebook; 6] = [
    Rulebook {
        source: "tsadok/nhfourk 479383a1",
        releases: Releases::only([3, 0, 5]),
        evidence: Evidence::Recorded,
        ..NEWEST
    },
    Rulebook { releases: Releases::only([3, 0, 6]), ..OLDER },
    OLDER,
    Rulebook {
        formula: Some(&Categorised(Fourk { conducts: &CONDUCTS, scores_mines: false })),
        ..OLDER
    },
    Rulebook {
        releases: Releases::new([3, 0, 2], [3, 0, 3]),
        formula: Some(&Categorised(Fourk { conducts: &FIRST_CONDUCTS, scores_mines: false })),
        ..OLDER
    },
    Rulebook {
        releases: Releases::new([3, 0, 1], [3, 0, 3]),
        formula: Some(&Categorised(EARLY)),
        witnesses: READ.witnesses,
        ..OLDER
    },
];
