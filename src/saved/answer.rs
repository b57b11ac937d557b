//! Writes a result batch by batch, so that none of it has to be held whole.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Result, bail};
use polars::prelude::*;
use polars_arrow::io::ipc::write::{FileWriter, WriteOptions};
use polars_parquet::write::{self as parquet, get_dtype_encoding, row_group_iter};
use rayon::prelude::*;

use crate::columns::{Table, TextFormat, TextWriter};
use crate::saved::cells::Cells;
use crate::saved::{Binary, PARQUET_OPTIONS, arrow, guarded};

/// The rows that one thread makes into text at a time, and how many such parts are held.
const PART: usize = 1024;
const PARTS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Text(TextFormat),
    Binary(Binary),
}

type Out<'a> = &'a mut (dyn Write + Send);

enum Writer<'a> {
    Text(TextFormat, TextWriter<Out<'a>>),
    Parquet(Box<parquet::FileWriter<Out<'a>>>),
    Arrow(Box<FileWriter<Out<'a>>>),
}

/// The places that a result goes to. The first batch gives its columns.
#[derive(Default)]
pub(crate) struct Answer<'a> {
    unopened: Vec<(Form, Out<'a>)>,
    writers: Vec<Writer<'a>>,
    /// With no such place, the result is kept to be shown.
    table: Option<Table>,
}

impl<'a> Answer<'a> {
    pub(crate) fn new(places: Vec<(Form, Out<'a>)>) -> Answer<'a> {
        Answer { unopened: places, ..Answer::default() }
    }

    pub(crate) fn write(&mut self, mut frame: DataFrame) -> Result<()> {
        frame.rechunk_mut();
        for (form, out) in self.unopened.drain(..) {
            self.writers.push(Writer::open(form, out, &frame)?);
        }
        if self.writers.is_empty() {
            let table = self.table.get_or_insert_with(|| Table::new(&names(&frame), []));
            let columns: Vec<_> =
                frame.columns().iter().map(Column::as_materialized_series).collect();
            for row in 0..frame.height() {
                let cells = columns.iter().map(|column| column.get(row).map(arrow::cell));
                table.rows.push(cells.collect::<PolarsResult<_>>()?);
            }
        }
        guarded(|| self.writers.iter_mut().try_for_each(|writer| writer.write(&frame)))
    }

    pub(crate) fn is_begun(&self) -> bool {
        self.unopened.is_empty()
    }

    /// Ends the files, and returns the result if it went to none.
    pub(crate) fn finish(self) -> Result<Option<Table>> {
        for writer in self.writers {
            match writer {
                Writer::Text(_, writer) => drop(writer.finish()?),
                Writer::Parquet(mut writer) => drop(writer.end(None)?),
                Writer::Arrow(mut writer) => writer.finish()?,
            }
        }
        Ok(self.table)
    }
}

fn names(frame: &DataFrame) -> Vec<&str> {
    frame.columns().iter().map(|column| column.name().as_str()).collect()
}

impl<'a> Writer<'a> {
    fn open(form: Form, out: Out<'a>, first: &DataFrame) -> Result<Writer<'a>> {
        let schema = first.schema().to_arrow(CompatLevel::oldest());
        Ok(match form {
            Form::Text(format) => {
                Writer::Text(format, TextWriter::new(out, format, &names(first))?)
            }
            Form::Binary(Binary::Parquet) => {
                Writer::Parquet(parquet::FileWriter::try_new(out, schema, PARQUET_OPTIONS)?.into())
            }
            Form::Binary(Binary::Arrow) => Writer::Arrow(
                FileWriter::try_new(out, Arc::new(schema), None, WriteOptions::default())?.into(),
            ),
        })
    }

    fn write(&mut self, frame: &DataFrame) -> Result<()> {
        let batches = || frame.iter_chunks(CompatLevel::oldest(), false);
        match self {
            _ if frame.height() == 0 => Ok(()),
            Writer::Text(format, writer) => write_text(*format, writer, frame),
            Writer::Parquet(writer) => batches().try_for_each(|batch| {
                let types = writer.schema().iter_values().map(|field| &field.dtype);
                let encodings = types.map(get_dtype_encoding).collect();
                let (rows, fields) =
                    (batch.len() as u64, writer.parquet_schema().fields().to_vec());
                Ok(writer.write(rows, row_group_iter(batch, encodings, fields, PARQUET_OPTIONS))?)
            }),
            Writer::Arrow(writer) => {
                Ok(batches().try_for_each(|batch| writer.write(&batch, None))?)
            }
        }
    }
}

fn write_text(
    format: TextFormat,
    writer: &mut TextWriter<Out<'_>>,
    frame: &DataFrame,
) -> Result<()> {
    for column in frame.columns().iter().filter(|_| format != TextFormat::Csv) {
        if column
            .f64()
            .is_ok_and(|numbers| numbers.iter().flatten().any(|number| !number.is_finite()))
        {
            bail!(
                "`{}` is infinite or no number in some row, which JSON cannot say: divide by nullif(x, 0)",
                column.name()
            );
        }
    }
    let (names, columns): (_, Vec<Cells<'_>>) =
        (names(frame), frame.columns().iter().map(Cells::of).collect());
    let starts: Vec<usize> = (0..frame.height()).step_by(PART).collect();
    for starts in starts.chunks(PARTS) {
        let parts = starts.par_iter().map(|&start| {
            let rows = start..frame.height().min(start + PART);
            format.rows(&names, rows.map(|row| columns.iter().map(move |cells| cells.get(row))))
        });
        parts.collect::<Vec<_>>().into_iter().try_for_each(|part| writer.write(&part?))?;
    }
    Ok(())
}
