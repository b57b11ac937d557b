//! Batches and tables as polars data frames, and as Arrow files.

use std::io::{self, Write};
use std::sync::Arc;

use polars::prelude::*;
use polars_arrow::array::{Array, Float64Array, Int64Array, UInt64Array, Utf8Array};
use polars_arrow::datatypes::TimeUnit as ArrowTimeUnit;
use polars_arrow::io::ipc::write::{Compression, FileWriter, WriteOptions};
use polars_arrow::record_batch::RecordBatchT;

use super::{Batch, Binary, saved};
use crate::table::{COLUMNS, Cell, Kind, Table, Values};

/// A batch, ready for an Arrow file.
pub(crate) type Arrays = Vec<Box<dyn Array>>;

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

pub(super) fn schema() -> ArrowSchema {
    COLUMNS
        .iter()
        .map(|column| ArrowField::new(column.name.into(), arrow_type(column.kind), true))
        .collect()
}

/// Puts the nulls back among `dense`.
fn spread<T>(
    values: &Values,
    rows: usize,
    mut dense: impl Iterator<Item = T>,
) -> impl Iterator<Item = Option<T>> {
    (0..rows).map(move |row| if values.is_present(row) { dense.next() } else { None })
}

fn array(kind: Kind, values: &Values, rows: usize) -> Box<dyn Array> {
    let numbers = values.numbers.iter().copied();
    let entries = values.codes.iter().map(|&code| values.dictionary.entry(code));
    match kind {
        Kind::Int64 | Kind::Datetime | Kind::Boolean => {
            spread(values, rows, numbers).collect::<Int64Array>().to(arrow_type(kind)).boxed()
        }
        Kind::UInt64 => {
            spread(values, rows, numbers.map(i64::cast_unsigned)).collect::<UInt64Array>().boxed()
        }
        Kind::Float64 => {
            let floats =
                entries.map(|bytes| f64::from_le_bytes(bytes.try_into().unwrap_or_default()));
            spread(values, rows, floats).collect::<Float64Array>().boxed()
        }
        Kind::String => {
            let texts = entries.map(|bytes| std::str::from_utf8(bytes).unwrap_or_default());
            spread(values, rows, texts).collect::<Utf8Array<i64>>().boxed()
        }
    }
}

impl Batch {
    pub(crate) fn into_arrays(self) -> Arrays {
        self.columns.iter().map(|(column, values)| array(column.kind, values, self.rows)).collect()
    }

    pub(crate) fn into_frame(self) -> io::Result<DataFrame> {
        let column = |(column, values): &(&crate::table::Column, Values)| {
            let series = match column.kind {
                Kind::String => {
                    let texts = values.codes.iter().map(|&code| {
                        std::str::from_utf8(values.dictionary.entry(code)).unwrap_or_default()
                    });
                    StringChunked::from_iter_options(
                        column.name.into(),
                        spread(values, self.rows, texts),
                    )
                    .into_series()
                }
                kind => Series::from_arrow(column.name.into(), array(kind, values, self.rows))?,
            };
            Ok(Column::from(series))
        };
        let columns = self.columns.iter().map(column).collect::<PolarsResult<_>>();
        columns.and_then(|columns| DataFrame::new(self.rows, columns)).map_err(io::Error::other)
    }
}

/// Stacks batches into one frame.
pub(crate) struct Collector(DataFrame);

impl Collector {
    /// `empty` gives the columns.
    pub(crate) fn new(empty: Batch) -> io::Result<Collector> {
        empty.into_frame().map(Collector)
    }

    pub(crate) fn push(&mut self, frame: DataFrame) -> io::Result<()> {
        self.0.vstack_mut_owned(frame).map(drop).map_err(io::Error::other)
    }

    pub(crate) fn finish(self) -> DataFrame {
        self.0
    }
}

pub(crate) struct ArrowWriter<W: Write> {
    file: FileWriter<W>,
    schema: Arc<ArrowSchema>,
}

impl<W: Write> ArrowWriter<W> {
    pub(crate) fn new(out: W) -> io::Result<ArrowWriter<W>> {
        let schema = Arc::new(schema());
        let mut file = FileWriter::new(
            out,
            Arc::clone(&schema),
            None,
            WriteOptions { compression: Some(Compression::LZ4) },
        );
        file.set_custom_schema_metadata(Arc::new(
            [(saved::VERSION_KEY.into(), saved::VERSION.into())].into(),
        ));
        file.start().map_err(io::Error::other)?;
        Ok(ArrowWriter { file, schema })
    }

    pub(crate) fn write(&mut self, arrays: Arrays) -> io::Result<()> {
        match arrays.first().map_or(0, |array| array.len()) {
            0 => Ok(()),
            rows => {
                let batch = RecordBatchT::try_new(rows, Arc::clone(&self.schema), arrays);
                batch.and_then(|batch| self.file.write(&batch, None)).map_err(io::Error::other)
            }
        }
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.file.finish().map_err(io::Error::other)?;
        Ok(self.file.into_inner())
    }
}

pub(crate) fn write_table(table: &Table, format: Binary, out: impl Write) -> io::Result<()> {
    write_frame(&mut frame_of(table)?, format, out)
}

pub(super) fn write_frame(
    frame: &mut DataFrame,
    format: Binary,
    out: impl Write,
) -> io::Result<()> {
    let written = match format {
        Binary::Parquet => polars_io::prelude::ParquetWriter::new(out).finish(frame).map(drop),
        Binary::Arrow => polars_io::ipc::IpcWriter::new(out)
            .with_compat_level(CompatLevel::oldest())
            .finish(frame),
    };
    written.map_err(io::Error::other)
}

fn frame_of(table: &Table) -> io::Result<DataFrame> {
    let column = |(index, name): (usize, &String)| {
        let values: Vec<AnyValue<'_>> =
            table.rows.iter().map(|row| any_value(&row[index])).collect();
        let series = Series::from_any_values(name.into(), &values, false)?;
        let dtype = match &table.kinds {
            Some(kinds) => DataType::from_arrow_dtype(&arrow_type(kinds[index])),
            None if series.dtype().is_null() => DataType::String,
            None => series.dtype().clone(),
        };
        series.strict_cast(&dtype).map(Column::from)
    };
    let columns = table.names.iter().enumerate().map(column).collect::<PolarsResult<_>>();
    columns.and_then(|columns| DataFrame::new(table.rows.len(), columns)).map_err(io::Error::other)
}

fn any_value<'a>(cell: &'a Cell<'_>) -> AnyValue<'a> {
    match cell {
        Cell::Null => AnyValue::Null,
        Cell::Bool(value) => AnyValue::Boolean(*value),
        Cell::Int(value) => AnyValue::Int64(*value),
        Cell::Bits(value) => AnyValue::UInt64(*value),
        Cell::Float(value) => AnyValue::Float64(*value),
        Cell::Time(time) => {
            AnyValue::DatetimeOwned(*time, TimeUnit::Milliseconds, Some(Arc::new(TimeZone::UTC)))
        }
        Cell::Text(text) => AnyValue::String(text),
        Cell::List(_) => AnyValue::StringOwned(cell.plain().as_ref().into()),
    }
}

pub(super) fn cell(value: AnyValue<'_>) -> Cell<'static> {
    match value {
        AnyValue::Null => Cell::Null,
        AnyValue::Boolean(value) => Cell::Bool(value),
        AnyValue::UInt64(value) => Cell::Bits(value),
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
