use anyhow::Result;

use super::Status;
use super::inputs::Inputs;
use super::output::{FileFormat, Output};
use crate::audit::Game;
use crate::frame::sql::Query;
use crate::frame::{Batch, is_saved_audit};
use crate::report::terminal;

const EXAMPLES: &str = "\
The tables are games (see `nhaudit columns`), findings (source, line, name, starttime, code,
severity, message) and kills (source, line, name, starttime, species, count).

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

pub(super) fn run(mut args: Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let mut query = Query::new(&args.sql)?;
    let mut sink = args.output.for_table(&args.inputs.files())?;
    let (mut logs, mut has_games) = (Vec::new(), false);
    for path in std::mem::take(&mut args.inputs.paths) {
        match is_saved_audit(&path) {
            Some(format) => query.add_saved(&path, format).map(|()| has_games = true)?,
            None => logs.push(path),
        }
    }
    args.inputs.paths = logs;
    let make = |games: &[Game<&str>]| {
        Batch::new(&games.iter().collect::<Vec<_>>(), query.columns.iter().copied()).into_frame()
    };
    let take = |frame: std::io::Result<_>| {
        has_games = true;
        query.games.push(frame?)
    };
    let status = args.inputs.stream(&options, make, take)?;
    if status == Status::Trouble && !has_games {
        return Ok(status);
    }
    let mut answer = query.run()?;
    // These formats keep the answer's own types.
    if let Some((FileFormat::Binary(format), mut file)) =
        sink.file.take_if(|(format, _)| matches!(format, FileFormat::Binary(_)))
    {
        answer.write(format, &mut file).and_then(|()| file.commit())?;
        if sink.format.data().is_none() {
            return Ok(status);
        }
    }
    let table = answer.table()?;
    sink.write(&table, |out| terminal::table(out, &table, false))?;
    Ok(status)
}
