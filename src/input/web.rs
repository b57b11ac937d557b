//! Logs and dumplogs at URLs. Nothing is fetched that the user did not name.

mod answer;
mod cache;
mod client;
mod dumplogs;
mod hosts;
mod logs;
mod target;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::place::Place;
use super::stores::Store;
use super::{Problem, Progress, label, lock};
use crate::audit::{Caching, Options};
use crate::settings::{Address, Template};
use cache::Cache;
use client::Client;

#[derive(Clone)]
pub(super) struct Web {
    client: Arc<Client>,
    cache: Cache,
    caching: Caching,
    /// The addresses that the user gave.
    named: Arc<[Address]>,
    progress: Arc<Progress>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Web {
    /// For a run on these paths, each of whose addresses gets a label of its own.
    pub(super) fn for_run(paths: &[impl AsRef<Path>], options: &Options) -> Web {
        let logs = options.servers.iter().map(|server| &server.xlogfile);
        let dumplogs = options.servers.iter().flat_map(|server| &server.dumplogs);
        let places = logs.chain(dumplogs).chain(&options.dumplogs).map(String::as_str);
        let paths = paths.iter().filter_map(|path| path.as_ref().to_str());
        let named = Address::told_apart(paths.chain(places).filter_map(Address::new)).into();
        let Options { network, progress, .. } = options;
        Web {
            client: Arc::new(Client::new(network, progress)),
            cache: Cache::new(network.cache.clone()),
            caching: network.caching,
            named,
            progress: Arc::clone(progress),
            warnings: Arc::default(),
        }
    }

    fn address(&self, path: &Path) -> io::Result<Address> {
        let url = path.to_str().unwrap_or_default();
        let named = self.named.iter().find(|named| named.with_secrets() == url).cloned();
        named.or_else(|| Address::new(url)).ok_or_else(|| io::Error::other("this is no URL"))
    }

    /// What rows and messages call a path or URL.
    pub(super) fn label(&self, path: &Path) -> String {
        self.address(path).map_or_else(|_| label(path), |address| address.to_string())
    }

    /// The file as the server now has it.
    pub(super) fn fetch(&self, url: &Path) -> io::Result<Place> {
        logs::fetch(self, &self.address(url)?, self.caching, false)
    }

    /// The same for a log that is followed. It may be empty at first, and once it has come, only
    /// its new end is asked for.
    pub(super) fn poll(&self, url: &Path, has_come: bool) -> io::Result<Place> {
        let is_added_to = has_come && self.caching != Caching::Offline;
        let caching = if is_added_to { Caching::Incremental } else { self.caching };
        logs::fetch(self, &self.address(url)?, caching, true)
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }

    /// A run that goes on fetches everything again only once.
    pub(super) fn stop_refreshing(&mut self) {
        if self.caching == Caching::Refresh {
            self.caching = Caching::Update;
        }
    }

    /// The dumplogs at these templates, which are tried in order.
    pub(super) fn store(&self, templates: Vec<Template>) -> io::Result<Arc<dyn Store>> {
        self.cache.make_private(self.caching)?;
        Ok(Arc::new(dumplogs::Dumplogs::new(self.clone(), templates)))
    }
}

/// The path itself, or for a URL, that of an up-to-date copy in the cache.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn local(path: &Path, options: &Options) -> Result<PathBuf, Problem> {
    let Some(address) = path.to_str().and_then(Address::new) else { return Ok(path.to_owned()) };
    let web = Web::for_run(&[path], options);
    let copy = web.fetch(path).and_then(|_| web.cache.log(&address));
    copy.map_err(|fault| Problem::new(&address.to_string(), fault))
}
