//! GnollHack's `Role score:`, and the lists that tell which spells score.

use super::super::{sentence, slain};
use super::{Certain, Row, leading_number, section};
use crate::game::scoresheet::{Deeds, RoleScore, Spoil};

/// The words that tell what a row counts. The first that it holds decides.
const SPOILS: [(&str, Spoil); 12] = [
    (" worth of art objects ", Spoil::Art),
    (" worth of valuables ", Spoil::Valuables),
    (" non-ammo item", Spoil::Prize),
    (" weapon", Spoil::Prize),
    (" ammo of ", Spoil::Ammo),
    (" artifact", Spoil::Artifact),
    (" mummy wrapping", Spoil::MummyWrapping),
    (" historic statue", Spoil::HistoricStatue),
    (" sarcophagus", Spoil::Sarcophagus),
    (" of life saving ", Spoil::LifeSaving),
    (" non-prediscovered amulet", Spoil::Amulet),
    (" new spell", Spoil::Spell),
];

pub(super) fn score(rows: &[Row<'_>]) -> Certain<RoleScore> {
    let mut score = RoleScore::default();
    for row in rows {
        if row.text.starts_with("You had ") {
            read_sentence(row, &mut score).ok_or(row.line)?;
        } else if row.text.ends_with(" slain:") || row.text == "Selfies taken with:" {
            score.species = Some(Vec::new());
        } else if !row.text.starts_with("(No ") && !row.text.starts_with("You would have gained ") {
            score.species.as_mut().ok_or(row.line)?.push(slain(row));
        }
    }
    Ok(score)
}

fn read_sentence(row: &Row<'_>, score: &mut RoleScore) -> Option<()> {
    let words = sentence(row.text)?.strip_prefix("had ")?;
    if words == "completed your role's optional quest" {
        return Some(());
    }
    let (count, rest) =
        leading_number(words.trim_start_matches("learnt ").trim_start_matches("gained "))?;
    (count >= 0).then_some(())?;
    if rest == "% of your maximum role score" {
        score.percent = Some(row.seen(count));
    } else {
        // A hallucinated currency can be any words.
        let rest = rest.rfind(" worth of ").map_or(rest, |start| &rest[start..]);
        let &(_, spoil) = SPOILS.iter().find(|(words, _)| rest.contains(words))?;
        let is_mistaken = spoil == Spoil::Artifact && rest.contains(" quality ");
        (!is_mistaken).then(|| score.counts.push(row.seen((spoil, count))))?;
    }
    Some(())
}

/// A page runs each row's cells together.
pub(super) fn read_spells(body: &[Row<'_>], deeds: &mut Deeds) {
    let skills = section(body, "Final Skills:", |row| !row.text.contains(" / "));
    let school = |row: &Row<'_>| Some(row.text.split_once(" spell")?.0.to_ascii_lowercase());
    deeds.schools = skills.into_iter().flatten().filter_map(school).collect();
    let spells = section(body, "Spells in your repertoire:", |row| !row.text.contains("% success"));
    let name = |row: &Row<'_>| {
        Some(row.text.split(|c: char| c.is_ascii_digit()).next()?.trim_end().to_owned())
    };
    deeds.spells = spells.into_iter().flatten().filter_map(name).collect();
}
