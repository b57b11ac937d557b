//! The games that a command's paths hold.

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::Status;
use super::inputs::Inputs;
use crate::audit::{Game, Source, pairing};
use crate::auditor::Options;
use crate::game::Dumplog;
use crate::input::read_text;
use crate::parse;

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

/// Gives a game from a saved audit its dumplog back, which a receipt needs and no audit holds.
pub(super) fn with_dumplog(mut game: Game) -> Result<Game> {
    let Some(source) = game.paired.take_if(|source| source.dumplog == Dumplog::default()) else {
        return Ok(game);
    };
    let path = source.path.clone();
    let read = || {
        let dumplog = parse::dumplog(&read_text(Path::new(&path))?)?;
        if let Some(why) = pairing::objection(&game.borrowed().fields, &dumplog) {
            bail!("{why}");
        }
        Ok(dumplog)
    };
    let dumplog = read().with_context(|| {
        format!(
            "a saved audit does not hold the game's dumplog, so name the log and --dumplogs \
             instead; {path} cannot be used"
        )
    })?;
    game.paired = Some(Arc::new(Source { path, dumplog }));
    Ok(game)
}
