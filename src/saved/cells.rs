//! A data frame's values, row by row.

use std::borrow::Cow;

use polars::prelude::*;
use polars_arrow::array::{Float64Array, Int64Array, UInt64Array, Utf8ViewArray};

use crate::columns::Cell;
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

    #[inline]
    pub(in crate::saved) fn get(&self, row: usize) -> Cell<'a> {
        match *self {
            Cells::Int(array) => array.get(row).map(Cell::Int).into(),
            Cells::Bits(array) => array.get(row).map(Cell::Bits).into(),
            Cells::Float(array) => array.get(row).map(Cell::Float).into(),
            Cells::Time(array) => array.get(row).map(Cell::Time).into(),
            Cells::Text(array) => array.get(row).map(|text| Cell::Text(Cow::Borrowed(text))).into(),
            Cells::Other(series) => series.get(row).map_or(Cell::Null, arrow::cell),
        }
    }
}
