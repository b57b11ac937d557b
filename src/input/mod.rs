//! Finds, opens and decompresses logs, cuts them into chunks, and pairs lines with dumplogs.

mod archive;
mod chunks;
mod discover;
mod follow;
mod growing;
mod open;
mod pairing;
mod pipeline;
mod shelf;
mod sniff;

use std::num::NonZeroUsize;

pub(crate) use discover::Plan;
pub(crate) use follow::Follower;
pub(crate) use open::read_text;
pub(crate) use pipeline::Outcome;
pub(crate) use sniff::is_nethack_log;

use crate::auditor::Options;

/// The largest dumplog that is read, once decompressed. Real ones stay under 300 KiB.
const DUMPLOG_LIMIT: usize = 16 << 20;

fn thread_count(options: &Options) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    // More threads than cores only cost memory, but a few are allowed on any machine.
    options.threads.map_or(cores, |threads| threads.get().min(cores.max(8)))
}

/// An input that could not be read, in whole or in part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
#[non_exhaustive]
pub struct Problem {
    /// The file or folder.
    pub path: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(path: &str, cause: impl ToString) -> Problem {
        Problem { path: path.to_owned(), cause: cause.to_string() }
    }
}
