//! Gathers the games that count, and awards the trophies.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use strum::VariantArray;

use super::entry::{Entries, Entry, hash};
use super::highest::HighScores;
use super::ranking::{Award, Standing, Value};
use super::streaks::{self, Played};
use super::trophy::Trophy;
use crate::audit::{Exclusion, Game, Verdict};
use crate::score::is_overflowed;
use crate::settings::tournament::Tournament;
use crate::text::wording::counted;

/// As much of a tournament's games as its trophies need.
#[derive(Default)]
pub(crate) struct Season {
    /// In the order of the input.
    wins: Vec<Arc<Entry>>,
    /// Batch by batch, since one list would need twice its room to grow.
    played: Vec<Box<[Played]>>,
    pub(super) highest: HighScores,
    counted: u64,
    outside_window: u64,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Season {
    /// `top` is how many ranks the standings will have.
    pub(crate) fn of(games: &[Game<&str>], rules: &Tournament, top: usize) -> Season {
        let (mut season, mut entries, mut played) = (Season::default(), Entries::default(), vec![]);
        for game in games.iter().filter(|game| game.verdict != Verdict::Unreadable) {
            // To have a loss disqualified must not lengthen a streak.
            let is_ruled_loss = game.excluded == Some(Exclusion::Ruling) && !rules.is_win(game);
            match if is_ruled_loss { rules.excludes(game) } else { game.excluded } {
                None | Some(Exclusion::NoLine) if is_ruled_loss => {
                    played.extend(Played::of(game, false, rules))
                }
                None => {
                    let is_win = rules.is_win(game);
                    season.counted += 1;
                    season.wins.extend(is_win.then(|| entries.of(game)));
                    season.highest.add(game, &mut entries, rules, top);
                    played.extend(Played::of(game, is_win, rules));
                }
                Some(Exclusion::Window) => season.outside_window += 1,
                Some(Exclusion::Scum) if rules.scum_breaks_streak(game) => {
                    played.extend(Played::of(game, false, rules));
                }
                Some(_) => {}
            }
        }
        season.highest.thin(rules, top);
        season.played.push(played.into());
        season
    }

    pub(crate) fn absorb(&mut self, later: Season, rules: &Tournament, top: usize) {
        self.counted += later.counted;
        self.outside_window += later.outside_window;
        self.wins.extend(later.wins);
        self.played.extend(later.played);
        self.highest.absorb(later.highest, rules, top);
    }

    /// A sentence about dates that leave out every game.
    pub(crate) fn all_outside(&self, rules: &Tournament) -> Option<String> {
        let window = rules.window().filter(|_| self.outside_window > 0 && self.counted == 0)?;
        let games = counted(self.outside_window, "game");
        Some(format!("no game counts: {games} lay outside {window}"))
    }

    /// Each is worked out only when it is reached, so that one at a time is held.
    pub(crate) fn awards<'a>(
        &'a self,
        rules: &'a Tournament,
        top: usize,
    ) -> impl Iterator<Item = Award<'a>> + Clone {
        Trophy::VARIANTS.iter().map(move |&trophy| self.award(trophy, rules, top))
    }

    fn award<'a>(&'a self, trophy: Trophy, rules: &'a Tournament, top: usize) -> Award<'a> {
        let by = |value: &dyn Fn(&Entry) -> Option<i64>| -> Vec<Standing<'a>> {
            self.wins.iter().filter_map(|win| Standing::of_game(win, value(win))).collect()
        };
        let is_low = |points: &i64| *points >= rules.file.lowest_from && !is_overflowed(*points);
        let contenders = match trophy {
            Trophy::HighestScore => return self.highest.award(rules, top),
            Trophy::LowestWin => by(&|win| win.points.get().filter(is_low)),
            Trophy::LowestExcess => {
                by(&|win| win.points.get().filter(is_low).and(win.excess.get()))
            }
            // The turn counter can wrap negative.
            Trophy::FewestTurns => by(&|win| win.turns.get().filter(|&turns| turns > 0)),
            Trophy::Fastest => by(&Entry::seconds),
            Trophy::MostConducts => by(&|win| win.conducts().map(|kept| kept.len() as i64)),
            Trophy::Streak => self.streaks(rules),
            Trophy::ZScore => self.z_scores(rules),
        };
        Award::new(trophy, contenders, rules, top).without_outdone()
    }

    /// Every win that counts, with the rank of each entry that it is behind. Of the highest scores,
    /// only the first `top` are known.
    pub(crate) fn ranked_wins(&self, rules: &Tournament, top: usize) -> Vec<RankedWin<'_>> {
        let mut ranks: HashMap<u64, Vec<(Trophy, usize)>> = HashMap::default();
        for &trophy in Trophy::VARIANTS {
            let top = if trophy == Trophy::HighestScore { top } else { usize::MAX };
            for standing in self.award(trophy, rules, top).standings().filter(|one| one.is_ranked) {
                for game in &standing.games {
                    ranks.entry(game.game().row()).or_default().push((trophy, standing.place));
                }
            }
        }
        let ranks = self.wins.iter().map(|win| ranks.remove(&win.game().row()).unwrap_or_default());
        self.wins.iter().zip(ranks).collect()
    }

    fn streaks(&self, rules: &Tournament) -> Vec<Standing<'_>> {
        let mut streaks = streaks::longest(self.played.iter().flatten(), &self.wins, rules);
        streaks.sort_by_key(|wins| {
            (wins[0].player(), wins[0].variant(), wins[0].server(), wins[0].game().source)
        });
        let standing = |wins: Vec<_>| Standing::new(Value::Whole(wins.len() as i64), wins);
        streaks.into_iter().map(standing).collect()
    }

    /// A player's nth win in a role is worth 1/n.
    fn z_scores<'a>(&'a self, rules: &Tournament) -> Vec<Standing<'a>> {
        let player = |win: &'a Entry| (win.player(), Trophy::ZScore.division(win.build(), rules));
        let mut wins: Vec<_> = self.wins.iter().filter(|win| win.player().is_some()).collect();
        // By name, each comparison would reach for two games far apart in memory.
        wins.sort_by_cached_key(|win| (hash(player(win)), win.endtime.get()));
        let standing = |wins: &[&'a Arc<Entry>]| {
            let mut by_role: BTreeMap<_, u32> = BTreeMap::new();
            let worth = wins.iter().map(|win| {
                let role = (win.role, win.variant().filter(|_| rules.file.z_score_per_variant));
                1.0 / f64::from(*by_role.entry(role).and_modify(|n| *n += 1).or_insert(1))
            });
            Standing::new(Value::Fraction(worth.sum()), wins.to_vec())
        };
        let players = wins.chunk_by(|a, b| player(a) == player(b));
        let mut standings: Vec<_> = players.map(standing).collect();
        standings.sort_by_key(|standing| player(standing.last()));
        standings
    }
}

pub(crate) type RankedWin<'a> = (&'a Arc<Entry>, Vec<(Trophy, usize)>);
