//! CSV, NDJSON and JSON.

use std::borrow::Borrow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};

use super::render::{Rows, escape_controls};
use super::{COLUMNS, Cell};
use crate::audit::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextFormat {
    Csv,
    Ndjson,
    Json,
}

impl TextFormat {
    /// Renders games for [`TextWriter::write`], on any thread.
    pub(crate) fn games(self, games: &[&Game<&str>]) -> io::Result<Vec<u8>> {
        let rows = games.iter().map(|&game| COLUMNS.iter().map(move |column| (game, column)));
        Ok(Rows::render(self, &column_names(), rows, |rows, (game, column)| {
            column.render(game, rows)
        }))
    }

    /// The same for rows of cells.
    pub(crate) fn rows<'a>(
        self,
        names: &[&str],
        cells: impl Iterator<Item = impl Iterator<Item = impl Borrow<Cell<'a>>>>,
    ) -> io::Result<Vec<u8>> {
        Ok(Rows::render(self, names, cells, |rows, cell| rows.cell(cell.borrow())))
    }
}

fn column_names() -> Vec<&'static str> {
    Game::column_names().collect()
}

fn escaped(value: &impl Serialize, formatter: impl Formatter) -> io::Result<Vec<u8>> {
    let mut json = Vec::new();
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut json, formatter))?;
    escape_controls(&mut json, 0);
    Ok(json)
}

/// Writes one value and a line break.
pub(crate) fn write_json(
    out: &mut impl Write,
    value: &impl Serialize,
    pretty: bool,
) -> io::Result<()> {
    let json = if pretty {
        escaped(value, PrettyFormatter::new())
    } else {
        escaped(value, CompactFormatter)
    }?;
    out.write_all(&json)?;
    out.write_all(b"\n")
}

/// Puts a header, and JSON's brackets, around rows that were rendered apart.
pub(crate) struct TextWriter<W: Write> {
    out: W,
    format: TextFormat,
    /// It waits for the first rows, so that nothing is written before the inputs have been opened.
    header: Vec<u8>,
    is_empty: bool,
}

impl<W: Write> TextWriter<W> {
    /// Writes the header at once, for games that may be long in coming.
    pub(crate) fn for_games(out: W, format: TextFormat) -> io::Result<TextWriter<W>> {
        let mut writer = TextWriter::new(out, format, &column_names())?;
        writer.write(&[]).map(|()| writer)
    }

    pub(crate) fn new(out: W, format: TextFormat, names: &[&str]) -> io::Result<TextWriter<W>> {
        let header = match format {
            TextFormat::Csv => format.rows(names, [names.iter().map(Cell::text)].into_iter())?,
            TextFormat::Json => b"[".to_vec(),
            TextFormat::Ndjson => Vec::new(),
        };
        Ok(TextWriter { out, format, header, is_empty: true })
    }

    pub(crate) fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        // In JSON every row comes with the comma before it.
        let unwanted = usize::from(self.format == TextFormat::Json && self.is_empty);
        self.is_empty &= rows.is_empty();
        self.out.write_all(&std::mem::take(&mut self.header))?;
        self.out.write_all(rows.get(unwanted..).unwrap_or_default())?;
        self.out.flush()
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.out.write_all(&self.header)?;
        self.out.write_all(if self.format == TextFormat::Json { b"\n]\n" } else { b"" })?;
        self.out.flush()?;
        Ok(self.out)
    }
}
