//! The few games that a summary names.

use std::cmp::{Ordering, Reverse};

use crate::audit::{Exclusion, Finding, Game, Severity};
use crate::columns::{Cell, Table};
use crate::report::{self, lowscore};
use crate::tournament::tells_of_another_row;

const SHOWN: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Of {
    LowScores,
    Unusual,
    /// Games with a note that no other list shows.
    Noted,
}

impl Of {
    fn holds(self, game: &Game<&str>) -> bool {
        match self {
            Of::LowScores => lowscore::is_candidate(game),
            Of::Unusual => game.is_outlier(),
            Of::Noted => {
                notes(game).next().is_some()
                    && !game.verdict.is_flagged()
                    && game.acknowledged.is_none()
                    && game.excluded != Some(Exclusion::Duplicate)
            }
        }
    }

    fn order<S: AsRef<str>>(self, a: &Game<S>, b: &Game<S>) -> Ordering {
        let stake = |game: &Game<S>| {
            let usual = game.figures.usual().unwrap_or(0);
            Reverse((
                game.excluded.is_none(),
                game.fields.points.map(|own| own.saturating_sub(usual)),
            ))
        };
        let weight = |game: &Game<S>| {
            let is_telling = notes(game).any(tells_of_another_row);
            Reverse((is_telling, game.excluded.is_none(), game.is_ascension(), game.fields.points))
        };
        match self {
            Of::Noted => weight(a).cmp(&weight(b)),
            Of::LowScores => {
                (lowscore::field(a), a.fields.points).cmp(&(lowscore::field(b), b.fields.points))
            }
            Of::Unusual => stake(a).cmp(&stake(b)),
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

fn notes<S>(game: &Game<S>) -> impl Iterator<Item = &Finding> {
    game.findings.iter().filter(|found| found.severity == Severity::Note && found.code != "unusual")
}

pub(super) fn noted(games: &[Game]) -> Table {
    let rows = games.iter().map(|game| {
        let codes: Vec<&str> = notes(game).map(|finding| &*finding.code).collect();
        vec![
            game.fields.name.clone().into(),
            game.fields.points.into(),
            game.ending.map(Cell::text).into(),
            codes.join(", ").into(),
            game.borrowed().place().into(),
        ]
    });
    Table::new(&["name", "points", "ending", "notes", "where"], rows)
}

pub(super) fn unusual(games: &[Game]) -> Table {
    let rows = games.iter().zip(1..).map(|(game, rank)| {
        vec![
            Cell::Int(rank),
            game.fields.name.clone().into(),
            game.fields.points.into(),
            game.figures.usual().into(),
            game.unusual_ratio().map(report::ratio).into(),
            game.excluded.map(Cell::text).into(),
            game.borrowed().place().into(),
        ]
    });
    let names = ["rank", "name", "points", "typical", "ratio", "excluded", "where"];
    let has_excluded = games.iter().any(|game| game.excluded.is_some());
    Table::new(&names, rows).select(|name, _| name != "excluded" || has_excluded)
}
