use std::io;
use std::path::Path;

use anyhow::{Result, bail};

use super::inputs::Inputs;
use super::output::{FileFormat, Output, Stdout, write_answer};
use super::reading::as_io;
use super::replace::Replacement;
use super::sinks::{self, Games, Sink, Write};
use super::{Status, follow, note, print};
use crate::audit::{Game, Options};
use crate::columns::Part;
use crate::library::is_in_report;
use crate::report::terminal;
use crate::saved::{Account, ArrowWriter, Binary, Form, Groups, ParquetWriter, Sources};
use crate::settings::Template;

const EXAMPLES: &str = "\
Examples:
  nhaudit audit xlogfile --dumplogs /var/games/dumplogs
  nhaudit audit xlogfile.xz -o audit.parquet -o audit.csv
  nhaudit audit audit.parquet -o report.html
  nhaudit audit xlogfile --dumplogs dumplogs/ --table kills -o kills.csv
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
    /// In place of the games, give a table with a row for each of their parts
    #[arg(
        long,
        value_enum,
        value_name = "NAME",
        conflicts_with = "follow",
        help_heading = "Output"
    )]
    table: Option<Part>,
    /// In an HTML report, link each game to a URL with %n %N %t %T %v %u in it
    #[arg(long, value_name = "TEMPLATE", value_parser = Template::for_urls, help_heading = "Output")]
    dumplog_url: Option<Template>,
    #[command(flatten)]
    following: follow::Flags,
}

impl Args {
    fn rows<'a, 'g>(&self, games: &'a [Game<&'g str>]) -> Vec<&'a Game<&'g str>> {
        games.iter().filter(|game| !self.flagged || game.verdict.is_flagged()).collect()
    }
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let (inputs, options) = (&args.inputs, args.inputs.options()?);
    let report = report_path(args)?;
    if args.following.follow {
        let urls = args.dumplog_url.as_ref();
        return args.following.watch(
            inputs,
            &options,
            args.output.format,
            args.flagged,
            report,
            urls,
        );
    }
    if let Some(part) = args.table {
        return write_part(args, &options, part);
    }
    let files = args.output.files(&inputs.files())?;
    let mut sources = inputs.with_bar(&options, || Sources::open(&inputs.paths, &options));
    if report.is_some() {
        sources.gets_receipt = is_in_report;
    }
    let mut account = Account::of(&sources);
    account.only_flagged = args.flagged;
    let sinks = open_sinks(args, &options, files, &account)?;
    let (mut needs_attention, mut has_rows) = (false, false);
    let make = |all: &[Game<&str>]| -> io::Result<(bool, Vec<Write<'_>>)> {
        let rows = args.rows(all);
        let writes = sinks.iter().map(|sink| sink.prepare(&Games { all, rows: &rows }));
        Ok((rows.iter().any(|game| game.needs_attention()), writes.collect::<io::Result<_>>()?))
    };
    let take = |part: io::Result<(bool, Vec<Write<'_>>)>| {
        let (is_flagged, writes) = part?;
        (needs_attention, has_rows) = (needs_attention || is_flagged, true);
        writes.into_iter().try_for_each(|write| write())
    };
    let (coverage, result) = inputs.with_bar(&options, || sources.run(&options, make, take));
    let status = inputs.report(&coverage).max(Status::flagged_if(needs_attention));
    result?;
    if status == Status::Trouble && !has_rows {
        // A mistyped input should make no empty file, but rows that were begun on standard output,
        // whose sink is the last, still need their end.
        let printed = sinks.into_iter().next_back().filter(|_| args.output.format.data().is_some());
        printed.map(|sink| sink.finish(&coverage)).transpose()?;
        return Ok(status);
    }
    let decided = &options.acknowledgements;
    let unmatched = [decided.unmatched_acknowledgements(), decided.unmatched_rulings()];
    unmatched.iter().flatten().filter(|_| !inputs.quiet).for_each(note);
    let finished = sinks.into_iter().try_for_each(|sink| sink.finish(&coverage));
    Stdout::new(!args.output.output.is_empty()).excuse(finished)?;
    Ok(status)
}

fn write_part(args: &Args, options: &Options, part: Part) -> Result<Status> {
    let mut status = Status::Clean;
    let table = write_answer(args.output.for_table(&args.inputs.files())?, |answer| {
        let make = |games: &[Game<&str>]| {
            (games.iter().any(Game::needs_attention), part.table(&args.rows(games)).frame())
        };
        let read = args.inputs.stream(options, make, |(is_flagged, frame)| {
            status = status.max(Status::flagged_if(is_flagged));
            answer.write(frame?).map_err(as_io)
        })?;
        status = status.max(read);
        if read == Status::Trouble { Ok(()) } else { answer.write(part.table(&[]).frame()?) }
    })?;
    table.iter().try_for_each(|table| print(|out| terminal::table(out, table, false)))?;
    Ok(status)
}

/// The HTML report, if `-o` names one. Flags that need one are refused without it.
fn report_path(args: &Args) -> Result<Option<&Path>> {
    let targets = args.output.targets()?;
    let report = targets.iter().find(|(format, _)| matches!(format, FileFormat::Html));
    if args.dumplog_url.is_some() && report.is_none() {
        bail!("--dumplog-url needs an HTML report: add -o report.html")
    }
    if args.following.follow && targets.len() > usize::from(report.is_some()) {
        bail!(
            "with --follow, -o can only keep one HTML report: for rows, redirect --format csv or ndjson"
        )
    }
    Ok(report.map(|&(_, path)| path))
}

/// The `-o` files' sinks, and then standard output's.
fn open_sinks<'a>(
    args: &Args,
    options: &'a Options,
    files: Vec<(FileFormat, Replacement)>,
    account: &Account,
) -> Result<Vec<Box<dyn Sink + 'a>>> {
    let Args { inputs, output, flagged, dumplog_url, .. } = args;
    let has_file = !files.is_empty();
    let mut sinks: Vec<Box<dyn Sink>> = Vec::new();
    for (format, file) in files {
        sinks.push(match format {
            FileFormat::Data(Form::Text(format)) => {
                Box::new(sinks::Text::new(file, format, Replacement::commit)?)
            }
            FileFormat::Data(Form::Binary(Binary::Parquet)) => {
                Box::new(sinks::Columnar(Groups::new(ParquetWriter::new(file)?), account.clone()))
            }
            FileFormat::Data(Form::Binary(Binary::Arrow)) => {
                Box::new(sinks::Columnar(Groups::new(ArrowWriter::new(file)?), account.clone()))
            }
            FileFormat::Html => Box::new(sinks::Page::new(file, options, dumplog_url.clone())),
        });
    }
    match output.format.data() {
        Some(format) => {
            sinks.push(Box::new(sinks::Text::new(Stdout::new(has_file), format, |_| Ok(()))?))
        }
        None if inputs.quiet && has_file => {}
        None => sinks.push(Box::new(sinks::Totals::new(options, *flagged, inputs.quiet))),
    }
    Ok(sinks)
}
