//! A tournament's rules.

use chrono::{DateTime, Months, NaiveDate, NaiveTime, Utc};
use serde::Deserialize;
use toml::Spanned;

use crate::settings::{self, SettingsError};
use crate::text::wording::{misspelt, unknown};

pub(crate) const PRESETS: [(&str, &str); 3] = [
    ("tnnt", include_str!("presets/tnnt.toml")),
    ("junethack", include_str!("presets/junethack.toml")),
    ("scoreboard", include_str!("presets/scoreboard.toml")),
];

/// Variants have others, so only a near miss is an error.
const MODES: [&str; 8] =
    ["normal", "wizard", "explore", "challenge", "solo", "multiplayer", "polyinit", "setseed"];

/// A tournament's rules. The default leaves out special modes and nothing else.
#[derive(Clone, Debug)]
pub struct Tournament {
    pub(crate) file: File,
    /// The first second and the last, as Unix times.
    pub(crate) from: Option<i64>,
    pub(crate) to: Option<i64>,
    /// 1 where a game that ends in the second after `to` still counts.
    pub(crate) grace: i64,
    year: Option<i32>,
    /// How many ranks of each trophy make a game's dumplog worth a download.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) notable_ranks: usize,
    /// Worked out once, since nearly every game has that mode.
    pub(crate) refuses_normal: bool,
    is_given: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    extends: Option<Spanned<String>>,
    name: Option<String>,
    modes: Option<Vec<Spanned<String>>>,
    excluded_modes: Vec<Spanned<String>>,
    pub mode_lists: bool,
    pub exclude_seeded: bool,
    pub excluded_heroes: Vec<RoleAndRace>,
    pub require_tournament_mode: bool,
    pub win: Win,
    pub ties: Ties,
    pub highest: Highest,
    pub lowest_from: i64,
    pub per_variant: bool,
    pub per_version: bool,
    pub highest_per_variant: bool,
    pub tables_per_variant: bool,
    pub z_score_per_variant: bool,
    pub one_per_player: bool,
    pub dense_ranks: bool,
    pub require_dumplog: bool,
    streak_order: Option<Spanned<StreakOrder>>,
    pub streak_per_server: bool,
    pub streak_per_log: bool,
    pub overlap_breaks_streak: bool,
    pub same_second_breaks_streak: bool,
    pub scum_breaks_streak: bool,
    pub scum: Scum,
    window: Window,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Win {
    #[default]
    Death,
    Achievement,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ties {
    #[default]
    Share,
    Turns,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Highest {
    #[default]
    Any,
    Wins,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StreakOrder {
    #[default]
    End,
    Start,
}

/// A role and a race, by the logs' codes. Without a race, it is any.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoleAndRace {
    pub role: String,
    pub race: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scum {
    pub max_turns: Option<i64>,
    pub below_points: Option<i64>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Window {
    month: Option<Spanned<u32>>,
    until_midnight: bool,
    from: Option<Spanned<toml::Value>>,
    to: Option<Spanned<toml::Value>>,
}

impl Default for Tournament {
    fn default() -> Tournament {
        let modes = Some(
            ["normal", "challenge", "solo", "modern"]
                .map(|mode| Spanned::new(0..0, mode.to_owned()))
                .to_vec(),
        );
        Tournament {
            is_given: false,
            ..Tournament::new(File { modes, ..File::default() }, None, None)
        }
    }
}

impl File {
    /// Whether a game of this mode is left out, given all the modes that its line lists.
    pub(crate) fn refuses(&self, mode: Option<&str>, lists: &[&str]) -> bool {
        let among = |modes: &[Spanned<String>]| {
            let is_listed =
                |own: &&str| modes.iter().any(|one| one.get_ref().eq_ignore_ascii_case(own));
            mode.iter().chain(lists).any(is_listed)
        };
        among(&self.excluded_modes)
            || mode.is_some() && self.modes.as_deref().is_some_and(|modes| !among(modes))
    }
}

fn preset(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}

/// Puts a file's keys in place of a preset's, inside tables too.
fn overlay(preset: &mut toml::Table, own: toml::Table) {
    for (key, value) in own {
        match (preset.get_mut(&key), value) {
            (Some(toml::Value::Table(preset)), toml::Value::Table(own)) => overlay(preset, own),
            (_, value) => _ = preset.insert(key, value),
        }
    }
}

impl Tournament {
    fn new(file: File, from: Option<i64>, to: Option<i64>) -> Tournament {
        Tournament {
            refuses_normal: file.refuses(Some("normal"), &[]),
            file,
            from,
            to,
            grace: 0,
            year: None,
            notable_ranks: 10,
            is_given: true,
        }
    }

    /// The rules of `tnnt`, `junethack` or `scoreboard`, with no dates yet.
    pub fn preset(name: &str) -> Option<Tournament> {
        Tournament::from_toml(preset(name)?).ok()
    }

    /// Reads a rules file, as docs/tournaments.md describes it.
    pub fn from_toml(text: &str) -> Result<Tournament, SettingsError> {
        let own = Tournament::alone(text)?;
        let Some(name) = &own.file.extends else { return Ok(own) };
        // The file is sound by itself, so any fault now lies in the combination.
        let placed = |fault: String| SettingsError::at(text, name.span(), fault);
        let unknown = || unknown("preset", name.get_ref(), PRESETS.map(|(name, _)| name));
        let mut all = settings::read(preset(name.get_ref()).ok_or_else(|| placed(unknown()))?)?;
        overlay(&mut all, settings::read(text)?);
        Tournament::alone(&all.to_string()).map_err(|fault| placed(fault.message))
    }

    /// A file's own keys, without those of a preset that it extends.
    fn alone(text: &str) -> Result<Tournament, SettingsError> {
        let file: File = settings::read(text)?;
        for mode in file.modes.iter().flatten().chain(&file.excluded_modes) {
            if let Some(fault) = misspelt("mode", mode.get_ref(), &MODES) {
                return Err(SettingsError::at(text, mode.span(), fault));
            }
        }
        if let Some(order) = &file.streak_order
            && *order.get_ref() == StreakOrder::Start
            && file.overlap_breaks_streak
        {
            let fault = "in order of start, games that overlap are in different streaks: \
                         set `overlap_breaks_streak = false`";
            return Err(SettingsError::at(text, order.span(), fault));
        }
        let window = &file.window;
        if let Some(month) =
            window.month.as_ref().filter(|month| !(1..=12).contains(month.get_ref()))
        {
            return Err(SettingsError::at(text, month.span(), "`month` must be 1 to 12"));
        }
        let time = |value: &Option<Spanned<toml::Value>>, is_end: bool| {
            value.as_ref().map(|value| settings::time(text, value, is_end)).transpose()
        };
        let (from, to) = (time(&window.from, false)?, time(&window.to, true)?);
        let tournament = Tournament::new(file, from, to);
        match &tournament.file.window.to {
            Some(to) if tournament.ends_before_start() => {
                Err(SettingsError::at(text, to.span(), "`to` comes before `from`"))
            }
            _ => Ok(tournament),
        }
    }

    /// Counts only games that start and end in the tournament's month of `year`, or in the whole
    /// year if it has no month. `None` if there is no such year.
    pub fn in_year(self, year: i32) -> Option<Tournament> {
        let month = self.file.window.month.as_ref().map(|month| *month.get_ref());
        let first = NaiveDate::from_ymd_opt(year, month.unwrap_or(1), 1)?;
        let after = first.checked_add_months(Months::new(if month.is_some() { 1 } else { 12 }))?;
        let midnight = |day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc().timestamp();
        let (from, to) = (Some(midnight(first)), Some(midnight(after) - 1));
        let grace = self.file.window.until_midnight.into();
        Some(Tournament { from, to, grace, year: Some(year), is_given: true, ..self })
    }

    /// Counts only games that start and end between these times, both included.
    pub fn between(self, from: Option<DateTime<Utc>>, to: Option<DateTime<Utc>>) -> Tournament {
        let seconds = |time: Option<DateTime<Utc>>| time.map(|time| time.timestamp());
        let is_given = self.is_given || from.or(to).is_some();
        Tournament {
            from: seconds(from).or(self.from),
            to: seconds(to).or(self.to),
            grace: if to.is_some() { 0 } else { self.grace },
            is_given,
            ..self
        }
    }

    /// Whether the user has chosen any rules or dates.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn is_given(&self) -> bool {
        self.is_given
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.file.name.as_deref()
    }

    /// The name, and the year if one was chosen: "TNNT 2024".
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn title(&self) -> Option<String> {
        let (name, year) = (self.name()?, self.year.map(|year| year.to_string()));
        Some(match year.filter(|year| !name.contains(year)) {
            Some(year) => format!("{name} {year}"),
            None => name.to_owned(),
        })
    }

    /// The dates in words, such as "2024-11-01 to 2024-11-30 UTC".
    pub(crate) fn window(&self) -> Option<String> {
        // A limit at the edge of a day needs no time.
        let show = |limit: Option<i64>, edge: &str| {
            let time = DateTime::from_timestamp(limit?, 0)?.format("%Y-%m-%d %H:%M:%S").to_string();
            Some(time.strip_suffix(edge).unwrap_or(&time).to_owned())
        };
        match (show(self.from, " 00:00:00"), show(self.to, " 23:59:59")) {
            (Some(from), Some(to)) => Some(format!("{from} to {to} UTC")),
            (Some(from), None) => Some(format!("from {from} UTC")),
            (None, Some(to)) => Some(format!("until {to} UTC")),
            (None, None) => None,
        }
    }

    pub(crate) fn streak_order(&self) -> StreakOrder {
        self.file.streak_order.as_ref().map(|order| *order.get_ref()).unwrap_or_default()
    }

    pub(crate) fn ends_before_start(&self) -> bool {
        self.from.zip(self.to).is_some_and(|(from, to)| to < from)
    }
}
