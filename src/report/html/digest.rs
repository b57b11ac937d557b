//! What a page keeps of the games, in bounded memory however many there are.

use strum::VariantArray;

use super::places::Places;
use super::plots::Plots;
use super::roster::{Tier, weight};
use crate::audit::{Game, Verdict};
use crate::report::lowscore;
use crate::report::summary::Summary;
use crate::score::is_overflowed;

/// A small log's games all get receipts, and of a large one, the long games that have dumplogs.
const FEW_LINES: i64 = 300;
const LONG_TURNS: i64 = 10_000;

/// Whether a report gives the game its receipt, if it has room. Those behind a trophy get one too.
pub(crate) fn deserves_receipt(game: &Game<&str>) -> bool {
    Tier::of(game) < Tier::Ordinary
        || game.acknowledged.is_some()
        || game.line.is_none_or(|line| line <= FEW_LINES)
        || game.dumplog().is_some() && game.fields.turns >= Some(LONG_TURNS)
}

/// Games that are kept whole.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
pub(super) enum List {
    Flagged,
    Unusual,
    LowestWins,
    /// For their receipts alone.
    Weightiest,
}

impl List {
    fn holds(self, game: &Game<&str>) -> bool {
        match self {
            List::Flagged => game.verdict.is_flagged(),
            List::Unusual => game.is_outlier(),
            List::LowestWins => {
                game.is_ascension()
                    && game.excluded.is_none()
                    && (game.verdict != Verdict::Impossible || game.reinstated)
                    && game.fields.points.is_some_and(|points| !is_overflowed(points))
            }
            List::Weightiest => deserves_receipt(game),
        }
    }

    fn room(self) -> usize {
        match self {
            List::Flagged => 1000,
            List::Unusual => 50,
            List::LowestWins => 100,
            List::Weightiest => 600,
        }
    }

    /// Sorts the games that most deserve a look to the front.
    fn order<S>(self, game: &Game<S>) -> (i64, i64) {
        let points = game.fields.points.unwrap_or(0);
        match self {
            List::Flagged => {
                let verdicts = [Verdict::Impossible, Verdict::Suspicious];
                let gravity = verdicts.iter().take_while(|&&other| other != game.verdict).count();
                (game.acknowledged.is_some().into(), gravity as i64)
            }
            List::Unusual => (game.figures.usual().unwrap_or(0).saturating_sub(points), 0),
            List::LowestWins => (game.low_score.is_none().into(), points),
            List::Weightiest => weight(game),
        }
    }
}

/// The first games of a list, and how many it has in all.
#[derive(Default)]
pub(super) struct Shortlist {
    pub games: Vec<Game>,
    pub count: usize,
}

impl Shortlist {
    fn of(list: List, games: &[Game<&str>]) -> Shortlist {
        let mut held: Vec<&Game<&str>> = games.iter().filter(|game| list.holds(game)).collect();
        held.sort_by_key(|game| list.order(game));
        let games = held.iter().take(list.room()).map(|game| game.owned()).collect();
        Shortlist { games, count: held.len() }
    }

    fn absorb(&mut self, list: List, later: Shortlist) {
        if later.count > 0 {
            self.games.extend(later.games);
            self.games.sort_by_key(|game| list.order(game));
            self.games.truncate(list.room());
            self.count += later.count;
        }
    }
}

/// The totals, plots and lists that the report and the checker both show.
#[derive(Default)]
pub(crate) struct Digest {
    pub summary: Summary,
    pub(super) games: usize,
    pub(super) low_scores: usize,
    pub(super) plots: Plots,
    pub places: Places,
    lists: [Shortlist; List::VARIANTS.len()],
}

impl Digest {
    pub(crate) fn of(games: &[Game<&str>]) -> Digest {
        Digest {
            summary: Summary::of(games, 0),
            games: games.iter().filter(|game| game.verdict != Verdict::Unreadable).count(),
            low_scores: games.iter().filter(|game| lowscore::is_candidate(game)).count(),
            plots: Plots::of(games),
            places: Places::of(games),
            lists: std::array::from_fn(|index| Shortlist::of(List::VARIANTS[index], games)),
        }
    }

    pub(crate) fn absorb(&mut self, later: Digest) {
        self.summary.absorb(later.summary, 0);
        self.games += later.games;
        self.low_scores += later.low_scores;
        self.plots.absorb(later.plots);
        self.places.absorb(later.places);
        for (&list, later) in List::VARIANTS.iter().zip(later.lists) {
            self.lists[list as usize].absorb(list, later);
        }
    }

    pub(super) fn list(&self, list: List) -> &Shortlist {
        &self.lists[list as usize]
    }

    /// The games that the tables and plots can name.
    pub(crate) fn named(&self) -> impl Iterator<Item = &Game> {
        let lists = [List::Unusual, List::Flagged, List::LowestWins];
        lists.into_iter().flat_map(|list| &self.list(list).games)
    }
}
