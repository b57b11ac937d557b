//! Tells a line that was cut, or run into another, from one that a build wrote that way.

use super::FIRST_KEYS;
use crate::game::{Line, Ruleset};

/// The longest name that a player can give to a monster.
const LONGEST_NAME: usize = 62;

/// Whether another game starts within the line, whose first key is at `start`.
#[cold]
pub(super) fn runs_together(text: &str, start: usize) -> bool {
    let (junk, fields) = text.split_at(start);
    let stub = junk.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    if !stub.is_empty() && FIRST_KEYS.iter().any(|key| key.starts_with(stub)) {
        return true;
    }
    let Some(points) = fields.rfind("points=") else { return false };
    let Some(version) = fields[..points].rfind("version=") else { return false };
    let (before, game) = fields.split_at(version);
    match before.find("death=") {
        // A killer's name can hold a few fields, but not a whole game.
        Some(_) => game.find("death=").is_some_and(|length| length > LONGEST_NAME),
        None => {
            let starts_field = before.is_empty() || before.ends_with(['\t', ':', ' ', '"']);
            let servers = before.match_indices("server=").filter(|&(at, _)| at > 0).count();
            !starts_field && game.contains("death=")
                || before.contains("version=")
                || servers > 0 && before.starts_with("server=")
        }
    }
}

/// Why a line that was read may not say what the game wrote.
pub(crate) enum Doubt<'a> {
    /// This field has a value of no known form.
    Field(&'static str),
    /// Fields are missing at the end, those that tell the mode among them.
    Cut,
    /// The last field may be cut short. This is the line without it.
    LastField(&'a str),
}

/// Looks for signs of damage that would be too slow, or too strict, to look for in every line.
pub(crate) fn doubt<'a>(text: &'a str, line: &Line<&str>) -> Option<Doubt<'a>> {
    let texts = [
        ("version", line.version),
        ("role", line.role),
        ("race", line.race),
        ("gender", line.gender),
        ("align", line.align),
        ("name", line.name),
        ("gender0", line.gender0),
        ("align0", line.align0),
        ("mode", line.mode),
        ("while", line.helpless),
        ("achieveX", line.achieve_x),
        ("conductX", line.conduct_x),
    ];
    if let Some((key, _)) =
        texts.iter().find(|(_, text)| text.is_some_and(|text| text.contains('=')))
    {
        return Some(Doubt::Field(key));
    }
    if line.death.is_some_and(is_garbled_death) {
        return Some(Doubt::Field("death"));
    }
    // A line with no uid was never a build's, so nothing says what it should end with.
    let (shorter, last) = text.rsplit_once(if line.colons { ':' } else { '\t' })?;
    line.uid?;
    let has_flags =
        !line.colons && line.version.and_then(Ruleset::of_version) != Some(Ruleset::V343);
    if is_cut_in_field(text, line) && !line.death.is_some_and(|death| death.ends_with(last))
        || has_flags && line.flags.is_none()
    {
        return Some(Doubt::Cut);
    }
    let is_final = ["flags=", "align0=", "death="].iter().any(|key| last.starts_with(key));
    (!is_final).then_some(Doubt::LastField(shorter))
}

/// Whether a death text starts as a win, an escape or a quit does, and goes on as none does.
fn is_garbled_death(death: &str) -> bool {
    let is_wording = |c: char| c.is_ascii_alphabetic() || " (),'-".contains(c);
    let is_alive =
        ["ascended", "escaped", "quit", "defied"].iter().any(|word| death.starts_with(word));
    let is_open = death.matches('(').count() != death.matches(')').count();
    let has_field = ["conduct=", "flags=", "while="].iter().any(|key| death.contains(key));
    is_cut_death(death) || has_field || is_alive && (is_open || !death.chars().all(is_wording))
}

/// A death is free text, so only a cut in its first words shows.
fn is_cut_death(death: &str) -> bool {
    let whole_words = ["killed by an ", "escaped", "ascended", "quit"];
    whole_words.iter().any(|words| words.starts_with(death) && *words != death)
}

fn is_cut_in_field(text: &str, line: &Line<&str>) -> bool {
    let last_field = text.rsplit(if line.colons { ':' } else { '\t' }).next().unwrap_or_default();
    !last_field.contains('=') && !last_field.trim().is_empty()
        || last_field.ends_with('=')
        || last_field.ends_with("=0x")
        || last_field == "flags=0" && text.contains("conduct=0x")
        || line.align0.is_some_and(|align| align.len() < 3)
}

/// Whether a last line with no line break lacks fields that its build writes last, or that the line
/// before it has.
pub(crate) fn is_torn(text: &str, line: &Line<&str>, previous: Option<&Line<&str>>) -> bool {
    if !text.contains("points=") {
        return line.death.is_some_and(is_cut_death);
    }
    let tail = |line: &Line<&str>| -> [usize; 7] {
        let extras = line.extra.map_or(0, |extra| extra.matches('=').count());
        let [a, b, c, d, e, f] = [
            line.conduct.is_some(),
            line.turns.is_some(),
            line.endtime.is_some(),
            line.align0.is_some(),
            line.flags.is_some(),
            line.gold.is_some(),
        ]
        .map(usize::from);
        [a, b, c, d, e, f, extras]
    };
    let lacks_fields = match previous {
        Some(previous) if previous.version == line.version => {
            tail(line).into_iter().zip(tail(previous)).any(|(own, usual)| own < usual)
        }
        _ if !line.colons && line.version.and_then(Ruleset::of_version) >= Some(Ruleset::V36) => {
            line.flags.is_none() || line.achieve_x.is_some() && line.gold.is_none()
        }
        _ => (line.conduct.is_some() || line.flags.is_some()) && line.align0.is_none(),
    };
    is_cut_in_field(text, line) || lacks_fields
}
