//! The sinks that write every row.

use std::io;

use super::{Games, InTurn, Sink, Write};
use crate::audit::Game;
use crate::cli::replace::Replacement;
use crate::columns::{TextFormat, TextWriter};
use crate::input::Coverage;
use crate::saved::{Account, GroupWriter, Groups};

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
        let names: Vec<&str> = Game::column_names().collect();
        Ok(Text { format, writer: InTurn::new(TextWriter::new(out, format, &names)?), close })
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

/// Parquet or Arrow, and what it will say of itself besides what could not be read.
pub(in crate::cli) struct Columnar<W: GroupWriter>(pub Groups<W>, pub Account);

impl<W: GroupWriter<Out = Replacement>> Sink for Columnar<W> {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let batch = self.0.prepare(games.rows)?;
        Ok(Box::new(move || self.0.write(batch)))
    }

    fn finish(self: Box<Self>, coverage: &Coverage) -> io::Result<()> {
        self.0.finish(&self.1.with(coverage))?.commit()
    }
}
