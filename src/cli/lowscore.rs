use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;

use super::console::print_long;
use super::inputs::Inputs;
use super::output::Output;
use super::{Status, note};
use crate::library::lowscore::candidates;
use crate::report::lowscore::{COLUMNS, Order};
use crate::text::wording::commas;

const EXAMPLES: &str = "\
Examples:
  nhaudit lowscore xlogfile
  nhaudit lowscore 2009.xlog 2012.xlog --by excess --top 10";

/// Rank low-score ascensions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// What to rank by
    #[arg(long, value_enum, default_value = "points")]
    by: Order,
    /// Show only this many ranks
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let sink = args.output.for_table(&args.inputs.files())?;
    let read = || candidates(&args.inputs.paths, &options, args.by);
    let (candidates, coverage) = args.inputs.with_bar(&options, read)?;
    let status = args.inputs.report(&coverage);
    if status == Status::Trouble && candidates.is_empty() {
        return Ok(status);
    }
    let ranking = candidates.ranking(args.by, args.top.map_or(usize::MAX, usize::from));
    if !sink.is_for_people() {
        candidates.left_out().iter().filter(|_| !args.inputs.quiet).for_each(note);
        sink.write_rows(&COLUMNS, ranking.rows())?;
        return Ok(status);
    }
    print_long(|out| {
        if ranking.is_empty() {
            writeln!(out, "No ascension below {} points is ranked.", commas(options.low_score))?;
        } else {
            ranking.print(out)?;
        }
        candidates.left_out().iter().try_for_each(|sentence| writeln!(out, "\n{sentence}"))
    })?;
    Ok(status)
}
