//! What the rules prove. Nothing here is a guess.

use super::facts::Facts;
use super::{Terms, depth_bonus, gold_points, is_overflowed};
use crate::game::{Dumplog, Ending, Span};
use crate::score::Change;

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
    /// The final score before the multiplier, if `shown` includes the gold that the dumplog has the
    /// hero carry, and if it includes the gold that was scored.
    bases: [Span; 2],
    pub in_play: Span,
}

impl Running {
    pub(crate) fn of(facts: &Facts, dumplog: &Dumplog) -> Option<Running> {
        // A counter that is stuck at its top has lost the score.
        let shown = dumplog.running_score?.value;
        if shown > 0 && is_overflowed(shown) {
            return None;
        }
        let (scored, start) = (facts.gold.min, facts.start_gold);
        let mut at_dump = gold_in_running_score(facts, dumplog);
        at_dump.max = at_dump.max.min(shown.saturating_add(start.max)).max(at_dump.min);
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
            untaxed(scored.min(at_dump.min), start.max),
            untaxed(scored.max(at_dump.max), start.min),
        );
        let in_play = with_proven(
            facts,
            Terms { gold_points, depth_points, ..facts.terms() }.in_play_of(Span::exactly(shown)),
        );
        let bases = [base_if(at_dump.min).hull(base_if(at_dump.max)), base_if(scored)];
        Some(Running { shown, bases, in_play })
    }

    /// The final scores that fit, with the pets' hit points in `pet_hp`.
    pub(crate) fn finals(&self, facts: &Facts, pet_hp: Span) -> [Span; 2] {
        let carried = facts.possessions.valuables + facts.possessions.artifacts + pet_hp;
        self.bases.map(|base| Terms { carried, ..facts.terms() }.points(base))
    }

    pub(crate) fn allows(&self, facts: &Facts, points: i64) -> bool {
        self.finals(facts, facts.possessions.pet_hp).iter().any(|span| span.contains(points))
    }

    /// Whether `points` is what a 32-bit counter makes of the final score by wrapping.
    pub(crate) fn wraps_to(&self, facts: &Facts, points: i64) -> bool {
        const LAP: i64 = 1 << 32;
        let has_wrapped = |finals: &Span| self.shown < 0 || finals.min > i64::from(i32::MAX);
        let is_laps_away = |finals: &Span| {
            let beyond = points.saturating_sub(finals.min).rem_euclid(LAP);
            beyond <= finals.max.saturating_sub(finals.min)
        };
        let finals = self.finals(facts, facts.possessions.pet_hp);
        i32::try_from(points).is_ok()
            && finals.iter().any(|one| has_wrapped(one) && is_laps_away(one))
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

/// The gold that the running score includes. A shopkeeper can take the pack after the dump is made,
/// and some games draw the status line before shopkeepers and guards take anything.
fn gold_in_running_score(facts: &Facts, dumplog: &Dumplog) -> Span {
    let scored = facts.gold.min;
    let is_pasted_early = !dumplog.whole && dumplog.status_gold > Some(scored);
    let before_settling =
        is_pasted_early || facts.rules.book().logs.is_some_and(|logs| logs.screen_before_settling);
    let may_have_lost_pack = facts.ending == Ending::Died && scored == 0;
    let carried = match (CarriedGold::of(dumplog), before_settling) {
        (Some(carried), false) => Span::exactly(carried.loose) + carried.contained,
        (None, false) if may_have_lost_pack => Span::at_least(0),
        (None, false) => Span::exactly(scored),
        (carried, true) => {
            let unseen = if may_have_lost_pack { Span::at_least(0) } else { Span::new(0, scored) };
            let contained = carried.map_or(unseen, |carried| carried.contained);
            dumplog.status_gold.map_or(Span::at_least(0), Span::exactly) + contained
        }
    };
    let is_from_attributes = dumplog.running_score.zip(dumplog.devotion);
    let is_from_attributes =
        is_from_attributes.is_some_and(|(score, first)| score.line > first.line);
    if facts.rules.has(Change::StatusHidesUnseenGold) && !is_from_attributes {
        let loose = CarriedGold::of(dumplog).map(|carried| carried.loose).or(dumplog.status_gold);
        return Span::new(loose.unwrap_or(0).min(carried.min), carried.max);
    }
    carried
}

/// The gold in a dumplog's inventory.
pub(crate) struct CarriedGold {
    pub loose: i64,
    pub contained: Span,
}

impl CarriedGold {
    /// `None` where the inventory is not known. A paste may lack a page of it.
    pub(crate) fn of(dumplog: &Dumplog) -> Option<CarriedGold> {
        let inventory = dumplog.inventory.as_ref().filter(|_| dumplog.whole)?;
        let certain = Span::exactly(inventory.contained_gold);
        let contained = certain + Span::new(0, inventory.doubtful_gold);
        Some(CarriedGold { loose: inventory.loose_gold, contained })
    }
}
