//! Batches and tables as polars data frames, and as Arrow files.

mod file;
mod tables;

use std::io;

use polars::prelude::*;
use polars_arrow::array::{Array, PrimitiveArray, Utf8Array, new_null_array};
use polars_arrow::bitmap::Bitmap;
use polars_arrow::datatypes::TimeUnit as ArrowTimeUnit;
use polars_arrow::types::NativeType;

pub(crate) use file::ArrowWriter;

use super::account::ACCOUNT_KEY;
use super::{Account, Batch, read};
use crate::columns::{COLUMNS, Cell, Kind, Values};

fn arrow_type(kind: Kind) -> ArrowDataType {
    match kind {
        Kind::Boolean => ArrowDataType::Boolean,
        Kind::Int64 => ArrowDataType::Int64,
        Kind::UInt64 => ArrowDataType::UInt64,
        Kind::Float64 => ArrowDataType::Float64,
        Kind::Datetime => ArrowDataType::Timestamp(ArrowTimeUnit::Millisecond, Some("UTC".into())),
        // Not string views, which older readers lack.
        Kind::String => ArrowDataType::LargeUtf8,
    }
}

/// A saved audit's schema.
pub(super) fn schema() -> ArrowSchema {
    let field = |name: &str, kind| ArrowField::new(name.into(), arrow_type(kind), true);
    let mut schema: ArrowSchema =
        COLUMNS.iter().map(|column| field(column.name, column.kind)).collect();
    schema.metadata_mut().insert(read::VERSION_KEY.into(), read::VERSION.into());
    schema
}

/// The schema for the footer. The version and the account are part of it, so that other programs
/// pass them on.
pub(super) fn closing_schema(account: &Account) -> io::Result<ArrowSchema> {
    let mut schema = schema();
    schema.metadata_mut().insert(ACCOUNT_KEY.into(), serde_json::to_string(account)?.into());
    Ok(schema)
}

/// Puts the nulls back among `dense`.
fn spread<T>(
    values: &Values,
    rows: usize,
    mut dense: impl Iterator<Item = T>,
) -> impl Iterator<Item = Option<T>> {
    (0..rows).map(move |row| if values.is_present(row) { dense.next() } else { None })
}

fn texts(values: &Values, rows: usize) -> impl Iterator<Item = Option<&str>> {
    let entries = values.dictionary.entries();
    let entries: Vec<&str> =
        entries.map(|bytes| str::from_utf8(bytes).unwrap_or_default()).collect();
    spread(values, rows, values.codes.iter().map(move |&code| entries[code as usize]))
}

fn primitives<T: NativeType>(
    kind: Kind,
    values: &Values,
    rows: usize,
    dense: impl Iterator<Item = T>,
) -> Box<dyn Array> {
    let has_nulls = values.count() < rows;
    let slots: Vec<T> = if has_nulls {
        spread(values, rows, dense).map(Option::unwrap_or_default).collect()
    } else {
        dense.collect()
    };
    let validity = has_nulls.then(|| Bitmap::from_u8_vec(values.bitmap().collect(), rows));
    PrimitiveArray::new(arrow_type(kind), slots.into(), validity).boxed()
}

fn array(kind: Kind, values: &Values, rows: usize) -> Box<dyn Array> {
    let numbers = values.numbers.iter().copied();
    match kind {
        Kind::String => texts(values, rows).collect::<Utf8Array<i64>>().boxed(),
        Kind::Float64 => {
            let entries: Vec<f64> = values.floats().collect();
            primitives(kind, values, rows, values.codes.iter().map(|&code| entries[code as usize]))
        }
        Kind::UInt64 => primitives(kind, values, rows, numbers.map(i64::cast_unsigned)),
        _ => primitives(kind, values, rows, numbers),
    }
}

impl Batch {
    pub(crate) fn into_frame(self) -> io::Result<DataFrame> {
        let column = |(column, values): &(&crate::columns::Column, Values)| {
            let name = column.name.into();
            let series = match column.kind {
                // A third of the columns are empty in most logs, and such ones share their memory.
                kind if values.count() == 0 => {
                    let dtype = if kind == Kind::String {
                        ArrowDataType::Utf8View
                    } else {
                        arrow_type(kind)
                    };
                    Series::from_arrow(name, new_null_array(dtype, self.rows))?
                }
                Kind::String => {
                    StringChunked::from_iter_options(name, texts(values, self.rows)).into_series()
                }
                kind => Series::from_arrow(name, array(kind, values, self.rows))?,
            };
            Ok(Column::from(series))
        };
        let columns = self.columns.iter().map(column).collect::<PolarsResult<_>>();
        columns.and_then(|columns| DataFrame::new(self.rows, columns)).map_err(io::Error::other)
    }
}

pub(super) fn cell(value: AnyValue<'_>) -> Cell<'static> {
    match value {
        AnyValue::Null => Cell::Null,
        AnyValue::Boolean(value) => Cell::Bool(value),
        AnyValue::UInt64(value) => Cell::Bits(value),
        // A query's 128-bit integer comes as its digits, since polars is built without the type.
        AnyValue::Binary(digits) => {
            let text = String::from_utf8_lossy(digits);
            text.parse().map_or_else(|_| Cell::text(&text), Cell::Wide)
        }
        AnyValue::Datetime(time, unit, _) | AnyValue::DatetimeOwned(time, unit, _) => {
            Cell::Time(match unit {
                TimeUnit::Milliseconds => time,
                TimeUnit::Microseconds => time.div_euclid(1000),
                TimeUnit::Nanoseconds => time.div_euclid(1_000_000),
            })
        }
        AnyValue::Duration(length, unit) => {
            let per_second = match unit {
                TimeUnit::Milliseconds => 1000,
                TimeUnit::Microseconds => 1_000_000,
                TimeUnit::Nanoseconds => 1_000_000_000,
            };
            if length % per_second == 0 {
                Cell::Int(length / per_second)
            } else {
                Cell::Float(length as f64 / per_second as f64)
            }
        }
        // Polars would print only a list's ends.
        AnyValue::List(list) => Cell::List(list.rechunk().iter().map(cell).collect()),
        AnyValue::String(text) => Cell::text(text),
        AnyValue::StringOwned(text) => Cell::text(text),
        other if other.is_integer() => {
            other.extract::<i64>().map_or_else(|| Cell::text(&other), Cell::Int)
        }
        other if other.is_float() || other.dtype().is_decimal() => {
            other.extract::<f64>().map(Cell::Float).into()
        }
        other => Cell::text(other),
    }
}
