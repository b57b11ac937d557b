//! How far a run has come. The readers only add to counters, so a progress bar costs them nothing.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub(crate) struct Progress {
    /// Bytes of logs that are on their way to the cache.
    pub downloaded: Meter,
    /// Bytes of logs that are audited.
    pub read: Meter,
    /// Dumplogs that are asked of servers.
    pub dumplogs: Meter,
}

#[derive(Default)]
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
