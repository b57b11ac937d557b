//! SQL over the tables `games`, `findings` and `kills`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use polars::prelude::*;
use polars::sql::SQLContext;

use super::{Batch, Binary, Collector, Saved, arrow, guarded};
use crate::table::{COLUMNS, Table};
use crate::text::wording::unknown;

const TABLES: [&str; 3] = ["games", "findings", "kills"];
/// The columns of `games` that the other two tables repeat.
const GAME_KEYS: [&str; 4] = ["source", "line", "name", "starttime"];
const FINDING_COLUMNS: [&str; 3] = ["code", "severity", "message"];
const KILL_COLUMNS: [&str; 2] = ["species", "count"];

/// A query, and the games that it will run on.
pub(crate) struct Query {
    sql: String,
    /// Only the columns that the query can mention are built or read.
    pub columns: Vec<&'static crate::table::Column>,
    pub games: Collector,
}

pub(crate) struct Answer(DataFrame);

impl Query {
    /// Tries the query on no games, so that a fault in it shows before any log is read.
    pub(crate) fn new(sql: &str) -> Result<Query> {
        execute(sql, Batch::new(&[], COLUMNS.iter()).into_frame()?)?;
        let squeezed = sql.to_lowercase().replace(char::is_whitespace, "").replace("(*)", "");
        let takes_all = squeezed.contains(['*', '^'])
            || !squeezed.starts_with("select") && !squeezed.starts_with("with");
        let is_needed = |name: &str| match name {
            "reasons" if mentions(sql, "findings") => true,
            "vanquished" if mentions(sql, "kills") => true,
            _ => takes_all || GAME_KEYS.contains(&name) || mentions(sql, name),
        };
        let columns: Vec<_> = COLUMNS.iter().filter(|column| is_needed(column.name)).collect();
        let games = Collector::new(Batch::new(&[], columns.iter().copied()))?;
        Ok(Query { sql: sql.to_owned(), columns, games })
    }

    pub(crate) fn add_saved(&mut self, path: &Path, format: Binary) -> Result<()> {
        Saved::open(path, format)?.read(&self.columns, |frame| Ok(self.games.push(frame)?))
    }

    pub(crate) fn run(self) -> Result<Answer> {
        execute(&self.sql, self.games.finish()).map(Answer)
    }
}

impl Answer {
    pub(crate) fn write(&mut self, format: Binary, out: impl Write) -> io::Result<()> {
        arrow::write_frame(&mut self.0, format, out)
    }

    pub(crate) fn table(&self) -> Result<Table> {
        guarded(|| {
            let mut rows = vec![Vec::new(); self.0.height()];
            for column in self.0.columns() {
                let series = column.as_materialized_series().rechunk();
                rows.iter_mut()
                    .zip(series.iter())
                    .for_each(|(row, value)| row.push(arrow::cell(value)));
            }
            let names: Vec<&str> =
                self.0.columns().iter().map(|column| column.name().as_str()).collect();
            Ok(Table::new(&names, rows))
        })
    }
}

fn mentions(sql: &str, name: &str) -> bool {
    sql.split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| word.eq_ignore_ascii_case(name))
}

fn execute(sql: &str, games: DataFrame) -> Result<DataFrame> {
    guarded(|| {
        let mut context = SQLContext::new();
        if mentions(sql, "findings") {
            context.register("findings", findings(&games)?.lazy());
        }
        if mentions(sql, "kills") {
            context.register("kills", kills(&games)?.lazy());
        }
        context.register("games", games.lazy());
        context
            .execute(sql)
            .and_then(LazyFrame::collect)
            .map_err(|fault| anyhow!("in the query: {}", explain(&fault)))
    })
}

/// One row for each part of a list in `games`, with the game's keys beside it.
fn unnest<'a>(
    games: &'a DataFrame,
    list: &str,
    separator: char,
) -> PolarsResult<(DataFrame, Vec<&'a str>)> {
    let (mut rows, mut parts) = (Vec::new(), Vec::new());
    for (row, text) in (0..).zip(games.column(list)?.str()?.iter()) {
        for part in text.unwrap_or_default().split(separator).filter(|part| !part.is_empty()) {
            rows.push(row);
            parts.push(part);
        }
    }
    Ok((games.select(GAME_KEYS)?.take(&IdxCa::from_vec("".into(), rows))?, parts))
}

fn findings(games: &DataFrame) -> PolarsResult<DataFrame> {
    let (keys, parts) = unnest(games, "reasons", '\n')?;
    let split = |part: &&'_ str| -> [String; 3] {
        let (head, message) = part.split_once(": ").unwrap_or_default();
        let (severity, code) = head.split_once(' ').unwrap_or_default();
        [code, severity, message].map(str::to_owned)
    };
    let parts: Vec<[String; 3]> = parts.iter().map(split).collect();
    let column = |index: usize| {
        Column::new(
            FINDING_COLUMNS[index].into(),
            parts.iter().map(|part| part[index].as_str()).collect::<Vec<_>>(),
        )
    };
    keys.hstack(&[0, 1, 2].map(column))
}

fn kills(games: &DataFrame) -> PolarsResult<DataFrame> {
    let (keys, parts) = unnest(games, "vanquished", ',')?;
    let split = parts.iter().map(|part| part.rsplit_once('=').unwrap_or_default());
    let (species, counts): (Vec<&str>, Vec<Option<i64>>) =
        split.map(|(species, count)| (species, count.parse().ok())).unzip();
    keys.hstack(&[
        Column::new(KILL_COLUMNS[0].into(), species),
        Column::new(KILL_COLUMNS[1].into(), counts),
    ])
}

/// The first line of a fault, with the nearest name for an unknown column or table.
fn explain(fault: &PolarsError) -> String {
    let text = fault.to_string();
    let first = text.lines().next().unwrap_or_default();
    let quoted = first.split(['"', '\'']).nth(1);
    let columns =
        || COLUMNS.iter().map(|column| column.name).chain(FINDING_COLUMNS).chain(KILL_COLUMNS);
    match quoted {
        Some(name) if first.contains("relation") && first.contains("not found") => {
            unknown("table", name, TABLES)
        }
        Some(name)
            if first.contains("not found")
                || first.contains("unable to find column")
                || first.contains("no column named") =>
        {
            if columns().any(|known| known == name) {
                format!("column `{name}` is in another table: see docs/queries.md")
            } else {
                unknown("column", name, columns())
            }
        }
        _ => first.to_owned(),
    }
}
