use std::io;

use anyhow::Result;

use super::inputs::Inputs;
use super::{Status, note};
use crate::audit::{Game, Options};
use crate::input::Coverage;
use crate::library::find::Matches;
use crate::library::{self, Error, Place};

/// The flags that pick one game.
#[derive(Clone, clap::Args)]
pub(super) struct Choice {
    /// The game of this player, with its starttime if there are several
    #[arg(long, value_name = "NAME[:STARTTIME]")]
    game: Option<String>,
    /// The game on this line, of this file or server if there are several
    #[arg(long, value_name = "[FILE:]N")]
    line: Option<Place>,
}

impl Choice {
    /// The one game that `search` finds. Where there are several, it lists them.
    pub(super) fn pick(
        &self,
        inputs: &Inputs,
        options: &Options,
        search: impl FnOnce(&library::Choice) -> io::Result<(Matches, Coverage)>,
    ) -> Result<(Game, Status)> {
        let choice = library::Choice { game: self.game.clone(), line: self.line.clone() };
        let (matches, coverage) = inputs.with_bar(options, || search(&choice))?;
        let (status, game) = (inputs.report(&coverage), matches.into_game());
        if let Err(Error::NoSingleGame { candidates, .. }) = &game {
            candidates.iter().for_each(note);
        }
        Ok((game?, status))
    }
}
