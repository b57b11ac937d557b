//! The flags that say where results go, and in what form.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use super::print;
use super::replace::{Contents, Replacement};
use crate::columns::{Cell, Kind, Table, TextFormat, write_json};
use crate::saved::{Answer, Binary, Form};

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
    Data(Form),
    Html,
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// What to print. The data formats print every row and nothing else
    #[arg(long, value_enum, default_value = "table", help_heading = "Output")]
    pub format: Format,
    /// Write a file: .parquet, .arrow, .csv, .ndjson, .json or, from `audit`, .html. Repeatable
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Vec<PathBuf>,
}

/// Where a table goes. It is made before any work, so that a bad `-o` fails first.
pub(super) struct TableSink {
    pub format: Format,
    pub files: Vec<(Form, Replacement)>,
}

impl FileFormat {
    /// The format that a file's name asks for.
    fn of(path: &Path) -> Result<FileFormat> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(FileFormat::Data(match extension.to_str() {
            Some("parquet") => Form::Binary(Binary::Parquet),
            Some("arrow" | "feather" | "ipc") => Form::Binary(Binary::Arrow),
            Some("csv") => Form::Text(TextFormat::Csv),
            Some("ndjson" | "jsonl") => Form::Text(TextFormat::Ndjson),
            Some("json") => Form::Text(TextFormat::Json),
            Some("html" | "htm") => return Ok(FileFormat::Html),
            _ => bail!(
                "-o {}: the name must end in .parquet, .arrow, .csv, .ndjson, .json or .html",
                path.display()
            ),
        }))
    }
}

impl Output {
    /// The files that `-o` names.
    pub(super) fn targets(&self) -> Result<Vec<(FileFormat, &Path)>> {
        self.output.iter().map(|path| Ok((FileFormat::of(path)?, path.as_path()))).collect()
    }

    /// Begins the `-o` files.
    pub(super) fn files(&self, inputs: &[&Path]) -> Result<Vec<(FileFormat, Replacement)>> {
        let begin = |(format, path)| {
            let contents = match format {
                FileFormat::Data(_) => Contents::Data,
                FileFormat::Html => Contents::Report,
            };
            Ok((format, Replacement::new(path, inputs)?.held_back(contents)))
        };
        self.targets()?.into_iter().map(begin).collect()
    }

    pub(super) fn for_table(&self, inputs: &[&Path]) -> Result<TableSink> {
        let files = self.files(inputs)?.into_iter().map(|(format, file)| match format {
            FileFormat::Data(form) => Ok((form, file)),
            FileFormat::Html => bail!("-o: only `audit`, without --table, writes an HTML report"),
        });
        Ok(TableSink { format: self.format, files: files.collect::<Result<_>>()? })
    }
}

impl TableSink {
    /// Whether neither a file nor a data format is asked for.
    pub(super) fn is_for_people(&self) -> bool {
        self.files.is_empty() && self.format == Format::Table
    }

    /// `for_people` prints the table when no file and no data format is asked for.
    pub(super) fn write(
        self,
        table: &Table,
        for_people: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> Result<()> {
        if self.is_for_people() {
            return Ok(print(for_people)?);
        }
        write_answer(self, |answer| answer.write(table.frame()?)).map(drop)
    }

    /// Writes the files and the data format, and never holds all the rows.
    pub(super) fn write_rows(
        self,
        columns: &[(&str, Kind)],
        rows: impl Iterator<Item = Vec<Cell<'static>>>,
    ) -> Result<()> {
        let mut parts = Table::in_parts(columns, rows);
        write_answer(self, |answer| parts.try_for_each(|part| answer.write(part.frame()?)))
            .map(drop)
    }
}

/// Standard output. Its reader may leave early, as `head` does, which ends the run only if no file
/// is being written too.
pub(super) struct Stdout {
    has_file: bool,
}

impl Stdout {
    pub(super) fn new(has_file: bool) -> Stdout {
        Stdout { has_file }
    }

    /// What a failure to print means for the run.
    pub(super) fn excuse(&self, printed: io::Result<()>) -> io::Result<()> {
        match printed {
            Err(fault) if self.has_file && fault.kind() == ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.excuse(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.excuse(io::stdout().flush())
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

/// Sends what `produce` writes to the `-o` files and to standard output, as the flags ask. Returns
/// it if they ask for neither. If it writes nothing at all, no file is made.
pub(super) fn write_answer(
    sink: TableSink,
    produce: impl FnOnce(&mut Answer<'_>) -> Result<()>,
) -> Result<Option<Table>> {
    let (mut stdout, mut files) = (Stdout::new(!sink.files.is_empty()), sink.files);
    let mut places: Vec<(Form, &mut (dyn io::Write + Send))> = Vec::new();
    files.iter_mut().for_each(|(form, file)| places.push((*form, file)));
    if let Some(format) = sink.format.data() {
        places.push((Form::Text(format), &mut stdout));
    }
    let mut answer = Answer::new(places);
    produce(&mut answer)?;
    let (is_begun, table) = (answer.is_begun(), answer.finish()?);
    files.into_iter().filter(|_| is_begun).try_for_each(|(_, file)| file.commit())?;
    Ok(table)
}
