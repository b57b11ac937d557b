//! A tournament's rules.

use chrono::{DateTime, Months, NaiveDate, NaiveTime, Utc};
use serde::Deserialize;
use toml::Spanned;

use crate::settings::{self, SettingsError};
use crate::text::wording::misspelt;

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
    /// Worked out once, since nearly every game has that mode.
    pub(crate) refuses_normal: bool,
    is_given: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    name: Option<String>,
    modes: Option<Vec<Spanned<String>>>,
    excluded_modes: Vec<Spanned<String>>,
    pub exclude_seeded: bool,
    pub win: Win,
    pub ties: Ties,
    pub highest: Highest,
    pub lowest_from: i64,
    pub per_variant: bool,
    pub per_version: bool,
    pub highest_per_variant: bool,
    pub one_per_player: bool,
    pub require_dumplog: bool,
    streak_order: Option<Spanned<StreakOrder>>,
    pub streak_per_server: bool,
    pub overlap_breaks_streak: bool,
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
    from: Option<Spanned<toml::Value>>,
    to: Option<Spanned<toml::Value>>,
}

impl Default for Tournament {
    fn default() -> Tournament {
        let modes = Some(
            ["normal", "challenge", "solo"]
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
    pub(crate) fn refuses(&self, mode: &str) -> bool {
        let among = |modes: &[Spanned<String>]| {
            modes.iter().any(|listed| listed.get_ref().eq_ignore_ascii_case(mode))
        };
        among(&self.excluded_modes) || self.modes.as_deref().is_some_and(|modes| !among(modes))
    }
}

impl Tournament {
    fn new(file: File, from: Option<i64>, to: Option<i64>) -> Tournament {
        Tournament { refuses_normal: file.refuses("normal"), file, from, to, is_given: true }
    }

    /// The rules of `tnnt`, `junethack` or `scoreboard`, with no dates yet.
    pub fn preset(name: &str) -> Option<Tournament> {
        let (_, text) = PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name))?;
        Tournament::from_toml(text).ok()
    }

    /// Reads a rules file, as docs/tournaments.md describes it.
    pub fn from_toml(text: &str) -> Result<Tournament, SettingsError> {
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
                         leave out `overlap_breaks_streak`";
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
        Some(Tournament { from, to, is_given: true, ..self })
    }

    /// Counts only games that start and end between these times, both included.
    pub fn between(self, from: Option<DateTime<Utc>>, to: Option<DateTime<Utc>>) -> Tournament {
        let seconds = |time: Option<DateTime<Utc>>| time.map(|time| time.timestamp());
        let is_given = self.is_given || from.or(to).is_some();
        Tournament {
            from: seconds(from).or(self.from),
            to: seconds(to).or(self.to),
            is_given,
            ..self
        }
    }

    /// Whether the user has chosen any rules or dates.
    pub(crate) fn is_given(&self) -> bool {
        self.is_given
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.file.name.as_deref()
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
