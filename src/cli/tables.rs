use anyhow::{Error, Result};

use super::Status;
use super::game::GameFlags;
use super::output::Output;
use crate::report::tables::Which;

const EXAMPLES: &str = "\
Examples:
  nhaudit tables minimums --ruleset 3.4.3
  nhaudit tables awards --ruleset 5.0
  nhaudit tables monsters --variant slashem -o monsters.csv";

/// Print the rules as tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which table
    table: Which,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let table = args.table.of(args.game.ruleset()?).map_err(Error::msg)?;
    args.output.for_table(&[])?.write(&table, |out| args.table.print(out, &table))?;
    Ok(Status::Clean)
}
