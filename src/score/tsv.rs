//! Reads the rulebooks' tables, which are compiled in.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

/// # Panics
///
/// On a bad row, which no input can cause: a test reads every table.
pub(super) fn rows<Row: DeserializeOwned>(table: &str) -> Vec<Row> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_reader(table.as_bytes());
    reader.deserialize().collect::<Result<_, _>>().expect("a rulebook's table has a bad row")
}

/// A name that lasts as long as its table, which is read once.
pub(super) fn kept(name: &str) -> &'static str {
    name.to_owned().leak()
}

/// The form in which a table's index has a name.
pub(super) fn key(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    let has_article = name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the "));
    let name = &name[if has_article { 4 } else { 0 }..];
    let has_capital = name.bytes().any(|byte| byte.is_ascii_uppercase());
    if has_capital { name.to_ascii_lowercase().into() } else { name.into() }
}

/// A cell with several values, or `-` for none.
pub(super) struct List<T, const SEPARATOR: char>(pub Vec<T>);

impl<'de, T: FromStr<Err: Display>, const SEPARATOR: char> Deserialize<'de> for List<T, SEPARATOR> {
    fn deserialize<D: Deserializer<'de>>(cell: D) -> Result<Self, D::Error> {
        let cell = String::deserialize(cell)?;
        let values = cell.split(SEPARATOR).filter(|&value| value != "-").map(str::parse);
        values.collect::<Result<_, _>>().map(List).map_err(D::Error::custom)
    }
}
