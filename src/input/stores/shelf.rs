//! The dumplogs in folders and archives, indexed once.

use std::ptr;
use std::sync::{Arc, OnceLock};

use chrono::DateTime;
use foldhash::HashMap;

use super::entry::times_in;
use super::index::{key_of_file, keys_of_dumplog, keys_of_line};
use super::{Entry, Found, Miss, Request, Store, filed_under};
use crate::audit::Source;
use crate::audit::pairing::{self, Fit, WIDEST_ZONE, fit, near_starts, went_as_far};
use crate::game::{Dumplog, Line, day_number};

/// A start-scummer can have thousands of dumplogs that look alike.
pub(super) const MOST_TRIED: usize = 16;

/// Each list has a game's text before its HTML, and earlier games before later ones.
type Index<K> = HashMap<K, Vec<usize>>;

#[derive(Default)]
pub(in crate::input) struct Shelf {
    pub(super) entries: Vec<Entry>,
    by_time: Index<i64>,
    by_content: Index<u64>,
    /// The rest by content too, which means reading them all: only for lines with no times.
    unread_by_content: OnceLock<Index<u64>>,
    /// Only for lines that name their dumplog.
    by_file_name: OnceLock<Index<u64>>,
}

impl Shelf {
    /// Of the entries with one label, the first is kept.
    pub(in crate::input) fn new(mut entries: Vec<Entry>) -> Shelf {
        let mut labels = foldhash::HashSet::default();
        let are_new: Vec<bool> = entries.iter().map(|entry| labels.insert(&entry.label)).collect();
        let mut are_new = are_new.into_iter();
        entries.retain(|_| are_new.next() == Some(true));
        let by_time = index(&entries, |entry| entry.time);
        let by_content = index(&entries, |entry| entry.keys.clone().unwrap_or_default());
        Shelf { entries, by_time, by_content, ..Shelf::default() }
    }

    pub(in crate::input) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The dumplogs given as inputs that no line has claimed.
    pub(in crate::input) fn unclaimed(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.given && !entry.is_claimed())
    }

    /// Notes that a line which could not be read may be the one of the dumplogs whose time it holds.
    pub(in crate::input) fn set_aside_for(&self, damaged_line: &str) {
        let entries = times_in(damaged_line).flat_map(|time| self.named_for(Some(time)));
        entries.for_each(Entry::set_aside);
    }

    fn listed<'a>(&'a self, list: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Entry> {
        list.into_iter().flatten().map(|&number| &self.entries[number])
    }

    fn named_for(&self, time: Option<i64>) -> impl Iterator<Item = &Entry> {
        self.listed(time.and_then(|time| self.by_time.get(&time)))
    }

    /// The file that the line names. That name holds the game's end, so no other ending shares it.
    fn by_name(&self, line: &Line<&str>) -> Option<Arc<Source>> {
        let name = line.extra_field("dumplog").filter(|_| !pairing::is_instant(line))?;
        let by_file_name = || index(&self.entries, |entry| [key_of_file(&entry.label)]);
        let list = self.by_file_name.get_or_init(by_file_name).get(&key_of_file(name));
        self.listed(list).take(MOST_TRIED).find_map(|entry| {
            entry.set_aside();
            let source = entry.load().ok()?;
            pairing::is_same_player(line, &source.dumplog).then(|| claim(entry, source))
        })
    }

    /// Of the files that are named for the game's start, the one that fits best.
    fn by_start(&self, line: &Line<&str>) -> Found {
        let name = line.name.unwrap_or_default();
        let shifted = line.extra_field("starttimeUTC").and_then(|time| time.parse().ok());
        let times = [line.starttime, shifted.filter(|&time| Some(time) != line.starttime)];
        let mut entries: Vec<&Entry> =
            times.into_iter().flat_map(|time| self.named_for(time)).collect();
        entries.sort_by_key(|entry| !entry.label.contains(name));
        let (mut first, mut weightiest) = (None, Miss::Missing);
        for entry in entries {
            // A page that agrees with the line does not excuse a text that does not.
            if first.is_some() && entry.is_html() {
                continue;
            }
            let found = match entry.load() {
                // It may be another player's.
                Err(Miss::Unusable(_)) if !entry.label.contains(name) => {
                    entry.set_aside();
                    continue;
                }
                Err(miss) => Err(miss),
                Ok(source) => filed_under(line, source).inspect_err(|miss| {
                    if matches!(miss, Miss::Unusable(_)) {
                        entry.disown();
                    }
                }),
            };
            match found {
                Ok(source) if has_its_result(line, &source.dumplog) => {
                    return Ok(claim(entry, source));
                }
                Ok(source) => first = first.or(Some((entry, source))),
                Err(Miss::Missing) => {}
                Err(miss) => {
                    entry.set_aside();
                    weightiest = weightiest.or(miss);
                }
            }
        }
        first.map(|(entry, source)| claim(entry, source)).ok_or(weightiest)
    }

    /// The best fit among the dumplogs that resemble the line, and that no other game has taken.
    fn by_content(&self, request: &Request<'_>) -> Option<Arc<Source>> {
        let line = request.line;
        let unread = (line.starttime.is_none())
            .then(|| self.unread_by_content.get_or_init(|| self.read_the_rest()));
        let indexes = [Some(&self.by_content), unread].into_iter().flatten();
        let indexes: Vec<&Index<u64>> = indexes.filter(|index| !index.is_empty()).collect();
        let keys = if indexes.is_empty() { Vec::new() } else { keys_of_line(line) };
        let lists: Vec<&Vec<usize>> =
            keys.iter().flat_map(|key| indexes.iter().filter_map(|index| index.get(key))).collect();
        if lists.is_empty() {
            return None;
        }
        request.wait_for_earlier_lines();
        let free = |list| self.listed(Some(list)).filter(|entry| entry.is_free_for(request));
        let resembling = lists.into_iter().flat_map(|list| free(list).take(MOST_TRIED));
        let (entry, source) = best_fit(line, resembling)?;
        entry.take(request);
        Some(claim(entry, source))
    }

    /// Some servers name a file for the game's end, which can also be the next game's start.
    fn by_end(&self, line: &Line<&str>) -> Option<Arc<Source>> {
        best_fit(line, self.named_for(line.endtime)).map(|(entry, source)| claim(entry, source))
    }

    /// An edit of a few seconds to `starttime` must not hide the dumplog.
    fn by_near_start(&self, line: &Line<&str>) -> Option<Arc<Source>> {
        let name = line.name?;
        let near = near_starts(line)?.flat_map(|start| self.named_for(Some(start)));
        near.filter(|entry| entry.label.contains(name)).take(MOST_TRIED).find_map(|entry| {
            let source = entry.load().ok().filter(|source| went_as_far(line, &source.dumplog))?;
            Some(claim(entry, source))
        })
    }

    fn read_the_rest(&self) -> Index<u64> {
        index(&self.entries, |entry| {
            let unread = entry.keys.is_none().then(|| entry.load().ok()).flatten();
            unread.map(|source| keys_of_dumplog(&source.dumplog)).unwrap_or_default()
        })
    }
}

impl Store for Shelf {
    fn find(&self, request: &Request<'_>) -> Found {
        let line = request.line;
        let otherwise = || {
            (self.by_end(line).or_else(|| self.by_content(request)))
                .or_else(|| self.by_near_start(line))
        };
        let filed = self.by_name(line).map_or_else(|| self.by_start(line), Ok);
        filed.or_else(|miss| otherwise().ok_or(miss))
    }

    fn largest(&self) -> u64 {
        self.entries.iter().map(|entry| entry.weight).max().unwrap_or(0)
    }
}

fn claim(entry: &Entry, source: Arc<Source>) -> Arc<Source> {
    entry.claim(&source.dumplog);
    source
}

/// The first that agrees with the line, or else the first that is surely its game's.
fn best_fit<'a>(
    line: &Line<&str>,
    entries: impl Iterator<Item = &'a Entry>,
) -> Option<(&'a Entry, Arc<Source>)> {
    let (mut tried, mut differing) = (Vec::<&Entry>::new(), None);
    for entry in entries {
        if differing.is_some() && entry.is_html() || tried.iter().any(|old| ptr::eq(*old, entry)) {
            continue;
        }
        tried.push(entry);
        let loaded = entry.load().ok();
        let Some(source) = loaded.filter(|own| is_of_its_days(line, entry, &own.dumplog)) else {
            continue;
        };
        match fit(line, &source.dumplog) {
            Some(Fit::Agrees) => return Some((entry, source)),
            Some(Fit::Differs) => differing = differing.or(Some((entry, source))),
            None => {}
        }
    }
    differing
}

fn has_its_result(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let closing = &dumplog.closing;
    (line.points, line.turns) == (Some(closing.points.value), Some(closing.turns))
}

fn index<K: Eq + std::hash::Hash, I: IntoIterator<Item = K>>(
    entries: &[Entry],
    keys: impl Fn(&Entry) -> I,
) -> Index<K> {
    let mut numbers = Vec::from_iter(0..entries.len());
    numbers.sort_by_cached_key(|&number| (entries[number].is_html(), entries[number].began));
    let mut index = Index::default();
    for number in numbers {
        for key in keys(&entries[number]) {
            index.entry(key).or_default().push(number);
        }
    }
    index
}

/// Where neither log has times, the line's dates are held against the time in the file's name.
fn is_of_its_days(line: &Line<&str>, entry: &Entry, dumplog: &Dumplog) -> bool {
    let (None, None, Some(first), Some(last), Some(time)) =
        (line.starttime, dumplog.clock, line.birthdate, line.deathdate, entry.time)
    else {
        return true;
    };
    [-WIDEST_ZONE, 0, WIDEST_ZONE]
        .into_iter()
        .filter_map(|zone| DateTime::from_timestamp(time.saturating_add(zone), 0))
        .any(|day| [first, last].contains(&day_number(day)))
}
