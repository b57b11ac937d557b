//! The plots, as SVG that takes its colours from the page.

mod axes;
mod scatter;

use std::collections::BTreeMap;

use plotters::prelude::*;

use crate::audit::{Game, Verdict};
use crate::game::Ruleset;
use crate::score::{Rules, is_overflowed};
use axes::{Axis, BARS};
use scatter::{Cloud, Scatter};

/// Scores run from 0 to over a billion, so their axes are logarithmic, with this many steps a decade.
const STEPS: f64 = 16.0;
const BARS_PER_DECADE: f64 = 6.0;
const TOP_DECADE: f64 = 10.0;
const DEEPEST: i64 = 127;

/// Games counted into cells, so that a plot's size does not grow with their number.
#[derive(Default)]
pub(super) struct Plots {
    by_depth: Cloud,
    by_typical: Cloud,
    ascensions: BTreeMap<i64, u32>,
    pub unplotted: u64,
}

/// A game that a plot names, and its address.
pub(super) type Marked<'a> = (&'a Game, String);

pub(super) struct Figure {
    pub title: &'static str,
    pub svg: String,
    pub caption: String,
}

fn decades(points: i64) -> f64 {
    (points.max(1) as f64).log10().min(TOP_DECADE)
}

fn claimed<S>(game: &Game<S>) -> Option<f64> {
    game.fields.points.filter(|&points| !is_overflowed(points)).map(decades)
}

/// Only for a game whose rules are known, since others can score on any scale.
fn at_depth<S>(game: &Game<S>) -> Option<(f64, f64)> {
    let depth = game.figures.floor.and(game.figures.depth.or(game.fields.maxlvl))?;
    Some((depth.clamp(1, DEEPEST) as f64, claimed(game)?))
}

fn at_typical<S>(game: &Game<S>) -> Option<(f64, f64)> {
    Some((decades(game.figures.typical?), claimed(game)?))
}

impl Plots {
    pub(super) fn of(games: &[Game<&str>]) -> Plots {
        let mut plots = Plots::default();
        for game in games {
            let is_variant = game.variant.is_some_and(|variant| !variant.is_vanilla());
            // Rounded up, so that a game on the floor is never drawn under it.
            let step = |decades: f64| (decades * STEPS).ceil() as i64;
            if let Some((typical, points)) = at_typical(game) {
                plots.by_typical.add(is_variant, (step(typical), step(points)));
            }
            let Some((depth, points)) = at_depth(game) else {
                plots.unplotted += u64::from(game.verdict != Verdict::Unreadable);
                continue;
            };
            plots.by_depth.add(is_variant, (depth as i64, step(points)));
            if game.is_ascension() && game.excluded.is_none() {
                *plots.ascensions.entry((points * BARS_PER_DECADE) as i64).or_default() += 1;
            }
        }
        plots
    }

    pub(super) fn absorb(&mut self, later: Plots) {
        self.by_depth.absorb(later.by_depth);
        self.by_typical.absorb(later.by_typical);
        for (bar, count) in later.ascensions {
            *self.ascensions.entry(bar).or_default() += count;
        }
        self.unplotted += later.unplotted;
    }

    /// The plots that have something to show.
    pub(super) fn figures(&self, flagged: &[Marked<'_>], unusual: &[Marked<'_>]) -> Vec<Figure> {
        let figures = [
            self.score_against_depth(&[flagged, unusual].concat()),
            self.claimed_against_typical(&[unusual, flagged].concat()),
            self.ascension_scores(),
        ];
        figures.into_iter().flatten().collect()
    }

    fn score_against_depth(&self, marked: &[Marked<'_>]) -> Option<Figure> {
        let (cloud, (_, corner)) = (&self.by_depth, self.by_depth.corners()?);
        let (has_vanilla, has_variants) = cloud.kinds();
        // Every version of NetHack has the same depth bonus.
        let rules = Rules::new(Ruleset::V36).classic()?;
        let deepest = corner.0.max(rules.book().dungeon?.sanctum.max);
        let floor = (1..=deepest).map(|depth| (depth as f64, decades(rules.depth_bonus(depth))));
        let scatter = Scatter {
            across: Axis::plain("deepest level", deepest as f64 + 2.0),
            up: Axis::powers("points", 0.0, (corner.1 as f64 / STEPS + 0.2).max(5.0)),
            cell: (1.0, 1.0 / STEPS),
            line: floor.filter(|_| has_vanilla).collect(),
            place: at_depth,
        };
        let caption = match (has_vanilla, has_variants) {
            (true, false) => "The line is the floor: the depth bonus alone.",
            (true, true) => {
                "The line is NetHack's floor: the depth bonus alone. Green dots are games of variants, which have floors of their own."
            }
            (false, _) => "These are games of variants, each with a floor of its own.",
        };
        Some(Figure {
            title: "Score against depth",
            svg: scatter.draw(cloud, marked)?,
            caption: format!("{caption} A stronger dot stands for more games."),
        })
    }

    fn claimed_against_typical(&self, marked: &[Marked<'_>]) -> Option<Figure> {
        let (low, high) = self.by_typical.corners()?;
        let from = ((low.0.min(low.1) - 1).max(0) as f64 / STEPS).floor();
        let (right, top) = (high.0 as f64 / STEPS + 0.2, high.0.max(high.1) as f64 / STEPS + 0.2);
        let scatter = Scatter {
            across: Axis::powers("typical points", from, right),
            up: Axis::powers("claimed points", from, top),
            cell: (1.0 / STEPS, 1.0 / STEPS),
            line: vec![(from, from), (right.ceil(), right.ceil())],
            place: at_typical,
        };
        Some(Figure {
            title: "Claimed against typical",
            svg: scatter.draw(&self.by_typical, marked)?,
            caption: "Typical is what games with such a line usually score. On the line the two are equal.".to_owned(),
        })
    }

    fn ascension_scores(&self) -> Option<Figure> {
        let ((&first, _), (&last, _)) =
            self.ascensions.first_key_value().zip(self.ascensions.last_key_value())?;
        let edge = |bar: i64| bar as f64 / BARS_PER_DECADE;
        let tallest = f64::from(self.ascensions.values().copied().max()?);
        let across = Axis::powers("points", edge(first).min(4.0), edge(last + 1).max(7.0));
        let up = Axis::plain("ascensions", (tallest * 1.1).floor() + 1.0);
        let svg = axes::chart(&across, &up, |chart| {
            let bars = self.ascensions.iter().map(|(&bar, &count)| {
                [(edge(bar) + 0.01, 0.0), (edge(bar + 1) - 0.01, f64::from(count))]
            });
            chart.draw_series(bars.map(|corners| Rectangle::new(corners, BARS.filled()))).ok()?;
            Some(String::new())
        })?;
        let caption = "The ascensions that count, six bars to each power of ten.".to_owned();
        Some(Figure { title: "Ascension scores", svg, caption })
    }
}
