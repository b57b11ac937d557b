//! Reads a command's paths under a progress bar, and tells of those that could not be read.

use std::io;

use anyhow::Result;

use super::Status;
use super::inputs::Inputs;
use crate::audit::{Game, Options};
use crate::saved::{Saved, Sources};

impl Inputs {
    /// Opens the saved audits among the paths, and returns them and the rest.
    pub(super) fn split(&self, options: &Options) -> Result<(Vec<Saved>, Inputs)> {
        let Sources { saved, logs, coverage, .. } = Sources::open(&self.paths, options);
        self.report(&coverage);
        Ok((saved, self.only(logs)))
    }

    /// As [`crate::saved::stream`].
    pub(super) fn stream<P: Send>(
        &self,
        options: &Options,
        make: impl Fn(&[Game<&str>]) -> P + Sync,
        take: impl FnMut(P) -> io::Result<()> + Send,
    ) -> io::Result<Status> {
        let (coverage, result) =
            self.with_bar(options, || Sources::open(&self.paths, options).run(options, make, take));
        let status = self.report(&coverage);
        result.map(|()| status)
    }
}

/// Keeps an I/O error what it is, so that a closed pipe still ends the program quietly.
pub(super) fn as_io(fault: anyhow::Error) -> io::Error {
    match fault.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(kind) => io::Error::new(kind, format!("{fault:#}")),
        None => io::Error::other(format!("{fault:#}")),
    }
}
