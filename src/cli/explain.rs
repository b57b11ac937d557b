use anyhow::Result;

use super::Status;
use super::choice::Choice;
use super::inputs::Inputs;
use super::output::Document;
use crate::explain::Receipt;
use crate::report::receipt;

const EXAMPLES: &str = "\
Examples:
  nhaudit explain dumplog.txt
  nhaudit explain xlogfile --dumplogs dumplogs/ --game Ann:1700000000
  nhaudit explain us.xlog eu.xlog --line eu.xlog:4281
  nhaudit explain xlogfile --line 4281 --format json";

/// Show one game's score as an itemised receipt
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    document: Document,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let (game, status) = args
        .choice
        .pick(&args.inputs, &options, |choice| choice.find(&args.inputs.paths, &options))?;
    let receipt = Receipt::of(&game);
    args.document.print(&receipt, |out| receipt::print(out, &receipt))?;
    Ok(status.max(Status::flagged_if(game.needs_attention())))
}
