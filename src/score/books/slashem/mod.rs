//! SLASH'EM: 3.4.3's formulas in a far deeper dungeon.

use super::parts::*;
use crate::score::rulebook::play::Play;

static SPECIES: LazyLock<Bestiary> =
    LazyLock::new(|| Bestiary::read(include_str!("species.tsv"), &[]));
static ITEMS: LazyLock<Treasury> = LazyLock::new(|| Treasury::read(include_str!("items.tsv"), &[]));

/// No line that touches the score has changed since 2003.
const OLDER: Rulebook = Rulebook {
    title: "SLASH'EM",
    source: "k21971/SlashEM aae9ef2e and its history",
    releases: Releases::only([0, 0, 7]),
    formula: Some(&Classic::ORIGINAL),
    heroes: &[
        HEALER,
        TOURIST.with_gold(1000, 1499),
        Hero::new("Rog", &["Rogue"]).with_gold(1500, 1999),
        Hero::new("Fla", &["Flame Mage"]),
        Hero::new("Ice", &["Ice Mage"]),
        Hero::new("Nec", &["Necromancer"]),
        Hero::new("Und", &["Undead Slayer"]),
        Hero::new("Yeo", &["Yeoman"]),
    ],
    dungeon: Some(Dungeon {
        sanctum: Span::new(59, 63),
        gehennom: Some(43),
        portal: Span::new(15, 19),
        side_branches: 26,
        ..DUNGEON
    }),
    logs: Some(Logs { screen_before_settling: true, alignments_tell: true }),
    witnesses: witnesses::inherited,
    play: Some(Play::INHERITED),
    ..Rulebook::BLANK
};

pub(super) static BOOKS: [Rulebook; 2] = [
    Rulebook {
        source: "k21971/SlashEM aae9ef2e",
        releases: Releases::only([0, 0, 8]),
        evidence: Evidence::Recorded,
        witnesses: witnesses::original,
        play: Some(Play { one_way_to_win: true, ..Play::INHERITED }),
        species: Some(&SPECIES),
        kills: Some(KillRules {
            next_level: |level| match level {
                ..9 => 20 << level,
                9..13 => 10_000 << (level - 9),
                13 => 150_000,
                _ => 50_000 * (level - 9),
            },
            ..KillRules::ORIGINAL
        }),
        items: Some(&ITEMS),
        sockets: &["amulet of change", "amulet of drain resistance"],
        awards: Some(Awards { own: &[FIRE_TRAP], more_types: 15, ..AWARDS }),
        ..OLDER
    },
    OLDER,
];
