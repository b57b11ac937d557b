//! What a dumplog says of itself and its hero: game, version, dates, name, role and race.

use std::sync::LazyLock;

use chrono::NaiveDateTime;
use chrono::format::{Item, Parsed, StrftimeItems};

use super::sections::{Kind, Sections};
use crate::game::{Alignment, Clock, Dumplog, Named, Role, Variant, day_number};
use crate::parse::{Wording, marks};

/// The year follows in one of three ways.
const TNNT_BANNER: &str = "The November NetHack Tournament";

/// Reading a format takes as long as reading a date, so it is done once.
type Format = LazyLock<Vec<Item<'static>>>;
static DAY: Format = LazyLock::new(|| StrftimeItems::new("%b %d %Y").collect());
static TIME: Format = LazyLock::new(|| StrftimeItems::new("%Y-%m-%d %H:%M:%S").collect());

/// Each race's adjective and its three letters in an xlogfile.
#[rustfmt::skip]
const RACES: [(&str, &str); 32] = [
    ("human", "Hum"), ("elven", "Elf"), ("dwarven", "Dwa"), ("gnomish", "Gno"), ("orcish", "Orc"),
    ("aasimar", "Amr"), ("android", "And"), ("automatic", "Clk"), ("centaurian", "Cen"),
    ("Chiropteric", "Bat"), ("dark elven", "Dro"), ("demonic", "Dem"), ("doppelganger", "Dop"),
    ("draugr", "Dra"), ("droven", "Dro"), ("fiendish", "Inf"), ("giant", "Gia"),
    ("Half-dragon", "Hlf"), ("hobbit", "Hob"), ("illithid", "Ith"), ("incantifier", "Inc"),
    ("kobold", "Kob"), ("lycanthropic", "Lyc"), ("merfolk", "Mer"), ("myrkalfar", "Dro"),
    ("ogre", "Ogr"), ("tortle", "Trt"), ("vampiric", "Vam"), ("yuki-onnic", "Swn"),
    ("scurrid", "Scu"), ("sylph", "Syl"), ("valkyrie", "Val"),
];

/// The line "Ann, lawful female dwarven Valkyrie".
pub(super) struct Character<'a> {
    pub name: &'a str,
    /// `None` for EvilHack's unaligned.
    pub alignment: Option<Alignment>,
    pub gender: &'static str,
    pub race: Option<&'static str>,
    pub role: &'a str,
}

pub(super) fn is_landmark(text: &str) -> bool {
    version_line(text).is_some() || hero_line(text).is_some() || text == "Vanquished creatures:"
}

pub(super) fn read(sections: &Sections<'_>, wording: &mut Wording, dumplog: &mut Dumplog) {
    let mut known = 0;
    for (index, row) in sections.rows(Kind::Header).enumerate() {
        if row.text.starts_with(TNNT_BANNER) {
            dumplog.variant = Some(Named::Known(Variant::Tnnt));
        } else if let Some((game, version, details)) = version_line(row.text) {
            name_game(game, version, dumplog);
            dumplog.built = build_day(details);
        } else if let Some(clock) = clock_line(row.text) {
            dumplog.clock = Some(clock);
        } else if let Some(hero) = hero_line(row.text) {
            // Whoever wrote above a dumplog may also have trimmed it.
            dumplog.whole = index == known;
            (dumplog.name, dumplog.alignment) = (Some(hero.name.to_owned()), hero.alignment);
            dumplog.gender = Some(hero.gender.to_owned());
            dumplog.race = hero.race.map(str::to_owned);
            dumplog.role = role_code(hero.role);
            wording.role = Some(hero.role.to_owned());
        } else {
            continue;
        }
        known += 1;
    }
    let stated = |label: &str| {
        sections.rows(Kind::Information).find_map(|row| time(row.text.strip_prefix(label)?))
    };
    let information = stated("Started:").zip(stated("Ended:"));
    dumplog.clock = dumplog.clock.or(information.map(|(began, ended)| Clock { began, ended }));
}

pub(super) fn name_game(game: &str, version: &str, dumplog: &mut Dumplog) {
    let game = marks::titled(game, version);
    // TNNT's version line says NetHack.
    if dumplog.variant.is_none() || game.known() != Some(Variant::NetHack) {
        dumplog.variant = Some(game);
    }
    dumplog.version = Some(version.to_owned());
}

/// The three letters of one of NetHack's roles, by its full name.
pub(super) fn role_code(name: &str) -> Option<String> {
    Role::from_name(name).filter(|_| name.len() > 3).map(|role| role.code().to_owned())
}

pub(super) fn gender_code(word: &str) -> Option<&'static str> {
    match word {
        "male" => Some("Mal"),
        "female" => Some("Fem"),
        _ => None,
    }
}

/// The game, its version, and what follows.
pub(super) fn version_line(text: &str) -> Option<(&str, &str, &str)> {
    if !text.ends_with(['.', ')']) || !text.contains("last ") {
        return None;
    }
    if let Some(rest) = text.strip_prefix("Playing ") {
        // "Playing dNetHack v3.23.0 (dNAO), last build 2024-10-15 12:00:00."
        let (game, rest) = rest.split_once(" v")?;
        let (version, details) = rest.split_once([' ', ','])?;
        return is_number(version).then_some((game, version, details));
    }
    let (port_and_game, rest) = text.split_once(" Version ")?;
    let (version, details) = rest.split_once(' ')?;
    let is_version = is_number(version) && details.contains("- last ");
    is_version.then_some((port_and_game.rsplit(' ').next()?, version, details))
}

pub(super) fn is_number(version: &str) -> bool {
    let is_usual = |byte: u8| byte.is_ascii_alphanumeric() || b".-".contains(&byte);
    let mut parts =
        version.split('.').filter(|part| part.starts_with(|c: char| c.is_ascii_digit()));
    version.bytes().all(is_usual) && parts.nth(2).is_some()
}

/// The date is written `Fri Apr 27 19:25:48 2018` or `Apr 27 2018 19:25:48`.
pub(super) fn build_day(details: &str) -> Option<i64> {
    let words = details.split_once("- last ")?.1.split_whitespace();
    let words: Vec<&str> =
        words.filter(|word| !word.contains(':')).map(|word| word.trim_end_matches('.')).collect();
    let date = |words: &[&str]| parsed(&words.join(" "), &DAY)?.to_naive_date().ok();
    words.windows(3).take(3).find_map(date).map(day_number)
}

pub(super) fn clock_line(text: &str) -> Option<Clock> {
    let (began, ended) = text.strip_prefix("Game began ")?.split_once(", ended ")?;
    Some(Clock { began: time(began)?, ended: time(ended)? })
}

fn time(text: &str) -> Option<NaiveDateTime> {
    parsed(text.trim_start().trim_end_matches('.'), &TIME)?.to_naive_datetime_with_offset(0).ok()
}

fn parsed(text: &str, format: &Format) -> Option<Parsed> {
    let mut parsed = Parsed::new();
    chrono::format::parse(&mut parsed, text, format.iter()).ok().map(|()| parsed)
}

pub(super) fn hero_line(text: &str) -> Option<Character<'_>> {
    let (name, description) = text.split_at(memchr::memrchr(b',', text.as_bytes())?);
    let (alignment, rest) = description.strip_prefix(", ")?.split_once(' ')?;
    let alignment = if alignment == "unaligned" { None } else { Some(alignment.parse().ok()?) };
    let (gender, rest) = rest.split_once(' ')?;
    let known = RACES.iter().find_map(|&(adjective, code)| {
        Some((Some(code), rest.strip_prefix(adjective)?.strip_prefix(' ')?))
    });
    let (race, role) = known.or_else(|| Some((None, rest.split_once(' ')?.1)))?;
    Some(Character { name, alignment, gender: gender_code(gender)?, race, role })
}
