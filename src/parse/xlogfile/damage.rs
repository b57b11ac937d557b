//! Tells a line that was cut, or run into another, from one that a build wrote that way.

use strum::VariantArray;

use super::FIRST_KEYS;
use crate::game::{Conduct, Ending, Line, Ruleset};
use crate::text::wording::is_within_a_slip;

/// The longest name that a player can give to a monster.
const LONGEST_NAME: usize = 62;

/// The fields after `align0` that are compared with others, and that no build ends a line with.
#[rustfmt::skip]
const NEVER_LAST: [&str; 7] = [
    "xplevel", "exp", "wish_cnt", "killed_uniques", "killed_nazgul", "killed_erinyes", "achieveX",
];

/// Whether another game starts within the line, whose first key is at `start`.
#[cold]
pub(super) fn runs_together(text: &str, start: usize) -> bool {
    let (junk, fields) = text.split_at(start);
    let stub = junk.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    if !stub.is_empty() && FIRST_KEYS.iter().any(|key| key.starts_with(stub)) {
        return true;
    }
    let Some(points) = fields.rfind("points=") else { return false };
    // GnollHack's account server adds `platformversion` and `portversion`.
    let is_own_key =
        |&at: &usize| !["platform", "port"].iter().any(|key| fields[..at].ends_with(key));
    let mut versions = fields[..points].rmatch_indices("version=").map(|(at, _)| at);
    let Some(version) = versions.find(is_own_key) else { return false };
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
    /// No game writes the character at this byte, counted from 1.
    Stray(usize),
    /// Fields are missing at the end, those that tell the mode among them.
    Cut,
    /// The last field may be cut short. This is the line without it.
    LastField(&'a str),
}

/// Looks for signs of damage that would be too slow, or too strict, to look for in every line.
pub(crate) fn doubt<'a>(text: &'a str, line: &Line<&str>) -> Option<Doubt<'a>> {
    if let Some(key) = garbled_field(line) {
        return Some(Doubt::Field(key));
    }
    if let Some(at) = stray(text, line) {
        return Some(Doubt::Stray(at + 1));
    }
    // The end of a line of SLASH'EM's logfile.
    if let Some((shorter, conduct)) = text.rsplit_once(" Conduct=")
        && conduct.len() < "4095".len()
    {
        return Some(Doubt::LastField(shorter));
    }
    // A line with no uid was never a build's, so nothing says what it should end with.
    line.uid?;
    let (shorter, last) = text.rsplit_once(if line.colons { ':' } else { '\t' })?;
    let ends_in_death =
        line.death.is_some_and(|death| last.ends_with(death) || death.ends_with(last));
    // The first servers of 3.4.3 wrote no more than a logfile has.
    let is_oldest = line.version.and_then(Ruleset::of_version) == Some(Ruleset::V343);
    if ends_in_death {
        return (!is_oldest).then_some(Doubt::Cut);
    }
    if last == "flags=" {
        // Some servers leave a field empty where they have no value for it.
        return None;
    }
    let has = |key: &str| line.extra_field(key).is_some();
    let lacks_mode = line.mode.is_none()
        && (!is_oldest && !line.colons && line.flags.is_none() || has("starttimeus"));
    if is_cut_in_field(text, line) || lacks_mode || has("difficulty") && !has("scoring") {
        return Some(Doubt::Cut);
    }
    // A build that logs the gold has one of these too.
    let logs_gold = || ["conductX=", "race0=", "xplevel="].iter().any(|key| shorter.contains(key));
    let may_matter = match last.split_once('=').unwrap_or_default() {
        _ if line.align0.is_none() => true,
        ("gold", _) => logs_gold(),
        ("conductX", list) => ends_within_conduct(list),
        (key, _) => NEVER_LAST.contains(&key) || key.starts_with("tnntachieve"),
    };
    may_matter.then_some(Doubt::LastField(shorter))
}

fn ends_within_conduct(list: &str) -> bool {
    let last = list.rsplit(',').next().unwrap_or_default();
    Conduct::VARIANTS.iter().map(<&str>::from).any(|name| name != last && name.starts_with(last))
}

/// Where a line has a control character, or a separator that no field follows.
fn stray(text: &str, line: &Line<&str>) -> Option<usize> {
    let start = line.version.and_then(|version| text.find(version)).unwrap_or(0);
    let fields = &text[start..];
    let has_tabs = !line.colons && text.contains("points=");
    let is_stray = |(at, c): &(usize, char)| {
        let rest = &fields[at + c.len_utf8()..];
        match c {
            // A last piece is taken for a cut.
            '\t' if has_tabs => rest.split_once('\t').is_some_and(|(next, _)| !next.contains('=')),
            ':' => line.colons && rest.starts_with(':'),
            _ => c.is_control() || *c == char::REPLACEMENT_CHARACTER,
        }
    };
    fields.char_indices().find(is_stray).map(|(at, _)| start + at)
}

/// The key of a field whose value no game writes.
fn garbled_field(line: &Line<&str>) -> Option<&'static str> {
    let is_word =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    let words = [
        ("version", line.version),
        ("role", line.role),
        ("race", line.race),
        ("gender", line.gender),
        ("align", line.align),
        ("gender0", line.gender0),
        ("align0", line.align0),
        ("mode", line.mode),
    ];
    let texts =
        [("while", line.helpless), ("achieveX", line.achieve_x), ("conductX", line.conduct_x)];
    let word = words.into_iter().find(|(_, word)| word.is_some_and(|word| !is_word(word)));
    let text = texts.into_iter().find(|(_, text)| text.is_some_and(|text| text.contains('=')));
    let death = line.death.is_some_and(|death| is_garbled_death(death, line.version));
    let lost_dot =
        |version: &str| version.matches('.').count() < 2 && Ruleset::of_version(version).is_none();
    let version = line.version.is_some_and(lost_dot).then_some("version");
    let uniques = Some("killed_uniques")
        .filter(|key| line.extra_field(key).is_some_and(|names| names.contains("  ")));
    word.or(text).map(|(key, _)| key).or(version).or(death.then_some("death")).or(uniques)
}

/// Whether a death text was run into the next field, or is nearly but not quite that of a win, an
/// escape or a quit.
fn is_garbled_death(death: &str, version: Option<&str>) -> bool {
    const CHARON: &str = "quit while already on Charon's boat";
    if is_cut_death(death) || ["conduct=", "flags=", "while="].iter().any(|key| death.contains(key))
    {
        return true;
    }
    let first_word = death.split([' ', ',']).next().unwrap_or_default();
    let is_misspelt = |word: &&str| first_word != *word && is_within_a_slip(first_word, word);
    if ["ascended", "escaped", "quit"].iter().any(is_misspelt) {
        return true;
    }
    let is_alive =
        ["ascended", "escaped", "quit", "defied"].iter().any(|word| death.starts_with(word));
    if death.starts_with('a') && death.ends_with("trickery") {
        return Ending::of_death(death) != Ending::Trickery;
    }
    if !is_alive || death.starts_with(CHARON) {
        return false;
    }
    if version.and_then(Ruleset::of_version).is_some() {
        return Ending::of_death(death) == Ending::Died;
    }
    let is_wording = |c: char| c.is_ascii_alphabetic() || " (),'-".contains(c);
    death.matches('(').count() != death.matches(')').count()
        || death.contains("  ")
        || !death.chars().all(is_wording)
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
