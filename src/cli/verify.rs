use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use super::choice::Choice;
use super::inputs::Inputs;
use super::output::Document;
use crate::explain::{Claim, Outcome};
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
    let (answer, status) = args.choice.pick(&args.inputs, &options, |choice| {
        choice.verify(&args.inputs.paths, args.xlogfile.as_deref(), &options, args.claim)
    })?;
    if status == Status::Trouble {
        // An answer on part of the evidence could be taken for one on all of it.
        return Ok(status);
    }
    args.document.print(&answer, |out| verify::print(out, &answer))?;
    Ok(Status::flagged_if(answer.outcome != Outcome::Upheld))
}
