use std::path::PathBuf;

use anyhow::Result;

use super::choice::Choice;
use super::inputs::Inputs;
use super::output::Document;
use super::{Status, note};
use crate::explain::{Claim, Outcome, Ruling};
use crate::report::verify;

const EXAMPLES: &str = "\
Examples:
  nhaudit verify dumplog.txt
  nhaudit verify dumplog.txt --xlogfile xlogfile
  nhaudit verify xlogfile --line 4281 --claim 24740";

/// Judge a low-score claim: upheld, refuted or cannot tell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The claim: `minimum`, or the exact score
    #[arg(long, value_name = "minimum|POINTS", default_value = "minimum")]
    claim: Claim,
    /// An xlogfile that holds the dumplog's line
    #[arg(long, value_name = "FILE")]
    xlogfile: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    document: Document,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let (game, status) = args.choice.pick(&args.inputs, &options, |choice| {
        choice.search_claimed(&args.inputs.paths, args.xlogfile.as_deref(), &options)
    })?;
    if status == Status::Trouble {
        // A ruling on part of the evidence could be taken for one on all of it.
        return Ok(status);
    }
    if args.xlogfile.is_some() && game.line.is_none() {
        note("no line of the xlogfile matches this dumplog");
    }
    let ruling = Ruling::on(&game, args.claim);
    args.document.print(&ruling, |out| verify::print(out, &ruling))?;
    Ok(Status::flagged_if(ruling.outcome != Outcome::Upheld))
}
