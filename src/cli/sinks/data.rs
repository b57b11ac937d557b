//! The sinks that write every row.

use std::io;

use super::{Games, InTurn, Sink, Write};
use crate::cli::replace::Replacement;
use crate::columns::{TextFormat, TextWriter};
use crate::input::Coverage;
use crate::saved::{GroupWriter, Groups};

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

    fn finish(self: Box<Self>, _: &Coverage) -> io::Result<()> {
        self.writer.into_inner().finish().and_then(self.close)
    }
}

/// Parquet or Arrow.
impl<W: GroupWriter<Out = Replacement>> Sink for Groups<W> {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let batch = Groups::prepare(self, games.rows)?;
        Ok(Box::new(move || self.write(batch)))
    }

    fn finish(self: Box<Self>, _: &Coverage) -> io::Result<()> {
        Groups::finish(*self)?.commit()
    }
}
