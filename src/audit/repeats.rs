//! Finds games seen before, across files, in twelve bytes a game.

use std::hash::BuildHasher;

use foldhash::HashMap;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::checks::reading;
use super::pairing::{is_instant, short_name};
use super::{Exclusion, Game};
use crate::game::Line;

/// Games that start within about an hour share a table. Logs run in time order, so the table in use
/// stays in the processor's cache, and no table is large when it has to grow.
const SHARD_SECONDS: i64 = 1 << 12;
const SHARDS: usize = 1 << 12;
/// The largest prime that 16 bits hold, so that no round change to a score keeps its remainder.
const SCORE_MODULUS: i64 = 65_521;

/// Hashes of who began a game and when, and of how it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Identity {
    shard: usize,
    entry: Hashes,
}

/// Kept in small words so that it needs no padding.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Hashes {
    start: [u16; 3],
    score: u16,
    ending: u32,
}

impl Hashes {
    /// The start, in every part of the word that a table looks at.
    fn start(&self) -> u64 {
        let [high, middle, low] = self.start.map(u64::from);
        high << 48 | middle << 16 | low
    }
}

/// The numbers are hashed as bytes, since a seed is only XORed into a text of up to three bytes.
fn hash<const N: usize>(text: &str, numbers: [i64; N]) -> u64 {
    let bytes = numbers.map(i64::to_le_bytes);
    xxh3_64_with_seed(bytes.as_flattened(), xxh3_64(text.as_bytes()))
}

impl Identity {
    /// `None` where the logs cannot tell a repeat from another game, as with two quick quits in a
    /// logfile.
    pub(crate) fn of(game: &Game<&str>) -> Option<Identity> {
        let line = &game.fields;
        let points = line.points?;
        let clock = game.dumplog().and_then(|dumplog| dumplog.clock);
        let (start, end, is_local) = match (line.starttime, clock) {
            (Some(start @ 1..), _) => (start, line.endtime.unwrap_or(0), false),
            (_, Some(clock)) => {
                (clock.began.and_utc().timestamp(), clock.ended.and_utc().timestamp(), true)
            }
            _ => return None,
        };
        let started = hash(line.name.unwrap_or_default(), [if is_local { !start } else { start }]);
        // Where the rest does not tell one ending from another, the score has to.
        let turns = line.turns.filter(|&turns| end != 0 && !is_instant(start, end, turns));
        let told_by = turns.unwrap_or(!points);
        let entry = Hashes {
            start: [32, 16, 0].map(|shift| (started >> shift) as u16),
            score: (points % SCORE_MODULUS) as u16,
            ending: hash(line.death.unwrap_or("-"), [end, told_by]) as u32,
        };
        Some(Identity { shard: (start / SHARD_SECONDS) as usize % SHARDS, entry })
    }
}

pub(crate) struct Repeats {
    first_endings: Vec<HashTable<Hashes>>,
    /// The score of each other ending, by start and ending.
    later_endings: HashMap<(u64, u32), u16>,
    /// A hash of each win's figures, and whether it had a start time.
    wins: HashMap<u64, bool>,
}

impl Default for Repeats {
    fn default() -> Repeats {
        Repeats {
            first_endings: vec![HashTable::new(); SHARDS],
            later_endings: HashMap::default(),
            wins: HashMap::default(),
        }
    }
}

impl Repeats {
    /// Marks the games that repeat earlier ones, and remembers the others.
    pub(crate) fn mark(&mut self, games: &mut [Game<&str>]) {
        for game in games {
            if game.is_ascension() && self.repeats_win(&game.fields) {
                game.exclude_as_repeat();
            }
            let Some(Identity { shard, entry }) = game.identity.take() else { continue };
            let table = &mut self.first_endings[shard];
            let same_start = |old: &Hashes| old.start == entry.start;
            match table.entry(entry.start(), same_start, Hashes::start) {
                Entry::Vacant(vacant) => _ = vacant.insert(entry),
                Entry::Occupied(first) => {
                    let first = *first.get();
                    self.mark_second(game, entry, first);
                }
            }
        }
    }

    /// Marks a game that began as the `first` one did.
    #[cold]
    fn mark_second(&mut self, game: &mut Game<&str>, entry: Hashes, first: Hashes) {
        let key = (entry.start(), entry.ending);
        let earlier_score = if first.ending == entry.ending {
            Some(first.score)
        } else {
            self.later_endings.get(&key).copied()
        };
        let Some(earlier_score) = earlier_score else {
            self.later_endings.insert(key, entry.score);
            return game.add(reading::other_ending());
        };
        if earlier_score != entry.score {
            game.add(reading::two_scores());
        }
        game.exclude_as_repeat();
    }

    /// Knows a win again in a logfile or lone dumplog, which have no start time. No player wins
    /// twice with the same points and hit points, on the same day or turn. A logfile cuts the name.
    #[cold]
    fn repeats_win(&mut self, line: &Line<&str>) -> bool {
        let is_timed = line.starttime.is_some_and(|start| start > 0);
        let (name, mut repeats) = (line.name.map(short_name), false);
        for (kind, when) in [line.deathdate, line.turns].into_iter().enumerate() {
            if when.is_some() {
                let key = self.wins.hasher().hash_one((kind, when, &name, line.points, line.maxhp));
                let was_timed = self.wins.insert(key, is_timed);
                repeats |= was_timed.is_some_and(|was_timed| !(was_timed && is_timed));
            }
        }
        repeats
    }
}

impl Game<&str> {
    pub(crate) fn exclude_as_repeat(&mut self) {
        let by_mode = self.excluded.filter(|&reason| reason < Exclusion::Duplicate);
        self.excluded = by_mode.or(Some(Exclusion::Duplicate));
    }
}
