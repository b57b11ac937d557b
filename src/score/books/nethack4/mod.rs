//! NetHack4, which said 4.3.0 from 2013 on.

use super::parts::*;
use crate::game::statement::{Fact, Witness};
use crate::score::nethack4::{Categorised, NetHack4};
use crate::score::rulebook::play::Play;
use crate::score::rulebook::witnesses::Says;

static ITEMS: LazyLock<Treasury> = LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &[]));

/// The forks' early builds changed the species, and their logs look like NetHack4's.
pub(super) const EARLY: NetHack4 = NetHack4 { species: Span::new(350, 420), is_integer: true };

/// How few turns a win can take is not known.
pub(super) const PLAY: Play = Play { fewest_turns: 1, ..Play::INHERITED };

/// A breakdown's inputs are held by the formula, which knows how each is derived.
pub(super) fn family(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::Branch | Fact::Depth, Witness::Line | Witness::FinalLines)
        | (Fact::Turns | Fact::Level, Witness::Status) => Says::Exactly,
        (Fact::Gold, Witness::Status) => Says::AtLeast,
        _ => witnesses::hero(fact, witness, day),
    }
}

/// A negative score is worked out again for the line, and can then be lower.
fn own(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::Points, Witness::FinalLines) => Says::AtMost,
        _ => family(fact, witness, day),
    }
}

pub(super) const READ: Rulebook = Rulebook {
    title: "NetHack4",
    source: "tsadok/nethack4's history",
    releases: Releases::only([4, 3, 0]),
    days: Day(2014_05_31)..=Day(2017_12_31),
    formula: Some(&Categorised(EARLY)),
    heroes: &[HEALER, TOURIST],
    dungeon: Some(DUNGEON),
    items: Some(&ITEMS),
    logs: Some(Logs { screen_before_settling: false, alignments_tell: false }),
    witnesses: own,
    play: Some(PLAY),
    ..Rulebook::BLANK
};

pub(super) static BOOKS: [Rulebook; 3] = [
    Rulebook {
        source: "tsadok/nethack4 16ba3257",
        days: Day(2018_01_01)..=Day::LAST,
        evidence: Evidence::Recorded,
        formula: Some(&Categorised(NetHack4 { species: Span::exactly(381), ..EARLY })),
        ..READ
    },
    READ,
    Rulebook {
        releases: Releases::new([4, 2, 0], [4, 3, 0]),
        days: Day::FIRST..=Day(2015_12_31),
        formula: Some(&Categorised(NetHack4 { is_integer: false, ..EARLY })),
        ..READ
    },
];
