//! The tables: `games`, and those that have a row for each part of one of its columns.

use anyhow::{Result, anyhow};
use polars::prelude::*;

use crate::frame::saved::logged::other_fields;
use crate::text::wording::unknown;

/// The columns of `games` that the other tables repeat.
const GAME_KEYS: [&str; 4] = ["source", "line", "name", "starttime"];

/// Calls back with the values of each row that one game gives.
type Split = fn(&str, &mut dyn FnMut(&[&str]));

/// A table made by splitting a column of `games`.
struct Parts {
    name: &'static str,
    from: &'static str,
    columns: &'static [(&'static str, DataType)],
    split: Split,
}

static PARTS: [Parts; 4] = [
    Parts {
        name: "findings",
        from: "reasons",
        columns: &[
            ("code", DataType::String),
            ("severity", DataType::String),
            ("message", DataType::String),
        ],
        split: |reasons, row| {
            for (head, message) in reasons.lines().filter_map(|reason| reason.split_once(": ")) {
                let (severity, code) = head.split_once(' ').unwrap_or_default();
                row(&[code, severity, message]);
            }
        },
    },
    Parts {
        name: "kills",
        from: "vanquished",
        columns: &[("species", DataType::String), ("count", DataType::Int64)],
        split: |list, row| {
            let entries = list.split(',').filter_map(|entry| entry.rsplit_once('='));
            entries.for_each(|(species, count)| row(&[species, count]));
        },
    },
    Parts {
        name: "items",
        from: "items",
        columns: &[
            ("item", DataType::String),
            ("kind", DataType::String),
            ("count", DataType::Int64),
            ("points", DataType::Int64),
        ],
        split: |list, row| {
            for (kind, entry) in list.split(',').filter_map(|entry| entry.split_once(':')) {
                if let [points, count, item] = entry.rsplitn(3, '=').collect::<Vec<_>>()[..] {
                    row(&[item, kind, count, points]);
                }
            }
        },
    },
    Parts {
        name: "fields",
        from: "extra",
        columns: &[("key", DataType::String), ("value", DataType::String)],
        split: |extra, row| other_fields(extra).for_each(|(key, value)| row(&[key, value])),
    },
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    ["games"].into_iter().chain(PARTS.iter().map(|parts| parts.name))
}

/// Whether a table that the query mentions is made from this column of `games`.
pub(super) fn needs(column: &str, mentions: impl Fn(&str) -> bool) -> bool {
    (PARTS.iter().filter(|parts| mentions(parts.name)))
        .any(|parts| parts.from == column || GAME_KEYS.contains(&column))
}

/// The first table with a column of this name.
pub(super) fn owner(column: &str) -> Option<&'static str> {
    let has = |parts: &&Parts| parts.columns.iter().any(|(name, _)| *name == column);
    let in_games = crate::table::COLUMNS.iter().any(|own| own.name == column);
    if in_games { Some("games") } else { PARTS.iter().find(has).map(|parts| parts.name) }
}

impl Parts {
    fn of(&self, games: &DataFrame) -> PolarsResult<DataFrame> {
        let mut rows = Vec::new();
        let mut columns: Vec<_> = self
            .columns
            .iter()
            .map(|(name, _)| StringChunkedBuilder::new((*name).into(), 0))
            .collect();
        for (game, text) in (0..).zip(games.column(self.from)?.str()?.iter()) {
            (self.split)(text.unwrap_or_default(), &mut |values| {
                rows.push(game);
                columns
                    .iter_mut()
                    .zip(values)
                    .for_each(|(column, value)| column.append_value(value));
            });
        }
        let typed = (columns.into_iter().zip(self.columns))
            .map(|(column, (_, dtype))| column.finish().into_column().cast(dtype));
        let keys = games.select(GAME_KEYS)?.take(&IdxCa::from_vec(PlSmallStr::EMPTY, rows))?;
        keys.hstack(&typed.collect::<PolarsResult<Vec<_>>>()?)
    }
}

/// The tables that a query can name. A later one hides an earlier one of its name.
#[derive(Clone)]
pub(super) struct Tables(Vec<(String, DataFrame)>);

impl Tables {
    pub(super) fn of(games: DataFrame, mentions: impl Fn(&str) -> bool) -> Result<Tables> {
        let mut tables = Tables(Vec::new());
        for parts in PARTS.iter().filter(|parts| mentions(parts.name)) {
            tables.add(parts.name, parts.of(&games)?);
        }
        tables.add("games", games);
        Ok(tables)
    }

    pub(super) fn add(&mut self, name: &str, frame: DataFrame) {
        self.0.push((name.to_owned(), frame));
    }

    pub(super) fn get(&self, name: &str) -> Result<DataFrame> {
        let found = self.0.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name));
        let known = || {
            self.0.iter().map(|(own, _)| own.as_str()).chain(PARTS.iter().map(|parts| parts.name))
        };
        found
            .map(|(_, frame)| frame.clone())
            .ok_or_else(|| anyhow!(unknown("table", name, known())))
    }
}
