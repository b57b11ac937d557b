//! Rankings and other tables as data frames.

use std::io;

use polars::prelude::*;

use crate::columns::{Cell, Kind, Table};

impl Table {
    pub(crate) fn frame(&self) -> io::Result<DataFrame> {
        let column = |(index, name): (usize, &String)| {
            let cells = self.rows.iter().map(|row| &row[index]);
            let declared = self.kinds.as_ref().map(|kinds| kinds[index]);
            column(name.into(), declared.unwrap_or_else(|| kind_of(cells.clone())), cells)
        };
        let columns = self.names.iter().enumerate().map(column).collect();
        DataFrame::new(self.rows.len(), columns).map_err(io::Error::other)
    }
}

/// Text, unless all the cells are whole numbers, or all numbers, or all truths.
fn kind_of<'a>(cells: impl Iterator<Item = &'a Cell<'static>>) -> Kind {
    let kinds = cells.filter_map(|cell| match cell {
        Cell::Null => None,
        Cell::Bool(_) => Some(Kind::Boolean),
        Cell::Int(_) => Some(Kind::Int64),
        Cell::Float(_) => Some(Kind::Float64),
        _ => Some(Kind::String),
    });
    let common = |one, other| match (one, other) {
        _ if one == other => one,
        (Kind::Int64, Kind::Float64) | (Kind::Float64, Kind::Int64) => Kind::Float64,
        _ => Kind::String,
    };
    kinds.reduce(common).unwrap_or(Kind::String)
}

fn column<'a>(
    name: PlSmallStr,
    kind: Kind,
    cells: impl Iterator<Item = &'a Cell<'static>>,
) -> Column {
    let int = |cell: &Cell<'_>| match *cell {
        Cell::Int(number) | Cell::Time(number) => Some(number),
        _ => None,
    };
    match kind {
        Kind::Int64 => Int64Chunked::from_iter_options(name, cells.map(int)).into_column(),
        Kind::Datetime => Int64Chunked::from_iter_options(name, cells.map(int))
            .into_datetime(TimeUnit::Milliseconds, Some(TimeZone::UTC))
            .into_column(),
        Kind::UInt64 => {
            let bits =
                cells.map(|cell| if let Cell::Bits(bits) = *cell { Some(bits) } else { None });
            UInt64Chunked::from_iter_options(name, bits).into_column()
        }
        Kind::Float64 => {
            let numbers = cells.map(|cell| match *cell {
                Cell::Float(number) => Some(number),
                _ => int(cell).map(|number| number as f64),
            });
            Float64Chunked::from_iter_options(name, numbers).into_column()
        }
        Kind::Boolean => {
            let truths = cells.map(|cell| if let Cell::Bool(is) = *cell { Some(is) } else { None });
            BooleanChunked::from_iter_options(name, truths).into_column()
        }
        Kind::String => {
            let texts = cells.map(|cell| (*cell != Cell::Null).then(|| cell.plain()));
            StringChunked::from_iter_options(name, texts).into_column()
        }
    }
}
