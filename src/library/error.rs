//! Why a call gave no whole result.

use std::fmt::{self, Display, Formatter};
use std::io;

use crate::audit::Game;
use crate::audit::progress::Cancelled;
use crate::input::Coverage;
use crate::text::wording::counted;

/// Why a call gave no whole result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input is missing, is no NetHack log, is corrupt, or is an audit that was saved when one
    /// was. A damaged line is no error: it becomes an `unreadable` row.
    #[error("{0}")]
    Input(Box<Partial>),
    /// No game fits a choice, or several do.
    #[error("{message}")]
    NoSingleGame {
        /// Which it is.
        message: String,
        /// The first few games that fit, each with its place, player, start and score.
        candidates: Vec<String>,
    },
    /// The run was cancelled through [`Options::progress`](crate::Options::progress).
    #[error("the run was cancelled")]
    Cancelled,
    /// The result or a temporary file could not be written. With the kind `InvalidInput`, the
    /// arguments make no sense.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(fault: io::Error) -> Error {
        let is_cancelled = fault.get_ref().is_some_and(|cause| cause.is::<Cancelled>());
        if is_cancelled { Error::Cancelled } else { Error::Io(fault) }
    }
}

/// What the inputs gave that did not fail.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Partial {
    /// Its `problems` name the inputs that failed.
    pub coverage: Coverage,
    /// The others' games, from a call that returns games.
    pub games: Vec<Game>,
    /// The others' rows, from a call that returns a frame.
    #[cfg(feature = "frame")]
    pub frame: super::DataFrame,
}

impl Partial {
    /// Itself if no input failed, or else the error that carries it.
    pub(super) fn whole(self) -> Result<Partial, Error> {
        if self.coverage.problems.is_empty() { Ok(self) } else { Err(Error::Input(Box::new(self))) }
    }
}

impl From<Coverage> for Partial {
    fn from(coverage: Coverage) -> Partial {
        Partial { coverage, ..Partial::default() }
    }
}

impl Display for Partial {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.coverage.problems[..] {
            [] => Ok(()),
            [only] => only.fmt(f),
            [first, rest @ ..] => write!(f, "{first} (and {})", counted(rest.len(), "more fault")),
        }
    }
}
