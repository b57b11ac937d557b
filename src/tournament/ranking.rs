//! How a trophy's contenders are ranked.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::entry::Entry;
use super::trophy::{Division, Trophy};
use crate::audit::Verdict;
use crate::settings::tournament::{Ties, Tournament};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    Whole(i64),
    Fraction(f64),
}

/// One line of a trophy's table.
pub(crate) struct Standing<'a> {
    /// The rank that it has, or would have.
    pub place: usize,
    pub is_ranked: bool,
    pub value: Value,
    /// The games behind it, in order. There is at least one.
    pub games: Box<[&'a Arc<Entry>]>,
}

impl<'a> Standing<'a> {
    pub(super) fn new(value: Value, games: Vec<&'a Arc<Entry>>) -> Standing<'a> {
        Standing { place: 0, is_ranked: false, value, games: games.into() }
    }

    pub(super) fn of_game(game: &'a Arc<Entry>, value: Option<i64>) -> Option<Standing<'a>> {
        Some(Standing::new(Value::Whole(value?), vec![game]))
    }

    /// `None` for an entry that is shown but not ranked.
    pub(crate) fn rank(&self) -> Option<usize> {
        self.is_ranked.then_some(self.place)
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
        rules.file.require_dumplog && trophy.is_for_game() && !self.last().has_dumplog
    }

    /// The best sorts first, and equals share a rank.
    fn merit(&self, trophy: Trophy, rules: &Tournament) -> (i64, i64) {
        let value = match self.value {
            Value::Whole(value) => value,
            // Rounded, so that equal sums tie whatever their order.
            Value::Fraction(value) => (value * 1e6).round() as i64,
        };
        let by_turns = trophy.is_for_game() && rules.file.ties == Ties::Turns;
        let turns = if by_turns { self.last().turns.get().unwrap_or(i64::MAX) } else { 0 };
        (if trophy.is_for_least() { value } else { !value }, turns)
    }

    /// Whose entry it is, where the rules allow each player one.
    fn holder(&self, trophy: Trophy, rules: &Tournament) -> Option<Holder<'a>> {
        let game = self.last();
        let player = game.player().filter(|_| rules.file.one_per_player)?;
        Some((player, trophy.division(game.build(), rules)))
    }
}

type Holder<'a> = (&'a str, Division<'a>);

/// One trophy, and who holds its ranks.
pub(crate) struct Award<'a> {
    pub trophy: Trophy,
    pub rules: &'a Tournament,
    /// One for each division that the trophy keeps apart.
    pub tables: Vec<Ranks<'a>>,
}

/// The top of one table.
pub(crate) struct Ranks<'a> {
    pub division: Division<'a>,
    pub standings: Vec<Standing<'a>>,
    /// How many entries have a rank, whether or not they are shown.
    pub entries: usize,
    /// Whether a worse entry than these would not be shown.
    pub(super) is_full: bool,
}

impl<'a> Award<'a> {
    /// The first `top` ranks of each of the trophy's tables, with a tie kept whole.
    pub(super) fn new(
        trophy: Trophy,
        mut contenders: Vec<Standing<'a>>,
        rules: &'a Tournament,
        top: usize,
    ) -> Award<'a> {
        contenders.sort_by_cached_key(|standing| {
            (standing.merit(trophy, rules), standing.last().endtime.get().unwrap_or(0))
        });
        let mut tables: BTreeMap<Division<'a>, Filling<'a>> = BTreeMap::new();
        for standing in contenders {
            let table = tables.entry(trophy.table(standing.last().build(), rules)).or_default();
            table.admit(standing, trophy, rules, top);
        }
        let finish = |(division, table): (Division<'a>, Filling<'a>)| Ranks {
            division,
            entries: table.ranked,
            is_full: table.next_rank(rules) > top,
            standings: table.standings,
        };
        Award { trophy, rules, tables: tables.into_iter().map(finish).collect() }
    }

    /// Where each player has one entry, an unranked one is of interest only above their ranked one.
    pub(super) fn without_outdone(mut self) -> Award<'a> {
        let has_unranked =
            |table: &&mut Ranks<'a>| table.standings.iter().any(|one| !one.is_ranked);
        for table in self.tables.iter_mut().filter(has_unranked) {
            let mut seen = HashSet::default();
            table.standings.retain(|standing| {
                let holder = standing.holder(self.trophy, self.rules);
                holder.is_none_or(|holder| seen.insert(holder)) || standing.is_ranked
            });
        }
        self
    }

    /// The lines of all its tables.
    pub(crate) fn standings(&self) -> impl Iterator<Item = &Standing<'a>> + Clone {
        self.tables.iter().flat_map(|table| &table.standings)
    }
}

/// One table, as its contenders come in order of merit.
#[derive(Default)]
struct Filling<'a> {
    standings: Vec<Standing<'a>>,
    ranked: usize,
    unranked: usize,
    /// The last ranked entry's merit and rank.
    last: Option<((i64, i64), usize)>,
    /// Who has an entry, and whether it is ranked.
    holders: HashSet<(Holder<'a>, bool)>,
}

impl<'a> Filling<'a> {
    fn next_rank(&self, rules: &Tournament) -> usize {
        1 + if rules.file.dense_ranks { self.last.map_or(0, |(_, rank)| rank) } else { self.ranked }
    }

    /// Gives the standing its place, and keeps it if the table has room.
    fn admit(&mut self, standing: Standing<'a>, trophy: Trophy, rules: &Tournament, top: usize) {
        let is_ranked = !standing.is_barred() && !standing.lacks_required_dumplog(trophy, rules);
        let holder = standing.holder(trophy, rules);
        if holder.is_some_and(|holder| !self.holders.insert((holder, is_ranked))) {
            return;
        }
        let merit = standing.merit(trophy, rules);
        let shared = self.last.filter(|&(last, _)| last == merit);
        let place = shared.map_or(self.next_rank(rules), |(_, rank)| rank);
        if is_ranked {
            (self.ranked, self.last) = (self.ranked + 1, Some((merit, place)));
        } else {
            self.unranked += 1;
        }
        if place <= top && (is_ranked || self.unranked <= top) {
            self.standings.push(Standing { place, is_ranked, ..standing });
        }
    }
}
