//! A data frame's values, row by row.

use std::borrow::Cow;

use polars::prelude::*;
use polars_arrow::array::{Float64Array, Int64Array, UInt64Array, Utf8ViewArray};

use crate::columns::{Cell, Stored};
use crate::saved::arrow;

/// One column. An audit's own types are read straight from their arrays, which is many times
/// quicker than asking polars for each value.
pub(in crate::saved) enum Cells<'a> {
    Int(&'a Int64Array),
    Bits(&'a UInt64Array),
    Float(&'a Float64Array),
    Time(&'a Int64Array),
    Text(&'a Utf8ViewArray),
    Other(&'a Series),
}

impl<'a> Cells<'a> {
    pub(in crate::saved) fn of(column: &'a Column) -> Cells<'a> {
        let series = column.as_materialized_series();
        let [chunk] = series.chunks().as_slice() else { return Cells::Other(series) };
        let array = chunk.as_any();
        let cells = match series.dtype() {
            DataType::Int64 => array.downcast_ref().map(Cells::Int),
            DataType::UInt64 => array.downcast_ref().map(Cells::Bits),
            DataType::Float64 => array.downcast_ref().map(Cells::Float),
            DataType::Datetime(TimeUnit::Milliseconds, _) => array.downcast_ref().map(Cells::Time),
            DataType::String => array.downcast_ref().map(Cells::Text),
            _ => None,
        };
        cells.unwrap_or(Cells::Other(series))
    }

    /// `None` for a null, and for a type that no audit has.
    #[inline(always)]
    pub(in crate::saved) fn stored(&self, row: usize) -> Option<Stored<'a>> {
        match *self {
            Cells::Int(array) => array.get(row).map(Stored::Int),
            Cells::Bits(array) => array.get(row).map(Stored::Bits),
            Cells::Float(array) => array.get(row).map(Stored::Float),
            Cells::Time(array) => array.get(row).map(Stored::Time),
            Cells::Text(array) => array.get(row).map(Stored::Text),
            Cells::Other(_) => None,
        }
    }

    pub(in crate::saved) fn get(&self, row: usize) -> Cell<'a> {
        match (self.stored(row), self) {
            (Some(Stored::Int(number)), _) => Cell::Int(number),
            (Some(Stored::Bits(bits)), _) => Cell::Bits(bits),
            (Some(Stored::Float(number)), _) => Cell::Float(number),
            (Some(Stored::Time(time)), _) => Cell::Time(time),
            (Some(Stored::Text(text)), _) => Cell::Text(Cow::Borrowed(text)),
            (None, Cells::Other(series)) => series.get(row).map_or(Cell::Null, arrow::cell),
            (None, _) => Cell::Null,
        }
    }
}
