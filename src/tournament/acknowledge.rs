use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashMap;
use serde::Deserialize;
use toml::Spanned;

use crate::audit::Game;
use crate::settings::{self, SettingsError};

/// Flagged games that an admin has looked at. They keep their findings but set no exit status.
#[derive(Clone, Debug, Default)]
pub struct Acknowledgements {
    by_start: HashMap<i64, Vec<Entry>>,
    by_place: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(default, alias = "games")]
    game: Vec<Spanned<Entry>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Option<String>,
    starttime: Option<Spanned<toml::Value>>,
    source: Option<String>,
    line: Option<i64>,
    points: Option<i64>,
    reason: String,
    /// Whether a flagged game has matched it.
    #[serde(skip)]
    used: Arc<AtomicBool>,
}

impl Acknowledgements {
    /// Reads an acknowledgement file, as docs/tournaments.md describes it.
    pub fn from_toml(text: &str) -> Result<Acknowledgements, SettingsError> {
        let mut all = Acknowledgements::default();
        for entry in settings::read::<File>(text)?.game {
            let (span, entry) = (entry.span(), entry.into_inner());
            let fault = |message: &str| Err(SettingsError::at(text, span.clone(), message));
            let start = entry.starttime.as_ref().map(|start| {
                start.get_ref().as_integer().map_or_else(|| settings::time(text, start, false), Ok)
            });
            match (&entry.name, start.transpose()?, &entry.source) {
                _ if entry.reason.trim().is_empty() => return fault("`reason` is empty"),
                (Some(_), Some(start), _) => all.by_start.entry(start).or_default().push(entry),
                (_, _, Some(_)) => all.by_place.push(entry),
                _ => {
                    return fault(
                        "a game needs `name` and `starttime`, or `source` and its `line`",
                    );
                }
            }
        }
        Ok(all)
    }

    /// Puts on a game what the admin has decided about it.
    #[inline]
    pub(crate) fn apply<'a>(&'a self, game: &mut Game<&'a str>) {
        if game.verdict.is_flagged() {
            game.acknowledged = self.reason_for(game);
        }
    }

    fn reason_for(&self, game: &Game<&str>) -> Option<&str> {
        let same_start = game.fields.starttime.and_then(|start| self.by_start.get(&start));
        let mut entries = same_start.into_iter().flatten().chain(&self.by_place);
        let entry = entries.find(|entry| entry.covers(game))?;
        entry.used.store(true, Ordering::Relaxed);
        Some(&entry.reason)
    }

    /// The names or sources in the entries that no flagged game has matched, which may be mistyped.
    pub(crate) fn unused(&self) -> Vec<&str> {
        let entries = self.by_start.values().flatten().chain(&self.by_place);
        let unused = entries.filter(|entry| !entry.used.load(Ordering::Relaxed));
        let mut names: Vec<&str> =
            unused.filter_map(|entry| entry.name.as_deref().or(entry.source.as_deref())).collect();
        names.sort_unstable();
        names
    }
}

impl Entry {
    fn covers(&self, game: &Game<&str>) -> bool {
        let in_source = |source: &str| {
            std::path::Path::new(game.source).ends_with(source) && self.line == game.line
        };
        self.name.as_deref().is_none_or(|name| Some(name) == game.fields.name)
            && self.points.is_none_or(|points| Some(points) == game.fields.points)
            && self.source.as_deref().is_none_or(in_source)
    }
}
