use std::io;

use anyhow::Result;

use super::inputs::Inputs;
use super::output::{FileFormat, Output, Stdout, TableSink};
use super::reading::as_io;
use super::{Status, print};
use crate::audit::Game;
use crate::frame::Batch;
use crate::frame::sql::{Answer, Form, Query};
use crate::report::terminal;
use crate::table::Table;

const EXAMPLES: &str = "\
The tables are games (see `nhaudit columns`), and four that have a game's source, line, name and
starttime, and then:
  findings  code, severity, message
  kills     species, count
  items     item, kind, count, points
  fields    key, value

Examples:
  nhaudit query \"SELECT name, points FROM games WHERE ending = 'ascended'\" xlogfile
  nhaudit query \"SELECT code, count(*) AS n FROM findings GROUP BY code\" audit.parquet";

/// Run SQL on logs, or on an audit saved as Parquet or Arrow
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The query
    sql: String,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let mut query = Query::new(&args.sql)?;
    let sink = args.output.for_table(&args.inputs.files())?;
    let (saved, logs) = args.inputs.split(&options)?;
    let mut status = Status::Clean;
    let table = write_answer(sink, |answer| {
        saved.iter().try_for_each(|saved| query.add_saved(saved, answer))?;
        let (columns, mut has_games) = (query.columns.clone(), !saved.is_empty());
        let make = |games: &[Game<&str>]| {
            Batch::new(&games.iter().collect::<Vec<_>>(), columns.iter().copied()).into_frame()
        };
        status = logs.stream(&options, make, |games| {
            has_games = true;
            query.add(games?, answer).map_err(as_io)
        })?;
        if status == Status::Trouble && !has_games { Ok(()) } else { query.finish(answer) }
    })?;
    if let Some(table) = table {
        print(|out| terminal::table(out, &table, false))?;
    }
    Ok(status)
}

/// Sends what `produce` writes to the `-o` file and to standard output, as the flags ask. Returns
/// it if they ask for neither. If it writes nothing at all, no file is made.
pub(super) fn write_answer(
    sink: TableSink,
    produce: impl FnOnce(&mut Answer<'_>) -> Result<()>,
) -> Result<Option<Table>> {
    let has_file = sink.file.is_some();
    let (mut file, mut stdout) = (sink.file, Stdout::new(has_file));
    let mut places: Vec<(Form, &mut (dyn io::Write + Send))> = Vec::new();
    match &mut file {
        Some((FileFormat::Text(format), file)) => places.push((Form::Text(*format), file)),
        Some((FileFormat::Binary(format), file)) => places.push((Form::Binary(*format), file)),
        Some((FileFormat::Html, _)) | None => {}
    }
    if let Some(format) = sink.format.data() {
        places.push((Form::Text(format), &mut stdout));
    }
    let mut answer = Answer::new(places);
    produce(&mut answer)?;
    let (is_begun, table) = (answer.is_begun(), answer.finish()?);
    if let Some((_, file)) = file.filter(|_| is_begun) {
        file.commit()?;
    }
    Ok(table)
}
