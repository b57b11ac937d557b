//! The conducts and achievements, where a missing sentence is a fact if every row was understood.

use super::sections::{Kind, Sections};
use super::{BLOT, Certain, Row};
use crate::game::{Achievement, Conduct, Ruleset};
use crate::parse::Wording;

const CONDUCTS: [(&str, &[Conduct]); 16] = [
    ("You went without food", &[Conduct::Foodless, Conduct::Vegan, Conduct::Vegetarian]),
    // SLASH'EM's, for a hero who has drunk blood.
    ("You went without eating", &[Conduct::Foodless]),
    ("You followed a strict vegan diet", &[Conduct::Vegan, Conduct::Vegetarian]),
    ("You were vegetarian", &[Conduct::Vegetarian]),
    ("You were a vegetarian", &[Conduct::Vegetarian]),
    ("You were an atheist", &[Conduct::Atheist]),
    ("You never hit with a wielded weapon", &[Conduct::Weaponless]),
    ("You were a pacifist", &[Conduct::Pacifist]),
    // UnNetHack's, for one who genocided or hit too often to be called a pacifist.
    ("You were a sadist", &[Conduct::Pacifist]),
    ("You never killed a creature", &[Conduct::Pacifist]),
    ("You were illiterate", &[Conduct::Illiterate]),
    ("You never polymorphed an object", &[Conduct::Polyless]),
    ("You never changed form", &[Conduct::Polyselfless]),
    ("You used no wishes", &[Conduct::Wishless, Conduct::Artiwishless]),
    ("You did not wish for any artifacts", &[Conduct::Artiwishless]),
    ("You never genocided any monsters", &[Conduct::Genocideless]),
];

/// What the sentences of the games' other conducts speak of, where they give no count.
#[rustfmt::skip]
const OTHER_TOPICS: [&str; 33] = [
    "Elbereth", "Sokoban", "bones", " pet", "armor", "nudist", "from birth", "hallucinating",
    "possessions", "reroll", "never died", "never allowed", "swap chest", "container", "spell",
    "potion", "touched an", "forged an", "acquired", "alignment", "celestial", "scared", "celiba",
    "conflict", "identif", "pretended", "path of", "Path of", "marathon", "death drops", "tricky",
    "become literate", "survived",
];

const ACHIEVEMENTS: [(&str, &[Achievement]); 2] = [
    ("You consulted the Oracle of Delphi", &[Achievement::ConsultedTheOracle]),
    ("You read from a Discworld novel", &[Achievement::ReadADiscworldNovel]),
];

/// The bits of an xlogfile's `conduct` and `achieve`, for the sections that are there.
pub(super) fn read(
    sections: &Sections<'_>,
    wording: &mut Wording,
) -> Certain<(Option<u64>, Option<u64>)> {
    if sections.rows(Kind::Conduct).any(|row| row.text.ends_with(" abused your alignment.")) {
        wording.mark = wording.mark.or(Some(Ruleset::EvilHack));
    }
    let rows = |kind: Kind| sections.find(kind).map(|section| section.rows);
    let conduct =
        rows(Kind::Conduct).map(|rows| stated(rows, &CONDUCTS, Conduct::bit, may_be_conduct));
    let may_be_achievement = |text: &str| resembles(text, &ACHIEVEMENTS);
    let achieve = rows(Kind::Achievements)
        .map(|rows| stated(rows, &ACHIEVEMENTS, Achievement::bit, may_be_achievement));
    Ok((conduct.transpose()?, achieve.transpose()?))
}

/// The bits of the sentences that are rows. It is a doubt if another row `may_be_one`.
fn stated<T: Copy>(
    rows: &[Row<'_>],
    sentences: &[(&str, &[T])],
    bit: impl Fn(T) -> u64,
    may_be_one: impl Fn(&str) -> bool,
) -> Certain<u64> {
    let mut bits = 0;
    for row in rows {
        let text = row.text.strip_suffix('.').unwrap_or(row.text);
        match sentences.iter().find(|(sentence, _)| *sentence == text) {
            Some((_, facts)) => facts.iter().for_each(|&fact| bits |= bit(fact)),
            None if is_marred(text) || may_be_one(text) => return Err(row.line),
            None => {}
        }
    }
    Ok(bits)
}

/// Whether a row shows changed characters, or holds a second sentence.
fn is_marred(text: &str) -> bool {
    text == BLOT
        || text.contains(['&', '\t'])
        || text.starts_with("You  ")
        || text.rfind("You ").is_some_and(|at| at > 0)
}

/// A sentence that is not known here can be another game's words for a conduct.
fn may_be_conduct(text: &str) -> bool {
    let has_count = text.split(' ').any(|word| word.parse::<u64>().is_ok());
    let is_other = has_count || OTHER_TOPICS.iter().any(|topic| text.contains(topic));
    !is_other && (text.starts_with("You") || resembles(text, &CONDUCTS))
}

/// Whether the text is the start of one of the sentences, or one with a few letters changed.
fn resembles<T>(text: &str, sentences: &[(&str, T)]) -> bool {
    const MOST_CHANGED: usize = 4;
    let is_same = |(own, other): &(u8, u8)| own == other;
    sentences.iter().any(|(sentence, _)| {
        let start = text.bytes().zip(sentence.bytes()).take_while(is_same).count();
        let end = text.bytes().rev().zip(sentence.bytes().rev()).take_while(is_same).count();
        start == text.len() || start + end + MOST_CHANGED >= sentence.len()
    })
}
