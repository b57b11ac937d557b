use std::path::PathBuf;

use anyhow::{Result, bail};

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

pub(super) fn run(mut args: Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let has_xlogfile = args.xlogfile.is_some();
    args.inputs.paths.extend(args.xlogfile);
    if has_xlogfile && !args.inputs.split(&options)?.0.is_empty() {
        bail!("a dumplog cannot be held against a saved audit: give --xlogfile the log itself");
    }
    // Of a whole xlogfile, the game that is meant is the dumplog's, or else the only win.
    let (game, status) = args.choice.pick(&args.inputs, &options, |game| {
        if has_xlogfile { game.dumplog().is_some() } else { game.is_ascension() }
    })?;
    if status == Status::Trouble {
        // A ruling on part of the evidence could be taken for one on all of it.
        return Ok(status);
    }
    if has_xlogfile && game.line.is_none() {
        note("no line of the xlogfile matches this dumplog");
    }
    let ruling = Ruling::on(&game, args.claim);
    args.document.print(&ruling, |out| verify::print(out, &ruling))?;
    Ok(Status::flagged_if(ruling.outcome != Outcome::Upheld))
}
