//! Rankings and other tables as Parquet or Arrow, written by polars.

use std::borrow::Borrow;
use std::io::{self, Write};

use polars::prelude::*;
use polars_arrow::io::ipc::write::default_ipc_fields;
use polars_io::ipc::IpcWriter;
use polars_io::prelude::ParquetWriter;

use super::arrow_type;
use crate::columns::{Cell, Table};
use crate::saved::Binary;

/// Writes the parts of one table, holding one part at a time.
pub(crate) fn write_tables(
    parts: impl Iterator<Item = impl Borrow<Table>>,
    format: Binary,
    mut out: impl Write,
) -> io::Result<()> {
    let mut frames = parts.map(|part| frame_of(part.borrow()));
    write_frames(&mut frames, format, &mut out).map_err(io::Error::other)
}

/// The first frame gives the schema. It is not generic, since polars' writers are slow to compile.
fn write_frames(
    frames: &mut dyn Iterator<Item = PolarsResult<DataFrame>>,
    format: Binary,
    out: &mut dyn Write,
) -> PolarsResult<()> {
    let first = frames.next().transpose()?.unwrap_or_default();
    let schema = Arc::clone(first.schema());
    let mut frames = std::iter::once(Ok(first)).chain(frames);
    match format {
        Binary::Parquet => {
            let mut file = ParquetWriter::new(out).batched(&schema)?;
            frames.try_for_each(|frame| file.write_batch(&frame?))?;
            file.finish().map(drop)
        }
        Binary::Arrow => {
            let level = CompatLevel::oldest();
            let fields = default_ipc_fields(schema.to_arrow(level).iter_values());
            let mut file = IpcWriter::new(out).with_compat_level(level).batched(&schema, fields)?;
            frames.try_for_each(|frame| file.write_batch(&frame?))?;
            file.finish()
        }
    }
}

fn frame_of(table: &Table) -> PolarsResult<DataFrame> {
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
    let columns = table.names.iter().enumerate().map(column).collect::<PolarsResult<_>>()?;
    DataFrame::new(table.rows.len(), columns)
}

fn any_value<'a>(cell: &'a Cell<'_>) -> AnyValue<'a> {
    match cell {
        Cell::Null => AnyValue::Null,
        Cell::Bool(value) => AnyValue::Boolean(*value),
        Cell::Int(value) => AnyValue::Int64(*value),
        Cell::Bits(value) => AnyValue::UInt64(*value),
        Cell::Wide(value) => AnyValue::Int128(*value),
        Cell::Float(value) => AnyValue::Float64(*value),
        Cell::Time(time) => {
            AnyValue::DatetimeOwned(*time, TimeUnit::Milliseconds, Some(Arc::new(TimeZone::UTC)))
        }
        Cell::Text(text) => AnyValue::String(text),
        Cell::List(_) => AnyValue::StringOwned(cell.plain().as_ref().into()),
    }
}
