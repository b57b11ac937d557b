//! From the paths and URLs that a user names to the logs and dumplogs to read.

mod examine;
mod folder;
mod walk;

use std::path::Path;
use std::sync::Arc;

use super::coverage::Remarks;
use super::open::Reader;
use super::place::Place;
use super::siblings::Sibling;
use super::stores::{Entry, PathTemplate, Shelf, Site, Store};
use super::web::Web;
use super::{Coverage, Problem, Progress};
use crate::audit::Origin;
use crate::audit::{Log, Options};
use crate::settings::{Server, Template, has_placeholder, is_url, without_secrets};
use examine::{Examiner, Holding};

/// A log that is yet to be read.
pub(super) struct Pending {
    pub log: Log,
    pub supply: Supply,
    /// Which of the plan's sites it belongs to.
    pub site: usize,
    pub sibling: Option<Sibling>,
}

pub(super) enum Supply {
    Place(Place),
    /// A pipe cannot be opened twice, so it stays open.
    Pipe(Reader),
}

/// Everything that a run will read.
pub(crate) struct Plan {
    pub(super) logs: Vec<Pending>,
    pub(super) sites: Sites,
    /// What there is to say so far.
    pub(super) coverage: Coverage,
    pub(super) skipped: Remarks,
    pub(super) progress: Arc<Progress>,
    /// Whether batches may be small, which suits the cache but not a columnar file.
    pub small_batches: bool,
    /// Whether games are held against earlier ones, which takes memory for each.
    pub(super) marks_repeats: bool,
}

/// Where the logs' dumplogs are.
pub(super) struct Sites {
    /// That of the paths, and then each server's. All search the first one's shelf, which has the
    /// dumplogs given as inputs.
    pub list: Vec<Site>,
    /// Each store once.
    pub stores: Vec<Arc<dyn Store>>,
}

impl Plan {
    /// Logs at URLs are downloaded now.
    pub(crate) fn new(paths: &[impl AsRef<Path>], options: &Options) -> Plan {
        let (web, progress) = (Web::for_run(paths, options), Arc::clone(&options.progress));
        let mut finder = Finder::new(options, &web);
        for (path, site) in with_servers(paths, options) {
            let first = finder.logs.len();
            finder.add(path, true);
            finder.logs[first..].iter_mut().for_each(|log| log.site = site);
        }
        let named = finder.logs.iter_mut().filter(|log| log.sibling.is_none());
        folder::mark_siblings(named.collect(), true);
        let sites = finder.sites();
        finder.coverage.warnings.extend(web.take_warnings());
        let Finder { logs, coverage, skipped, .. } = finder;
        Plan { logs, sites, coverage, skipped, progress, small_batches: false, marks_repeats: true }
    }

    /// For a run in bounded memory, which leaves duplicates unmarked.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn without_repeats(self) -> Plan {
        Plan { marks_repeats: false, ..self }
    }
}

/// The paths and then the servers' logs, each with the number of its site.
pub(super) fn with_servers<'a>(
    paths: &'a [impl AsRef<Path>],
    options: &'a Options,
) -> impl Iterator<Item = (&'a Path, usize)> {
    let servers = options.servers.iter().map(|server| Path::new(&server.xlogfile));
    paths.iter().map(|path| (path.as_ref(), 0)).chain(servers.zip(1..))
}

/// Gathers logs and dumplogs. Where `given` is false, a path only names a place for dumplogs.
pub(super) struct Finder<'a> {
    examiner: Examiner<'a>,
    logs: Vec<Pending>,
    entries: Vec<Entry>,
    pub coverage: Coverage,
    skipped: Remarks,
}

impl<'a> Finder<'a> {
    pub(super) fn new(options: &'a Options, web: &'a Web) -> Finder<'a> {
        Finder {
            examiner: Examiner::new(options, web),
            logs: Vec::new(),
            entries: Vec::new(),
            coverage: Coverage::default(),
            skipped: Remarks::default(),
        }
    }

    fn fail(&mut self, path: &str, cause: impl ToString) {
        self.coverage.problems.push(Problem::new(path, cause));
    }

    fn add(&mut self, path: &Path, given: bool) {
        let name = self.examiner.web.label(path);
        if path.is_dir() {
            return self.add_folder(path, given);
        }
        match self.examiner.examine_named(path, &name, given) {
            Ok(Holding::Log(_)) if !given => {
                self.fail(&name, "this is a log of games, not a dumplog")
            }
            Ok(Holding::Log(log)) => self.logs.push(log),
            Ok(Holding::Dumplog(mut entry)) => {
                entry.is_named = true;
                self.entries.push(entry);
            }
            Ok(Holding::NoGames(why)) => self.skipped.add(&name, why),
            Ok(Holding::Archive(members)) => {
                if !self.add_archive(*members, given) {
                    self.fail(&name, "this archive holds no dumplog and no other NetHack log");
                }
            }
            Ok(Holding::Nothing) => self.skipped.add(&name, "it is empty"),
            Ok(Holding::Other(cause)) => self.fail(&name, cause),
            Err(fault) => self.fail(&name, fault),
        }
    }

    /// Indexes the places for dumplogs, with the dumplogs that were added as inputs.
    pub(super) fn sites(&mut self) -> Sites {
        let options = self.examiner.options;
        let (shelf, common) = self.stores(&options.dumplogs);
        let has_places = !options.dumplogs.is_empty();
        let mut list = vec![Site { shelf, stores: common.clone(), has_places, ..Site::default() }];
        let mut stores = common.clone();
        for Server { name, dumplogs, variant, dumplog_url, warning, .. } in &options.servers {
            self.coverage.warnings.extend(warning.clone());
            let (shelf, mut own) = self.stores(dumplogs);
            stores.extend(own.iter().cloned());
            own.extend(common.iter().cloned());
            own.sort_by_key(|store| store.is_remote());
            list.push(Site {
                origin: Some(Arc::new(Origin {
                    name: name.clone(),
                    dumplog_url: dumplog_url.clone(),
                })),
                variant: variant.clone(),
                shelf,
                stores: own,
                has_places: has_places || !dumplogs.is_empty(),
            });
        }
        Sites { list, stores }
    }

    /// The shelf of these places, and all their stores, the cheapest to search first.
    fn stores(&mut self, places: &[String]) -> (Arc<Shelf>, Vec<Arc<dyn Store>>) {
        let (mut stores, mut urls) = (Vec::<Arc<dyn Store>>::new(), Vec::new());
        for place in places {
            let added = if is_url(place) && has_placeholder(place) {
                Template::for_downloads(place).map(|template| urls.push(template))
            } else if is_url(place) && (place.ends_with('/') || place.contains('{')) {
                Err("a server's folder cannot be listed: give a template such as .../%n/%t.txt"
                    .into())
            } else if !is_url(place) && place.contains('%') && !Path::new(place).exists() {
                PathTemplate::new(place).map(|template| stores.push(Arc::new(template)))
            } else {
                self.add(Path::new(place), false);
                Ok(())
            };
            added.unwrap_or_else(|cause| self.fail(&without_secrets(place), cause));
        }
        let shelf = Arc::new(Shelf::new(std::mem::take(&mut self.entries)));
        if !shelf.is_empty() {
            stores.insert(0, shelf.clone());
        }
        if let Some(first) = urls.first().map(Template::to_string) {
            match self.examiner.web.store(urls) {
                Ok(store) => stores.push(store),
                Err(fault) => self.fail(&first, fault),
            }
        }
        (shelf, stores)
    }
}
