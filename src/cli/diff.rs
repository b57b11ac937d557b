use anyhow::{Result, bail};

use super::Status;

/// List the games that were added, removed or changed between two audits or logs
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<Status> {
    bail!("this build cannot compare audits")
}
