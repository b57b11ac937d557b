//! xNetHack, which follows 3.7.

use super::parts::*;
use crate::score::rulebook::play::{Play, Start};

static SPECIES: LazyLock<Bestiary> =
    LazyLock::new(|| Bestiary::read(include_str!("species.tsv"), &[]));
static ITEMS: LazyLock<Treasury> =
    LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &Material::UNPRICED));

/// Hero levels as in UnNetHack.
const KILLS: KillRules =
    KillRules { next_level: super::unnethack::KILLS.next_level, ..KillRules::LATER };

/// Gehennom has had ten levels since 2022-12-17.
const SHORT: Option<Dungeon> = Some(Dungeon { sanctum: Span::new(35, 39), ..DUNGEON });

const fn capped(depth: i64) -> Classic {
    Classic { depth_cap: Some(depth), ..Classic::ALIGNED }
}

#[rustfmt::skip]
const STARTS: &[Start] = &[
    Start::of("Arc: Hum Dwa Gno Law Neu"),
    Start::of("Bar: Hum Dwa Orc"),
    Start::of("Cav: Hum Dwa Gno Law Neu"),
    Start::of("Hea: Hum Gno Neu"),
    Start::of("Kni: Hum Law"),
    Start::of("Mon: Hum"),
    Start::of("Pri: Hum Elf"),
    Start::of("Ran: Hum Elf Gno Orc Neu Cha"),
    Start::of("Rog: Hum Elf Orc Cha"),
    Start::of("Sam: Hum Law"),
    Start::of("Tou: Hum Gno Neu"),
    Start::of("Val: Hum Dwa Fem Law Neu"),
    Start::of("Wiz: Hum Elf Gno Orc Neu Cha"),
    Start::of("Elf: Cha"),
    Start::of("Dwa: Law"),
    Start::of("Gno: Neu"),
    Start::of("Orc: Cha"),
];

const OLDER: Rulebook = Rulebook {
    title: "xNetHack",
    source: "copperwater/xNetHack at each tag",
    formula: Some(&capped(45)),
    heroes: &[HEALER, TOURIST],
    dungeon: Some(DUNGEON),
    changes: super::nethack::CHANGES_36.with(&[Change::StatusHidesUnseenGold]),
    logs: Some(Logs { screen_before_settling: false, alignments_tell: true }),
    witnesses: witnesses::inherited,
    play: Some(Play::INHERITED),
    ..Rulebook::BLANK
};

/// The cap fell to 35 on 2025-02-06, during the development of 9.0.
const NINE: Rulebook = Rulebook {
    releases: Releases::new([9, 0, 0], [9, 0, u16::MAX]),
    days: Day(2025_02_05)..=Day::LAST,
    formula: Some(&capped(35)),
    dungeon: SHORT,
    ..OLDER
};

pub(super) static BOOKS: [Rulebook; 5] = [
    Rulebook {
        source: "copperwater/xNetHack 3dd346ca, tag xnh9.1",
        releases: Releases::only([9, 1, 0]),
        evidence: Evidence::Recorded,
        witnesses: witnesses::latest,
        play: Some(Play { starts: STARTS, ..super::nethack::PLAY_37 }),
        species: Some(&SPECIES),
        kills: Some(KILLS),
        items: Some(&ITEMS),
        awards: Some(Awards {
            own: &[
                OwnAward {
                    event: "Breathing the vapour of gain level",
                    points: Some(20),
                    remark: "No limit",
                },
                OwnAward {
                    event: "Surviving a bag of holding's explosion",
                    points: Some(80),
                    remark: "No limit",
                },
            ],
            more_types: 5,
            ..AWARDS
        }),
        changes: NINE.changes.with(&[
            Change::UndirectedWandsMustBeSeen,
            Change::ErinyesGrow,
            Change::ConfusedTeleportIdentifies,
            Change::DiscoveriesKept,
            Change::RemoveCurseIdentifies,
            Change::MoreAchievements,
            Change::DisarmingPays,
            Change::TouristExperience,
            Change::HealerExperience,
            Change::AggravationDoubles,
            Change::WinRecordedAtEnd,
        ]),
        ..NINE
    },
    NINE,
    Rulebook {
        // Builds said 7.1.0 until 2023-05-15.
        releases: Releases::new([7, 1, 0], [9, 0, 0]),
        days: Day::FIRST..=Day(2025_06_30),
        dungeon: SHORT,
        ..OLDER
    },
    Rulebook { releases: Releases::new([0, 4, 0], [7, u16::MAX, 0]), ..OLDER },
    // The first cap came on 2018-12-07, during 0.4.0.
    Rulebook {
        releases: Releases::new([0, 1, 0], [0, 4, 0]),
        formula: Some(&Classic::ALIGNED),
        ..OLDER
    },
];
