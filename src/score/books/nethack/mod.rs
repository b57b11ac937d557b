//! NetHack itself. The builds of nethack.alt.org, Hardfought and TNNT keep its formulas.

use super::parts::*;
use crate::game::Ruleset;
use crate::score::rulebook::play::{Play, Start};

const TABLE: &str = include_str!("species.tsv");
static SPECIES_343: LazyLock<Bestiary> = LazyLock::new(|| Bestiary::read(TABLE, &["3.4.3"]));
static SPECIES_36: LazyLock<Bestiary> = LazyLock::new(|| Bestiary::read(TABLE, &["3.6"]));
/// 3.7 began with 3.6's names.
static SPECIES_37: LazyLock<Bestiary> = LazyLock::new(|| Bestiary::read(TABLE, &["5.0", "3.6"]));
static SPECIES_50: LazyLock<Bestiary> = LazyLock::new(|| Bestiary::read(TABLE, &["5.0"]));
static ITEMS: LazyLock<Treasury> = LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &[]));

pub(super) const HEALER: Hero = Hero::new("Hea", &["Healer"]).with_gold(1001, 2000);
pub(super) const TOURIST: Hero = Hero::new("Tou", &["Tourist"]).with_gold(1, 1000);

pub(in crate::score) const DUNGEON: Dungeon = Dungeon {
    sanctum: Span::new(45, 53),
    below_sanctum: 0,
    gehennom: Some(26),
    portal: Span::new(11, 16),
    quest_descent: 5,
    side_branches: 21,
    tower_climb: 0,
};

pub(super) const AWARDS: Awards = Awards { own: &[], more_types: 0, are_bounded: true };

pub(super) const CHANGES_36: Changes = Changes::NONE.with(&[
    Change::NovelsAndTaming,
    Change::ClimbingDifficulty,
    Change::PacifistsArePaid,
    Change::UnseenWandsStayUnknown,
    Change::HangupWaits,
]);

/// Every development build said 3.7.0, so most of its rules go by date.
const CHANGES_37: Changes = CHANGES_36
    .with(&[Change::UndirectedWandsMustBeSeen, Change::MoreAmulets, Change::ErinyesGrow])
    .with(&[Change::ConfusedTeleportIdentifies])
    .with(&[Change::StatusHidesUnseenGold])
    .since(Day(2020_02_10), Change::WinRecordedAtEnd)
    .since(Day(2020_03_15), Change::DiscoveriesKept)
    .since(Day(2020_04_05), Change::RemoveCurseIdentifies)
    .since(Day(2020_04_24), Change::MoreAchievements)
    .since(Day(2024_03_23), Change::AggravationDoubles)
    .since(Day(2024_05_08), Change::DisarmingPays)
    .since(Day(2024_12_06), Change::TouristExperience)
    .since(Day(2024_12_07), Change::HealerExperience)
    .since(Day(2025_04_12), Change::ItemsRevised)
    .since(Day(2026_03_12), Change::DeadCatPays)
    .since(Day(2026_03_31), Change::LiveCatPays);

const CHANGES_50: Changes = CHANGES_37.with(&[
    Change::DiscoveriesKept,
    Change::RemoveCurseIdentifies,
    Change::MoreAchievements,
    Change::DisarmingPays,
    Change::TouristExperience,
    Change::HealerExperience,
    Change::ItemsRevised,
    Change::DeadCatPays,
    Change::LiveCatPays,
    Change::AggravationDoubles,
    Change::WinRecordedAtEnd,
]);

#[rustfmt::skip]
const STARTS: &[Start] = &[
    Start::of("Arc: Hum Dwa Gno Law Neu"),
    Start::of("Bar: Hum Orc Neu Cha"),
    Start::of("Cav: Hum Dwa Gno Law Neu"),
    Start::of("Hea: Hum Gno Neu"),
    Start::of("Kni: Hum Law"),
    Start::of("Mon: Hum"),
    Start::of("Pri: Hum Elf"),
    Start::of("Ran: Hum Elf Gno Orc Neu Cha"),
    Start::of("Rog: Hum Orc Cha"),
    Start::of("Sam: Hum Law"),
    Start::of("Tou: Hum Neu"),
    Start::of("Val: Hum Dwa Fem Law Neu"),
    Start::of("Wiz: Hum Elf Gno Orc Neu Cha"),
    Start::of("Elf: Cha"),
    Start::of("Dwa: Law"),
    Start::of("Gno: Neu"),
    Start::of("Orc: Cha"),
];

/// The quest leader wants an alignment record that the game allows only from turn 2,000.
const PLAY: Play =
    Play { fewest_turns: 2000, starts: STARTS, diets_nest: true, one_way_to_win: true };

/// Since 3.7, killing the leader also opens the Quest.
pub(super) const PLAY_37: Play = Play { fewest_turns: Play::INHERITED.fewest_turns, ..PLAY };

const SHARED: Rulebook = Rulebook {
    evidence: Evidence::Recorded,
    formula: Some(&Classic::ALIGNED),
    heroes: &[HEALER, TOURIST],
    dungeon: Some(DUNGEON),
    kills: Some(KillRules::LATER),
    items: Some(&ITEMS),
    awards: Some(AWARDS),
    logs: Some(Logs { screen_before_settling: false, alignments_tell: true }),
    play: Some(PLAY),
    ..Rulebook::BLANK
};

pub(super) static V343: [Rulebook; 1] = [Rulebook {
    title: "NetHack 3.4.3",
    source: "altorg/NetHack 32dd9eba, of branch 3.4.3-nao",
    formula: Some(&Classic::ORIGINAL),
    species: Some(&SPECIES_343),
    witnesses: witnesses::original,
    kills: Some(KillRules::ORIGINAL),
    logs: Some(Logs { screen_before_settling: true, alignments_tell: true }),
    ..SHARED
}];

pub(super) static V36: [Rulebook; 1] = [Rulebook {
    title: "NetHack 3.6",
    source: "NetHack/NetHack, tag NetHack-3.6.7_Released",
    species: Some(&SPECIES_36),
    changes: CHANGES_36,
    witnesses: witnesses::later,
    bugs: &[
        Bug {
            kind: BugKind::RealtimeDoubled,
            version: Some("3.6.0"),
            days: Day::FIRST..=Day::LAST,
            builds: "3.6.0",
        },
        // Fixed on 2017-05-19. Servers lag, so three months are allowed.
        Bug {
            kind: BugKind::ArtifactsTwice,
            version: Some("3.6.1"),
            days: Day(2017_02_18)..=Day(2017_08_31),
            builds: "3.6.1 of February to May 2017",
        },
    ],
    ..SHARED
}];

pub(super) static V37: [Rulebook; 1] = [Rulebook {
    title: "NetHack 3.7",
    source: "k21971/NetHack37 as of 2026-05-02",
    species: Some(&SPECIES_37),
    changes: CHANGES_37,
    witnesses: witnesses::latest,
    play: Some(PLAY_37),
    plays_like: Some(Ruleset::V36),
    // Servers lag, so three months are allowed after each fix.
    bugs: &[
        Bug {
            kind: BugKind::RealtimeDoubled,
            version: None,
            days: Day::FIRST..=Day(2020_03_31),
            builds: "3.7 until December 2019",
        },
        Bug {
            kind: BugKind::BonusDropped,
            version: None,
            days: Day(2024_07_06)..=Day(2024_10_09),
            builds: "3.7 of July 2024",
        },
    ],
    ..SHARED
}];

pub(super) static V50: [Rulebook; 1] = [Rulebook {
    title: "NetHack 5.0",
    source: "tnnt-devteam/tnnt 16ff59115, which is 5.0.0",
    species: Some(&SPECIES_50),
    changes: CHANGES_50,
    witnesses: witnesses::latest,
    play: Some(PLAY_37),
    plays_like: Some(Ruleset::V36),
    ..SHARED
}];
