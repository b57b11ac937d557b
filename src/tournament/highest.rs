//! The highest scores, for which any of millions of games may contend.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::entry::{Build, Entries, Entry, hash};
use super::ranking::{Award, Standing};
use super::trophy::{Division, Trophy};
use crate::audit::{Game, Verdict};
use crate::settings::tournament::{Highest, Tournament};

/// The least number of high scores worth sorting out.
const FEW: usize = 256;

#[derive(Default)]
pub(crate) struct HighScores {
    /// The games that may yet be among them.
    pub(super) entries: Vec<Arc<Entry>>,
    /// How many of those were left when they were last sorted out.
    kept: usize,
    /// The score that a game needs to join a table that is full, by the hash of its division.
    bars: HashMap<u64, i64>,
    /// Who could have a rank in each table: games, or players where each has one entry.
    entrants: HashMap<u64, (usize, HashSet<u64>)>,
}

impl HighScores {
    /// Takes a game that counts. `top` is how many ranks the standings will have.
    pub(crate) fn add(
        &mut self,
        game: &Game<&str>,
        entries: &mut Entries,
        rules: &Tournament,
        top: usize,
    ) {
        let may_contend = rules.file.highest == Highest::Any || rules.is_win(game);
        let Some(points) = game.fields.points.filter(|_| may_contend) else { return };
        let table = key(Trophy::HighestScore.table(Build::of(game), rules));
        let is_barred = game.verdict == Verdict::Impossible && !game.reinstated
            || rules.file.require_dumplog && game.dumplog().is_none();
        if !is_barred {
            let (games, players) = self.entrants.entry(table).or_default();
            match game.fields.name.filter(|name| rules.file.one_per_player && !name.is_empty()) {
                Some(player) => _ = players.insert(hash(player)),
                None => *games += 1,
            }
        }
        if self.bars.get(&table).is_none_or(|&bar| points >= bar) {
            self.entries.push(entries.of(game));
            self.thin_if_doubled(rules, top);
        }
    }

    pub(super) fn absorb(&mut self, later: HighScores, rules: &Tournament, top: usize) {
        for (table, (games, players)) in later.entrants {
            let own = self.entrants.entry(table).or_default();
            own.0 += games;
            own.1.extend(players);
        }
        self.entries.extend(later.entries);
        self.thin_if_doubled(rules, top);
    }

    fn thin_if_doubled(&mut self, rules: &Tournament, top: usize) {
        if self.entries.len() >= FEW.max(2 * self.kept) {
            self.thin(rules, top);
        }
    }

    /// Drops the scores that can no longer be shown.
    pub(super) fn thin(&mut self, rules: &Tournament, top: usize) {
        // There, a player who draws level with another lifts everyone below by a rank.
        let can_rise = rules.file.dense_ranks && rules.file.one_per_player;
        let award = self.ranked(rules, if can_rise { usize::MAX } else { top });
        let bars = award.tables.iter().filter(|table| table.is_full).filter_map(|table| {
            let last = table.standings.iter().rfind(|standing| standing.is_ranked)?;
            Some((key(table.division), last.last().points.get()?))
        });
        let entries = award.standings().map(|standing| Arc::clone(standing.last()));
        (self.bars, self.entries) = (bars.collect(), entries.collect());
        self.kept = self.entries.len();
    }

    fn ranked<'a>(&'a self, rules: &'a Tournament, top: usize) -> Award<'a> {
        let scores =
            self.entries.iter().filter_map(|game| Standing::of_game(game, game.points.get()));
        Award::new(Trophy::HighestScore, scores.collect(), rules, top)
    }

    pub(crate) fn award<'a>(&'a self, rules: &'a Tournament, top: usize) -> Award<'a> {
        let mut award = self.ranked(rules, top).without_outdone();
        for table in &mut award.tables {
            let entrants = self.entrants.get(&key(table.division));
            table.entries = entrants.map_or(0, |(games, players)| games + players.len());
        }
        award
    }
}

/// Most rules have one table, which needs no hashing.
fn key(division: Division<'_>) -> u64 {
    if division == Division::default() { 0 } else { hash(division) }
}
