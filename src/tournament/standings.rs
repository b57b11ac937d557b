//! A tournament's score trophies.

use std::collections::BTreeMap;

use super::rules::{Highest, Ties, Tournament};
use crate::audit::{Game, Verdict};
use crate::score::is_overflowed;

/// What is kept of every game that counts.
struct Played {
    start: i64,
    end: i64,
    /// The role's letters, for a win.
    won_as: Option<[u8; 3]>,
    verdict: Verdict,
}

/// Gathers the games that count.
#[derive(Default)]
pub(crate) struct Season {
    wins: Vec<Game>,
    highest: Vec<Game>,
    /// By player, and by variant where the rules keep those apart.
    played: BTreeMap<(String, String), Vec<Played>>,
}

/// One line of a trophy's table.
pub(crate) struct Standing {
    pub trophy: &'static str,
    /// `None` for an impossible game, which is shown but not ranked.
    pub rank: Option<usize>,
    pub name: String,
    pub variant: Option<String>,
    pub value: f64,
    /// The same as `value`, exactly, where that is a whole number.
    pub whole: Option<i64>,
    pub games: usize,
    /// The gravest verdict of the games behind it.
    pub verdict: Verdict,
    pub place: Option<String>,
}

impl Season {
    pub(crate) fn add(&mut self, game: &Game<&str>, rules: &Tournament, top: usize) {
        if game.excluded.is_some() || game.verdict == Verdict::Unreadable {
            return;
        }
        let (line, won) = (&game.fields, rules.is_win(game));
        if won {
            self.wins.push(game.owned());
        }
        if won || rules.file.highest == Highest::Any {
            let bar = self
                .highest
                .iter()
                .filter(|game| game.verdict != Verdict::Impossible)
                .nth(top.saturating_sub(1));
            if bar.is_none_or(|bar| line.points >= bar.fields.points) {
                self.keep_highest([game.owned()], top);
            }
        }
        let variant = game.variant.filter(|_| rules.file.per_variant).unwrap_or_default();
        let role =
            line.role.and_then(|role| role.as_bytes().first_chunk().copied()).unwrap_or_default();
        let (start, end) = (line.starttime.unwrap_or(0), line.endtime.unwrap_or(0));
        let played = Played { start, end, won_as: won.then_some(role), verdict: game.verdict };
        self.played
            .entry((line.name.unwrap_or_default().to_owned(), variant.to_owned()))
            .or_default()
            .push(played);
    }

    pub(crate) fn absorb(&mut self, later: Season, top: usize) {
        self.wins.extend(later.wins);
        self.keep_highest(later.highest, top);
        for (player, games) in later.played {
            self.played.entry(player).or_default().extend(games);
        }
    }

    /// Keeps the best, with room for ties and for impossible games among them.
    fn keep_highest(&mut self, games: impl IntoIterator<Item = Game>, top: usize) {
        for game in games {
            let at = self.highest.partition_point(|kept| kept.fields.points >= game.fields.points);
            if at < top.saturating_add(100) {
                self.highest.insert(at, game);
                self.highest.truncate(top.saturating_add(100));
            }
        }
    }

    pub(crate) fn standings(mut self, rules: &Tournament, top: usize) -> Vec<Standing> {
        let file = &rules.file;
        let is_low = |game: &&Game| {
            game.fields
                .points
                .is_some_and(|points| points >= file.lowest_from && !is_overflowed(points))
        };
        let mut groups: BTreeMap<Option<&str>, Vec<&Game>> = BTreeMap::new();
        for game in self.wins.iter().filter(is_low) {
            groups
                .entry(game.variant.as_deref().filter(|_| file.per_variant))
                .or_default()
                .push(game);
        }
        let of_games = |trophy: &'static str,
                        games: &[&Game],
                        value: fn(&Game) -> Option<i64>,
                        sign: i128| {
            let entries = games.iter().filter_map(|game| {
                let (value, line) = (value(game)?, &game.fields);
                let tie_break =
                    if file.ties == Ties::Turns { line.turns.unwrap_or(i64::MAX) } else { 0 };
                let standing = Standing {
                    trophy,
                    rank: None,
                    name: line.name.clone().unwrap_or_default(),
                    variant: game.variant.clone(),
                    value: value as f64,
                    whole: Some(value),
                    games: 1,
                    verdict: game.verdict,
                    place: Some(game.borrowed().place()),
                };
                Some(((sign * i128::from(value), tie_break), line.endtime.unwrap_or(0), standing))
            });
            rank(entries.collect(), top)
        };
        let mut table = Vec::new();
        for games in groups.values() {
            table.extend(of_games("lowest-win", games, |game| game.fields.points, 1));
        }
        for games in groups.values() {
            table.extend(of_games("lowest-excess", games, |game| game.figures.excess, 1));
        }
        table.extend(of_games(
            "highest-score",
            &self.highest.iter().collect::<Vec<_>>(),
            |game| game.fields.points,
            -1,
        ));
        self.played.values_mut().for_each(|games| games.sort_by_key(|game| (game.end, game.start)));
        table.extend(
            self.of_players("streak", top, |games| {
                longest_streak(games, file.overlap_breaks_streak)
            }),
        );
        table.extend(self.of_players("z-score", top, z_score));
        table
    }

    /// `measure` gives a player's figure and the games behind it.
    fn of_players(
        &self,
        trophy: &'static str,
        top: usize,
        measure: impl Fn(&[Played]) -> Option<(f64, Vec<&Played>)>,
    ) -> Vec<Standing> {
        let entries = self.played.iter().filter_map(|((name, variant), games)| {
            let (value, behind) = measure(games)?;
            let standing = Standing {
                trophy,
                rank: None,
                name: name.clone(),
                variant: Some(variant.clone()).filter(|variant| !variant.is_empty()),
                value,
                whole: (trophy == "streak").then_some(behind.len() as i64),
                games: behind.len(),
                verdict: behind.iter().map(|game| game.verdict).max()?,
                place: None,
            };
            // Rounded, so that equal sums tie whatever their order.
            Some(((-(value * 1e6).round() as i128, 0), behind.last()?.end, standing))
        });
        rank(entries.collect(), top)
    }
}

/// Sorts by key and then end time. Equal keys share a rank.
fn rank(mut entries: Vec<((i128, i64), i64, Standing)>, top: usize) -> Vec<Standing> {
    entries.sort_by_key(|&(key, end, _)| (key, end));
    let (mut table, mut ranked, mut last) = (Vec::new(), 0, None);
    for (key, _, mut standing) in entries {
        let shared = last.filter(|&(last_key, _)| last_key == key).map(|(_, rank)| rank);
        let rank = shared.unwrap_or(ranked + 1);
        if rank > top {
            break;
        }
        if standing.verdict != Verdict::Impossible {
            (ranked, last, standing.rank) = (ranked + 1, Some((key, rank)), Some(rank));
        }
        table.push(standing);
    }
    table
}

fn longest_streak(games: &[Played], overlap_breaks: bool) -> Option<(f64, Vec<&Played>)> {
    let continues = |a: &Played, b: &Played| {
        a.won_as.is_some() && b.won_as.is_some() && !(overlap_breaks && b.start < a.end)
    };
    let longest =
        games.chunk_by(continues).rev().max_by_key(|run| run.len()).filter(|run| run.len() > 1)?;
    Some((longest.len() as f64, longest.iter().collect()))
}

/// A player's nth win in a role is worth 1/n.
fn z_score(games: &[Played]) -> Option<(f64, Vec<&Played>)> {
    let wins: Vec<&Played> = games.iter().filter(|game| game.won_as.is_some()).collect();
    let mut by_role: BTreeMap<_, u32> = BTreeMap::new();
    let worth = wins.iter().map(|win| {
        1.0 / f64::from(*by_role.entry(win.won_as).and_modify(|n| *n += 1).or_insert(1))
    });
    let sum = worth.sum();
    (!wins.is_empty()).then_some((sum, wins))
}
