//! The ceiling and the expected score: an estimate of the in-play points, put through the formula.

use super::bounds::Running;
use super::estimate::Estimate;
use super::facts::Facts;
use crate::game::Span;
use crate::score::Tally;

/// What is only likely about a score. The checks that see it are never graver than `suspicious`.
pub(super) struct Forecast<'a> {
    pub estimate: Estimate<'a>,
    pub ceiling: Option<i64>,
    pub expected: Option<i64>,
}

impl<'a> Forecast<'a> {
    pub(super) fn of(
        facts: &Facts,
        estimate: Estimate<'a>,
        running: Option<&Running>,
        floor: i64,
    ) -> Forecast<'a> {
        let possessions = &facts.possessions;
        let score = |tally: Tally| tally.score_at(facts.multipliers.most, &facts.rules).points;
        let ceiling =
            estimate.ceiling.map(|in_play| score(facts.most(in_play, estimate.pet_hp_ceiling)));
        let mut allowed = Span::new(floor, ceiling.unwrap_or(i64::MAX));
        let mut expected = estimate.expected.map(|in_play| {
            score(Tally {
                start_gold: facts.start_gold.middle(),
                depth: if facts.depth_assumed { facts.depth.middle() } else { facts.depth.min },
                valuables_points: possessions.valuables_points.unwrap_or(possessions.valuables.min),
                ..facts.most(in_play, estimate.pet_hp_expected)
            })
        });
        if let Some(running) = running {
            let pet_hp = Span::new(possessions.pet_hp.min, estimate.pet_hp_ceiling);
            let [first, second] = running.finals(facts, pet_hp);
            if let Some(narrower) = allowed.overlap(first.hull(second)) {
                allowed = narrower;
                let [likely, _] = running.finals(facts, Span::exactly(estimate.pet_hp_expected));
                expected = Some(if likely.max == i64::MAX { likely.min } else { likely.middle() });
            }
        }
        Forecast {
            estimate,
            ceiling: (allowed.max < i64::MAX).then_some(allowed.max.max(allowed.min)),
            expected: expected.map(|expected| expected.min(allowed.max).max(allowed.min)),
        }
    }
}
