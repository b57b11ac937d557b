//! dNetHack, a fork of 3.4.3. Its awards have no limit and its logs hide two multipliers on them,
//! so it has no ceiling.

use super::parts::*;
use crate::game::Achievement;
use crate::game::statement::{Fact, Witness};
use crate::score::rulebook::play::Play;
use crate::score::rulebook::witnesses::Says;

static SPECIES: LazyLock<Bestiary> =
    LazyLock::new(|| Bestiary::read(include_str!("species.tsv"), &[]));
static ITEMS: LazyLock<Treasury> =
    LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &Material::UNPRICED));

#[rustfmt::skip]
const LEVELS: [i64; 30] = [
    20, 50, 100, 200, 400, 800, 1600, 3200, 6400, 10_400,
    15_600, 22_800, 32_500, 45_200, 61_900, 83_100, 109_300, 141_000, 178_700, 223_000,
    274_500, 333_800, 401_500, 478_200, 563_900, 659_600, 766_300, 885_000, 1_000_000, 1_000_000,
];

const fn award(event: &'static str, remark: &'static str) -> OwnAward {
    OwnAward { event, points: None, remark }
}

const OWN_AWARDS: [OwnAward; 12] = [
    FIRE_TRAP,
    award("A Tourist enters a new level", "4 x the hero's level x the depth"),
    award("A Tourist first stands beside a species", "As a kill"),
    award("A Troubadour sees a pet grow", "4 x the hero's level; no limit"),
    award("A Healer heals a pet by spell", "As a kill, by the share of hit points restored"),
    award("A crow eats a corpse while Malphas is bound", "As a kill at the base level"),
    award("The Hyperborean dial", "2,666,664 for its six rings"),
    award("Zerthimon's eight upgrades", "141,200 in all"),
    award("An Aphanactonan record or archive", "Hundreds to thousands"),
    OwnAward {
        event: "A pious lawful reads a golden scroll of law",
        points: Some(3108),
        remark: "Each time",
    },
    award("The moon glyph", "Every award x 1.3"),
    award("Being a descendant", "A tenth or a half of every award, while a beginner"),
];

fn recorded(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        // Her bit is for whichever boss stands in her place.
        (Fact::Achievement(Achievement::DefeatedMedusa), Witness::Vanquished) => Says::Nothing,
        _ => witnesses::original(fact, witness, day),
    }
}

const OLDER: Rulebook = Rulebook {
    title: "dNetHack",
    source: "dNAO's history",
    releases: Releases::new([3, 4, 0], [3, 22, u16::MAX]),
    formula: Some(&Classic::ORIGINAL),
    heroes: &[
        // A drow Healer has no gold.
        HEALER.with_gold(0, 2000),
        TOURIST,
        Hero::new("Ana", &["Anachrononaut"]).with_quirk(Quirk::MustSaveFuture),
        Hero::new("And", &["Android"]).with_quirk(Quirk::MustSaveFuture),
        Hero::new("Bin", &["Binder"]),
        Hero::new("Brd", &["Troubadour"]),
        Hero::new("Con", &["Convict"]),
        Hero::new("Mad", &["Madman", "Madwoman"]),
        Hero::new("Nob", &["Nobleman", "Noblewoman"]),
        Hero::new("Pir", &["Pirate"]).with_gold(1, 300),
    ],
    logs: Some(Logs { screen_before_settling: true, alignments_tell: false }),
    witnesses: witnesses::inherited,
    play: Some(Play::INHERITED),
    ..Rulebook::BLANK
};

const SINCE_2015: Option<Dungeon> = Some(Dungeon {
    sanctum: Span::new(45, 49),
    gehennom: None,
    quest_descent: 6,
    side_branches: 22,
    ..DUNGEON
});

pub(super) static BOOKS: [Rulebook; 3] = [
    Rulebook {
        source: "Chris-plus-alphanumericgibberish/dNAO fb3ca466",
        releases: Releases::only([3, 23, 0]),
        evidence: Evidence::Recorded,
        witnesses: recorded,
        dungeon: SINCE_2015,
        species: Some(&SPECIES),
        kills: Some(KillRules {
            paid_slots: Some(10),
            next_level: |level| LEVELS[level.clamp(1, 30) as usize - 1],
            ..KillRules::ORIGINAL
        }),
        items: Some(&ITEMS),
        sockets: &[
            "lightsaber",
            "beamsword",
            "rod of force",
            "Annulus",
            "Lancet of Longinus",
            "Atma Weapon",
            "Infinity's Mirrored Arc",
        ],
        changes: Changes::NONE.with(&[Change::ArtifactPricesVary]),
        awards: Some(Awards { own: &OWN_AWARDS, more_types: 0, are_bounded: false }),
        ..OLDER
    },
    Rulebook { days: Day(2015_01_01)..=Day::LAST, dungeon: SINCE_2015, ..OLDER },
    // The dungeon's sizes changed several times in 2014 and 2015.
    Rulebook { days: Day::FIRST..=Day(2016_12_31), ..OLDER },
];
