//! What a page keeps of the games, in bounded memory however many there are.

use strum::{Display, EnumString, VariantArray};

use super::places::Places;
use super::plots::Plots;
use crate::audit::{Game, Verdict};
use crate::report::lowscore;
use crate::report::summary::Summary;

/// A list of games, each with its receipt.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum List {
    Flagged,
    Unusual,
    LowScores,
}

impl List {
    fn holds(self, game: &Game<&str>) -> bool {
        match self {
            List::Flagged => game.verdict.is_flagged(),
            List::Unusual => game.is_outlier(),
            List::LowScores => lowscore::is_candidate(game),
        }
    }

    fn room(self) -> usize {
        match self {
            List::Flagged => 1000,
            List::Unusual => 50,
            List::LowScores => 100,
        }
    }

    /// Sorts the games that most deserve a look to the front.
    fn order<S>(self, game: &Game<S>) -> (i64, i64) {
        match self {
            List::Flagged => {
                let verdicts = [Verdict::Impossible, Verdict::Suspicious];
                let gravity = verdicts.iter().take_while(|&&other| other != game.verdict).count();
                (game.acknowledged.is_some().into(), gravity as i64)
            }
            List::Unusual => ((game.unusual_ratio().unwrap_or(0.0) * -1e3) as i64, 0),
            List::LowScores => (game.fields.points.unwrap_or(0), game.fields.endtime.unwrap_or(0)),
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
    pub(super) ascensions: usize,
    pub(super) plots: Plots,
    pub places: Places,
    lists: [Shortlist; List::VARIANTS.len()],
}

impl Digest {
    pub(crate) fn of(games: &[Game<&str>]) -> Digest {
        Digest {
            summary: Summary::of(games, 0),
            games: games.iter().filter(|game| game.verdict != Verdict::Unreadable).count(),
            ascensions: games.iter().filter(|game| game.is_ascension()).count(),
            plots: Plots::of(games),
            places: Places::of(games),
            lists: std::array::from_fn(|index| Shortlist::of(List::VARIANTS[index], games)),
        }
    }

    pub(crate) fn absorb(&mut self, later: Digest) {
        self.summary.absorb(later.summary, 0);
        self.games += later.games;
        self.ascensions += later.ascensions;
        self.plots.absorb(later.plots);
        self.places.absorb(later.places);
        for (&list, later) in List::VARIANTS.iter().zip(later.lists) {
            self.lists[list as usize].absorb(list, later);
        }
    }

    pub(super) fn list(&self, list: List) -> &Shortlist {
        &self.lists[list as usize]
    }

    /// The id of the row of one of a list's own games.
    pub(super) fn anchor(&self, list: List, game: &Game) -> String {
        let index = self.list(list).games.iter().position(|other| std::ptr::eq(other, game));
        format!("{list}-{}", index.unwrap_or_default())
    }

    /// The game in the row with this id.
    pub(crate) fn game(&self, anchor: &str) -> Option<&Game> {
        let (list, index) = anchor.rsplit_once('-')?;
        self.list(list.parse().ok()?).games.get(index.parse::<usize>().ok()?)
    }
}
