//! Logs and dumplogs at URLs. Nothing is fetched that the user did not name.

mod cache;
mod client;
mod dumplogs;
mod hosts;
mod logs;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::place::Place;
use super::stores::Store;
use super::{Progress, lock};
use crate::audit::{Caching, Network};
use crate::settings::Template;
use cache::Cache;
use client::Client;

#[derive(Clone)]
pub(super) struct Web {
    client: Arc<Client>,
    cache: Cache,
    caching: Caching,
    progress: Arc<Progress>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Web {
    pub(super) fn new(network: &Network, progress: &Arc<Progress>) -> Web {
        Web {
            client: Arc::new(Client::new(network)),
            cache: Cache::new(network.cache.clone()),
            caching: network.caching,
            progress: Arc::clone(progress),
            warnings: Arc::default(),
        }
    }

    /// The file as the server now has it.
    pub(super) fn fetch(&self, url: &str) -> io::Result<Place> {
        logs::fetch(self, url)
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }

    /// A log that is followed is fetched whole only once.
    pub(super) fn stop_refreshing(&mut self) {
        if self.caching == Caching::Refresh {
            self.caching = Caching::Update;
        }
    }

    /// The dumplogs at these templates, which are tried in order.
    pub(super) fn store(&self, templates: Vec<Template>) -> io::Result<Arc<dyn Store>> {
        self.cache.folder()?;
        Ok(Arc::new(dumplogs::Dumplogs::new(self.clone(), templates)))
    }
}

/// Brings the cache's copy of a file up to date, for a reader that needs its path.
pub(crate) fn download(url: &str, network: &Network) -> io::Result<PathBuf> {
    let web = Web::new(network, &Arc::default());
    web.fetch(url).and_then(|_| web.cache.log(url))
}
