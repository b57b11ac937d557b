//! What games with such a line usually score. It is a statistic, so it never accuses.
//!
//! A line's [`Profile`] gives the terms of the score that the line states, and a [`Fit`] to other
//! games of its version estimates the rest as a product of factors. An audit only adds, multiplies
//! and divides, so every platform gets the same figure.

#[cfg(feature = "calibrate")]
pub(crate) mod calibrate;
mod factors;
mod file;
mod fit;
mod profile;

use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use strum::VariantArray;

use super::{Check, Finding, Game, Severity, Verdict};
use crate::game::{Mode, Ruleset};
use crate::score::{Rules, is_overflowed, limits};
use crate::text::wording::{commas, counted};
use fit::{Fit, Forecast, Group};
use profile::Profile;

pub(super) const CHECKS: [Check; 1] = [UNUSUAL];

pub(crate) const UNUSUAL: Check = Check {
    code: "unusual",
    severity: Severity::Note,
    tests: "The score is not well above `expected` or, with no dumplog, far above `typical`.",
    why: "The ceiling has to allow for every kind of luck, so a small rise passes it; few honest scores lie a seventh above what their kills and experience suggest. A line alone sets no upper bound, so it is compared with other games of its version, by a margin of about three times.",
    innocent: "Farming; a hoard of gold or gems; a rich bones pile; a speed run; a hero who was drained of levels or hit points; a server whose games differ from the model's, which `calibrate` mends. About one honest game in a hundred gets this note.",
};

/// The output of `calibrate` on the public logs that docs/typical.md credits.
static BUILT_IN: LazyLock<Model> = LazyLock::new(|| {
    let file: file::File =
        toml::from_str(include_str!("built-in.toml")).expect("the built-in model is sound");
    let mut fits = file.fits;
    fits.iter_mut().for_each(|fit| fit.built_in = true);
    // No real logs of the later versions were to be had.
    for &ruleset in Ruleset::VARIANTS {
        let Some(nearest) = Rules::new(ruleset).book().plays_like else { continue };
        let fit = fits.iter().find(|fit| fit.ruleset == Some(nearest));
        fits.extend(fit.map(|fit| fit.lent_to(ruleset)));
    }
    Model { fits: fits.into() }
});

/// The statistic behind `typical`. The default is the built-in model.
///
/// [`Model::from_toml`] reads the file that `nhaudit calibrate` writes. The built-in model then stands
/// in for the versions of NetHack that the file lacks.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "file::File")]
pub struct Model {
    /// The first that covers a game is used.
    fits: Arc<[Fit]>,
}

impl Default for Model {
    fn default() -> Model {
        BUILT_IN.clone()
    }
}

impl From<file::File> for Model {
    fn from(file: file::File) -> Model {
        Model { fits: file.fits.into_iter().chain(BUILT_IN.fits.iter().cloned()).collect() }
    }
}

impl Model {
    /// Gives a judged game its `typical` score, and a note if it claims far more.
    #[inline]
    pub(crate) fn apply(&self, game: &mut Game<&str>) {
        if let Some(finding) = game.figures.ceiling.and_then(|_| above_expected(game)) {
            game.add(finding);
        }
        let Some(group) = Group::of(game) else { return };
        let Some(fit) = self.fits.iter().find(|fit| fit.covers(group)) else { return };
        let Some(profile) = Profile::of(game, fit.exp.is_some()) else { return };
        let Some(forecast) = fit.forecast(&profile) else { return };
        game.figures.typical = Some(forecast.typical);
        if let Some(points) = game.fields.points
            && fit.finds_unusual(points, forecast)
            && is_comparable(game)
            // A dumplog's ceiling is better evidence, either way.
            && game.figures.ceiling.is_none()
        {
            game.add(unusual(points, forecast, &profile, fit));
        }
    }
}

/// An honest score seldom exceeds this many hundredths of `expected`, by more than so many points.
const USUAL_SHARE: i64 = 114;
const USUAL_EXTRA: i64 = 1500;

/// For a game with a ceiling that no graver finding has dealt with.
fn above_expected(game: &Game<&str>) -> Option<Finding> {
    let (points, expected) = (game.fields.points?, game.figures.expected?.max(1));
    let most =
        (expected.saturating_mul(USUAL_SHARE) / 100).max(expected.saturating_add(USUAL_EXTRA));
    let is_open = game.verdict != Verdict::Exact && game.figures.discrepancy == Some(0);
    (points > most && is_open && is_comparable(game)).then(|| {
        let (ratio, points, expected) = (points as f64 / expected as f64, commas(points), commas(expected));
        UNUSUAL.finds(format!(
            "{points} points is {ratio:.2} times the {expected} that the dumplog's kills and experience suggest"
        ))
    })
}

/// Whether the game was played by the usual rules, and its score is the one that it made.
fn is_comparable(game: &Game<&str>) -> bool {
    game.mode.is_none_or(|mode| mode.known() == Some(Mode::Normal))
        && game.fields.points.is_some_and(|points| !is_overflowed(points))
        && game.findings.iter().all(|finding| !finding.is(&limits::OVERFLOWED))
}

#[cold]
fn unusual(points: i64, forecast: Forecast, profile: &Profile, fit: &Fit) -> Finding {
    let ratio = match points as f64 / forecast.typical.max(1) as f64 {
        ratio @ ..100.0 => format!("{ratio:.1}"),
        ratio => commas(ratio.round() as i64),
    };
    let typical = match forecast.typical {
        0 => "0 (taken as 1)".to_owned(),
        typical => commas(typical),
    };
    UNUSUAL.finds(format!(
        "{} points is {ratio} times the typical {typical} for {}, depth {} and {}, going by {}",
        commas(points),
        counted(profile.turns, "turn"),
        profile.depth,
        counted(profile.maxhp, "hit point"),
        fit.evidence(),
    ))
}
