//! The trophies, and how their contenders are ranked.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use strum::{IntoStaticStr, VariantArray};

use super::entry::{Entry, Number};
use crate::audit::Verdict;
use crate::settings::tournament::{Ties, Tournament};

/// The games that compete with each other. A part that the rules do not go by is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Division<'a> {
    pub variant: Option<&'a str>,
    pub release: Option<&'a str>,
}

impl Tournament {
    pub(super) fn division<'a>(
        &self,
        variant: Option<&'a str>,
        release: Option<&'a str>,
    ) -> Division<'a> {
        Division {
            variant: variant.filter(|_| self.file.per_variant || self.file.per_version),
            release: release.filter(|_| self.file.per_version),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Trophy {
    LowestWin,
    LowestExcess,
    HighestScore,
    Streak,
    ZScore,
}

impl Trophy {
    /// Whether one game's score wins it, and not a player's record.
    pub(crate) fn is_for_score(self) -> bool {
        !matches!(self, Trophy::Streak | Trophy::ZScore)
    }

    /// What the game is kept apart under, for this trophy.
    pub(crate) fn division<'a>(self, game: &'a Entry, rules: &Tournament) -> Division<'a> {
        let variant = game.variant();
        match self {
            Trophy::HighestScore if !rules.file.highest_per_variant => Division::default(),
            Trophy::HighestScore => Division { variant, ..rules.division(variant, game.release()) },
            _ => rules.division(variant, game.release()),
        }
    }

    /// The server that a streak is kept to.
    pub(crate) fn server<'a>(self, game: &'a Entry, rules: &Tournament) -> Option<&'a str> {
        game.server().filter(|_| self == Trophy::Streak && rules.file.streak_per_server)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    Whole(i64),
    Fraction(f64),
}

/// One line of a trophy's table.
pub(crate) struct Standing<'a> {
    /// `None` for an entry that is shown but not ranked.
    pub rank: Option<usize>,
    pub value: Value,
    /// The games behind it, in order. There is at least one.
    pub games: Box<[&'a Arc<Entry>]>,
}

impl<'a> Standing<'a> {
    pub(super) fn new(value: Value, games: Vec<&'a Arc<Entry>>) -> Standing<'a> {
        Standing { rank: None, value, games: games.into() }
    }

    pub(super) fn of_game(game: &'a Arc<Entry>, value: Number) -> Option<Standing<'a>> {
        Some(Standing::new(Value::Whole(value.get()?), vec![game]))
    }

    pub(crate) fn last(&self) -> &'a Arc<Entry> {
        self.games[self.games.len() - 1]
    }

    /// The gravest verdict of the games behind it.
    pub(crate) fn verdict(&self) -> Verdict {
        self.games.iter().map(|game| game.verdict).max().unwrap_or_default()
    }

    /// The greatest ratio to the typical score, if a game behind it is unusual.
    pub(crate) fn unusual(&self) -> Option<f64> {
        self.games.iter().filter_map(|game| game.unusual()).reduce(f64::max)
    }

    pub(crate) fn is_barred(&self) -> bool {
        self.games.iter().any(|game| game.is_barred())
    }

    pub(crate) fn lacks_required_dumplog(&self, trophy: Trophy, rules: &Tournament) -> bool {
        rules.file.require_dumplog && trophy.is_for_score() && !self.last().has_dumplog
    }

    /// The best sorts first, and equals share a rank.
    fn merit(&self, trophy: Trophy, rules: &Tournament) -> (i64, i64) {
        let value = match self.value {
            Value::Whole(value) => value,
            // Rounded, so that equal sums tie whatever their order.
            Value::Fraction(value) => (value * 1e6).round() as i64,
        };
        let is_lowest = matches!(trophy, Trophy::LowestWin | Trophy::LowestExcess);
        let by_turns = trophy.is_for_score() && rules.file.ties == Ties::Turns;
        let turns = if by_turns { self.last().turns.get().unwrap_or(i64::MAX) } else { 0 };
        (if is_lowest { value } else { !value }, turns)
    }

    /// Whose entry it is, where the rules allow each player one.
    fn holder(&self, trophy: Trophy, rules: &Tournament) -> Option<(&'a str, Division<'a>)> {
        let game = self.last();
        let player = game.player().filter(|_| rules.file.one_per_player)?;
        Some((player, trophy.division(game, rules)))
    }
}

/// The first `top` ranks of each of the trophy's tables, with a tie kept whole.
pub(super) fn rank<'a>(
    trophy: Trophy,
    contenders: Vec<Standing<'a>>,
    rules: &Tournament,
    top: usize,
) -> Vec<Standing<'a>> {
    let table_of = |standing: &Standing<'a>| {
        trophy.is_for_score().then(|| trophy.division(standing.last(), rules))
    };
    let mut standings = contenders;
    standings.sort_by_cached_key(|standing| {
        (standing.merit(trophy, rules), standing.last().endtime.get().unwrap_or(0))
    });
    let mut tables: BTreeMap<_, Places<'a>> = BTreeMap::new();
    standings.retain_mut(|standing| {
        tables.entry(table_of(standing)).or_default().admit(standing, trophy, rules, top)
    });
    if tables.len() > 1 {
        standings.sort_by_key(table_of);
    }
    standings.shrink_to_fit();
    standings
}

/// One table, as its contenders come in order of merit.
#[derive(Default)]
struct Places<'a> {
    ranked: usize,
    unranked: usize,
    /// The last ranked entry's merit and rank.
    last: Option<((i64, i64), usize)>,
    /// Who has an entry, and whether it is ranked.
    holders: HashSet<((&'a str, Division<'a>), bool)>,
}

impl<'a> Places<'a> {
    /// Gives the standing its rank, and says whether the table has room for it.
    fn admit(
        &mut self,
        standing: &mut Standing<'a>,
        trophy: Trophy,
        rules: &Tournament,
        top: usize,
    ) -> bool {
        let merit = standing.merit(trophy, rules);
        let shared = self.last.filter(|&(last, _)| last == merit);
        let rank = shared.map_or(self.ranked + 1, |(_, rank)| rank);
        let is_ranked = !standing.is_barred() && !standing.lacks_required_dumplog(trophy, rules);
        if rank > top || !is_ranked && self.unranked == top {
            return false;
        }
        let holder = standing.holder(trophy, rules);
        if holder.is_some_and(|holder| !self.holders.insert((holder, is_ranked))) {
            return false;
        }
        if is_ranked {
            self.ranked += 1;
            (self.last, standing.rank) = (Some((merit, rank)), Some(rank));
        } else {
            self.unranked += 1;
        }
        true
    }
}

/// Where each player has one entry, an unranked one is of interest only above their ranked one.
pub(super) fn without_outdone<'a>(
    trophy: Trophy,
    mut standings: Vec<Standing<'a>>,
    rules: &Tournament,
) -> Vec<Standing<'a>> {
    if standings.iter().any(|standing| standing.rank.is_none()) {
        let mut seen = HashSet::default();
        standings.retain(|standing| {
            let is_first = standing.holder(trophy, rules).is_none_or(|holder| seen.insert(holder));
            is_first || standing.rank.is_some()
        });
    }
    standings
}
