//! Proofs that a score is not the sum of its terms.

use super::registry::{Entry, Fault, Group, Needs, Test};
use super::{Case, Check, Severity};
use crate::audit::facts::Facts;
use crate::game::Span;
use crate::score::{Multiplier, Tally, awards};
use crate::text::wording::{commas, range};

pub(super) const BELOW_FLOOR: Entry = Entry {
    check: Check {
        code: "below-floor",
        severity: Severity::Impossible,
        tests: "The score is at least what its depth, gold, multiplier and items are worth with no points earned in play.",
        why: "Nothing lowers in-play points, so this is a proof. Each unknown takes the value that scores least.",
        innocent: "A server that changed the formula. Where only an ascension's unlogged depth puts it below the floor and the mode is not logged, the finding is `suspicious`: wizard mode can skip the Sanctum.",
    },
    needs: Needs::FORMULA,
    group: Some(Group::Sum),
    test: Test::Facts(below_floor),
};

fn below_floor(case: &Case<'_>) -> Option<Fault> {
    (case.points < case.floor).then(|| floor_finding(case))
}

#[cold]
fn floor_finding(case: &Case<'_>) -> Fault {
    let facts = case.facts;
    let least = facts.floor();
    let terms = |terms: &[(i64, &str)]| -> Vec<String> {
        terms
            .iter()
            .filter(|(points, _)| *points > 0)
            .map(|(points, name)| format!("{} {name}", commas(*points)))
            .collect()
    };
    let for_depth = format!("for depth {}", facts.rules.scored_depth(facts.depth.min));
    let mut sum = terms(&[
        (least.depth_points, &for_depth),
        (least.gold_points, "gold"),
        (least.in_play, "for a novel"),
    ]);
    if least.multiplier != Multiplier::One {
        sum = vec![format!("{} x ({})", f64::from(least.multiplier), sum.join(" + "))];
    }
    sum.extend(terms(&[
        (least.valuables_points, "gems and amulets"),
        (least.artifact_points, "artifacts"),
        (least.pet_points, "pet"),
    ]));
    let fits_shallower = facts.depth_assumed
        && case.points
            >= Tally { depth: 1, ..facts.least() }.score_at(least.multiplier, &facts.rules).points;
    let severity = if fits_shallower {
        case.unless_wizard().unwrap_or(Severity::Note)
    } else {
        Severity::Impossible
    };
    let (points, short, floor) =
        (commas(case.points), commas(case.floor - case.points), commas(case.floor));
    Fault::at_most(
        severity,
        format!("{points} points is {short} below the floor of {floor} = {}", sum.join(" + ")),
    )
}

pub(super) const UNREACHABLE_REMAINDER: Entry = Entry {
    check: Check {
        code: "unreachable-remainder",
        severity: Severity::Impossible,
        tests: "What is left for in-play points, once the known terms are taken off, is a number that awards add up to.",
        why: "Every award is a sum of 4s, 9s and 10s, which cannot make 1, 2, 3, 5, 6, 7, 11 or 15. A doubled score is even, and one multiplied by 1.5 never leaves 2 when divided by 3. The check runs only where pets and unlogged gold cannot fill the gap.",
        innocent: "A server that added an award of its own.",
    },
    needs: Needs::FORMULA.and(Needs::AWARDS),
    group: Some(Group::Sum),
    test: Test::Facts(unreachable_remainder),
};

fn unreachable_remainder(case: &Case<'_>) -> Option<Fault> {
    let Span { min, max } = case.in_play;
    if let Some(product) = impossible_product(case.facts, case.points) {
        let (product, factor) = (commas(product), f64::from(case.facts.multipliers.most));
        return Some(Fault::new(format!(
            "without its items the score is {product}, which no whole number times {factor} gives"
        )));
    }
    // Every figure from 16 up is reachable, so this stops early.
    (min >= 0 && !(min..=max).any(awards::is_reachable)).then(|| {
        let (points, left) = (commas(case.points), range(case.in_play));
        Fault::new(format!("{points} points leaves {left} for play, and no awards add up to that"))
    })
}

/// The score without its items, if no multiplier that the game can have had gives that.
#[inline]
pub(super) fn impossible_product(facts: &Facts, points: i64) -> Option<i64> {
    let product = points - facts.possessions.total().known()?;
    let gives_it = |one: Multiplier| one.apply(one.base_at_most(product)) == product;
    (!facts.multipliers.iter().any(gives_it)).then_some(product)
}

pub(super) const RUNNING_SCORE: Entry = Entry {
    check: Check {
        code: "running-score",
        severity: Severity::Impossible,
        tests: "The final score follows from the running score that the dumplog shows as `S:` or \"Your score was\".",
        why: "The running score holds in-play points, gold and depth, so only the death tax, the multiplier and the possessions remain. Gold that a shopkeeper or guard took after the dump is allowed for, and so are unknown starting gold and pets of any strength. A counter that wrapped or stuck is not held against the game.",
        innocent: "A server that changed the formula, or a status line pasted from earlier in the game; for pasted screens the finding is `suspicious`.",
    },
    needs: Needs::FORMULA.and(Needs::LOGS),
    group: Some(Group::Sum),
    test: Test::Facts(running_score),
};

fn running_score(case: &Case<'_>) -> Option<Fault> {
    let running = case.running.filter(|running| !running.allows(case.facts, case.points))?;
    let [follows, _] = running.finals(case.facts, case.facts.possessions.pet_hp);
    let is_whole = case.game.dumplog().is_some_and(|dumplog| dumplog.whole);
    let (shown, follows, points) = (commas(running.shown), range(follows), commas(case.points));
    let message =
        format!("the running score of {shown} leads to a final score of {follows}, not {points}");
    Some(Fault::at_most(
        if is_whole { Severity::Impossible } else { Severity::Suspicious },
        message,
    ))
}
