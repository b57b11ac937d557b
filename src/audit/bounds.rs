//! What the rules prove. Nothing here is a guess.

use super::facts::Facts;
use crate::game::{Dumplog, Ending, Span};
use crate::score::{Terms, depth_bonus, gold_points};

/// The in-play points that `points` implies; negative if it is below the floor.
#[inline]
pub(crate) fn implied_in_play(facts: &Facts, points: i64) -> Span {
    let terms = facts.terms();
    with_proven(facts, terms.in_play_of(terms.base_of(points)))
}

/// Raises the lower end to what an achievement proves, as far as there is room.
fn with_proven(facts: &Facts, in_play: Span) -> Span {
    Span::new(in_play.min.max(facts.proven_in_play).min(in_play.max), in_play.max)
}

/// What follows from the running score in a dumplog.
pub(crate) struct Running {
    pub shown: i64,
    /// The final score before the multiplier, for each amount of gold that `shown` may include.
    bases: [Span; 2],
    pub in_play: Span,
}

impl Running {
    pub(crate) fn of(facts: &Facts, dumplog: &Dumplog) -> Option<Running> {
        let shown = dumplog.running_score?.value;
        let scored = facts.gold.min;
        // A shopkeeper can take the pack after the dump is made, and some games draw the status line
        // before shopkeepers and guards take anything.
        let at_dump = dumplog.inventory.as_ref().map_or(scored, |inventory| {
            let on_status = dumplog.status_gold.filter(|_| {
                facts.rules.book().logs.is_some_and(|logs| logs.screen_before_settling)
            });
            on_status.unwrap_or(inventory.loose_gold).saturating_add(inventory.contained_gold)
        });
        let start = facts.start_gold;
        let untaxed = |gold: i64, start: i64| gold_points(Ending::Quit, gold, start);
        // The running score knows no cap on the depth.
        let depth_points = Span::new(depth_bonus(facts.depth.min), depth_bonus(facts.depth.max));
        let past_cap = |depth: i64| depth_bonus(depth) - facts.rules.depth_bonus(depth);
        let unscored = Span::new(past_cap(facts.depth.min), past_cap(facts.depth.max));
        let base_if = |included: i64| {
            // The base is monotonic in the starting gold between these points.
            let starts = [start.min, start.max, scored, included]
                .map(|gold| gold.clamp(start.min, start.max));
            let bases = starts.map(|start| {
                let change = gold_points(facts.ending, scored, start) - untaxed(included, start);
                Span::exactly(shown.saturating_add(change))
            });
            bases.into_iter().fold(bases[0], Span::hull) - unscored
        };
        let gold_points = Span::new(
            untaxed(scored.min(at_dump), start.max),
            untaxed(scored.max(at_dump), start.min),
        );
        let in_play = with_proven(
            facts,
            Terms { gold_points, depth_points, ..facts.terms() }.in_play_of(Span::exactly(shown)),
        );
        Some(Running { shown, bases: [base_if(at_dump), base_if(scored)], in_play })
    }

    /// The final scores that fit, with the pets' hit points in `pet_hp`.
    pub(crate) fn finals(&self, facts: &Facts, pet_hp: Span) -> [Span; 2] {
        let carried = facts.possessions.valuables + facts.possessions.artifacts + pet_hp;
        self.bases.map(|base| Terms { carried, ..facts.terms() }.points(base))
    }

    pub(crate) fn allows(&self, facts: &Facts, points: i64) -> bool {
        self.finals(facts, facts.possessions.pet_hp).iter().any(|span| span.contains(points))
    }

    /// Whether every term is known and they come to `points`.
    pub(crate) fn recomputes(&self, facts: &Facts, points: i64) -> bool {
        let possessions = &facts.possessions;
        let (Some(valuables), Some(0)) = (possessions.valuables_points, possessions.pets) else {
            return false;
        };
        let carried = valuables.saturating_add(possessions.artifacts.min);
        let mut bases = self.bases.iter().filter_map(|base| base.known());
        facts.multipliers.known().is_some_and(|multiplier| {
            bases.any(|base| multiplier.apply(base).saturating_add(carried) == points)
        })
    }
}
