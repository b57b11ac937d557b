//! One dumplog in a folder or an archive. It is read again when needed, so that a server's worth
//! need not fit in memory.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::{Found, copies, index, load};
use crate::game::Dumplog;
use crate::input::DUMPLOG_LIMIT;
use crate::input::place::Place;

pub(in crate::input) struct Entry {
    pub label: String,
    pub place: Place,
    /// Whether it was given as an input, and so gets a row of its own if no line claims it.
    pub(super) given: bool,
    /// The size of its text if it comes from an archive, where a tiny member can be huge; else 0.
    pub weight: u64,
    /// Its content keys, if it has been read already.
    pub(super) keys: Option<Vec<u64>>,
    claimed: AtomicBool,
    /// Set once it is claimed, or compared with a namesake. `None` if it cannot be read.
    fingerprint: OnceLock<Option<u64>>,
    /// The last log without times that claimed it.
    untimed_log: AtomicUsize,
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
            label,
            place,
            given,
            weight,
            keys: read.map(index::keys_of_dumplog),
            claimed: AtomicBool::new(false),
            fingerprint: OnceLock::new(),
            untimed_log: AtomicUsize::new(usize::MAX),
        }
    }

    pub(in crate::input) fn load(&self) -> Found {
        load(&self.place, &self.label)
    }

    pub(super) fn claim(&self, dumplog: &Dumplog, untimed_log: Option<usize>) {
        if self.given {
            self.claimed.store(true, Ordering::Relaxed);
            self.fingerprint.get_or_init(|| Some(copies::fingerprint(self, dumplog)));
        }
        untimed_log.inspect(|&log| self.untimed_log.store(log, Ordering::Relaxed));
    }

    pub(super) fn is_claimed(&self) -> bool {
        self.claimed.load(Ordering::Relaxed)
    }

    pub(super) fn fingerprint(&self) -> Option<u64> {
        *self
            .fingerprint
            .get_or_init(|| Some(copies::fingerprint(self, &self.load().ok()?.dumplog)))
    }

    pub(super) fn is_free_for(&self, untimed_log: Option<usize>) -> bool {
        untimed_log != Some(self.untimed_log.load(Ordering::Relaxed))
    }

    /// The label less the extensions that tell a game's forms apart.
    pub(super) fn stem(&self) -> &str {
        let mut stem = self.label.as_str();
        while let Some((rest, "gz" | "xz" | "zst" | "bz2" | "html" | "htm" | "txt")) =
            stem.rsplit_once('.')
        {
            stem = rest;
        }
        stem
    }

    pub(super) fn is_html(&self) -> bool {
        self.label.contains(".htm") && self.label[self.stem().len()..].contains(".htm")
    }

    /// The Unix time in the file's name.
    pub(super) fn time(&self) -> Option<i64> {
        time_in_name(&self.label)
    }
}

pub(super) fn file_name(label: &str) -> &str {
    label.rsplit(std::path::is_separator).next().unwrap_or_default()
}

fn time_in_name(label: &str) -> Option<i64> {
    let mut numbers = file_name(label).as_bytes().rsplit(|byte| !byte.is_ascii_digit());
    str::from_utf8(numbers.find(|digits| matches!(digits.len(), 9 | 10))?).ok()?.parse().ok()
}

/// Whether the name will do without a look inside: most of a server's dumplogs are never needed.
pub(in crate::input) fn is_named_as_dumplog(label: &str) -> bool {
    let name = file_name(label);
    let has = |words: [&str; 2]| words.iter().any(|word| name.contains(word));
    time_in_name(name).is_some() && has([".txt", ".htm"]) && !has(["logfile", "xlog"])
}
