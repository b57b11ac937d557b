//! The few games that a summary names.

use std::cmp::Ordering;

use crate::audit::Game;
use crate::columns::{Cell, Table};
use crate::report::{self, lowscore};

const SHOWN: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Of {
    LowScores,
    Unusual,
}

impl Of {
    fn holds(self, game: &Game<&str>) -> bool {
        match self {
            Of::LowScores => lowscore::is_candidate(game),
            Of::Unusual => game.is_outlier(),
        }
    }

    fn order<S: AsRef<str>>(self, a: &Game<S>, b: &Game<S>) -> Ordering {
        let ratio = |game: &Game<S>| game.unusual_ratio().unwrap_or_default();
        match self {
            Of::LowScores => {
                (lowscore::field(a), a.fields.points).cmp(&(lowscore::field(b), b.fields.points))
            }
            Of::Unusual => ratio(b).total_cmp(&ratio(a)),
        }
    }
}

/// The first games of a kind, and how many there are in all.
#[derive(Default)]
pub(super) struct Shortlist {
    pub games: Vec<Game>,
    count: usize,
}

impl Shortlist {
    pub(super) fn new(of: Of, games: &[Game<&str>]) -> Shortlist {
        let mut held: Vec<&Game<&str>> = games.iter().filter(|game| of.holds(game)).collect();
        held.sort_by(|a, b| of.order(a, b));
        let games = held.iter().take(SHOWN).map(|game| game.owned()).collect();
        Shortlist { games, count: held.len() }
    }

    pub(super) fn absorb(&mut self, of: Of, later: Shortlist) {
        self.count += later.count;
        self.games.extend(later.games);
        self.games.sort_by(|a, b| of.order(a, b));
        self.games.truncate(SHOWN);
    }

    /// How many are not shown.
    pub(super) fn rest(&self) -> usize {
        self.count - self.games.len()
    }
}

pub(super) fn unusual(games: &[Game]) -> Table {
    let rows = games.iter().zip(1..).map(|(game, rank)| {
        vec![
            Cell::Int(rank),
            game.fields.name.clone().into(),
            game.fields.points.into(),
            game.figures.typical.into(),
            game.unusual_ratio().map(report::ratio).into(),
            game.excluded.map(Cell::text).into(),
            game.borrowed().place().into(),
        ]
    });
    let names = ["rank", "name", "points", "typical", "ratio", "excluded", "where"];
    let has_excluded = games.iter().any(|game| game.excluded.is_some());
    Table::new(&names, rows).select(|name, _| name != "excluded" || has_excluded)
}
