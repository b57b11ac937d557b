//! In-play points from a list of what happened, as `score --events` reads it.

mod doubts;
mod file;
mod hero;
mod names;

use serde::Serialize;

use crate::score::Rules;
use crate::settings::{self, SettingsError};
use file::File;
use hero::Adventurer;
use names::Names;

/// What one event paid.
#[derive(Debug, Serialize)]
pub(crate) struct Award {
    pub what: String,
    pub points: i64,
}

/// What happened in a game, and what each event paid.
#[derive(Debug, Default)]
pub struct Play {
    /// The role's three letters.
    pub(crate) role: Option<&'static str>,
    pub(crate) awards: Vec<Award>,
    /// What the file says that cannot be so.
    pub(crate) doubts: Vec<String>,
}

impl Play {
    /// Reads an events file, as docs/calculator.md describes it. `role`, a name or three letters,
    /// wins over the file's.
    pub fn from_toml(text: &str, rules: &Rules, role: Option<&str>) -> Result<Play, SettingsError> {
        let file: File = settings::read(text)?;
        let names = Names { text, rules };
        let written = file.role.as_ref().map(|name| names.role(name)).transpose()?;
        let role = role.and_then(|name| rules.role_code(name)).or(written);
        let mut hero = Adventurer::new(names, role, &file)?;
        let awards =
            file.event.iter().map(|event| hero.undergo(event)).collect::<Result<_, _>>()?;
        let overruled = written.filter(|&written| Some(written) != role);
        let overruled =
            overruled.map(|written| format!("the events file's role, {written}, is not used"));
        let of_events = file.event.iter().filter_map(|event| doubts::of_event(names, event));
        let doubts = overruled.into_iter().chain(doubts::of_race(&file)).chain(of_events).collect();
        Ok(Play { role, awards, doubts })
    }

    /// The in-play points of all the events.
    pub fn points(&self) -> i64 {
        self.awards.iter().map(|award| award.points).fold(0, i64::saturating_add)
    }
}
