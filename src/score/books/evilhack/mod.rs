//! EvilHack, a fork of 3.6.

use super::parts::*;
use crate::game::Achievement;
use crate::game::statement::{Fact, Witness};
use crate::score::rulebook::play::Play;
use crate::score::rulebook::witnesses::Says;

static SPECIES: LazyLock<Bestiary> =
    LazyLock::new(|| Bestiary::read(include_str!("species.tsv"), &[]).with_ac_bonus(ac_bonus));
static ITEMS: LazyLock<Treasury> =
    LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &MATERIALS));

static MATERIALS: [Material; 8] = [
    Material::priced("steel", 150),
    Material::priced("bronze", 120),
    Material::priced("copper", 180),
    Material::priced("silver", 300),
    Material::priced("mithril", 500),
    Material::priced("gold", 600),
    Material::priced("adamantine", 700),
    Material::priced("platinum", 800),
];

/// A point for every six levels, or for every eight above level 20 (worn.c `find_mac`).
fn ac_bonus(level: i64) -> i64 {
    (level / if level > 20 { 8 } else { 6 }).clamp(0, 20)
}

const fn dungeon(shallowest: i64, deepest: i64) -> Option<Dungeon> {
    // The Gehennom bit is set by one staircase only, so it tells nothing for certain.
    Some(Dungeon {
        sanctum: Span::new(shallowest, deepest),
        gehennom: None,
        tower_climb: 3,
        ..DUNGEON
    })
}

/// From 2020-07-08, `align0` was the final alignment.
fn before_0_8_3(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::StartingAlignment, Witness::Line) if day >= Day(2020_07_08) => Says::Nothing,
        _ => witnesses::inherited(fact, witness, day),
    }
}

/// That was mended on 2023-09-15. Servers lag, so the rest of that year and a quarter are allowed.
fn since_0_8_3(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::StartingAlignment, Witness::Line) if day > Day(2024_03_31) => Says::Exactly,
        _ => before_0_8_3(fact, witness, day),
    }
}

fn recorded(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        // The list has it after an offering to the wrong god, and lacks it after an Infidel's win.
        (Fact::Achievement(Achievement::Ascended), Witness::LineLists) => Says::Nothing,
        // This list ends the line, so a cut can take names off it without a trace.
        (Fact::Conduct(_), Witness::LineLists) => Says::AtLeast,
        // The wallclock runs on through the last prompts.
        (Fact::Duration, Witness::Times) => Says::AtMost,
        _ => witnesses::extended(fact, witness, day),
    }
}

/// Monsters, items and awards changed with every release.
const OLDER: Rulebook = Rulebook {
    title: "EvilHack",
    source: "k21971/EvilHack at each tag",
    formula: Some(&Classic::ALIGNED),
    heroes: &[
        HEALER,
        TOURIST,
        Hero::new("Con", &["Convict"]),
        Hero::new("Dkn", &["Dark Knight"]),
        Hero::new("Dru", &["Druid"]),
        Hero::new("Inf", &["Infidel"]).with_gold(250, 500).with_quirk(Quirk::BornWithAmulet),
    ],
    changes: super::nethack::CHANGES_36,
    // Infidels and undead heroes change alignment in ways of their own.
    logs: Some(Logs { screen_before_settling: false, alignments_tell: false }),
    // An Infidel wins by invoking the Idol of Moloch, which stays in the pack.
    victories: &[Victory {
        words: "(with the Idol)",
        sets_ascended_bit: true,
        valuables: 0,
        artifacts: 10_000,
    }],
    witnesses: before_0_8_3,
    play: Some(Play::INHERITED),
    ..Rulebook::BLANK
};

pub(super) static BOOKS: [Rulebook; 5] = [
    Rulebook {
        source: "k21971/EvilHack c444f6a3, tag v0.9.3",
        releases: Releases::only([0, 9, 3]),
        evidence: Evidence::Recorded,
        witnesses: recorded,
        dungeon: dungeon(41, 49),
        species: Some(&SPECIES),
        // The kinds of damage were renumbered, and the formula takes a range of numbers.
        kills: Some(KillRules {
            also_doubled: &[Harm::Water, Harm::Drain, Harm::Stun],
            next_level: |level| match level {
                ..10 => 10 << level,
                10..17 => 10_000 << (level - 10),
                _ => 320_000 * (level - 14),
            },
            ..KillRules::LATER
        }),
        items: Some(&ITEMS),
        awards: Some(Awards {
            own: &[OwnAward {
                event: "A summoned sphere kills by exploding",
                points: None,
                remark: "As a kill, and pacifism is kept",
            }],
            more_types: 15,
            ..AWARDS
        }),
        changes: OLDER.changes.with(&[
            Change::DiscoveriesKept,
            Change::ArmourVaries,
            Change::SpheresArePaid,
        ]),
        ..OLDER
    },
    Rulebook {
        releases: Releases::new([0, 8, 3], [0, 9, 2]),
        dungeon: dungeon(41, 49),
        witnesses: since_0_8_3,
        ..OLDER
    },
    Rulebook { releases: Releases::new([0, 7, 0], [0, 8, 2]), dungeon: dungeon(45, 53), ..OLDER },
    Rulebook { releases: Releases::new([0, 2, 1], [0, 7, 0]), dungeon: dungeon(50, 58), ..OLDER },
    Rulebook { releases: Releases::new([0, 1, 0], [0, 2, 1]), dungeon: dungeon(45, 53), ..OLDER },
];
