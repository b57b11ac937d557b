//! One game's figures, and what is wrong with them.

use super::bounds::{self, Running};
use super::checks::Trial;
use super::estimate::Estimate;
use super::facts::Facts;
use super::forecast::Forecast;
use crate::game::{Ending, Span};
use crate::score::{Case, Figures, LowScore, Reckoning, limits};

#[inline]
pub(super) fn reckon(case: &Case<'_>, facts: &Facts) -> Reckoning {
    let (points, floor) = (case.points, facts.floor().points);
    let mut figures = known_terms(facts);
    let running = case.dumplog.and_then(|dumplog| Running::of(facts, dumplog));
    let running = running.as_ref();
    if facts.rules.formula.has_overflowed(points, floor)
        || running.is_some_and(|running| running.wraps_to(facts, points))
    {
        let fault = Some(limits::overflowed(points));
        return Reckoning { figures, fault, ..Reckoning::within(Span::at_least(floor)) };
    }
    let implied = bounds::implied_in_play(facts, points);
    let in_play = running.and_then(|running| running.in_play.overlap(implied)).unwrap_or(implied);
    let forecast = (case.dumplog.and_then(|dumplog| Estimate::of(facts, dumplog)))
        .map(|estimate| Forecast::of(facts, estimate.given(in_play), running, floor));
    let forecast = forecast.as_ref();
    figures.in_play = Some(in_play);
    figures.ceiling = forecast.and_then(|forecast| forecast.ceiling);
    figures.expected = forecast.and_then(|forecast| forecast.expected);
    if case.ending == Ending::Ascended {
        figures.minimum = minimum(facts);
    }
    let is_depth_only = || {
        let bonus = facts.rules.depth_bonus(facts.depth.min);
        facts.multipliers.iter().any(|one| one.apply(bonus) == points)
    };
    let trial = Trial { case, facts, floor, in_play, running };
    Reckoning {
        proven: Span::at_least(proven_floor(facts, floor, running, figures.ceiling)),
        step: 1,
        figures,
        is_exact: running.is_some_and(|running| running.recomputes(facts, points)),
        low_score: (figures.minimum.is_some() && is_depth_only()).then_some(LowScore::DepthOnly),
        fault: trial.fault(forecast),
        findings: trial.findings(forecast),
        evidence: None,
    }
}

#[inline]
fn known_terms(facts: &Facts) -> Figures {
    Figures {
        depth: facts.depth.known(),
        gold: facts.gold.known(),
        multiplier: facts.multipliers.known().map(f64::from),
        valuables_points: facts.possessions.valuables_points,
        artifact_points: facts.possessions.artifacts.known(),
        pets: facts.possessions.pets,
        ..Figures::default()
    }
}

/// A running score proves a higher floor, which is reported unless
/// the ceiling casts doubt on the running score itself.
#[inline]
fn proven_floor(facts: &Facts, floor: i64, running: Option<&Running>, ceiling: Option<i64>) -> i64 {
    let allowed = Span::new(floor, ceiling.unwrap_or(i64::MAX));
    let by_running = running.and_then(|running| {
        let [first, second] = running.finals(facts, facts.possessions.pet_hp);
        allowed.overlap(first.hull(second))
    });
    by_running.map_or(floor, |narrower| narrower.min)
}

/// The least that a win scores in this dungeon, where the logs tell.
fn minimum(facts: &Facts) -> Option<i64> {
    let (depth, wins) = (facts.depth, facts.rules.book().dungeon?.of_wins());
    let minimums = Span::new(facts.rules.minimum(depth.min), facts.rules.minimum(depth.max));
    minimums.known().filter(|_| depth.overlap(wins).is_some())
}
