//! Works out one game's figures under one rulebook, and runs the checks on them.

use super::bounds::{self, Running};
use super::checks::{self, Case, reading};
use super::estimate::Estimate;
use super::facts::Facts;
use super::forecast::Forecast;
use super::{Figures, Game, LowScore, Verdict};
use crate::game::{Ending, Span};
use crate::score::Rules;

/// `low_score` is the score below which an ascension is a candidate.
#[inline]
pub(super) fn work_out(game: &mut Game<&str>, rules: Rules, low_score: i64) {
    (game.ruleset, game.edition) = (Some(rules.ruleset()), rules.edition_number());
    let (Some(points), Some(ending)) = (game.fields.points, game.ending) else { return };
    if ending == Ending::Panicked {
        return game.add(reading::panicked());
    }
    let facts = Facts::of(game, ending, game.adapt(rules));
    let floor = facts.floor().points;
    let mut figures = Figures { floor: Some(floor), ..known_terms(&facts) };
    let running = game.dumplog().and_then(|dumplog| Running::of(&facts, dumplog));
    let running = running.as_ref();
    if rules.formula().has_overflowed(points, floor)
        || running.is_some_and(|running| running.wraps_to(&facts, points))
    {
        game.figures = figures;
        return game.add(reading::overflowed(points));
    }
    let implied = bounds::implied_in_play(&facts, points);
    let in_play = running.and_then(|running| running.in_play.overlap(implied)).unwrap_or(implied);
    let forecast = (game.dumplog().and_then(|dumplog| Estimate::of(&facts, dumplog)))
        .map(|estimate| Forecast::of(&facts, estimate.given(in_play), running, floor));
    let ceiling = forecast.as_ref().and_then(|forecast| forecast.ceiling);
    let allowed = allowed(&facts, floor, running, ceiling);

    (figures.in_play, figures.floor, figures.ceiling) = (Some(in_play), Some(allowed.min), ceiling);
    figures.expected = forecast.as_ref().and_then(|forecast| forecast.expected);
    figures.discrepancy = Some(points.saturating_sub(points.min(allowed.max).max(allowed.min)));
    if ending == Ending::Ascended {
        figures.minimum = minimum(&facts);
        figures.excess = figures.minimum.map(|minimum| points - minimum);
    }
    let is_exact = running.is_some_and(|running| running.recomputes(&facts, points));
    let case = Case { game, facts: &facts, points, floor, in_play, running };
    let findings = checks::run(&case, forecast.as_ref());

    game.figures = figures;
    game.verdict = if is_exact { Verdict::Exact } else { Verdict::Consistent };
    findings.into_iter().for_each(|finding| game.add(finding));
    if ending == Ending::Ascended && game.verdict != Verdict::Impossible {
        game.low_score = how_low(&facts, &figures, points, low_score);
    }
}

#[inline]
fn known_terms(facts: &Facts) -> Figures {
    Figures {
        depth: facts.depth.known(),
        gold: facts.gold.known(),
        multiplier: facts.multipliers.known(),
        valuables_points: facts.possessions.valuables_points,
        artifact_points: facts.possessions.artifacts.known(),
        pets: facts.possessions.pets,
        ..Figures::default()
    }
}

/// From the floor to the ceiling. A running score proves a higher floor, which is reported unless
/// the ceiling casts doubt on the running score itself.
#[inline]
fn allowed(facts: &Facts, floor: i64, running: Option<&Running>, ceiling: Option<i64>) -> Span {
    let allowed = Span::new(floor, ceiling.unwrap_or(i64::MAX));
    let by_running = running.and_then(|running| {
        let [first, second] = running.finals(facts, facts.possessions.pet_hp);
        allowed.overlap(first.hull(second))
    });
    by_running.map_or(allowed, |narrower| Span::new(narrower.min, allowed.max))
}

/// The least that a win scores in this dungeon, where the logs tell.
fn minimum(facts: &Facts) -> Option<i64> {
    let (depth, wins) = (facts.depth, facts.rules.book().dungeon?.of_wins());
    let minimums = Span::new(facts.rules.minimum(depth.min), facts.rules.minimum(depth.max));
    minimums.known().filter(|_| depth.overlap(wins).is_some())
}

fn how_low(facts: &Facts, figures: &Figures, points: i64, threshold: i64) -> Option<LowScore> {
    let is_depth_only = || {
        let bonus = facts.rules.depth_bonus(facts.depth.min);
        facts.multipliers.iter().any(|one| one.apply(bonus) == points)
    };
    match figures.excess {
        Some(0) => Some(LowScore::Minimum),
        Some(_) if is_depth_only() => Some(LowScore::DepthOnly),
        _ => (points < threshold).then_some(LowScore::Low),
    }
}
