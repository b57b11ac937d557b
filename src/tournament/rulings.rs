//! The admin's decisions, as they have borne on games.

use std::collections::BTreeMap;

use crate::audit::{Exclusion, Game, Verdict};
use crate::settings::acknowledgements::{Acknowledgements, Sanction};

/// A ruling on a player can cover any number of games.
const MOST_KEPT: usize = 50;

/// Games by the decision, the player's name and the reason. The admin's file bounds their number.
#[derive(Default)]
pub(crate) struct Rulings(BTreeMap<(Sanction, String, String), (Vec<Game>, usize)>);

/// One decision, or several that read alike.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Ruled<'a> {
    pub sanction: Sanction,
    pub name: &'a str,
    pub reason: &'a str,
    /// The first of its games, of which there is at least one.
    pub games: &'a [Game],
    pub count: usize,
    pub is_on_player: bool,
    /// `false` for the reinstatement of games that are ranked, or left out, without it too.
    pub has_effect: bool,
}

impl Rulings {
    pub(crate) fn of(games: &[Game<&str>]) -> Rulings {
        let mut rulings = Rulings::default();
        for game in games.iter().filter(|game| game.excluded != Some(Exclusion::Duplicate)) {
            let Some(reason) = game.acknowledged else { continue };
            let name = game.fields.name.unwrap_or_default().to_owned();
            let (kept, count) =
                rulings.0.entry((game.sanction(), name, reason.into())).or_default();
            kept.extend((kept.len() < MOST_KEPT).then(|| game.owned()));
            *count += 1;
        }
        rulings
    }

    pub(crate) fn absorb(&mut self, later: Rulings) {
        for (key, (games, more)) in later.0 {
            let (kept, count) = self.0.entry(key).or_default();
            kept.extend(games.into_iter().take(MOST_KEPT - kept.len()));
            *count += more;
        }
    }

    /// The decisions that read alike together, disqualifications first.
    pub(crate) fn grouped(&self) -> Vec<Ruled<'_>> {
        let groups = self.0.iter().map(|((sanction, name, reason), (games, count))| {
            let (sanction, count) = (*sanction, *count);
            Ruled { sanction, name, reason, games, count, is_on_player: false, has_effect: true }
        });
        let mut groups: Vec<Ruled<'_>> = groups.collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.sanction));
        groups
    }

    /// Each decision on a player, and each on a game, by itself. Only the file tells those apart.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn one_by_one(&self, file: &Acknowledgements) -> Vec<Ruled<'_>> {
        let mut all = Vec::new();
        for group in self.grouped() {
            let player = file.by_player.get(group.name);
            let is_banned = player.is_some_and(|player| player.ruling == Sanction::Disqualified);
            let is_on_player = player.is_some_and(|player| player.reason == group.reason);
            // A ban also touches games that were never in the running, which adds nothing.
            if is_on_player && is_banned && group.sanction == Sanction::Acknowledged {
                continue;
            }
            // An unflagged game is reinstated only from under a ban.
            let is_changed = |game: &Game| {
                group.sanction != Sanction::Reinstated
                    || game.excluded.is_none() && (is_banned || game.verdict != Verdict::Suspicious)
            };
            let is_whole = is_on_player || group.count > MOST_KEPT;
            all.extend(group.games.chunks(if is_whole { MOST_KEPT } else { 1 }).map(|games| {
                Ruled {
                    games,
                    count: if is_whole { group.count } else { 1 },
                    is_on_player,
                    has_effect: games.iter().any(is_changed),
                    ..group
                }
            }));
        }
        all
    }
}
