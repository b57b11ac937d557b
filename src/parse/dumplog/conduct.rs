//! The conducts and achievements, where a sentence that is missing is a fact too.

use super::sections::{Kind, Sections};
use super::{Certain, Row, is_plain, letters};
use crate::game::{Achievement, Conduct, Ruleset};
use crate::parse::Wording;

const CONDUCTS: [(&str, &[Conduct]); 13] = [
    ("You went without food", &[Conduct::Foodless, Conduct::Vegan, Conduct::Vegetarian]),
    ("You followed a strict vegan diet", &[Conduct::Vegan, Conduct::Vegetarian]),
    ("You were vegetarian", &[Conduct::Vegetarian]),
    ("You were a vegetarian", &[Conduct::Vegetarian]),
    ("You were an atheist", &[Conduct::Atheist]),
    ("You never hit with a wielded weapon", &[Conduct::Weaponless]),
    ("You were a pacifist", &[Conduct::Pacifist]),
    ("You were illiterate", &[Conduct::Illiterate]),
    ("You never polymorphed an object", &[Conduct::Polyless]),
    ("You never changed form", &[Conduct::Polyselfless]),
    ("You used no wishes", &[Conduct::Wishless, Conduct::Artiwishless]),
    ("You did not wish for any artifacts", &[Conduct::Artiwishless]),
    ("You never genocided any monsters", &[Conduct::Genocideless]),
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
    let conduct = rows(Kind::Conduct).map(|rows| stated(rows, &CONDUCTS, Conduct::bit));
    let achieve =
        rows(Kind::Achievements).map(|rows| stated(rows, &ACHIEVEMENTS, Achievement::bit));
    Ok((conduct.transpose()?, achieve.transpose()?))
}

/// The bits of the sentences that are rows. It is a doubt if the other rows hold one's letters.
fn stated<T: Copy>(
    rows: &[Row<'_>],
    sentences: &[(&str, &[T])],
    bit: impl Fn(T) -> u64,
) -> Certain<u64> {
    let (mut bits, mut irregular) = (0, None);
    for row in rows {
        let text = row.text.strip_suffix('.').unwrap_or(row.text);
        match sentences.iter().find(|(sentence, _)| *sentence == text) {
            Some((_, facts)) => facts.iter().for_each(|&fact| bits |= bit(fact)),
            // An entity has letters of its own.
            None if text.contains('&') => return Err(row.line),
            None if is_other_sentence(text, sentences) => {}
            None => irregular = irregular.or(Some(row.line)),
        }
    }
    let Some(line) = irregular else { return Ok(bits) };
    let all = letters(rows.iter().map(|row| row.text));
    let is_hidden = |(sentence, facts): &(&str, &[T])| {
        facts.iter().any(|&fact| bits & bit(fact) == 0) && all.contains(&letters([*sentence]))
    };
    if sentences.iter().any(is_hidden) { Err(line) } else { Ok(bits) }
}

/// Whether a row is plainly one sentence, and none of these.
fn is_other_sentence<T>(text: &str, sentences: &[(&str, T)]) -> bool {
    let is_one = |rest: &str| {
        !rest.starts_with(' ')
            && !rest.contains("You")
            && rest.split(|c: char| c.is_ascii_digit()).all(is_plain)
    };
    text.strip_prefix("You ").is_some_and(is_one)
        && !sentences.iter().any(|(sentence, _)| text.starts_with(sentence))
}
