use anyhow::{Result, bail};

use super::Status;
use crate::audit::typical::Model;

/// The flag that names a model.
#[derive(clap::Args)]
pub(super) struct ModelFlag {}

impl ModelFlag {
    pub(super) fn model(&self) -> Result<Model> {
        Ok(Model::default())
    }
}

/// Fit the model of typical scores to a server's own history
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<Status> {
    bail!("this build cannot calibrate")
}
