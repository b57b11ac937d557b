//! How far a run has come. The readers only add to counters, so a progress bar costs them nothing.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// What a run shares with other threads, which can cancel it.
#[derive(Debug, Default)]
pub struct Progress {
    /// Bytes of logs that are on their way to the cache.
    pub(crate) downloaded: Meter,
    /// Bytes of logs that are audited.
    pub(crate) read: Meter,
    /// Dumplogs that are asked of servers.
    pub(crate) dumplogs: Meter,
    is_cancelled: AtomicBool,
}

#[derive(Debug, thiserror::Error)]
#[error("the run was cancelled")]
pub(crate) struct Cancelled;

impl Progress {
    /// Makes each run with these options, now or later, end soon with an error.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the run is cancelled. The kind is not `Interrupted`, which readers try again.
    pub(crate) fn check(&self) -> io::Result<()> {
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => Err(io::Error::other(Cancelled)),
            false => Ok(()),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Meter {
    done: AtomicU64,
    expected: AtomicU64,
}

impl Meter {
    pub(crate) fn advance(&self, amount: u64) {
        self.done.fetch_add(amount, Ordering::Relaxed);
    }

    pub(crate) fn expect_more(&self, amount: u64) {
        self.expected.fetch_add(amount, Ordering::Relaxed);
    }

    pub(crate) fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    /// `None` where the end is not known, as in a pipe.
    pub(crate) fn total(&self) -> Option<u64> {
        Some(self.expected.load(Ordering::Relaxed)).filter(|&total| total >= self.done().max(1))
    }
}
