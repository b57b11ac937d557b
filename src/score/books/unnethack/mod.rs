//! UnNetHack, a fork of 3.4.3.

use super::parts::*;
use crate::game::Achievement;
use crate::game::statement::{Fact, Witness};
use crate::score::rulebook::play::{Play, Start};
use crate::score::rulebook::witnesses::Says;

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

/// A Convict is chaotic whatever the race, so that role is left free.
#[rustfmt::skip]
const STARTS: &[Start] = &[
    Start::of("Arc: Hum Vam Dwa Gno Law Neu"),
    Start::of("Bar: Hum Vam Orc Neu Cha"),
    Start::of("Cav: Hum Vam Dwa Gno Law Neu"),
    Start::of("Hea: Hum Gno Neu"),
    Start::of("Kni: Hum Law"),
    Start::of("Mon: Hum"),
    Start::of("Pri: Hum Elf"),
    Start::of("Ran: Hum Elf Gno Orc Neu Cha"),
    Start::of("Rog: Hum Vam Orc Cha"),
    Start::of("Sam: Hum Law"),
    Start::of("Tou: Hum Neu"),
    Start::of("Val: Hum Dwa Fem Law Neu"),
    Start::of("Wiz: Hum Vam Elf Gno Orc Neu Cha"),
    Start::of("Elf: Cha"),
    Start::of("Dwa: Law"),
    Start::of("Gno: Neu"),
    Start::of("Orc: Cha"),
    Start::of("Vam: Neu Cha"),
];

fn inherited(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        // Amnesia can take a whole branch out of the overview.
        (Fact::DeepestLevel, Witness::Overview) => Says::AtLeast,
        _ => witnesses::inherited(fact, witness, day),
    }
}

/// Until 2020-06-28, `gold` could leave out what lay in containers.
fn before_6_0_6(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::Gold, Witness::Line) => Says::AtLeast,
        // The oldest releases took `endtime` after the last prompts.
        (Fact::Duration, Witness::Line) => Says::AtMost,
        _ => inherited(fact, witness, day),
    }
}

fn recorded(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (_, Witness::Overview) => inherited(fact, witness, day),
        // The list has it after an offering to the wrong god too.
        (Fact::Achievement(Achievement::Ascended), Witness::LineLists) => Says::AtMost,
        (Fact::Duration, Witness::Times) | (Fact::Turns, Witness::Status) => Says::Exactly,
        _ => witnesses::extended(fact, witness, day),
    }
}

const OLDER: Rulebook = Rulebook {
    title: "UnNetHack",
    source: "UnNetHack/UnNetHack at each tag",
    formula: Some(&Classic::ORIGINAL),
    heroes: &[HEALER, TOURIST, Hero::new("Con", &["Convict"])],
    logs: Some(Logs { screen_before_settling: true, alignments_tell: true }),
    victories: &[DEFIED],
    witnesses: inherited,
    play: Some(Play::INHERITED),
    ..Rulebook::BLANK
};

pub(super) static BOOKS: [Rulebook; 3] = [
    Rulebook {
        source: "UnNetHack/UnNetHack 24dce727",
        releases: Releases::only([6, 0, 15]),
        evidence: Evidence::Recorded,
        witnesses: recorded,
        play: Some(Play { starts: STARTS, one_way_to_win: true, ..Play::INHERITED }),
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
        // From 5.1.0, Sheol can end a level below the Sanctum.
        dungeon: Some(Dungeon { below_sanctum: 1, ..DUNGEON }),
        witnesses: before_6_0_6,
        ..OLDER
    },
];
