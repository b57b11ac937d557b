//! The flags that say where results go, and in what form.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use super::print;
use super::replace::Replacement;
use crate::frame::{Binary, write_table};
use crate::report::terminal;
use crate::table::{Table, TextFormat, TextWriter, write_json};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    Ndjson,
    Json,
}

impl Format {
    pub(super) fn data(self) -> Option<TextFormat> {
        match self {
            Format::Table => None,
            Format::Csv => Some(TextFormat::Csv),
            Format::Ndjson => Some(TextFormat::Ndjson),
            Format::Json => Some(TextFormat::Json),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum FileFormat {
    Text(TextFormat),
    Binary(Binary),
    Html,
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// What to print. The data formats print every row and nothing else
    #[arg(long, value_enum, default_value = "table", help_heading = "Output")]
    pub format: Format,
    /// Write a file: .parquet, .arrow, .csv, .ndjson, .json or, from `audit`, .html
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

/// Where a table goes. It is made before any work, so that a bad `-o` fails first.
pub(super) struct TableSink {
    pub format: Format,
    pub file: Option<(FileFormat, Replacement)>,
}

impl Output {
    /// The file that `-o` names, and the format that its name asks for.
    pub(super) fn target(&self) -> Result<Option<(FileFormat, &Path)>> {
        let Some(path) = &self.output else { return Ok(None) };
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("parquet") => FileFormat::Binary(Binary::Parquet),
            Some("arrow" | "feather" | "ipc") => FileFormat::Binary(Binary::Arrow),
            Some("csv") => FileFormat::Text(TextFormat::Csv),
            Some("ndjson" | "jsonl") => FileFormat::Text(TextFormat::Ndjson),
            Some("json") => FileFormat::Text(TextFormat::Json),
            Some("html" | "htm") => FileFormat::Html,
            _ => bail!(
                "-o {}: the name must end in .parquet, .arrow, .csv, .ndjson, .json or .html",
                path.display()
            ),
        };
        Ok(Some((format, path)))
    }

    /// Begins the `-o` file.
    pub(super) fn file(&self, inputs: &[&Path]) -> Result<Option<(FileFormat, Replacement)>> {
        let Some((format, path)) = self.target()? else { return Ok(None) };
        Ok(Some((format, Replacement::new(path, inputs)?.removed_on_interrupt())))
    }

    pub(super) fn for_table(&self, inputs: &[&Path]) -> Result<TableSink> {
        match self.file(inputs)? {
            Some((FileFormat::Html, _)) => bail!("-o: only `audit` writes an HTML report"),
            file => Ok(TableSink { format: self.format, file }),
        }
    }
}

impl TableSink {
    /// `for_people` prints the table when no file and no data format is asked for.
    pub(super) fn write(
        self,
        table: &Table,
        for_people: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        let has_file = self.file.is_some();
        match self.file {
            Some((FileFormat::Text(format), file)) => {
                TextWriter::write_table(file, format, table)?.commit()?
            }
            Some((FileFormat::Binary(format), mut file)) => {
                write_table(table, format, &mut file).and_then(|()| file.commit())?
            }
            Some((FileFormat::Html, _)) | None => {}
        }
        match self.format.data() {
            Some(format) => TextWriter::write_table(io::stdout(), format, table).map(drop),
            None if has_file => Ok(()),
            None => print(for_people),
        }
    }

    pub(super) fn write_plain(self, table: &Table) -> io::Result<()> {
        self.write(table, |out| terminal::table(out, table, true))
    }
}

/// The `--format` of a command whose result is one object.
#[derive(clap::Args)]
pub(super) struct Document {
    /// What to print
    #[arg(long, value_enum, default_value = "table", help_heading = "Output")]
    format: DocumentFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum DocumentFormat {
    #[value(alias = "text")]
    Table,
    Json,
    Ndjson,
}

impl Document {
    pub(super) fn print(
        &self,
        value: &impl Serialize,
        for_people: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.format {
            DocumentFormat::Table => print(for_people),
            format => write_json(&mut io::stdout(), value, format == DocumentFormat::Json),
        }
    }
}
