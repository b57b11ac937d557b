use anyhow::{Result, ensure};

use super::console::status_so_far;
use super::inputs::Inputs;
use super::output::{Output, write_answer};
use super::{Status, print};
use crate::audit::Game;
use crate::columns::Cell;
use crate::query::Query;
use crate::report::terminal;
use crate::saved::Form;

const EXAMPLES: &str = "\
The SQL is DuckDB's, and needs its program: pip install duckdb-cli

The tables are games (see `nhaudit columns`), and four that have a game's source, line, name and
starttime, and then:
  findings  code, severity, message
  kills     species, count
  items     item, kind, count, points
  fields    key, value

Examples:
  nhaudit query \"SELECT name, points FROM games WHERE ending = 'ascended'\" xlogfile
  nhaudit query \"SELECT code, count(*) AS n FROM findings GROUP BY code\" audit.parquet";

/// A table for people is held whole, to find its columns' widths.
const MOST_TABLE_MIB: usize = 256;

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

pub(super) fn run(args: &Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let sink = args.output.for_table(&args.inputs.files())?;
    let threads = options.threads.or(std::thread::available_parallelism().ok());
    let mut query = Query::new(&args.sql, threads.map_or(1, Into::into))?;

    let (saved, logs) = args.inputs.split(&options)?;
    saved.iter().try_for_each(|saved| query.add_saved(saved))?;
    let mut has_games = !saved.is_empty();
    let status = query.add_games(|file| {
        let make = |games: &[Game<&str>]| file.prepare(&games.iter().collect::<Vec<_>>());
        logs.stream(&options, make, |batch| {
            has_games = true;
            file.write(batch?)
        })
    })?;

    let is_for_people = sink.is_for_people();
    if status_so_far() == Status::Trouble && !has_games {
        return Ok(status);
    }
    let is_text = sink.files.iter().all(|(form, _)| matches!(form, Form::Text(_)));
    let mut held = 0;
    let table = write_answer(sink, |answer| {
        query.answer(is_text, |rows| {
            held += rows.estimated_size() + rows.height() * rows.width() * size_of::<Cell<'_>>();
            ensure!(
                !is_for_people || held <= MOST_TABLE_MIB << 20,
                "the answer is too long for a table, at over {MOST_TABLE_MIB} MiB: add a LIMIT, \
                 --format csv or -o"
            );
            answer.write(rows)
        })
    })?;
    if let Some(table) = table {
        print(|out| terminal::table(out, &table, false))?;
    }
    Ok(status)
}
