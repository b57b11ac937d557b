//! The flags that bear on URLs.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::audit::{Caching, Fetch, Network};

#[derive(Clone, clap::Args)]
#[group(id = "network")]
pub(super) struct Flags {
    /// Keep downloads here [default: nhaudit in the user's cache folder]
    #[arg(long, value_name = "DIR", help_heading = "URLs")]
    cache: Option<PathBuf>,
    /// Fetch nothing, and use the cache as it is
    #[arg(long, conflicts_with = "refresh", help_heading = "URLs")]
    offline: bool,
    /// Fetch everything again
    #[arg(long, help_heading = "URLs")]
    refresh: bool,
    /// Fetch only a log's new end. This suits a huge log, but can miss an edit further up
    #[arg(long, conflicts_with_all = ["offline", "refresh"], help_heading = "URLs")]
    incremental: bool,
    /// Whose dumplogs to download. Notable are wins, flagged and unusual games, top scores and every
    /// game behind a trophy
    #[arg(long, value_name = "GAMES", default_value = "notable", value_parser = fetch(), help_heading = "URLs")]
    fetch: Fetch,
    /// The most requests that one host gets in a second
    #[arg(long, value_name = "N", default_value_t = Network::default().rate, help_heading = "URLs")]
    rate: NonZeroU32,
    /// How long a server may stay silent before a try has failed
    #[arg(long, value_name = "SECONDS", default_value_t = Network::default().timeout.as_secs(), value_parser = seconds(), help_heading = "URLs")]
    timeout: u64,
    /// How long `audit --follow` waits before it asks a server again
    #[arg(long, value_name = "SECONDS", default_value_t = Network::default().interval.as_secs(), value_parser = seconds(), help_heading = "URLs")]
    interval: u64,
}

fn fetch() -> impl TypedValueParser<Value = Fetch> {
    PossibleValuesParser::new(["notable", "all"]).try_map(|name| name.parse::<Fetch>())
}

fn seconds() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=24 * 3600)
}

impl Flags {
    pub(super) fn network(&self) -> Network {
        Network {
            cache: self.cache.clone(),
            caching: match (self.offline, self.refresh) {
                (true, _) => Caching::Offline,
                (_, true) => Caching::Refresh,
                _ if self.incremental => Caching::Incremental,
                _ => Caching::Update,
            },
            fetch: self.fetch,
            rate: self.rate,
            timeout: Duration::from_secs(self.timeout),
            interval: Duration::from_secs(self.interval),
            wanted: None,
        }
    }
}
