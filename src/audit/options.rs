use std::fmt;
use std::num::{NonZeroU32, NonZeroUsize};
use std::panic::RefUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::audit::Game;
use crate::audit::progress::Progress;
use crate::audit::typical::Model;
use crate::game::{Named, Ruleset, Variant};
use crate::settings::Server;
use crate::{Acknowledgements, Tournament};

/// The choices that bear on an audit. Start from [`Options::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Folders, archives, or templates of paths or URLs, in which to find each line's dumplog.
    pub dumplogs: Vec<String>,
    /// The game that wrote the logs, whatever they look like.
    pub variant: Option<Named<Variant>>,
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
    /// Servers whose logs are read after the paths, each with its own dumplogs.
    pub servers: Vec<Server>,
    /// How URLs are fetched.
    pub network: Network,
    /// For another thread to cancel the run. Clones of these options share it.
    pub progress: Arc<Progress>,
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
            servers: Vec::new(),
            network: Network::default(),
            progress: Arc::default(),
        }
    }
}

impl Options {
    /// For a command about one game: downloads no dumplog but that of the game that `accepts`
    /// picks out, which it sees without a dumplog. Of many such games, a lone win is taken.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn fetch_only(&mut self, accepts: impl Accepts + 'static) {
        self.network.wanted = Some(Wanted(Arc::new(accepts)));
    }
}

/// How URLs are fetched. Start from [`Network::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Network {
    /// Where downloads are kept; by default `nhaudit` in the user's cache folder.
    pub cache: Option<PathBuf>,
    /// When the cache stands in for the server.
    pub caching: Caching,
    /// Which games' dumplogs are downloaded.
    pub fetch: Fetch,
    /// The most requests that one host gets in a second.
    pub rate: NonZeroU32,
    /// How long a server may stay silent before a try has failed.
    pub timeout: Duration,
    /// How long to wait before asking again for a log that is being followed.
    pub interval: Duration,
    pub(crate) wanted: Option<Wanted>,
}

impl Default for Network {
    fn default() -> Network {
        Network {
            cache: None,
            caching: Caching::default(),
            fetch: Fetch::default(),
            rate: const { NonZeroU32::new(5).unwrap() },
            timeout: Duration::from_secs(20),
            interval: Duration::from_secs(60),
            wanted: None,
        }
    }
}

/// When the cache stands in for the server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caching {
    /// A log is fetched whole if it has changed, and so are dumplogs that are not cached.
    #[default]
    Update,
    /// Everything is fetched again.
    Refresh,
    /// Nothing is fetched.
    Offline,
    /// Only a log's new end is fetched, which suits a huge log but can miss an edit further up.
    Incremental,
}

/// Which games' dumplogs are downloaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Fetch {
    /// Wins, flagged and unusual games, each log's top scores, and the games behind trophies.
    #[default]
    Notable,
    /// Every game's.
    All,
}

/// A test of a game, with the bounds that [`Options`] itself meets.
pub(crate) trait Accepts: Fn(&Game<&str>) -> bool + Send + Sync + RefUnwindSafe {}

impl<F: Fn(&Game<&str>) -> bool + Send + Sync + RefUnwindSafe> Accepts for F {}

/// The game that a command asks about.
#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Wanted(pub Arc<dyn Accepts>);

impl fmt::Debug for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Wanted")
    }
}
