use std::borrow::Cow;

use chrono::{DateTime, SecondsFormat};
use serde::{Serialize, Serializer};

use super::Kind;

/// One value on its way to a text format.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Cell<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Bits(u64),
    /// A query's exact sum.
    Wide(i128),
    Float(f64),
    /// Unix milliseconds.
    Time(i64),
    Text(Cow<'a, str>),
    /// Only a query makes one.
    List(Vec<Cell<'static>>),
}

/// A small result, such as a ranking.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub names: Vec<String>,
    /// The columns' types, if they were declared.
    pub kinds: Option<Vec<Kind>>,
    pub rows: Vec<Vec<Cell<'static>>>,
}

impl Table {
    /// A table whose cells show its columns' types.
    pub(crate) fn new(names: &[&str], rows: impl IntoIterator<Item = Vec<Cell<'static>>>) -> Table {
        Table {
            names: names.iter().map(|&name| name.to_owned()).collect(),
            kinds: None,
            rows: rows.into_iter().collect(),
        }
    }

    /// A table that can be saved: a column has its type even where it has no values.
    pub(crate) fn typed(
        columns: &[(&str, Kind)],
        rows: impl IntoIterator<Item = Vec<Cell<'static>>>,
    ) -> Table {
        let (names, kinds): (Vec<&str>, Vec<Kind>) = columns.iter().copied().unzip();
        Table { kinds: Some(kinds), ..Table::new(&names, rows) }
    }

    /// A long table as short ones, of which there is at least one.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn in_parts(
        columns: &[(&str, Kind)],
        mut rows: impl Iterator<Item = Vec<Cell<'static>>>,
    ) -> impl Iterator<Item = Table> {
        const PART: usize = 1 << 14;
        let parts = std::iter::repeat_with(move || Table::typed(columns, rows.by_ref().take(PART)));
        let is_wanted = |(index, part): &(usize, Table)| *index == 0 || !part.rows.is_empty();
        parts.enumerate().take_while(is_wanted).map(|(_, part)| part)
    }

    /// The columns that `keep` accepts, by name and index.
    pub(crate) fn select(&self, keep: impl Fn(&str, usize) -> bool) -> Table {
        let kept: Vec<usize> =
            (0..self.names.len()).filter(|&index| keep(&self.names[index], index)).collect();
        Table {
            names: kept.iter().map(|&index| self.names[index].clone()).collect(),
            kinds: self
                .kinds
                .as_ref()
                .map(|kinds| kept.iter().map(|&index| kinds[index]).collect()),
            rows: self
                .rows
                .iter()
                .map(|row| kept.iter().map(|&index| row[index].clone()).collect())
                .collect(),
        }
    }
}

impl Cell<'_> {
    pub(crate) fn text(text: impl ToString) -> Cell<'static> {
        Cell::Text(Cow::Owned(text.to_string()))
    }

    pub(crate) fn into_owned(self) -> Cell<'static> {
        match self {
            Cell::Null => Cell::Null,
            Cell::Bool(value) => Cell::Bool(value),
            Cell::Int(value) => Cell::Int(value),
            Cell::Bits(value) => Cell::Bits(value),
            Cell::Wide(value) => Cell::Wide(value),
            Cell::Float(value) => Cell::Float(value),
            Cell::Time(time) => Cell::Time(time),
            Cell::Text(text) => text.into_owned().into(),
            Cell::List(items) => Cell::List(items),
        }
    }

    /// The value as plain text, with a null empty.
    pub(crate) fn plain(&self) -> Cow<'_, str> {
        match self {
            Cell::Null => Cow::Borrowed(""),
            Cell::Bool(value) => value.to_string().into(),
            Cell::Int(value) => value.to_string().into(),
            Cell::Bits(value) => value.to_string().into(),
            Cell::Wide(value) => value.to_string().into(),
            Cell::Float(value) => format!("{value:?}").into(),
            Cell::Time(time) => match DateTime::from_timestamp_millis(*time) {
                Some(time) => time.to_rfc3339_opts(SecondsFormat::AutoSi, true).into(),
                None => Cow::Borrowed(""),
            },
            Cell::Text(text) => Cow::Borrowed(text),
            Cell::List(items) => serde_json::to_string(items).unwrap_or_default().into(),
        }
    }
}

impl From<i64> for Cell<'_> {
    fn from(value: i64) -> Self {
        Cell::Int(value)
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Cell::Text(Cow::Owned(text))
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Cell::Null, Into::into)
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Cell::Null => serializer.serialize_none(),
            Cell::Bool(value) => serializer.serialize_bool(*value),
            Cell::Int(value) => serializer.serialize_i64(*value),
            Cell::Bits(value) => serializer.serialize_u64(*value),
            Cell::Wide(value) => serializer.serialize_i128(*value),
            Cell::Float(value) => serializer.serialize_f64(*value),
            Cell::Time(_) | Cell::Text(_) => serializer.serialize_str(&self.plain()),
            Cell::List(items) => items.serialize(serializer),
        }
    }
}
