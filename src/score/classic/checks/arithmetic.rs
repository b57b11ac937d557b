//! Proofs that a score is not the sum of its terms.

use super::Trial;
use crate::game::{Check, Dumplog, Finding, Severity, Span};
use crate::score::classic::facts::Facts;
use crate::score::classic::{Multiplier, Tally, awards};
use crate::score::limits::{self, UNREACHABLE_REMAINDER};
use crate::score::{Change, Item, ItemKind};
use crate::text::wording::{commas, range};

pub(super) fn below_floor(case: &Trial<'_>) -> Option<Finding> {
    (case.points < case.floor).then(|| floor_finding(case))
}

#[cold]
fn floor_finding(case: &Trial<'_>) -> Finding {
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
    let fits_shallower = case.depth_assumed
        && case.points
            >= Tally { depth: 1, ..facts.least() }.score_at(least.multiplier, &facts.rules).points;
    let severity = if fits_shallower {
        case.unless_wizard().unwrap_or(Severity::Note)
    } else {
        Severity::Impossible
    };
    limits::below_floor(case.points, case.floor, &sum.join(" + ")).at_most(severity)
}

pub(super) fn unreachable_remainder(case: &Trial<'_>) -> Option<Finding> {
    case.rules.book().bounded_awards()?;
    let Span { min, max } = case.in_play;
    if let Some(product) = impossible_product(case.facts, case.points) {
        let (product, factor) = (commas(product), f64::from(case.facts.multipliers.most));
        return Some(UNREACHABLE_REMAINDER.finds(format!(
            "without its items the score is {product}, which no whole number times {factor} gives"
        )));
    }
    // Every figure from 16 up is reachable, so this stops early.
    (min >= 0 && !(min..=max).any(awards::is_reachable)).then(|| {
        let (points, left) = (commas(case.points), range(case.in_play));
        UNREACHABLE_REMAINDER
            .finds(format!("{points} points leaves {left} for play, and no awards add up to that"))
    })
}

/// The score without its items, if no multiplier that the game can have had gives that.
#[inline]
pub(super) fn impossible_product(facts: &Facts, points: i64) -> Option<i64> {
    let product = points - facts.possessions.total().known()?;
    let gives_it = |one: Multiplier| one.apply(one.base_at_most(product)) == product;
    (!facts.multipliers.iter().any(gives_it)).then_some(product)
}

pub(super) const RUNNING_SCORE: Check = Check {
    code: "running-score",
    severity: Severity::Impossible,
    tests: "The final score follows from the running score that the dumplog shows as `S:` or \"Your score was\".",
    why: "The running score holds in-play points, gold and depth, so only the death tax, the multiplier and the possessions remain. Gold that a shopkeeper or guard took after the dump is allowed for, and so are unknown starting gold and pets of any strength. A counter that wrapped or stuck is not held against the game.",
    innocent: "A server that changed the formula, or a status line pasted from earlier in the game; for pasted screens the finding is `suspicious`.",
};

pub(super) fn running_score(case: &Trial<'_>) -> Option<Finding> {
    case.rules.book().logs?;
    let running = case.running.filter(|running| !running.allows(case.facts, case.points))?;
    let [follows, _] = running.finals(case.facts, case.facts.possessions.pet_hp);
    let is_whole = case.dumplog.is_some_and(|dumplog| dumplog.whole);
    let (shown, follows, points) = (commas(running.shown), range(follows), commas(case.points));
    let message =
        format!("the running score of {shown} leads to a final score of {follows}, not {points}");
    let severity = if is_whole { Severity::Impossible } else { Severity::Suspicious };
    Some(RUNNING_SCORE.finds(message).at_most(severity))
}

pub(super) const ITEM_WORTH: Check = Check {
    code: "item-worth",
    severity: Severity::Impossible,
    tests: "Each gem, amulet and artifact in the final lines is given its price, and each artifact two and a half times that in points.",
    why: "Prices are fixed in each version. An item that nhaudit does not know, or an artifact in a game where their prices vary, is taken at its printed price.",
    innocent: "A server that changed a price, or whose clock is slow and whose dumplog names no build date.",
};

pub(super) fn item_worth(case: &Trial<'_>, dumplog: &Dumplog) -> Option<Finding> {
    let rules = &case.rules;
    rules.book().items?;
    let valuables = dumplog.closing.valuables.iter().map(|listed| (listed, ItemKind::Gem));
    let artifacts = dumplog.closing.artifacts.iter().map(|listed| (listed, ItemKind::Artifact));
    let fault = valuables.chain(artifacts).find_map(|(listed, kind)| {
        let (name, line, count) = (&listed.name, listed.line, listed.count.max(1));
        let is_priced = |item: &Item| {
            kind == ItemKind::Artifact && rules.has(Change::ArtifactPricesVary)
                || listed.worth % count == 0 && item.may_cost(listed.worth / count, rules)
        };
        if let Some(item) = Item::find(name, rules).filter(|item| !is_priced(item)) {
            let (cost, due, worth) =
                (commas(item.cost), commas(item.cost.saturating_mul(count)), commas(listed.worth));
            return Some(format!(
                "dumplog line {line}: {name} is worth {count} x {cost} = {due}, not {worth}"
            ));
        }
        let due = kind.points_for(listed.worth);
        (listed.points != due).then(|| {
            format!(
                "dumplog line {line}: {name} scores {}, not {}",
                commas(due),
                commas(listed.points)
            )
        })
    });
    fault.map(|message| ITEM_WORTH.finds(message))
}
