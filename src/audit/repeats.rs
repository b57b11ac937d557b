//! Holds each game against those before it, across files, in twenty bytes a game.

mod identity;
mod rows;

use std::hash::BuildHasher;

use foldhash::HashMap;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::checks::reading;
use super::pairing::{hero_name, short_name};
use super::{Exclusion, Finding, Game};
use crate::game::Ending;
pub(crate) use identity::Identity;
use identity::{SHARDS, Start};
use rows::{Row, Rows};

/// What is kept of one ending.
#[derive(Clone, Copy)]
struct Seen {
    start: Start,
    how: Option<Ending>,
    ending: u32,
    /// The points, or if negative, the complement of their place among the large scores.
    score: i32,
    row: Row,
}

#[derive(Default)]
pub(crate) struct Repeats {
    first_endings: Vec<HashTable<Seen>>,
    /// The other endings of those games, by start and ending.
    later_endings: HashMap<(Start, u32), Seen>,
    /// The last death among the other endings of each game.
    later_deaths: HashMap<Start, Seen>,
    large_scores: Vec<i64>,
    /// The first row with each long game's figures.
    long_games: HashMap<u64, Row>,
    /// A hash of each win's figures, and whether it had a start time.
    wins: HashMap<u64, bool>,
    rows: Rows,
}

impl Repeats {
    /// Marks the games that repeat earlier ones, and remembers the others.
    pub(crate) fn mark(&mut self, games: &mut [Game<&str>]) {
        self.first_endings.resize_with(SHARDS, HashTable::new);
        for game in games {
            if game.is_ascension() && self.repeats_win(game) {
                game.exclude_as_repeat();
            }
            let row = self.rows.number(game);
            let Some((identity, points)) = game.identity.take().zip(game.fields.points) else {
                continue;
            };
            let Identity { shard, start, ending, figures } = identity;
            let seen = Seen { start, how: game.ending, ending, score: self.score(points), row };
            let table = &mut self.first_endings[usize::from(shard)];
            let is_new = match table.entry(start.word(), |old| old.start == start, Seen::word) {
                Entry::Vacant(vacant) => {
                    vacant.insert(seen);
                    true
                }
                // A loss can be repeated to the turn and the second, when a game is restored.
                Entry::Occupied(first) => {
                    let first = *first.get();
                    self.mark_second(game, seen, first) && game.is_ascension()
                }
            };
            if let Some(figures) = figures.filter(|_| is_new) {
                let first = *self.long_games.entry(figures.get()).or_insert(row);
                if first != row {
                    game.add_once(reading::replayed(&self.rows.place(first, game)));
                }
            }
        }
    }

    /// The same for the games of a saved audit, which keep what was found when it was made.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn mark_saved(&mut self, games: &mut [Game<&str>]) {
        games.iter_mut().for_each(|game| game.identity = Identity::of(game));
        self.mark(games);
    }

    fn score(&mut self, points: i64) -> i32 {
        i32::try_from(points).ok().filter(|&score| score >= 0).unwrap_or_else(|| {
            let place = i32::try_from(self.large_scores.len()).unwrap_or(i32::MAX);
            self.large_scores.push(points);
            !place
        })
    }

    fn points(&self, seen: Seen) -> i64 {
        usize::try_from(!seen.score).map_or(seen.score.into(), |place| self.large_scores[place])
    }

    /// Marks a game that began as the `first` one did, and returns whether its ending is a new one.
    #[cold]
    fn mark_second(&mut self, game: &mut Game<&str>, seen: Seen, first: Seen) -> bool {
        let key = (seen.start, seen.ending);
        let same = (first.ending == seen.ending).then_some(&first);
        if let Some(&same) = same.or_else(|| self.later_endings.get(&key)) {
            if self.points(same) != self.points(seen) {
                let place = self.rows.place(same.row, game);
                game.add_once(reading::two_scores(&place, self.points(same)));
            }
            game.exclude_as_repeat();
            return false;
        }
        let death = self.later_deaths.get(&seen.start).filter(|_| game.is_ascension());
        let other = *death.unwrap_or(&first);
        let place = self.rows.place(other.row, game);
        game.add_once(reading::other_ending(&place, other.how, seen.how));
        self.later_endings.insert(key, seen);
        if seen.how == Some(Ending::Died) {
            self.later_deaths.insert(seen.start, seen);
        }
        true
    }

    /// Knows a win again in a logfile or lone dumplog, which have no start time. No player wins
    /// twice with the same points and hit points, on the same day or turn. A logfile cuts the name.
    #[cold]
    fn repeats_win(&mut self, game: &Game<&str>) -> bool {
        let line = &game.fields;
        let is_timed = game.line.is_some() && line.starttime.is_some_and(|start| start > 0);
        let (name, mut repeats) = (hero_name(line).map(short_name), false);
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

impl Seen {
    fn word(&self) -> u64 {
        self.start.word()
    }
}

impl Game<&str> {
    pub(crate) fn exclude_as_repeat(&mut self) {
        let by_mode = self.excluded.filter(|&reason| reason < Exclusion::Duplicate);
        self.excluded = by_mode.or(Some(Exclusion::Duplicate));
    }

    /// A saved game may have the finding already.
    fn add_once(&mut self, finding: Finding) {
        if self.findings.iter().all(|own| own.code != finding.code) {
            self.add(finding);
        }
    }
}

const _: () = assert!(size_of::<Seen>() == 20);
