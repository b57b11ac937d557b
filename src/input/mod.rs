//! Finds, opens and decompresses logs, cuts them into chunks, and pairs lines with dumplogs.

mod archive;
mod chunks;
mod discover;
mod follow;
mod growing;
mod lines;
mod open;
mod pairing;
mod pipeline;
mod shelf;
mod sniff;
mod template;

use std::num::NonZeroUsize;

pub(crate) use discover::Plan;
pub(crate) use follow::Follower;
pub(crate) use open::read_text;
pub(crate) use pipeline::Outcome;
pub(crate) use sniff::is_nethack_log;
pub(crate) use template::Template;

use crate::audit::{Acknowledgements, Judge, Tournament};
use crate::game::Ruleset;

/// The longest line that is read. Real ones stay under 2 KiB.
const LINE_LIMIT: usize = 64 << 10;
/// The largest dumplog that is read, once decompressed. Real ones stay under 300 KiB.
const DUMPLOG_LIMIT: usize = 16 << 20;

/// The choices that bear on an audit. Start from [`Options::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Folders, tar archives or templates in which to find each line's dumplog.
    pub dumplogs: Vec<String>,
    /// The game that wrote the logs, whatever they look like.
    pub variant: Option<String>,
    /// The rules for logs that do not state a known version.
    pub ruleset: Option<Ruleset>,
    /// An ascension below this score is a low-score candidate.
    pub low_score: i64,
    /// Which games count.
    pub tournament: Tournament,
    /// Flagged games that an admin has accepted.
    pub acknowledgements: Acknowledgements,
    /// How many threads to use; by default one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            dumplogs: Vec::new(),
            variant: None,
            ruleset: None,
            low_score: 100_000,
            tournament: Tournament::default(),
            acknowledgements: Acknowledgements::default(),
            threads: None,
        }
    }
}

impl Options {
    fn judge(&self) -> Judge<'_> {
        Judge {
            variant: self.variant.as_deref(),
            ruleset: self.ruleset,
            low_score: self.low_score,
            tournament: &self.tournament,
            acknowledgements: &self.acknowledgements,
        }
    }

    fn thread_count(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        // More threads than cores only cost memory, but a few are allowed on any machine.
        self.threads.map_or(cores, |threads| threads.get().min(cores.max(8)))
    }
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
