//! UnNetHack, a fork of 3.4.3.

use super::parts::*;

static SPECIES: LazyLock<Bestiary> =
    LazyLock::new(|| Bestiary::read(include_str!("species.tsv"), &[]));
static ITEMS: LazyLock<Treasury> = LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &[]));

#[rustfmt::skip]
const LEVELS: [i64; 30] = [
    20, 40, 80, 160, 320, 640, 1280, 2560, 5120, 10_000,
    15_000, 21_000, 28_000, 36_000, 45_000, 55_000, 66_000, 81_000, 100_000, 142_000,
    188_000, 238_000, 292_000, 350_000, 412_000, 478_000, 548_000, 622_000, 700_000, 800_000,
];

pub(super) const KILLS: KillRules = KillRules {
    also_doubled: &[Harm::Lava],
    repeats: LaterKills::Divided,
    next_level: |level| LEVELS[level.clamp(1, 30) as usize - 1],
    ..KillRules::LATER
};

/// Since 2022-12-16, during 6.0.6. Sheol can end a level below the Sanctum.
const SHORT: Option<Dungeon> =
    Some(Dungeon { sanctum: Span::new(40, 44), below_sanctum: 1, ..DUNGEON });

const OLDER: Rulebook = Rulebook {
    title: "UnNetHack",
    source: "UnNetHack/UnNetHack at each tag",
    formula: Some(&Classic::ORIGINAL),
    heroes: &[HEALER, TOURIST, Hero::new("Con", &["Convict"])],
    logs: Some(Logs { screen_before_settling: true, alignments_tell: true }),
    victories: &[DEFIED],
    ..Rulebook::BLANK
};

pub(super) static BOOKS: [Rulebook; 3] = [
    Rulebook {
        source: "UnNetHack/UnNetHack 24dce727",
        releases: Releases::only([6, 0, 15]),
        evidence: Evidence::Recorded,
        dungeon: SHORT,
        species: Some(&SPECIES),
        kills: Some(KILLS),
        items: Some(&ITEMS),
        awards: Some(Awards { more_types: 5, ..AWARDS }),
        changes: Changes::NONE.with(&[Change::HarderGehennom, Change::PacifistsArePaid]),
        ..OLDER
    },
    Rulebook { releases: Releases::new([6, 0, 6], [6, 0, 14]), dungeon: SHORT, ..OLDER },
    Rulebook {
        releases: Releases::new([3, 5, 0], [6, 0, 6]),
        days: Day::FIRST..=Day(2023_12_31),
        dungeon: Some(DUNGEON),
        ..OLDER
    },
];
