//! Tries a fit on games that it has not seen, and sets its margin by how it fares.

use super::design::{Design, rounded, shares};
use super::history::Sample;
use super::quantile;
use super::regression::{self, Prior, Row};
use crate::audit::typical::factors::{Curve, Knots};
use crate::audit::typical::fit::{Fit, Forecast};

const FOLDS: usize = 4;
/// Smaller scores are mostly chance, and nobody forges them.
pub(crate) const LEAST_SCORE_TRIED: i64 = 1_000;

/// The margin is the ratio that nine games in ten stay under, which a few forgeries cannot move, to
/// this power. In real logs about 99 games in 100 stay under the result.
const TAIL_POWER: f64 = 2.7;
const LEAST_MARGIN: f64 = 2.5;
const USUAL_MARGIN: f64 = 3.5;
/// The points earned at which the margin is set.
const SIZES: [i64; 6] = [100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];
/// The margin grows by this many times itself, divided by one more than the games of that size.
const DOUBT: f64 = 6.0;

/// Each game's score, and what a fit to other games made of its line.
pub(super) struct Trial {
    results: Vec<(i64, Forecast)>,
    by_player: bool,
}

/// How a fit fared on the held-out games of [`LEAST_SCORE_TRIED`] points or more.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Marks {
    pub games: usize,
    /// The median error, as a share of the score.
    pub error: f64,
    /// The share found unusual.
    pub unusual: f64,
    /// Whether whole players were held out. With few players, single games are.
    pub by_player: bool,
}

impl Trial {
    /// Holds out each quarter of the players in turn.
    pub(super) fn run(
        samples: &[Sample],
        rows: &[Row],
        design: &Design,
        prior: &Prior,
    ) -> Option<Trial> {
        let mut folds: Vec<usize> =
            samples.iter().map(|sample| (sample.player % FOLDS as u64) as usize).collect();
        let size = |fold: usize| folds.iter().filter(|&&other| other == fold).count();
        let by_player = (0..FOLDS).all(|fold| size(fold) <= samples.len() * 2 / 3);
        if !by_player {
            folds = (0..samples.len()).map(|index| index % FOLDS).collect();
        }
        let mut results = Vec::new();
        for fold in 0..FOLDS {
            let (held, seen): (Vec<usize>, Vec<usize>) =
                (0..samples.len()).partition(|&index| folds[index] == fold);
            let seen: Vec<&Row> = seen.into_iter().map(|index| &rows[index]).collect();
            let fit = design.fit(&regression::solve(&seen, prior)?);
            let held = held.into_iter().map(|index| &samples[index]);
            results
                .extend(held.filter_map(|game| Some((game.points, fit.forecast(&game.profile)?))));
        }
        Some(Trial { results, by_player })
    }

    pub(super) fn margin(&self) -> Curve {
        let ratios = (self.results.iter())
            .filter(|(_, forecast)| forecast.typical >= LEAST_SCORE_TRIED)
            .map(|(points, forecast)| *points as f64 / forecast.typical as f64);
        let margin = quantile(ratios.collect(), 0.9)
            .map_or(USUAL_MARGIN, |ratio| ratio.powf(TAIL_POWER).max(LEAST_MARGIN));
        let mut games = [0.0; SIZES.len()];
        for (_, forecast) in &self.results {
            shares(&SIZES, forecast.earned).iter().for_each(|&(size, share)| games[size] += share);
        }
        let times = games.map(|games| rounded(margin * (1.0 + DOUBT / (games + 1.0))));
        Curve(Knots { at: SIZES.to_vec(), times: times.to_vec() })
    }

    /// `None` if no game scored enough.
    pub(super) fn marks(&self, fit: &Fit) -> Option<Marks> {
        let tried = || self.results.iter().filter(|&&(points, _)| points >= LEAST_SCORE_TRIED);
        let errors = tried()
            .map(|&(points, forecast)| forecast.typical.abs_diff(points) as f64 / points as f64);
        let unusual = tried().filter(|&&(points, forecast)| fit.finds_unusual(points, forecast));
        let games = tried().count();
        Some(Marks {
            games,
            error: quantile(errors.collect(), 0.5)?,
            unusual: unusual.count() as f64 / games as f64,
            by_player: self.by_player,
        })
    }
}
