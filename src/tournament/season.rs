//! Gathers the games that count, and awards the trophies.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use super::entry::{self, Entries, Entry};
use super::standings::{Standing, Trophy, Value, rank, without_outdone};
use super::streaks::{self, Played};
use crate::audit::{Exclusion, Game, Verdict};
use crate::score::is_overflowed;
use crate::settings::tournament::{Highest, Tournament};

/// The least number of high scores worth sorting out.
const FEW: usize = 256;

/// As much of a tournament's games as its trophies need.
#[derive(Default)]
pub(crate) struct Season {
    wins: Vec<Arc<Entry>>,
    played: Vec<Played>,
    /// The games that may yet be among the highest scores.
    highest: Vec<Arc<Entry>>,
    /// How many of those were left when they were last sorted out.
    kept: usize,
    /// The score that a game needs to join them, once the ranks are full.
    bar: Option<i64>,
    counted: u64,
    outside_window: u64,
}

impl Season {
    /// `top` is how many ranks the standings will have.
    pub(crate) fn of(games: &[Game<&str>], rules: &Tournament, top: usize) -> Season {
        let (mut season, mut entries) = (Season::default(), Entries::default());
        for game in games.iter().filter(|game| game.verdict != Verdict::Unreadable) {
            // To have a loss disqualified must not lengthen a streak.
            let is_ruled_loss = game.excluded == Some(Exclusion::Ruling) && !rules.is_win(game);
            match if is_ruled_loss { rules.excludes(game) } else { game.excluded } {
                None if is_ruled_loss => season.played.extend(played(game, None, rules)),
                None => season.add(game, &mut entries, rules),
                Some(Exclusion::Window) => season.outside_window += 1,
                Some(Exclusion::Scum) if rules.scum_breaks_streak(game) => {
                    season.played.extend(played(game, None, rules));
                }
                Some(_) => {}
            }
            season.thin_highest(rules, top);
        }
        season
    }

    pub(crate) fn absorb(&mut self, later: Season, rules: &Tournament, top: usize) {
        self.counted += later.counted;
        self.outside_window += later.outside_window;
        self.wins.extend(later.wins);
        self.played.extend(later.played);
        self.highest.extend(later.highest);
        self.thin_highest(rules, top);
    }

    fn add(&mut self, game: &Game<&str>, entries: &mut Entries, rules: &Tournament) {
        self.counted += 1;
        let win = rules.is_win(game).then(|| entries.of(game));
        let may_be_highest = win.is_some() || rules.file.highest == Highest::Any;
        if may_be_highest && game.fields.points >= self.bar {
            self.highest.push(win.clone().unwrap_or_else(|| entries.of(game)));
        }
        self.wins.extend(win.clone());
        self.played.extend(played(game, win, rules));
    }

    /// Drops the scores that can no longer be shown, each time that the list has doubled.
    fn thin_highest(&mut self, rules: &Tournament, top: usize) {
        if self.highest.len() < FEW.max(2 * self.kept) {
            return;
        }
        let standings = rank(Trophy::HighestScore, self.highest_scores(), rules, top);
        let ranked = standings.iter().filter(|standing| standing.rank.is_some());
        let is_full = !rules.file.highest_per_variant && ranked.clone().count() >= top;
        let least = ranked.filter_map(|standing| standing.last().points.get()).min();
        self.highest = standings.iter().map(|standing| Arc::clone(standing.last())).collect();
        (self.kept, self.bar) = (self.highest.len(), least.filter(|_| is_full));
    }

    /// How many games lay outside the window, if none lay inside.
    pub(crate) fn all_outside(&self) -> Option<u64> {
        Some(self.outside_window).filter(|&games| games > 0 && self.counted == 0)
    }

    /// One trophy's table.
    pub(crate) fn standings(
        &self,
        trophy: Trophy,
        rules: &Tournament,
        top: usize,
    ) -> Vec<Standing<'_>> {
        let is_low = |points: i64| points >= rules.file.lowest_from && !is_overflowed(points);
        let low_wins = self.wins.iter().filter(|win| win.points.get().is_some_and(is_low));
        let contenders = match trophy {
            Trophy::LowestWin => {
                low_wins.filter_map(|win| Standing::of_game(win, win.points)).collect()
            }
            Trophy::LowestExcess => {
                low_wins.filter_map(|win| Standing::of_game(win, win.excess)).collect()
            }
            Trophy::HighestScore => self.highest_scores(),
            Trophy::Streak => self.streaks(rules),
            Trophy::ZScore => self.z_scores(rules),
        };
        without_outdone(trophy, rank(trophy, contenders, rules, top), rules)
    }

    fn highest_scores(&self) -> Vec<Standing<'_>> {
        self.highest.iter().filter_map(|game| Standing::of_game(game, game.points)).collect()
    }

    fn streaks(&self, rules: &Tournament) -> Vec<Standing<'_>> {
        let mut streaks = streaks::longest(&self.played, rules);
        streaks.sort_by_key(|wins| (wins[0].player(), wins[0].variant(), wins[0].server()));
        let standing = |wins: Vec<_>| Standing::new(Value::Whole(wins.len() as i64), wins);
        streaks.into_iter().map(standing).collect()
    }

    /// A player's nth win in a role is worth 1/n.
    fn z_scores<'a>(&'a self, rules: &Tournament) -> Vec<Standing<'a>> {
        let player = |win: &'a Entry| (win.player(), Trophy::ZScore.division(win, rules));
        let mut wins: Vec<_> = self.wins.iter().filter(|win| win.player().is_some()).collect();
        // By name, each comparison would reach for two games far apart in memory.
        wins.sort_by_cached_key(|win| (hash(player(win)), win.endtime.get()));
        let standing = |wins: &[&'a Arc<Entry>]| {
            let mut by_role: BTreeMap<_, u32> = BTreeMap::new();
            let worth = wins.iter().map(|win| {
                1.0 / f64::from(*by_role.entry(win.role).and_modify(|n| *n += 1).or_insert(1))
            });
            Standing::new(Value::Fraction(worth.sum()), wins.to_vec())
        };
        let players = wins.chunk_by(|a, b| player(a) == player(b));
        let mut standings: Vec<_> = players.map(standing).collect();
        standings.sort_by_key(|standing| player(standing.last()));
        standings
    }
}

/// With the same keys in every batch.
fn hash(player: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(player)
}

/// `None` for a nameless game.
fn played(game: &Game<&str>, win: Option<Arc<Entry>>, rules: &Tournament) -> Option<Played> {
    let line = &game.fields;
    let name = line.name.filter(|name| !name.is_empty())?;
    let release = entry::release(game.variant.as_deref(), game.ruleset, line.version);
    let server = entry::server(game.origin.as_deref(), game.source, game.line);
    let player = (
        name,
        rules.division(game.variant.as_deref(), release),
        server.filter(|_| rules.file.streak_per_server),
    );
    Some(Played {
        player: hash(player),
        start: line.starttime.unwrap_or(0),
        end: line.endtime.unwrap_or(0),
        win,
    })
}
