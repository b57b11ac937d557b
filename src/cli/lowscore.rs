use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;

use super::inputs::Inputs;
use super::output::{Format, Output};
use super::{Status, note};
use crate::report::lowscore::{self, Order};
use crate::report::terminal;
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
    let (games, status) =
        args.inputs.collect(&options, |game| lowscore::is_of_interest(game, options.low_score))?;
    if status == Status::Trouble && games.is_empty() {
        return Ok(status);
    }
    let (table, left_out) =
        lowscore::ranking(&games, args.by, args.top.map_or(usize::MAX, usize::from));
    if args.output.format != Format::Table || args.output.output.is_some() {
        left_out.iter().filter(|_| !args.inputs.quiet).for_each(note);
    }
    sink.write(&table, |out| {
        if table.rows.is_empty() {
            writeln!(out, "No ascension below {} points is ranked.", commas(options.low_score))?;
        } else {
            terminal::table(out, &lowscore::narrowed(&table), true)?;
        }
        left_out.iter().try_for_each(|sentence| writeln!(out, "\n{sentence}"))
    })?;
    Ok(status)
}
