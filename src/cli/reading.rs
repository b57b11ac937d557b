//! The games that a command's paths hold.

use std::io;

use super::Status;
use super::inputs::Inputs;
use crate::audit::Game;
use crate::auditor::Options;

impl Inputs {
    /// Calls `make` on each batch of games, on any thread, and then `take` on its results, in order.
    pub(super) fn stream<P: Send>(
        &self,
        options: &Options,
        make: impl Fn(&[Game<&str>]) -> P + Sync,
        take: impl FnMut(P) -> io::Result<()> + Send,
    ) -> io::Result<Status> {
        Ok(self.report(&self.read(options, |plan| plan.run(options, make, take))?))
    }

    /// The games that `keep` accepts.
    pub(super) fn collect(
        &self,
        options: &Options,
        keep: impl Fn(&Game<&str>) -> bool + Sync,
    ) -> io::Result<(Vec<Game>, Status)> {
        let (games, outcome) = self.read(options, |plan| plan.collect(options, keep))?;
        Ok((games, self.report(&outcome)))
    }
}
