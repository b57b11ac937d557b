//! The sinks that write every row.

use std::io;

use super::{Games, InTurn, Sink, Write};
use crate::cli::replace::Replacement;
use crate::frame::{ArrowWriter, Batch, ParquetPart, ParquetWriter};
use crate::input::Outcome;
use crate::table::{COLUMNS, TextFormat, TextWriter};

/// CSV or JSON, in a file or on standard output.
pub(in crate::cli) struct Text<W: io::Write> {
    format: TextFormat,
    writer: InTurn<TextWriter<W>>,
    close: fn(W) -> io::Result<()>,
}

impl<W: io::Write> Text<W> {
    pub(in crate::cli) fn new(
        out: W,
        format: TextFormat,
        close: fn(W) -> io::Result<()>,
    ) -> io::Result<Text<W>> {
        Ok(Text { format, writer: InTurn::new(TextWriter::for_games(out, format)?), close })
    }
}

impl<W: io::Write + Send> Sink for Text<W> {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let rows = self.format.games(games.rows)?;
        Ok(Box::new(move || self.writer.get().write(&rows)))
    }

    fn finish(self: Box<Self>, _: &Outcome) -> io::Result<()> {
        self.writer.into_inner().finish().and_then(self.close)
    }
}

pub(in crate::cli) struct Parquet(InTurn<ParquetWriter<Replacement>>);

impl Parquet {
    pub(in crate::cli) fn new(file: Replacement) -> io::Result<Parquet> {
        ParquetWriter::new(file).map(InTurn::new).map(Parquet)
    }
}

impl Sink for Parquet {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let part = ParquetPart::of(games.rows)?;
        Ok(Box::new(move || self.0.get().write(part)))
    }

    fn finish(self: Box<Self>, _: &Outcome) -> io::Result<()> {
        self.0.into_inner().finish()?.commit()
    }

    fn is_columnar(&self) -> bool {
        true
    }
}

pub(in crate::cli) struct Arrow(InTurn<ArrowWriter<Replacement>>);

impl Arrow {
    pub(in crate::cli) fn new(file: Replacement) -> io::Result<Arrow> {
        ArrowWriter::new(file).map(InTurn::new).map(Arrow)
    }
}

impl Sink for Arrow {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let arrays = Batch::new(games.rows, COLUMNS.iter()).into_arrays();
        Ok(Box::new(move || self.0.get().write(arrays)))
    }

    fn finish(self: Box<Self>, _: &Outcome) -> io::Result<()> {
        self.0.into_inner().finish()?.commit()
    }

    fn is_columnar(&self) -> bool {
        true
    }
}
