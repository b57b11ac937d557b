//! Where `audit` sends its games.

mod data;
mod page;
mod totals;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use data::{Columnar, Text};
pub(super) use page::Page;
pub(super) use totals::Totals;

pub(super) use crate::library::admit;

use crate::audit::Game;
use crate::input::Coverage;

/// One batch of games.
pub(super) struct Games<'a> {
    pub all: &'a [Game<&'a str>],
    /// Those that `--flagged` leaves.
    pub rows: &'a [&'a Game<&'a str>],
}

/// What is left to do for a batch once its turn has come.
pub(super) type Write<'a> = Box<dyn FnOnce() -> io::Result<()> + Send + 'a>;

pub(super) trait Sink: Sync {
    /// Does the work that a batch can have on any thread and in any order.
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>>;

    fn finish(self: Box<Self>, coverage: &Coverage) -> io::Result<()>;
}

/// What a sink's writes change. They come one at a time, so the lock is never waited for.
struct InTurn<T>(Mutex<T>);

impl<T> InTurn<T> {
    fn new(state: T) -> InTurn<T> {
        InTurn(Mutex::new(state))
    }

    fn get(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn into_inner(self) -> T {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
