//! The stretch of time that a log covers, in which each game should have a line.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::Entry;
use crate::audit::Game;
use crate::game::{Dumplog, QUARTER_HOUR};

/// How long before a log's first line a game may have begun, and still be looked at.
const LONGEST_LEAD: i64 = 30 * 24 * 3600;

/// A game is logged when it ends, so a period runs from a log's first ending to its last.
#[derive(Default)]
pub(in crate::input) struct Period {
    ends: Option<(i64, i64)>,
    /// How far its dumplogs' clock is ahead of UTC.
    zone: i64,
    /// The games and versions that its dumplogs name. One folder can serve the logs of several.
    writers: HashSet<u64>,
}

/// When a dumplog's game began and ended, in Unix seconds.
#[derive(Clone, Copy)]
pub(in crate::input) struct Times {
    pub start: i64,
    pub end: Option<i64>,
}

fn writer(dumplog: &Dumplog) -> u64 {
    FixedState::default().hash_one((&dumplog.variant, &dumplog.version))
}

impl Period {
    pub(in crate::input) fn extend(&mut self, games: &[Game<&str>]) {
        for game in games {
            let Some(end @ 1..) = game.fields.endtime else { continue };
            let (first, last) = self.ends.unwrap_or((end, end));
            self.ends = Some((first.min(end), last.max(end)));
            let Some(dumplog) = game.dumplog() else { continue };
            self.writers.insert(writer(dumplog));
            if let Some(clock) = dumplog.clock.filter(|_| !game.verdict.is_flagged()) {
                self.zone = clock.ended.and_utc().timestamp().saturating_sub(end);
            }
        }
    }

    /// How long after the first ending the entry's game began, unless that was after the last.
    fn began_after(&self, entry: &Entry) -> Option<i64> {
        let (first, last) = self.ends?;
        let start = entry.time.or_else(|| Some(entry.began?.saturating_sub(self.zone)))?;
        (start <= last).then(|| start.saturating_sub(first))
    }

    /// Whether the entry's game began within it, as far as that shows without reading it.
    pub(super) fn saw_begin(&self, entry: &Entry) -> bool {
        self.began_after(entry) >= Some(0)
    }

    /// Whether the entry is worth reading. No more of the time before the period is read than of
    /// the period itself.
    pub(super) fn may_hold(&self, entry: &Entry) -> bool {
        let lead = self.ends.map_or(0, |(first, last)| LONGEST_LEAD.min(last - first));
        self.began_after(entry) >= Some(-lead)
    }

    /// The game's times, if it ended within the period and is of the log's own game.
    pub(super) fn holds(&self, entry: &Entry, dumplog: &Dumplog) -> Option<Times> {
        let times = match (dumplog.clock, entry.time) {
            (Some(clock), named) => {
                let local = [clock.began, clock.ended].map(|time| time.and_utc().timestamp());
                // The time in a file's name is its start or its end, and so gives the zone.
                let offsets = local.map(|time| named.map(|named| time.saturating_sub(named)));
                let zone = offsets.into_iter().flatten().find(|zone| zone % QUARTER_HOUR == 0);
                let [start, end] = local.map(|time| time.saturating_sub(zone.unwrap_or(self.zone)));
                Times { start, end: Some(end) }
            }
            (None, start) => Times { start: start?, end: None },
        };
        let (first, last) = self.ends?;
        let is_its_game = self.writers.is_empty() || self.writers.contains(&writer(dumplog));
        (is_its_game && (first..=last).contains(&times.end.unwrap_or(times.start))).then_some(times)
    }
}
