//! GnollHack's major events, achievements and conducts.

use super::super::sentence;
use super::{Certain, Row, section};
use crate::game::Seen;
use crate::game::scoresheet::Bits;

/// How each sentence goes on after "You had", and its bit in `achieve`.
#[rustfmt::skip]
const ACHIEVEMENTS: [(&str, u32); 28] = [
    ("found the Bell of Opening", 0), ("entered Gehennom", 1),
    ("found the Candelabrum of Invocation", 2), ("found the Book of the Dead", 3),
    ("performed the Invocation Ritual", 4), ("found the Amulet of Yendor", 5),
    ("ascended to demigodhood", 8), ("found the Gladstone", 9), ("solved Sokoban", 10),
    ("defeated Medusa", 11), ("defeated Yacc, the Demon Lord of Bovines", 12),
    ("found the Prime Codex", 13), ("consulted the Oracle", 14), ("read a Discworld novel", 15),
    ("descended to the Gnomish Mines", 16), ("visited Mine Town", 17), ("visited a shop", 18),
    ("visited a temple", 19), ("found Sokoban", 20), ("found the Big Room", 21),
    ("solved the castle tune", 22), ("learned the castle tune", 22),
    ("entered the Large Circular Dungeon", 23), ("entered the Plane of the Modron", 24),
    ("entered Hellish Pastures", 25), ("entered the Elemental Planes", 26),
    ("entered the Astral Plane", 27), ("defeated Demogorgon, the Prince of Demons", 30),
];

const INVOCATION: u64 = 1 << 4;
const ROLE_QUEST: u64 = 1 << 28;
const CROWNED: u64 = 1 << 29;
/// A hero never leaves the Planes or the Astral Plane, so entering them is ending there.
const ENDGAME: u64 = 0b11 << 26;
const ENDGAME_SHIFT: u32 = 26 - 6;

/// How each sentence goes on after "You", and the bits of `conduct` that it sets and leaves open.
#[rustfmt::skip]
const CONDUCTS: [(&str, u64, u64); 18] = [
    ("went without food", 1, 0b110), ("followed a strict vegan diet", 1 << 1, 1 << 2),
    ("were vegetarian", 1 << 2, 0), ("were an atheist", 1 << 3, 0),
    ("never hit with a wielded weapon", 1 << 4, 0), ("were a pacifist", 1 << 5, 0),
    ("were illiterate", 1 << 6, 0), ("never polymorphed an object", 1 << 7, 0),
    ("never changed form", 1 << 8, 0), ("used no wishes", 0b11 << 9, 0),
    ("did not wish for any artifacts", 1 << 10, 0), ("never genocided any monsters", 1 << 11, 0),
    ("were blind from birth", 1 << 12, 0), ("were faithfully nudist", 1 << 13, 0),
    ("never engraved Elbereth", ELBERETH, 0), ("never caused conflict", 1 << 15, 0),
    ("never had a pet or ally", 1 << 17, 0), ("never found a bones level", 1 << 18, 0),
];

/// It is mentioned only to a hero who has learnt of Elbereth.
const ELBERETH: u64 = 1 << 14;
/// The attributes tell it, and this list does not.
const NEVER_DIED: u64 = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Events {
    pub life_savings: i64,
    pub invoked: bool,
}

pub(super) fn events(body: &[Row<'_>]) -> Option<Events> {
    const HEADING: &str = "Major events:";
    let ends =
        |row: &Row<'_>| row.text.ends_with("creatures:") || row.text.starts_with("No creatures");
    let rows = section(body, HEADING, ends)?;
    let events = rows.iter().map(|row| row.text.trim_start_matches(|c: char| !c.is_alphabetic()));
    let averted = events.clone().filter(|event| event.starts_with("averted death (")).count();
    // The app once wrote every row of this section twice.
    let copies = body.iter().filter(|row| row.text == HEADING).count();
    let invoked = events.clone().any(|event| event == "performed the invocation");
    Some(Events { life_savings: (averted / copies) as i64, invoked })
}

pub(super) fn achievements(body: &[Row<'_>], invoked: bool) -> Option<Certain<Seen<u64>>> {
    let rows = section(body, "Achievements:", |row| row.text == "Voluntary challenges:")?;
    // Older releases tell of the invocation only among the events, and word each role's quest in
    // its own way.
    let mut bits = if invoked { INVOCATION } else { 0 };
    let has = |words: &str| body.iter().any(|row| row.text.contains(words));
    let may_be_done = has("your role's optional quest") || !has("Role score:");
    let mut role_quest = (may_be_done && !has(" optional quest ")).then_some(ROLE_QUEST);
    for row in rows {
        match achievement(row.text).or_else(|| role_quest.take()) {
            Some(bit) => bits |= bit,
            None => return Some(Err(row.line)),
        }
    }
    Some(Ok(rows.first()?.seen(bits | (bits & ENDGAME) >> ENDGAME_SHIFT)))
}

fn achievement(text: &str) -> Option<u64> {
    let words = sentence(text)?.strip_prefix("had ")?;
    if let Some((_, bit)) = ACHIEVEMENTS.iter().find(|(known, _)| *known == words) {
        return Some(1 << bit);
    }
    let openings = [
        ("completed your quest by ", 0),
        ("not earned any achievements", 0),
        ("completed your optional quest", ROLE_QUEST),
        ("become the ", CROWNED),
    ];
    openings.iter().find(|(start, _)| words.starts_with(start)).map(|&(_, bit)| bit)
}

pub(super) fn conducts(body: &[Row<'_>]) -> Option<Certain<Seen<Bits>>> {
    let ends = |row: &Row<'_>| matches!(row.text, "Role score:" | "Selfies taken with:");
    let rows = section(body, "Voluntary challenges:", ends)?;
    let mut kept = Bits { set: 0, open: ELBERETH | NEVER_DIED };
    for row in rows {
        let words = sentence(row.text);
        match CONDUCTS.iter().find(|(known, ..)| Some(*known) == words) {
            Some((_, set, open)) => {
                (kept.set, kept.open) = (kept.set | set, (kept.open | open) & !set)
            }
            // A broken conduct is told with its count.
            None if words.is_some_and(|words| words.contains(|c: char| c.is_ascii_digit())) => {}
            None => return Some(Err(row.line)),
        }
    }
    Some(Ok(rows.first()?.seen(kept)))
}
