use std::io::{self, Stdout};

use anyhow::{Result, bail};

use super::inputs::Inputs;
use super::output::{FileFormat, Output, print};
use super::replace::Replacement;
use super::{Status, follow, note};
use crate::audit::Game;
use crate::frame::{
    Arrays, ArrowWriter, Batch, Binary, COLUMNS, ParquetPart, ParquetWriter, TextFormat, TextWriter,
};
use crate::input::Template;
use crate::report::html::Report;
use crate::report::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  nhaudit audit xlogfile --dumplogs /var/games/dumplogs
  nhaudit audit xlogfile.xz -o audit.parquet
  nhaudit audit us.xlog eu.xlog au.xlog --rules tnnt --year 2024 -o report.html
  nhaudit audit xlogfile --dumplogs 'userdata/%N/%n/dumplog/%t.nh.txt' --follow";

/// Audit games, and report the flagged ones and the low-score ascensions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
    /// Only suspicious, impossible and unreadable rows
    #[arg(long, help_heading = "Output")]
    flagged: bool,
    /// In an HTML report, link each game to a URL with %n %N %t %T %v %u in it
    #[arg(long, value_name = "TEMPLATE", value_parser = Template::for_urls, help_heading = "Output")]
    dumplog_url: Option<Template>,
    /// Keep watching the files, and report each game as it ends
    #[arg(long, conflicts_with = "output", help_heading = "Reading")]
    follow: bool,
}

/// How many flagged games the summary lists, without `--flagged` and with it.
const FLAGGED_SHOWN: [usize; 2] = [100, 10_000];

/// How a batch is prepared for the `-o` file, on any thread.
enum Preparer {
    Nothing,
    Text(TextFormat),
    Parquet,
    Arrow,
    Html,
}

enum Prepared {
    Nothing,
    Text(Vec<u8>),
    Parquet(ParquetPart),
    Arrow(Arrays),
    Html(Report),
}

enum Writer {
    Nothing,
    Text(TextWriter<Replacement>),
    Parquet(Box<ParquetWriter<Replacement>>),
    Arrow(Box<ArrowWriter<Replacement>>),
    Html(Report, Replacement),
}

struct Part {
    needs_attention: bool,
    summary: Option<Summary>,
    printed: Option<Vec<u8>>,
    prepared: Prepared,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let Args { inputs, output, flagged, dumplog_url, follow } = args;
    let options = inputs.options()?;
    if follow {
        return follow::run(&inputs, &options, output.format, flagged);
    }
    let (preparer, mut writer) = open(output.file(&inputs.files())?)?;
    let is_report = matches!(preparer, Preparer::Html);
    if dumplog_url.is_some() && !is_report {
        bail!("--dumplog-url needs an HTML report: add -o report.html");
    }
    let data = output.format.data();
    let prints_text = data.is_none() && !(inputs.quiet && output.output.is_some());
    let most_flagged = FLAGGED_SHOWN[usize::from(flagged)];
    let mut stdout: Option<TextWriter<Stdout>> =
        data.map(|format| TextWriter::for_games(io::stdout(), format)).transpose()?;
    let (mut summary, mut needs_attention, mut has_rows) = (Summary::default(), false, false);

    let make = |games: &[Game<&str>]| -> io::Result<Part> {
        let rows: Vec<&Game<&str>> =
            games.iter().filter(|game| !flagged || game.verdict.is_flagged()).collect();
        Ok(Part {
            needs_attention: rows.iter().any(|game| game.needs_attention()),
            summary: (prints_text || is_report).then(|| Summary::of(games, most_flagged)),
            printed: data.map(|format| format.games(&rows)).transpose()?,
            prepared: preparer.prepare(games, &rows)?,
        })
    };
    let take = |part: io::Result<Part>| {
        let part = part?;
        (needs_attention, has_rows) = (needs_attention || part.needs_attention, true);
        part.summary.into_iter().for_each(|later| summary.absorb(later, most_flagged));
        stdout.as_mut().zip(part.printed).map_or(Ok(()), |(stdout, rows)| stdout.write(&rows))?;
        writer.write(part.prepared)
    };
    let outcome = inputs.read(&options, |mut plan| {
        plan.small_batches = flagged || !matches!(preparer, Preparer::Parquet | Preparer::Arrow);
        plan.run(&options, make, take)
    })?;
    stdout.map(TextWriter::finish).transpose()?;
    let status = inputs.report(&outcome).max(Status::flagged_if(needs_attention));
    if status == Status::Trouble && !has_rows {
        // A mistyped input should not replace the last audit with an empty one.
        return Ok(status);
    }
    let unused = options.acknowledgements.unused();
    if !unused.is_empty() && !inputs.quiet {
        note(format!("no flagged game matches what is acknowledged for {}", unused.join(", ")));
    }
    summary.lines_without_game = outcome.lines_without_game;
    let rules = options.tournament.name();
    writer.finish(&summary, rules, dumplog_url.as_ref())?;
    if prints_text {
        print(
            |out| if inputs.quiet { summary.print_flagged(out) } else { summary.print(out, rules) },
        )?;
    }
    Ok(status)
}

fn open(file: Option<(FileFormat, Replacement)>) -> io::Result<(Preparer, Writer)> {
    Ok(match file {
        None => (Preparer::Nothing, Writer::Nothing),
        Some((FileFormat::Text(format), file)) => {
            (Preparer::Text(format), Writer::Text(TextWriter::for_games(file, format)?))
        }
        Some((FileFormat::Binary(Binary::Parquet), file)) => {
            let writer = ParquetWriter::new(file)?;
            (Preparer::Parquet, Writer::Parquet(Box::new(writer)))
        }
        Some((FileFormat::Binary(Binary::Arrow), file)) => {
            (Preparer::Arrow, Writer::Arrow(Box::new(ArrowWriter::new(file)?)))
        }
        Some((FileFormat::Html, file)) => (Preparer::Html, Writer::Html(Report::default(), file)),
    })
}

impl Preparer {
    /// `rows` are the games to write. A report counts and plots all of `games`.
    fn prepare(&self, games: &[Game<&str>], rows: &[&Game<&str>]) -> io::Result<Prepared> {
        Ok(match self {
            Preparer::Nothing => Prepared::Nothing,
            Preparer::Text(format) => Prepared::Text(format.games(rows)?),
            Preparer::Parquet => Prepared::Parquet(ParquetPart::of(rows)?),
            Preparer::Arrow => Prepared::Arrow(Batch::new(rows, COLUMNS.iter()).into_arrays()),
            Preparer::Html => Prepared::Html(Report::of(games)),
        })
    }
}

impl Writer {
    fn write(&mut self, prepared: Prepared) -> io::Result<()> {
        match (self, prepared) {
            (Writer::Text(writer), Prepared::Text(rows)) => writer.write(&rows)?,
            (Writer::Parquet(writer), Prepared::Parquet(part)) => writer.write(part)?,
            (Writer::Arrow(writer), Prepared::Arrow(arrays)) => writer.write(arrays)?,
            (Writer::Html(report, _), Prepared::Html(later)) => report.absorb(later),
            _ => {}
        }
        Ok(())
    }

    fn finish(
        self,
        summary: &Summary,
        rules: Option<&str>,
        urls: Option<&Template>,
    ) -> io::Result<()> {
        match self {
            Writer::Nothing => Ok(()),
            Writer::Text(writer) => writer.finish()?.commit(),
            Writer::Parquet(writer) => writer.finish()?.commit(),
            Writer::Arrow(writer) => writer.finish()?.commit(),
            Writer::Html(report, mut file) => {
                report.write(&mut file, summary, rules, urls).and_then(|()| file.commit())
            }
        }
    }
}
