use anyhow::Result;

use super::Status;
use super::console::print_long;
use super::inputs::Inputs;
use super::output::Output;
use crate::library::standings::season;
use crate::report::standings::{self, COLUMNS};
use crate::tournament::Award;

const EXAMPLES: &str = "\
Examples:
  nhaudit standings us.xlog eu.xlog au.xlog --rules tnnt --year 2024
  nhaudit standings xlogfile --rules club.toml --format csv";

/// Award a tournament's trophies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Show this many ranks of each trophy, and at most this many entries that are not ranked
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(Args { top, inputs, output }: &Args) -> Result<Status> {
    let options = inputs.options()?;
    let sink = output.for_table(&inputs.files())?;
    let mut has_games = false;
    let read = || season(&inputs.paths, &options, *top, |_, _| (), |(), _| has_games = true);
    let (season, coverage) = inputs.with_bar(&options, read)?;
    let status = inputs.report(&coverage);
    if status == Status::Trouble && !has_games {
        return Ok(status);
    }
    let awards = season.awards(&options.tournament, *top);
    if sink.is_for_people() {
        print_long(|out| standings::print(out, awards))?;
    } else {
        sink.write_rows(&COLUMNS, awards.flat_map(Award::into_rows))?;
    }
    Ok(status)
}
