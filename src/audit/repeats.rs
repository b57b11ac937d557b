//! Finds games seen before, across files, in twelve bytes a game.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

use super::checks::reading;
use super::{Exclusion, Game};
use crate::game::Line;

/// Games that start within about an hour share a table. Logs run in time order, so the table in use
/// stays in the processor's cache, and no table is large when it has to grow.
const SHARD_SECONDS: i64 = 1 << 12;
const SHARDS: usize = 1 << 12;

/// Hashes of who began a game and when, and of how it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Identity {
    shard: usize,
    entry: Hashes,
}

/// Kept in 32-bit words so that it needs no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Hashes {
    start: [u32; 2],
    ending: u32,
}

impl Hashes {
    fn start(&self) -> u64 {
        u64::from(self.start[0]) << 32 | u64::from(self.start[1])
    }
}

impl Identity {
    /// `None` where the logs cannot tell a repeat from another game, as with two quick quits in a
    /// logfile.
    pub(crate) fn of(game: &Game<&str>) -> Option<Identity> {
        let line = &game.fields;
        let points = line.points?;
        let clock = game.dumplog().and_then(|dumplog| dumplog.clock);
        let (start, end) = match (line.starttime, clock) {
            (Some(start @ 1..), _) => (start, line.endtime.unwrap_or(0)),
            (_, Some(clock)) => {
                (!clock.began.and_utc().timestamp(), clock.ended.and_utc().timestamp())
            }
            _ => return None,
        };
        let started = hash(line.name.unwrap_or_default().as_bytes(), start as u64);
        let seed = (end as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ points as u64;
        let ending = hash(line.death.unwrap_or("-").as_bytes(), seed) as u32;
        let entry = Hashes { start: [(started >> 32) as u32, started as u32], ending };
        Some(Identity { shard: (start / SHARD_SECONDS) as usize % SHARDS, entry })
    }
}

pub(crate) struct Repeats {
    first_endings: Vec<HashTable<Hashes>>,
    later_endings: HashSet<Hashes>,
    /// A hash of each win's figures, and whether it had a start time.
    wins: HashMap<u64, bool>,
}

impl Default for Repeats {
    fn default() -> Repeats {
        Repeats {
            first_endings: vec![HashTable::new(); SHARDS],
            later_endings: HashSet::default(),
            wins: HashMap::default(),
        }
    }
}

impl Repeats {
    /// Marks the games that repeat earlier ones, and remembers the others.
    pub(crate) fn mark(&mut self, games: &mut [Game<&str>]) {
        for game in games {
            if game.is_ascension() && self.repeats_win(&game.fields) {
                exclude(game);
            }
            let Some(Identity { shard, entry }) = game.identity.take() else { continue };
            let table = &mut self.first_endings[shard];
            match table.entry(entry.start(), |old| old.start == entry.start, Hashes::start) {
                Entry::Vacant(vacant) => _ = vacant.insert(entry),
                Entry::Occupied(old) if *old.get() != entry && self.later_endings.insert(entry) => {
                    game.add(reading::other_ending());
                }
                Entry::Occupied(_) => exclude(game),
            }
        }
    }

    /// Knows a win again in a logfile or lone dumplog, which have no start time. No player wins
    /// twice with the same points and hit points, on the same day or turn.
    #[cold]
    fn repeats_win(&mut self, line: &Line<&str>) -> bool {
        let is_timed = line.starttime.is_some_and(|start| start > 0);
        let mut repeats = false;
        for (kind, when) in [line.deathdate, line.turns].into_iter().enumerate() {
            if when.is_some() {
                let key =
                    self.wins.hasher().hash_one((kind, when, line.name, line.points, line.maxhp));
                let was_timed = self.wins.insert(key, is_timed);
                repeats |= was_timed.is_some_and(|was_timed| !(was_timed && is_timed));
            }
        }
        repeats
    }
}

fn exclude(game: &mut Game<&str>) {
    let by_mode = game.excluded.filter(|&reason| reason < Exclusion::Duplicate);
    game.excluded = by_mode.or(Some(Exclusion::Duplicate));
}
