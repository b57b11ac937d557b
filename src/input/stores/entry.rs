//! One dumplog in a folder or an archive. It is read again when needed, so that a server's worth
//! need not fit in memory.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use foldhash::fast::FixedState;

use super::{Found, Request, copies, index, load};
use crate::game::Dumplog;
use crate::input::DUMPLOG_LIMIT;
use crate::input::place::Place;

pub(in crate::input) struct Entry {
    pub label: String,
    pub place: Place,
    /// Whether it was given as an input, and so gets a row of its own if no line claims it.
    pub given: bool,
    /// Whether the user named the file itself.
    pub is_named: bool,
    /// The size of its text if it comes from an archive, where a tiny member can be huge; else 0.
    pub weight: u64,
    /// Its content keys, if it has been read already.
    pub(super) keys: Option<Vec<u64>>,
    /// The Unix time in the file's name, or else the start that its text states.
    pub(super) time: Option<i64>,
    /// The start on the server's own clock, if it has been read already.
    pub(super) began: Option<i64>,
    claimed: AtomicBool,
    /// Whether it is filed under a line that could not use it.
    set_aside: AtomicBool,
    /// Whether that is because it tells of another ending.
    disowned: AtomicBool,
    /// Set once it is claimed, or compared with a namesake. `None` if it cannot be read.
    fingerprint: OnceLock<Option<u64>>,
    /// The last log without times that took it by its content.
    untimed_log: AtomicUsize,
    /// A hash of the line with times that took it by its content, or 0.
    taker: AtomicU64,
}

impl Entry {
    pub(in crate::input) fn new(
        label: String,
        place: Place,
        given: bool,
        read: Option<&Dumplog>,
    ) -> Entry {
        let weight = match place {
            Place::Spooled(..) if place.is_compressed() => {
                place.read_through(DUMPLOG_LIMIT as u64).unwrap_or(0)
            }
            Place::Spooled(_, size) => size.min(DUMPLOG_LIMIT as u64),
            _ => 0,
        };
        Entry {
            time: read.and_then(|dumplog| dumplog.starttime).or_else(|| time_in_name(&label)),
            began: read.and_then(|dumplog| Some(dumplog.clock?.began.and_utc().timestamp())),
            label,
            place,
            given,
            is_named: false,
            weight,
            keys: read.map(index::keys_of_dumplog),
            claimed: AtomicBool::new(false),
            set_aside: AtomicBool::new(false),
            disowned: AtomicBool::new(false),
            fingerprint: OnceLock::new(),
            untimed_log: AtomicUsize::new(usize::MAX),
            taker: AtomicU64::new(0),
        }
    }

    pub(in crate::input) fn load(&self) -> Found {
        load(&self.place, &self.label)
    }

    pub(super) fn claim(&self, dumplog: &Dumplog) {
        self.claimed.store(true, Ordering::Relaxed);
        self.fingerprint.get_or_init(|| Some(copies::fingerprint(self, dumplog)));
    }

    pub(super) fn is_claimed(&self) -> bool {
        self.claimed.load(Ordering::Relaxed)
    }

    pub(super) fn set_aside(&self) {
        self.set_aside.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.set_aside.load(Ordering::Relaxed)
    }

    pub(super) fn disown(&self) {
        self.disowned.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_disowned(&self) -> bool {
        self.disowned.load(Ordering::Relaxed)
    }

    pub(super) fn fingerprint(&self) -> Option<u64> {
        *self
            .fingerprint
            .get_or_init(|| Some(copies::fingerprint(self, &self.load().ok()?.dumplog)))
    }

    /// Keeps other games from it. The same game can come again, in another log or as a repeat.
    pub(super) fn take(&self, request: &Request<'_>) {
        match request.untimed_log() {
            Some(log) => self.untimed_log.store(log, Ordering::Relaxed),
            None => self.taker.store(taker(request), Ordering::Relaxed),
        }
    }

    pub(super) fn is_free_for(&self, request: &Request<'_>) -> bool {
        match request.untimed_log() {
            Some(log) => log != self.untimed_log.load(Ordering::Relaxed),
            None => [0, taker(request)].contains(&self.taker.load(Ordering::Relaxed)),
        }
    }

    /// The label less the extensions that tell a game's forms apart.
    pub(super) fn stem(&self) -> &str {
        stem(&self.label)
    }

    pub(super) fn is_html(&self) -> bool {
        self.label.contains(".htm") && self.label[self.stem().len()..].contains(".htm")
    }

    pub(super) fn folder(&self) -> &str {
        &self.label[..self.label.len() - file_name(&self.label).len()]
    }
}

fn taker(request: &Request<'_>) -> u64 {
    FixedState::default().hash_one((request.line.starttime, request.line.endtime))
}

pub(super) fn stem(mut name: &str) -> &str {
    while let Some((rest, "gz" | "xz" | "zst" | "bz2" | "html" | "htm" | "txt")) =
        name.rsplit_once('.')
    {
        name = rest;
    }
    name
}

pub(super) fn file_name(label: &str) -> &str {
    label.rsplit(std::path::is_separator).next().unwrap_or_default()
}

/// The numbers in a text that look like Unix times.
pub(super) fn times_in(text: &str) -> impl DoubleEndedIterator<Item = i64> {
    let numbers = text.split(|character: char| !character.is_ascii_digit());
    numbers.filter(|digits| matches!(digits.len(), 9 | 10)).flat_map(str::parse)
}

fn time_in_name(label: &str) -> Option<i64> {
    times_in(file_name(label)).next_back()
}

/// Whether the name will do without a look inside: most of a server's dumplogs are never needed.
pub(in crate::input) fn is_named_as_dumplog(label: &str) -> bool {
    let name = file_name(label);
    let has = |words: [&str; 2]| words.iter().any(|word| name.contains(word));
    time_in_name(name).is_some() && has([".txt", ".htm"]) && !has(["logfile", "xlog"])
}
