//! The tables that have a row for each part of a game: a finding, a kill, an item or a field.

use super::{Cell, Kind, Table, derive, other_fields};
use crate::audit::Game;

/// What tells a part's game from the others.
const GAME_KEYS: [(&str, Kind); 4] = [
    ("source", Kind::String),
    ("line", Kind::Int64),
    ("name", Kind::String),
    ("starttime", Kind::Datetime),
];

/// A table of the games' parts. Each row begins with its game's `source`, `line`, `name` and
/// `starttime`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Part {
    /// What the checks found: code, severity, message
    Findings,
    /// The dumplogs' vanquished lists: species, count
    Kills,
    /// The dumplogs' items that scored: item, kind, count, points
    Items,
    /// The lines' fields that have no column: key, value
    Fields,
}

impl Part {
    fn columns(self) -> &'static [(&'static str, Kind)] {
        use Kind::{Int64, String};
        match self {
            Part::Findings => &[("code", String), ("severity", String), ("message", String)],
            Part::Kills => &[("species", String), ("count", Int64)],
            Part::Items => {
                &[("item", String), ("kind", String), ("count", Int64), ("points", Int64)]
            }
            Part::Fields => &[("key", String), ("value", String)],
        }
    }

    pub(crate) fn table(self, games: &[&Game<&str>]) -> Table {
        let keys = GAME_KEYS.map(|(name, _)| super::column(name));
        let mut table = Table::typed(&[&GAME_KEYS, self.columns()].concat(), []);
        for game in games {
            self.split(game, |texts| {
                let own = texts.iter().zip(self.columns()).map(|(text, (_, kind))| match kind {
                    Kind::Int64 => text.parse::<i64>().ok().into(),
                    _ => Cell::text(text),
                });
                let keys = keys.iter().flatten().map(|key| key.cell(game).into_owned());
                table.rows.push(keys.chain(own).collect());
            });
        }
        table
    }

    /// Kills and items are split out of their columns' text, which is all that a saved audit has.
    fn split(self, game: &Game<&str>, mut row: impl FnMut(&[&str])) {
        match self {
            Part::Findings => game.findings.iter().for_each(|found| {
                row(&[&found.code, found.severity.into(), &found.message.replace('\n', " ")]);
            }),
            Part::Kills => {
                let list = derive::vanquished(game).unwrap_or_default();
                let entries = list.split(',').filter_map(|entry| entry.rsplit_once('='));
                entries.for_each(|(species, count)| row(&[species, count]));
            }
            Part::Items => {
                let list = derive::items(game).unwrap_or_default();
                for (kind, entry) in list.split(',').filter_map(|entry| entry.split_once(':')) {
                    if let [points, count, item] = entry.rsplitn(3, '=').collect::<Vec<_>>()[..] {
                        row(&[item, kind, count, points]);
                    }
                }
            }
            Part::Fields => other_fields(game.fields.extra.unwrap_or_default())
                .for_each(|(key, value)| row(&[key, value])),
        }
    }
}
