use std::io;

use anyhow::Result;

use super::inputs::Inputs;
use super::{Status, note};
use crate::audit::Options;
use crate::library::find::Found;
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
    /// What `search` makes of the one game. Where there are several, it lists them.
    pub(super) fn pick<T>(
        &self,
        inputs: &Inputs,
        options: &Options,
        search: impl FnOnce(&library::Choice) -> io::Result<Found<T>>,
    ) -> Result<(T, Status)> {
        let choice = library::Choice { game: self.game.clone(), line: self.line.clone() };
        let (result, coverage) = inputs.with_bar(options, || search(&choice))?;
        let status = inputs.report(&coverage);
        if let Err(Error::NoSingleGame { candidates, .. }) = &result {
            candidates.iter().for_each(note);
        }
        Ok((result?, status))
    }
}
