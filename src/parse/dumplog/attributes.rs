//! The sentences under the attributes' headings.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::i64;
use nom::sequence::delimited;

use super::sections::{Kind, Sections};
use super::{BLOT, Certain, Row, header, letters, whole};
use crate::game::{Alignment, Devotion, Dumplog, Mode, Named, Ruleset, Seen};
use crate::parse::Wording;

/// The sentences about alignment lie within this many bytes of the first.
const BACKGROUND: usize = 250;

pub(super) fn read(
    sections: &Sections<'_>,
    wording: &mut Wording,
    dumplog: &mut Dumplog,
) -> Certain<()> {
    let rows = sections.rows(Kind::Attributes);
    rows.clone().for_each(|row| read_sentence(row, wording, dumplog));
    let mut from_mission = rows.clone().skip_while(|row| mission(row.text).is_none()).peekable();
    let Some(at_end) = from_mission.peek().and_then(|row| Some(row.seen(mission(row.text)?)))
    else {
        return Ok(());
    };
    dumplog.alignment.get_or_insert(at_end.value);
    let nearby = from_mission.scan(0, |length, row| {
        (std::mem::replace(length, *length + row.text.len()) < BACKGROUND).then_some(row)
    });
    Origins::read(&nearby.collect::<Vec<_>>()).ok_or(at_end.line)?.record(at_end, dumplog);
    // 5.0 names every mode but this one.
    let names_modes =
        dumplog.version.as_deref().and_then(Ruleset::of_version) == Some(Ruleset::V50);
    let hints_at_mode = |row: &Row<'_>| row.text.contains("running") || row.text.contains("mode.");
    if names_modes && !rows.clone().any(hints_at_mode) {
        dumplog.mode.get_or_insert(Named::Known(Mode::Normal));
    }
    Ok(())
}

fn read_sentence(row: &Row<'_>, wording: &mut Wording, dumplog: &mut Dumplog) {
    let text = row.text;
    let score = delimited(tag("Your score was "), i64, tag(" before end-of-game adjustments."));
    if let Some(score) = whole(score, text) {
        // Better than the status line's, which 3.7 draws before it has looked into every bag.
        dumplog.running_score = Some(row.seen(score));
    } else if let Ok((_, points)) =
        delimited(tag("You had "), i64::<_, ()>, tag(" experience point")).parse(text)
    {
        dumplog.experience = Some(points);
    } else if let Some(rest) = text.strip_prefix("You were ") {
        let mode = rest.strip_prefix("running in ").and_then(|rest| rest.strip_suffix(" mode."));
        if let Some(mode) = mode {
            dumplog.mode = Some(mode.into());
        } else if dumplog.role.is_none() && rest.contains(", a level ") {
            // "a Lady, a level 30 dwarven Valkyrie."
            let words = rest.strip_suffix('.').unwrap_or_default();
            // A role's name has one word or two.
            let ending =
                |spaces: usize| Some(&words[words.rmatch_indices(' ').nth(spaces)?.0 + 1..]);
            wording.titles.extend([1, 0].into_iter().filter_map(ending).map(str::to_owned));
        }
    }
    wording.states_alignment_record |= text.starts_with("Your alignment was ");
    dumplog.aggravates |= text.contains("aggravat");
}

/// The final alignment in "You were lawful, on a mission for Tyr".
fn mission(text: &str) -> Option<Alignment> {
    let (alignment, rest) = text.strip_prefix("You were ")?.split_once(',')?;
    alignment.parse().ok().filter(|_| rest.contains("on a mission for "))
}

/// Whether a sentence ends as only those about the hero's origins do.
fn ends_in_trait(sentence: &str) -> bool {
    let last = sentence.rsplit(' ').next().unwrap_or_default();
    last.parse::<Alignment>().is_ok() || header::gender_code(last).is_some()
}

/// What the hero was before, which is stated only where it differs.
#[derive(Default)]
struct Origins {
    without_helm: Option<Alignment>,
    alignment: Option<Alignment>,
    gender: Option<&'static str>,
}

impl Origins {
    /// Silence is a fact here, so this is `None` if the rows hold more such sentences than it read.
    fn read(rows: &[&Row<'_>]) -> Option<Origins> {
        let (mut origins, mut read) = (Origins::default(), 0);
        for sentence in rows.iter().filter_map(|row| row.text.strip_suffix('.')) {
            if let Some(alignment) = sentence.strip_prefix("You were actually ") {
                origins.without_helm = Some(alignment.parse().ok()?);
            } else if let Some(origin) = sentence.strip_prefix("You started out ") {
                origins.started_out(origin)?;
            } else if ends_in_trait(sentence) {
                return None;
            } else {
                continue;
            }
            read += 1;
        }
        let letters = letters(rows.iter().map(|row| row.text));
        let stated = letters.matches("actually").count() + letters.matches("startedout").count();
        (stated == read && rows.iter().all(|row| row.text != BLOT)).then_some(origins)
    }

    /// Reads "male and lawful" or, where EvilHack changed the race, "as a lawful male aasimar".
    fn started_out(&mut self, origin: &str) -> Option<()> {
        let traits = match origin.strip_prefix("as ") {
            Some(hero) => hero.rsplit_once(' ')?.0,
            None if origin == "without possessions" => return Some(()),
            None => origin,
        };
        for word in traits.split(' ').filter(|word| !matches!(*word, "a" | "an" | "and" | "dark")) {
            match header::gender_code(word) {
                Some(gender) => self.gender = Some(gender),
                None => self.alignment = Some(word.parse().ok()?),
            }
        }
        Some(())
    }

    fn record(self, at_end: Seen<Alignment>, dumplog: &mut Dumplog) {
        let value = match (self.without_helm, self.alignment) {
            (None, None) => Devotion::Original,
            (_, Some(at_start)) if at_start == at_end.value => Devotion::Restored,
            _ => Devotion::Changed,
        };
        dumplog.devotion = Some(Seen { value, line: at_end.line });
        let at_start = self.alignment.or(self.without_helm).unwrap_or(at_end.value);
        dumplog.align0 = Some(at_start.code().to_owned());
        // A polymorphed hero, who is shown no experience, has the gender of the new form.
        let unchanged = dumplog.gender.clone().filter(|_| dumplog.experience.is_some());
        dumplog.gender0 = self.gender.map(str::to_owned).or(unchanged);
    }
}
