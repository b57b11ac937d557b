//! Fits the model to a history of games.

mod design;
mod history;
mod regression;
mod trial;
mod write;

use std::cmp::Reverse;

use super::fit::Fit;
use super::{BUILT_IN, Model};
use crate::audit::Game;
use crate::game::Ruleset;
use design::Design;
use history::Sample;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use history::{Counts, History};
use regression::Row;
use trial::Trial;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use trial::{LEAST_SCORE_TRIED, Marks};

/// The fewest usable games of a version that make a fit.
pub(crate) const FEWEST_GAMES: usize = 100;
/// With this many games, a version of NetHack is fitted with no help from another fit.
const SELF_SUFFICIENT: usize = 5_000;
/// The fewest turns of a usable game.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) const FEWEST_TURNS: i64 = super::fit::FEWEST_TURNS;

/// What came of one variant and version.
pub(crate) struct Lesson {
    pub variant: String,
    pub version: String,
    /// The distinct games that were learnt from.
    pub games: usize,
    pub marks: Option<Marks>,
    /// `None` if the games were too few.
    fit: Option<Fit>,
}

impl Lesson {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn is_learnt(&self) -> bool {
        self.fit.is_some()
    }
}

impl Model {
    /// The text of a model file fitted to audited games, as `nhaudit calibrate` writes it. `None` if
    /// no version has 100 games of 20 turns or more.
    pub fn calibrate<'a>(games: impl IntoIterator<Item = &'a Game>) -> Option<String> {
        let mut history = History::default();
        games.into_iter().for_each(|game| history.merge(History::of(&[game.borrowed()])));
        model_file(&history.lessons())
    }
}

impl History {
    /// Fits each variant and version, from the one with the most games down.
    pub(crate) fn lessons(self) -> Vec<Lesson> {
        let mut groups: Vec<_> = self.groups.into_iter().collect();
        groups.sort_by_key(|(_, samples)| Reverse(samples.len()));
        let mut lessons = Vec::new();
        for ((variant, version), samples) in groups {
            let mut lesson =
                Lesson { variant, version, games: samples.len(), marks: None, fit: None };
            if lesson.games >= FEWEST_GAMES {
                lesson.fit = learn(&mut lesson, samples.into_values().collect(), &lessons);
            }
            lessons.push(lesson);
        }
        lessons
    }
}

/// The text of the model file, if anything was learnt.
pub(crate) fn model_file(lessons: &[Lesson]) -> Option<String> {
    let mut fits = lessons.iter().filter_map(|lesson| lesson.fit.as_ref()).peekable();
    fits.peek().is_some().then(|| write::text(fits))
}

fn learn(lesson: &mut Lesson, mut samples: Vec<Sample>, earlier: &[Lesson]) -> Option<Fit> {
    let ruleset = Fit::ruleset_of(&lesson.variant, &lesson.version);
    let own = Design::of(&samples);
    let needs_kin = samples.len() < SELF_SUFFICIENT && own.depth_bonus && !own.exp;
    let borrowed = ruleset.filter(|_| needs_kin).and_then(|ruleset| {
        let kin = kin(ruleset, earlier)?;
        Some(Design::after(kin, kin.ruleset?, ruleset))
    });
    let (design, prior) = borrowed.unwrap_or_else(|| {
        let prior = own.plain_prior();
        (own, prior)
    });
    samples.retain(|sample| !design.exp || sample.profile.exp.is_some());
    lesson.games = samples.len();
    let rows: Vec<Row> = samples.iter().map(|sample| design.row(sample)).collect();
    let trial = Trial::run(&samples, &rows, &design, &prior)?;
    let fit = Fit {
        variant: lesson.variant.clone(),
        version: lesson.version.clone(),
        games: samples.len() as u32,
        margin: trial.margin(),
        ruleset,
        ..design.fit(&regression::solve(&rows.iter().collect::<Vec<_>>(), &prior)?)
    };
    lesson.marks = trial.marks(&fit);
    Some(fit)
}

/// The fit that a version of NetHack with few games starts from: that of a version with plenty in
/// the same history, or else the built-in one. The built-in model's own history has plenty, so it
/// never depends on itself.
fn kin(ruleset: Ruleset, earlier: &[Lesson]) -> Option<&Fit> {
    let mut fits = earlier.iter().filter_map(|lesson| lesson.fit.as_ref());
    let is_plain = |fit: &Fit| fit.ruleset.is_some() && fit.depth_bonus && fit.exp.is_none();
    fits.find(|fit| is_plain(fit) && fit.games as usize >= SELF_SUFFICIENT)
        .or_else(|| BUILT_IN.fits.iter().find(|fit| fit.ruleset == Some(ruleset)))
}

/// The value that this share of the values does not exceed.
fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied()
}
