//! Every dumplog that a line might pair with, indexed once.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::open::{open, read_whole};
use crate::audit::Source;
use crate::audit::pairing::short_name;
use crate::game::{Dumplog, Line, QUARTER_HOUR};
use crate::parse::{self, Damage};
use crate::settings::Template;

/// A dumplog, or why it cannot be read.
pub(super) type Loaded = Result<Arc<Source>, String>;

pub(super) enum Origin {
    /// Read again when needed, so that a server's worth need not fit in memory.
    File(PathBuf),
    /// From an archive or a pipe.
    Kept(Loaded),
}

pub(super) struct Entry {
    pub label: String,
    origin: Origin,
    /// Whether it was given as an input, and so gets a row of its own if no line claims it.
    given: bool,
    /// Its content keys, if it has been read already.
    keys: Option<Vec<u64>>,
    claimed: AtomicBool,
}

impl Entry {
    pub(super) fn new(label: String, origin: Origin, given: bool, read: Option<&Dumplog>) -> Entry {
        Entry {
            label,
            origin,
            given,
            keys: read.map(keys_of_dumplog),
            claimed: AtomicBool::new(false),
        }
    }

    pub(super) fn kept(label: String, read: Result<Box<Dumplog>, Damage>, given: bool) -> Entry {
        let loaded = read
            .map(|dumplog| Arc::new(Source { path: label.clone(), dumplog: *dumplog }))
            .map_err(|damage| damage.to_string());
        let source = loaded.clone().ok();
        Entry::new(
            label,
            Origin::Kept(loaded),
            given,
            source.as_ref().map(|source| &source.dumplog),
        )
    }

    pub(super) fn load(&self) -> Loaded {
        match &self.origin {
            Origin::File(path) => load(path, &self.label),
            Origin::Kept(loaded) => loaded.clone(),
        }
    }

    pub(super) fn size(&self) -> u64 {
        match &self.origin {
            Origin::File(path) => path.metadata().map_or(0, |file| file.len()),
            Origin::Kept(_) => 0,
        }
    }

    pub(super) fn claim(&self) {
        self.claimed.store(true, Ordering::Relaxed);
    }

    /// The label less the extensions that tell a game's forms apart, and whether it is HTML.
    fn form(&self) -> (&str, bool) {
        let (mut stem, mut html) = (self.label.as_str(), false);
        while let Some((rest, extension @ ("gz" | "xz" | "zst" | "bz2" | "html" | "htm" | "txt"))) =
            stem.rsplit_once('.')
        {
            (stem, html) = (rest, html || extension.starts_with("htm"));
        }
        (stem, html)
    }
}

pub(super) fn load(path: &Path, label: &str) -> Loaded {
    let text = open(path, None).and_then(read_whole).map_err(|fault| fault.to_string())?;
    let dumplog = parse::dumplog(&text).map_err(|damage| damage.to_string())?;
    Ok(Arc::new(Source { path: label.to_owned(), dumplog }))
}

/// The Unix time in a file's name.
pub(super) fn time_in_name(label: &str) -> Option<i64> {
    let name = label.rsplit(std::path::is_separator).next()?;
    name.rsplit(|c: char| !c.is_ascii_digit())
        .find(|digits| matches!(digits.len(), 9 | 10))?
        .parse()
        .ok()
}

type Index<K> = HashMap<K, Vec<usize>>;

#[derive(Default)]
pub(super) struct Shelf {
    entries: Vec<Entry>,
    pub templates: Vec<Template>,
    by_time: Index<i64>,
    by_content: Index<u64>,
    /// The rest by content too, which means reading them all: only for lines with no times.
    unread_by_content: OnceLock<Index<u64>>,
}

impl Shelf {
    pub(super) fn new(found: Vec<Entry>, templates: Vec<Template>) -> Shelf {
        // Of a game's text and HTML forms, keep the text.
        let mut best: HashMap<&str, (usize, bool)> = HashMap::default();
        for (index, entry) in found.iter().enumerate() {
            let kept = best.entry(entry.form().0).or_insert((index, false));
            kept.1 |= entry.given;
            if found[kept.0].form().1 && !entry.form().1 {
                kept.0 = index;
            }
        }
        let given: HashMap<usize, bool> = best.into_values().collect();
        let mut shelf = Shelf { templates, ..Shelf::default() };
        for (old_index, entry) in found.into_iter().enumerate() {
            let Some(&given) = given.get(&old_index) else { continue };
            let index = shelf.entries.len();
            if let Some(time) = time_in_name(&entry.label) {
                shelf.by_time.entry(time).or_default().push(index);
            }
            for &key in entry.keys.iter().flatten() {
                shelf.by_content.entry(key).or_default().push(index);
            }
            shelf.entries.push(Entry { given, ..entry });
        }
        shelf
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.templates.is_empty()
    }

    /// The dumplogs given as inputs that no line has claimed.
    pub(super) fn unclaimed(&self) -> Vec<&Entry> {
        self.entries
            .iter()
            .filter(|entry| entry.given && !entry.claimed.load(Ordering::Relaxed))
            .collect()
    }

    pub(super) fn named_for(&self, time: Option<i64>) -> impl Iterator<Item = &Entry> {
        time.and_then(|time| self.by_time.get(&time))
            .into_iter()
            .flatten()
            .map(|&index| &self.entries[index])
    }

    pub(super) fn resembling(&self, line: &Line<&str>) -> impl Iterator<Item = &Entry> {
        /// A start-scummer can have thousands of dumplogs that look alike.
        const MOST_TRIED: usize = 16;
        let unread = line
            .starttime
            .is_none()
            .then(|| self.unread_by_content.get_or_init(|| self.read_the_rest()));
        let indexes = [Some(&self.by_content), unread];
        let lists = keys_of_line(line)
            .into_iter()
            .flat_map(move |key| indexes.into_iter().filter_map(move |index| index?.get(&key)));
        lists.flat_map(|list| list.iter().take(MOST_TRIED)).map(|&index| &self.entries[index])
    }

    fn read_the_rest(&self) -> Index<u64> {
        let mut index: Index<u64> = Index::default();
        for (number, entry) in
            self.entries.iter().enumerate().filter(|(_, entry)| entry.keys.is_none())
        {
            for key in
                entry.load().map(|source| keys_of_dumplog(&source.dumplog)).unwrap_or_default()
            {
                index.entry(key).or_default().push(number);
            }
        }
        index
    }
}

/// Hashes of the name with each set of facts that can tell a game, the surest first.
fn keys(line: &Line<&str>, times: Option<(i64, i64)>) -> Vec<u64> {
    let name = short_name(line.name.unwrap_or_default());
    let times =
        times.map(|(start, end)| (start.rem_euclid(QUARTER_HOUR), end.rem_euclid(QUARTER_HOUR)));
    let facts = [
        times,
        line.points.zip(line.turns),
        line.turns.zip(line.maxhp),
        line.points.zip(line.maxhp),
    ];
    let key = |(kind, facts): (usize, &Option<(i64, i64)>)| {
        Some(FixedState::default().hash_one((&name, kind, (*facts)?)))
    };
    facts.iter().enumerate().filter_map(key).collect()
}

fn keys_of_line(line: &Line<&str>) -> Vec<u64> {
    keys(line, line.starttime.zip(line.endtime))
}

fn keys_of_dumplog(dumplog: &Dumplog) -> Vec<u64> {
    let times = dumplog
        .clock
        .map(|clock| (clock.began.and_utc().timestamp(), clock.ended.and_utc().timestamp()));
    keys(&dumplog.as_line(), times)
}
