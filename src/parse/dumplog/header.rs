//! What comes before the first section: version, dates, hero and status lines.

use chrono::{NaiveDate, NaiveDateTime};
use nom::Parser;
use nom::character::complete::i64;
use strum::VariantArray;

use super::Row;
use crate::game::{
    Alignment, Clock, Dumplog, NETHACK, Role, Ruleset, TNNT, day_number, is_vanilla,
};

/// Which generation's headings a dumplog has.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Unknown,
    V343,
    Later,
}

const TNNT_BANNER: &str = "The November NetHack Tournament ";

pub(super) fn is_landmark(text: &str) -> bool {
    version_line(text).is_some() || hero_line(text).is_some() || text == "Vanquished creatures:"
}

/// Reads the row at `index` of the file, which lies outside every section.
pub(super) fn read(row: &Row<'_>, index: usize, dumplog: &mut Dumplog) {
    let text = row.text;
    if text.starts_with(TNNT_BANNER) {
        dumplog.variant = Some(TNNT.to_owned());
    } else if let Some((game, version, details)) = version_line(text) {
        let game = game.to_ascii_lowercase().replace('\'', "");
        if dumplog.variant.is_none() || game != NETHACK {
            dumplog.variant = Some(game);
        }
        (dumplog.version, dumplog.built) = (Some(version.to_owned()), build_day(details));
    } else if let Some(clock) = clock_line(text) {
        dumplog.clock = Some(clock);
    } else if let Some((name, alignment, [gender, race, role])) = hero_line(text) {
        // Whoever wrote above a dumplog may also have trimmed it.
        let is_tnnt = dumplog.variant.as_deref() == Some(TNNT);
        let header = [is_tnnt, dumplog.version.is_some(), dumplog.clock.is_some()];
        dumplog.whole = index <= header.into_iter().filter(|&has| has).count();
        (dumplog.name, dumplog.alignment) = (Some(name.to_owned()), Some(alignment));
        (dumplog.gender, dumplog.race) = (Some(code(gender)), Some(code(race)));
        dumplog.role = Role::from_name(role);
        // A variant's 3.4.3-style dumplog has no version line to give it away.
        if dumplog.role.is_none()
            || !["human", "elven", "dwarven", "gnomish", "orcish"].contains(&race)
        {
            dumplog.variant.get_or_insert_with(|| "unknown".to_owned());
        }
    } else if let Some((_, after_charisma)) =
        text.rsplit_once(" Ch:").filter(|_| text.contains(" Dx:"))
    {
        dumplog.running_score = number_after(after_charisma, " S:").map(|score| row.seen(score));
    } else if text.contains("HP:") && text.contains("Pw:") {
        dumplog.status_gold = number_after(text, "$:");
        let level = text.split_once("Xp:").and_then(|(_, rest)| rest.split(' ').next());
        dumplog.experience = level.and_then(|level| number_after(level, "/"));
    }
}

/// `closing` runs from the final lines to the end of the file.
pub(super) fn settle_rulesets(style: Style, closing: &[Row<'_>], dumplog: &mut Dumplog) {
    let names_killer = closing.iter().any(|row| row.text.starts_with("Killer: "));
    let rulesets = Ruleset::VARIANTS.iter().copied().filter(|ruleset| ruleset.is_vanilla());
    dumplog.rulesets = match (&dumplog.version, style) {
        _ if dumplog.variant.as_deref().is_some_and(|variant| !is_vanilla(variant)) => Vec::new(),
        (Some(version), _) => Ruleset::of_version(version).into_iter().collect(),
        (None, Style::Later) => rulesets.filter(|&ruleset| ruleset != Ruleset::V343).collect(),
        (None, Style::V343) => vec![Ruleset::V343],
        (None, Style::Unknown) if names_killer => vec![Ruleset::V343],
        (None, Style::Unknown) => rulesets.collect(),
    };
}

/// The game, its version, and what follows.
fn version_line(text: &str) -> Option<(&str, &str, &str)> {
    if !text.ends_with(['.', ')']) {
        return None;
    }
    let (port_and_game, rest) = text.split_once(" Version ")?;
    let (version, details) = rest.split_once(' ')?;
    let is_version =
        version.starts_with(|c: char| c.is_ascii_digit()) && details.contains("- last ");
    is_version.then_some((port_and_game.rsplit(' ').next()?, version, details))
}

/// The date is written `Fri Apr 27 19:25:48 2018` or `Apr 27 2018 19:25:48`.
fn build_day(details: &str) -> Option<i64> {
    let words = details.split_once("- last ")?.1.split_whitespace();
    let words: Vec<&str> =
        words.filter(|word| !word.contains(':')).map(|word| word.trim_end_matches('.')).collect();
    let date = |words: &[&str]| NaiveDate::parse_from_str(&words.join(" "), "%b %d %Y").ok();
    words.windows(3).take(3).find_map(date).map(day_number)
}

fn clock_line(text: &str) -> Option<Clock> {
    let (began, ended) = text.strip_prefix("Game began ")?.split_once(", ended ")?;
    let time = |text: &str| {
        NaiveDateTime::parse_from_str(text.trim_end_matches('.'), "%Y-%m-%d %H:%M:%S").ok()
    };
    Some(Clock { began: time(began)?, ended: time(ended)? })
}

/// Name, alignment, and gender, race and role.
fn hero_line(text: &str) -> Option<(&str, Alignment, [&str; 3])> {
    let (name, description) = text.rsplit_once(", ")?;
    let mut words = description.splitn(4, ' ');
    let alignment = words.next()?.parse().ok()?;
    let gender = words.next().filter(|gender| matches!(*gender, "male" | "female"))?;
    Some((name, alignment, [gender, words.next()?, words.next()?]))
}

/// The xlogfile's three letters for a gender or race.
fn code(adjective: &str) -> String {
    if adjective == "elven" {
        return "Elf".to_owned();
    }
    let mut letters = adjective.chars().take(3);
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A number that a status line shortened, as in `S:12k`, is no number.
fn number_after(text: &str, label: &str) -> Option<i64> {
    let (rest, number) = i64::<_, ()>.parse(text.split_once(label)?.1.trim_start()).ok()?;
    (rest.is_empty() || rest.starts_with(' ')).then_some(number)
}
