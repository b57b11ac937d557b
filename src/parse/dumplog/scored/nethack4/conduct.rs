//! Fourk's `Voluntary challenges:`, as the bits of its `conduct` that score.

use super::super::sentence;
use super::{Certain, Row};
use crate::game::scoresheet::Bits;

/// Each sentence, the conducts that it says were kept, and those that it leaves unmentioned.
const KEPT: [(&str, &[u32], &[u32]); 23] = [
    ("went without food", &[0], &[1, 2]),
    ("followed a strict vegan diet", &[1], &[2]),
    ("were vegetarian", &[2], &[]),
    ("were an atheist", &[3], &[]),
    ("never hit with a wielded weapon", &[4], &[]),
    ("were a pacifist", &[5], &[]),
    ("were illiterate", &[6], &[]),
    ("never polymorphed an object", &[7], &[]),
    ("never changed form", &[8], &[]),
    ("used no wishes", &[9, 10], &[]),
    ("did not wish for any artifacts", &[10], &[]),
    ("never wrote Elbereth's name", &[12], &[]),
    ("never split a pudding", &[13], &[]),
    ("never violated bushido", &[14], &[]),
    ("never violated the code of chivalry", &[14], &[]),
    ("never violated your personal moral code", &[14], &[]),
    ("did not wear any clothing or armor", &[17], &[]),
    ("did not adorn yourself with jewelry or accessories", &[18], &[]),
    ("wore only your undergarments", &[17, 18], &[]),
    ("did not apply a unicorn horn", &[19], &[]),
    ("did not use containers", &[20], &[]),
    ("did not use tools", &[21], &[19, 20]),
    ("did not use tools, except for the invocation ritual", &[21], &[19, 20]),
];

/// Words that mark a sentence as one about a broken conduct, or one that does not score.
#[rustfmt::skip]
const OTHERS: [&str; 16] = [
    " turn ", " any artifacts", "genocided", "cheated", "conflict", "invisible", "reflection",
    "displaced", "temple", "fountains", "fixtures", "sinks", "draughts", "bones files",
    "abstained", "permanent",
];

/// The list goes by the species that are gone, and the score by the hero's own genocides.
const GENOCIDE: u64 = 1 << 11;
/// Only a breach is mentioned.
const SOKOBAN: u64 = 1 << 16;

pub(super) fn read(rows: &[Row<'_>]) -> Certain<Bits> {
    let mask = |bits: &[u32]| bits.iter().map(|bit| 1 << bit).sum::<u64>();
    let mut kept = Bits { set: SOKOBAN, open: GENOCIDE };
    for row in rows {
        let words = sentence(row.text).ok_or(row.line)?;
        if let Some((_, set, open)) = KEPT.iter().find(|(known, ..)| *known == words) {
            (kept.set, kept.open) = (kept.set | mask(set), kept.open | mask(open));
        } else if words.starts_with("cheated") {
            kept.set &= !SOKOBAN;
        } else if !OTHERS.iter().any(|mark| words.contains(mark)) {
            return Err(row.line);
        }
    }
    Ok(kept)
}
