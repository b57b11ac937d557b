//! The dumplogs in folders and archives, indexed once.

use std::sync::{Arc, OnceLock};

use chrono::DateTime;
use foldhash::HashMap;

use super::index::{keys_of_dumplog, keys_of_line};
use super::{Entry, Found, Miss, Request, Store, filed_under, first_found};
use crate::audit::Source;
use crate::audit::pairing::{is_same_game, near_starts, went_as_far};
use crate::game::{Dumplog, Line, day_number};

/// A start-scummer can have thousands of dumplogs that look alike.
pub(super) const MOST_TRIED: usize = 16;

/// Each list has a game's text before its HTML.
type Index<K> = HashMap<K, Vec<usize>>;

#[derive(Default)]
pub(in crate::input) struct Shelf {
    pub(super) entries: Vec<Entry>,
    by_time: Index<i64>,
    by_content: Index<u64>,
    /// The rest by content too, which means reading them all: only for lines with no times.
    unread_by_content: OnceLock<Index<u64>>,
}

impl Shelf {
    /// Of the entries with one label, the first is kept.
    pub(in crate::input) fn new(mut entries: Vec<Entry>) -> Shelf {
        let mut labels = foldhash::HashSet::default();
        let are_new: Vec<bool> = entries.iter().map(|entry| labels.insert(&entry.label)).collect();
        let mut are_new = are_new.into_iter();
        entries.retain(|_| are_new.next() == Some(true));
        let (mut by_time, mut by_content) = (Index::default(), Index::default());
        for (number, entry) in text_first(&entries) {
            if let Some(time) = entry.time() {
                by_time.entry(time).or_default().push(number);
            }
            for &key in entry.keys.iter().flatten() {
                by_content.entry(key).or_default().push(number);
            }
        }
        Shelf { entries, by_time, by_content, unread_by_content: OnceLock::new() }
    }

    pub(in crate::input) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The dumplogs given as inputs that no line has claimed.
    pub(in crate::input) fn unclaimed(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.given && !entry.is_claimed())
    }

    fn named_for(&self, time: Option<i64>) -> impl Iterator<Item = &Entry> {
        let numbers = time.and_then(|time| self.by_time.get(&time));
        numbers.into_iter().flatten().map(|&number| &self.entries[number])
    }

    fn by_start(&self, request: &Request<'_>) -> Found {
        let name = request.line.name.unwrap_or_default();
        let mut entries: Vec<&Entry> = self.named_for(request.line.starttime).collect();
        entries.sort_by_key(|entry| !entry.label.contains(name));
        first_found(entries.into_iter().map(|entry| {
            match entry.load() {
                // It may be another player's.
                Err(Miss::Unusable(_)) if !entry.label.contains(name) => Err(Miss::Missing),
                loaded => filed_under(request.line, loaded?)
                    .inspect(|source| entry.claim(&source.dumplog, None)),
            }
        }))
    }

    fn by_content(&self, request: &Request<'_>) -> Option<Arc<Source>> {
        let Request { line, untimed_log, .. } = *request;
        let unread = (line.starttime.is_none())
            .then(|| self.unread_by_content.get_or_init(|| self.read_the_rest()));
        let indexes = [Some(&self.by_content), unread];
        let lists = (keys_of_line(line).into_iter())
            .flat_map(move |key| indexes.into_iter().filter_map(move |index| index?.get(&key)));
        let resembling = lists.flat_map(|list| {
            let entries = list.iter().map(|&number| &self.entries[number]);
            entries.filter(move |entry| entry.is_free_for(untimed_log)).take(MOST_TRIED)
        });
        self.named_for(line.endtime).chain(resembling).find_map(|entry| {
            let source = entry.load().ok()?;
            let dumplog = &source.dumplog;
            (is_of_its_days(line, entry, dumplog) && is_same_game(line, dumplog)).then(|| {
                entry.claim(dumplog, untimed_log);
                Arc::clone(&source)
            })
        })
    }

    /// An edit of a few seconds to `starttime` must not hide the dumplog.
    fn by_near_start(&self, line: &Line<&str>) -> Option<Arc<Source>> {
        let name = line.name?;
        let near = near_starts(line)?.flat_map(|start| self.named_for(Some(start)));
        near.filter(|entry| entry.label.contains(name)).take(MOST_TRIED).find_map(|entry| {
            let source = entry.load().ok().filter(|source| went_as_far(line, &source.dumplog))?;
            entry.claim(&source.dumplog, None);
            Some(source)
        })
    }

    fn read_the_rest(&self) -> Index<u64> {
        let mut index = Index::default();
        for (number, entry) in text_first(&self.entries).filter(|(_, entry)| entry.keys.is_none()) {
            for key in entry.load().iter().flat_map(|source| keys_of_dumplog(&source.dumplog)) {
                index.entry(key).or_default().push(number);
            }
        }
        index
    }
}

impl Store for Shelf {
    fn find(&self, request: &Request<'_>) -> Found {
        let otherwise = || self.by_content(request).or_else(|| self.by_near_start(request.line));
        self.by_start(request).or_else(|miss| otherwise().ok_or(miss))
    }

    fn largest(&self) -> u64 {
        self.entries.iter().map(|entry| entry.weight).max().unwrap_or(0)
    }
}

fn text_first(entries: &[Entry]) -> impl Iterator<Item = (usize, &Entry)> {
    let form = move |is_html| {
        entries.iter().enumerate().filter(move |(_, entry)| entry.is_html() == is_html)
    };
    form(false).chain(form(true))
}

/// A line with no times has its dates, which keep a quick quit from a like one in another year.
fn is_of_its_days(line: &Line<&str>, entry: &Entry, dumplog: &Dumplog) -> bool {
    const WIDEST_ZONE: i64 = 14 * 3600;
    let (None, Some(first), Some(last)) = (line.starttime, line.birthdate, line.deathdate) else {
        return true;
    };
    match (dumplog.clock, entry.time()) {
        (Some(clock), _) => [clock.began, clock.ended].map(day_number) == [first, last],
        (None, Some(time)) => [-WIDEST_ZONE, 0, WIDEST_ZONE]
            .into_iter()
            .filter_map(|zone| DateTime::from_timestamp(time + zone, 0))
            .any(|day| [first, last].contains(&day_number(day))),
        (None, None) => true,
    }
}
