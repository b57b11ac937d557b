//! CSV, NDJSON and JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};

use super::{COLUMNS, Cell, Table};
use crate::audit::Game;
use crate::text::{is_unprintable, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextFormat {
    Csv,
    Ndjson,
    Json,
}

impl TextFormat {
    pub(crate) fn games(self, games: &[&Game<&str>]) -> io::Result<Vec<u8>> {
        let names: Vec<&str> = COLUMNS.iter().map(|column| column.name).collect();
        self.rows(&names, games.iter().map(|game| COLUMNS.iter().map(|column| column.cell(game))))
    }

    /// Renders rows for [`TextWriter::write`], on any thread.
    pub(crate) fn rows<'a>(
        self,
        names: &[&str],
        rows: impl Iterator<Item = impl Iterator<Item = Cell<'a>>>,
    ) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        if self == TextFormat::Csv {
            let mut writer = csv::Writer::from_writer(&mut out);
            for row in rows {
                for cell in row {
                    write_csv_cell(&mut writer, &cell)?;
                }
                writer.write_record(None::<&[u8]>)?;
            }
            drop(writer);
            return Ok(out);
        }
        let keys: Vec<Vec<u8>> =
            names.iter().map(|name| escaped(name, CompactFormatter)).collect::<io::Result<_>>()?;
        for row in rows {
            out.extend_from_slice(if self == TextFormat::Json { b",\n" } else { b"" });
            let start = out.len();
            for (index, (key, cell)) in keys.iter().zip(row).enumerate() {
                out.push(if index == 0 { b'{' } else { b',' });
                out.extend_from_slice(key);
                out.push(b':');
                serde_json::to_writer(&mut out, &cell)?;
            }
            escape_controls(&mut out, start);
            out.extend_from_slice(if self == TextFormat::Json { b"}" } else { b"}\n" });
        }
        Ok(out)
    }
}

fn write_csv_cell(writer: &mut csv::Writer<&mut Vec<u8>>, cell: &Cell<'_>) -> csv::Result<()> {
    match cell {
        Cell::Int(value) => writer.write_field(itoa::Buffer::new().format(*value)),
        // A spreadsheet would run these as formulas. A lone dash is standard input's name.
        Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-" => {
            writer.write_field(format!("'{}", printable(text)))
        }
        Cell::Text(text) => writer.write_field(printable(text).as_bytes()),
        Cell::List(_) => writer.write_field(printable(&cell.plain()).as_bytes()),
        other => writer.write_field(other.plain().as_bytes()),
    }
}

/// JSON leaves DEL, the C1 controls and direction overrides raw, and a terminal acts on them.
fn escape_controls(json: &mut Vec<u8>, start: usize) {
    if json[start..].iter().fold(0, |most, &byte| most.max(byte)) < 0x7f {
        return;
    }
    let rest = json.split_off(start);
    for character in String::from_utf8_lossy(&rest).chars() {
        if is_unprintable(character) && character != '\n' {
            json.extend_from_slice(format!("\\u{:04x}", u32::from(character)).as_bytes());
        } else {
            json.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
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
    is_empty: bool,
}

impl<W: Write> TextWriter<W> {
    pub(crate) fn for_games(out: W, format: TextFormat) -> io::Result<TextWriter<W>> {
        TextWriter::new(out, format, &COLUMNS.iter().map(|column| column.name).collect::<Vec<_>>())
    }

    pub(crate) fn write_table(out: W, format: TextFormat, table: &Table) -> io::Result<W> {
        let names: Vec<&str> = table.names.iter().map(String::as_str).collect();
        let mut writer = TextWriter::new(out, format, &names)?;
        writer.write(&format.rows(&names, table.rows.iter().map(|row| row.iter().cloned()))?)?;
        writer.finish()
    }

    pub(crate) fn new(mut out: W, format: TextFormat, names: &[&str]) -> io::Result<TextWriter<W>> {
        match format {
            TextFormat::Csv => {
                out.write_all(&format.rows(names, [names.iter().map(Cell::text)].into_iter())?)?
            }
            TextFormat::Json => out.write_all(b"[")?,
            TextFormat::Ndjson => {}
        }
        Ok(TextWriter { out, format, is_empty: true })
    }

    pub(crate) fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        // In JSON every row comes with the comma before it.
        let unwanted = usize::from(self.format == TextFormat::Json && self.is_empty);
        self.is_empty &= rows.is_empty();
        self.out.write_all(rows.get(unwanted..).unwrap_or_default())?;
        self.out.flush()
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.out.write_all(if self.format == TextFormat::Json { b"\n]\n" } else { b"" })?;
        self.out.flush()?;
        Ok(self.out)
    }
}
