use std::num::NonZeroUsize;

use crate::audit::typical::Model;
use crate::game::Ruleset;
use crate::tournament::{Acknowledgements, Tournament};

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
    /// The statistic behind `typical`.
    pub model: Model,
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
            model: Model::default(),
        }
    }
}
