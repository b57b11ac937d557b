//! The places that hold dumplogs, and the search of them for a line's own.

mod copies;
mod entry;
mod index;
mod leftovers;
mod paths;
mod period;
mod shelf;

use std::sync::{Arc, Mutex};

pub(super) use copies::Copies;
pub(super) use entry::{Entry, is_named_as_dumplog};
pub(super) use leftovers::{Fate, Leftover, leftovers};
pub(super) use paths::PathTemplate;
pub(super) use period::Period;
pub(super) use shelf::Shelf;

use super::coverage::Remarks;
use super::open::read_whole;
use super::place::Place;
use super::{Coverage, Problem, lock};
use crate::audit::pairing::{is_same_player, objection};
use crate::audit::recognise;
use crate::audit::{Game, Origin, Search, Source, reading};
use crate::game::{Line, Named, Variant};
use crate::parse::Damage;

/// Folders and archives, a template of paths, or templates of URLs.
pub(super) trait Store: Send + Sync {
    fn find(&self, request: &Request<'_>) -> Found;

    /// Whether a search can cost a server a request.
    fn is_remote(&self) -> bool {
        false
    }

    /// The size of the largest dumplog in it, as far as that is known before reading.
    fn largest(&self) -> u64 {
        0
    }

    /// Adds what it has to say once the searches are over.
    fn report(&self, _: &mut Coverage) {}
}

pub(super) struct Request<'a> {
    pub line: &'a Line<&'a str>,
    /// Whether the game is worth a download.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub may_download: bool,
    /// `None` where one thread pairs all the lines.
    pub order: Option<Order<'a>>,
}

/// Lines can look alike, so those that find a dumplog by its content take theirs in order.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    /// The number of the log, if that states no times.
    pub untimed_log: Option<usize>,
    /// Returns once every earlier line has its dumplog.
    pub wait: &'a dyn Fn(),
}

impl Request<'_> {
    fn untimed_log(&self) -> Option<usize> {
        self.order?.untimed_log
    }

    fn wait_for_earlier_lines(&self) {
        self.order.inspect(|order| (order.wait)());
    }
}

pub(super) type Found = Result<Arc<Source>, Miss>;

/// Why a store gave no dumplog.
#[derive(Clone)]
pub(super) enum Miss {
    /// It has none.
    Missing,
    /// It was not asked, since that would have taken a download.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Spared,
    /// What it has is damaged, or tells of another ending.
    Unusable(Problem),
    /// It may have one, but could not be read.
    Failed(Problem),
}

impl Miss {
    /// The one that says more, or else the earlier.
    pub(super) fn or(self, later: Miss) -> Miss {
        let weight = |miss: &Miss| match miss {
            Miss::Missing => 0,
            Miss::Spared => 1,
            Miss::Unusable(_) => 2,
            Miss::Failed(_) => 3,
        };
        if weight(&later) > weight(&self) { later } else { self }
    }
}

/// The first dumplog that is found. No later attempt is made.
pub(super) fn first_found(attempts: impl IntoIterator<Item = Found>) -> Found {
    let mut weightiest = Miss::Missing;
    for attempt in attempts {
        match attempt {
            Ok(source) => return Ok(source),
            Err(miss) => weightiest = weightiest.or(miss),
        }
    }
    Err(weightiest)
}

pub(super) fn load(place: &Place, label: &str) -> Found {
    let text = place.open().and_then(read_whole);
    let text = text.map_err(|fault| Miss::Failed(Problem::new(label, fault)))?;
    let damaged = |damage: Damage| Miss::Unusable(Problem::new(label, damage));
    let dumplog = recognise::dumplog(&text).map_err(damaged)?;
    Ok(Arc::new(Source { path: label.to_owned(), dumplog }))
}

/// Holds a line against a dumplog that is filed under its name or time.
pub(super) fn filed_under(line: &Line<&str>, source: Arc<Source>) -> Found {
    match objection(line, &source.dumplog) {
        None => Ok(source),
        // Two players can start in the same second.
        Some(_) if !is_same_player(line, &source.dumplog) => Err(Miss::Missing),
        Some(why) => Err(Miss::Unusable(Problem::new(&source.path, why))),
    }
}

/// What the logs of one server share, or those that were named by path.
#[derive(Default)]
pub(super) struct Site {
    pub origin: Option<Arc<Origin>>,
    pub variant: Option<Named<Variant>>,
    /// Its own folders and archives.
    pub shelf: Arc<Shelf>,
    /// In the order in which they are searched.
    pub stores: Vec<Arc<dyn Store>>,
    /// Whether the user named a place for dumplogs.
    pub has_places: bool,
}

impl Site {
    pub(super) fn downloads(&self) -> bool {
        self.stores.iter().any(|store| store.is_remote())
    }

    /// Gives a game its origin and its dumplog. What could not be read is added to `failures`.
    #[inline]
    pub(super) fn pair(
        &self,
        game: &mut Game<&str>,
        may_download: bool,
        order: Option<Order<'_>>,
        failures: &Mutex<Remarks>,
    ) {
        game.origin.clone_from(&self.origin);
        if self.has_places {
            game.search = Search::Made;
        }
        if self.stores.is_empty() {
            return;
        }
        let request = Request { line: &game.fields, may_download, order };
        let Problem { path, cause } =
            match first_found(self.stores.iter().map(|store| store.find(&request))) {
                Ok(source) => return game.paired = Some(source),
                Err(Miss::Missing) => return,
                Err(Miss::Spared) => return game.search = Search::Spared,
                Err(Miss::Unusable(problem)) => problem,
                Err(Miss::Failed(problem)) => {
                    lock(failures).add(&problem.path, &problem.cause);
                    problem
                }
            };
        game.findings.push(reading::unusable_dumplog(&path, cause));
    }
}
