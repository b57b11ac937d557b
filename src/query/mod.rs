//! SQL over an audit: the games go to DuckDB as Parquet, and the answer comes back as Parquet.

mod duckdb;
mod hex;
mod types;

use std::fs::File;

use anyhow::{Context, Result};
use polars::prelude::{Column, DataFrame, PolarsResult};
use serde::Deserialize;

use crate::columns::COLUMNS;
use crate::saved::{
    Account, Answer, Batch, Binary, Form, Groups, LOGGED, ParquetWriter, Saved, is_saved_audit,
    read_parquet,
};
use duckdb::Duckdb;

/// The four tables that split a column of `games`.
const PARTS: &str = include_str!("parts.sql");
/// `query()` takes one SELECT and no more, and a variable cannot end its own quotes.
const QUESTION: &str = "query(getvariable('sql'))";
const ANSWER: &str = "answer.parquet";

/// A query that is being given its games.
pub(crate) struct Query {
    duckdb: Duckdb,
    /// The selects whose union is `games`.
    games: Vec<String>,
    /// The files that those read, in DuckDB's folder.
    files: Vec<String>,
    answer: Vec<Described>,
}

/// A row of DuckDB's `DESCRIBE`.
#[derive(Deserialize)]
struct Described {
    column_name: String,
    column_type: String,
}

impl Query {
    /// Tries the query on no games, so that a fault in it shows before any log is read.
    pub(crate) fn new(sql: &str, threads: usize) -> Result<Query> {
        let duckdb = Duckdb::new(&hex::in_decimal(sql)?, threads)?;
        let games = vec![select(|_| false, "WHERE false")];
        let mut query = Query { duckdb, games, files: Vec::new(), answer: Vec::new() };
        let described = query.run(&format!("DESCRIBE FROM {QUESTION}"))?;
        query.answer = serde_json::from_slice(&described).context("`duckdb` gave no columns")?;
        query.games.clear();
        Ok(query)
    }

    pub(crate) fn add_saved(&mut self, saved: &Saved) -> Result<()> {
        let name = self.next_file(|column| saved.has(column));
        if is_saved_audit(&saved.path) == Some(Binary::Parquet) {
            return self.duckdb.link(&saved.path, &name);
        }
        // DuckDB reads Arrow only with an extension that it has to download.
        let mut file = self.duckdb.create(&name)?;
        let mut copy = Answer::new(vec![(Form::Binary(Binary::Parquet), &mut file)]);
        let columns: Vec<_> = COLUMNS.iter().collect();
        copy.write(Batch::new(&[], COLUMNS.iter()).into_frame()?)?;
        saved.read(&columns, |games| copy.write(games).with_context(|| self.duckdb.blame()))?;
        copy.finish().map(drop).with_context(|| self.duckdb.blame())
    }

    /// Adds the games that `write` puts into a file.
    pub(crate) fn add_games<T>(
        &mut self,
        write: impl FnOnce(&Groups<ParquetWriter<File>>) -> std::io::Result<T>,
    ) -> Result<T> {
        let name = self.next_file(|_| true);
        let written = ParquetWriter::new(self.duckdb.create(&name)?).and_then(|file| {
            let file = Groups::new(file);
            write(&file).and_then(|result| file.finish(&Account::default()).map(|_| result))
        });
        written.with_context(|| self.duckdb.blame())
    }

    /// Hands over the answer in batches, of which there is at least one. `is_text` says that only
    /// text will be made of them.
    pub(crate) fn answer(
        &self,
        is_text: bool,
        mut each: impl FnMut(DataFrame) -> Result<()>,
    ) -> Result<()> {
        // By position, since the names are a stranger's.
        let places: Vec<String> = (0..self.answer.len()).map(|place| format!("c{place}")).collect();
        let (values, types): (Vec<_>, Vec<_>) = (places.iter().zip(&self.answer))
            .map(|(place, column)| types::carrier(place, &column.column_type, is_text))
            .unzip();
        let values: Vec<_> = values
            .iter()
            .zip(&places)
            .map(|(value, place)| format!("{value} AS {place}"))
            .collect();
        self.run(&format!(
            "COPY (SELECT {} FROM {QUESTION} AS answer ({})) TO '{ANSWER}'
             (ROW_GROUP_SIZE 16384, USE_TMP_FILE false)",
            values.join(", "),
            places.join(", ")
        ))?;
        read_parquet(&self.duckdb.path(ANSWER), |frame| {
            let columns = frame.columns().iter().zip(&types).zip(&self.answer);
            let columns = columns.map(|((column, dtype), described)| {
                Ok(column.cast(dtype)?.with_name(described.column_name.as_str().into()))
            });
            each(DataFrame::new(frame.height(), columns.collect::<PolarsResult<Vec<Column>>>()?)?)
        })
    }

    /// Names one more file of games, which `has` some of today's columns.
    fn next_file(&mut self, has: impl Fn(&str) -> bool) -> String {
        let name = format!("games-{}.parquet", self.files.len());
        self.games.push(select(has, &format!("FROM read_parquet('{name}')")));
        self.files.push(name.clone());
        name
    }

    fn run(&self, statement: &str) -> Result<Vec<u8>> {
        let games = self.games.join(" UNION ALL ");
        let own_keys: Vec<&str> = LOGGED.iter().map(|(key, _)| *key).collect();
        let parts = PARTS.replace("{own_keys}", &own_keys.join("', '"));
        let files: Vec<&str> = self.files.iter().map(String::as_str).chain([ANSWER]).collect();
        self.duckdb.run(&files, &format!("CREATE VIEW games AS {games};\n{parts}\n{statement};"))
    }
}

/// Today's columns in today's types. Those that the source lacks are null.
fn select(has: impl Fn(&str) -> bool, source: &str) -> String {
    let columns = COLUMNS.iter().map(|column| {
        let name = format!("\"{}\"", column.name);
        let value = if has(column.name) { &name } else { "NULL" };
        format!("{value}::{} AS {name}", types::of_kind(column.kind))
    });
    format!("SELECT {} {source}", columns.collect::<Vec<_>>().join(", "))
}
