//! Holds each input of a breakdown against the other place that tells it.

use super::{Inputs, Scale};
use crate::game::scoresheet::{Breakdown, Category, Named};
use crate::game::{Dumplog, Span};
use crate::score::limits::Differences;
use crate::score::{Case, Item, ItemKind, Rules};

const BREAKDOWN: &str = "the breakdown";
const FINAL_LINES: &str = "the final lines";

/// `logged` are the inputs as the line has them.
pub(super) fn hold(
    scale: &dyn Scale,
    case: &Case<'_>,
    dumplog: &Dumplog,
    breakdown: &Breakdown,
    logged: &Inputs,
    found: &mut Differences,
) {
    let (closing, rules) = (&dumplog.closing, &case.rules);
    let start = match rules.hero() {
        None if case.line.role.is_some() => Span::ZERO,
        _ => rules.start_gold(),
    };
    let gained = Span::exactly(closing.gold.value) - start;
    let worth =
        closing.valuables.iter().fold(Span::ZERO, |sum, one| sum + Span::exactly(one.worth));
    let species = dumplog.vanquished.as_ref().map(|list| Span::exactly(list.entries.len() as i64));
    let in_line = |category: Category| (category, "the line", case.place.map(|_| logged[category]));
    let witnesses = [
        (Category::Gold, FINAL_LINES, Some(Span::new(gained.min.max(0), gained.max.max(0)))),
        (Category::Experience, FINAL_LINES, Some(Span::exactly(closing.level))),
        (Category::Turns, FINAL_LINES, Some(Span::exactly(closing.turns))),
        (Category::Valuables, FINAL_LINES, Some(worth)),
        (Category::Exploration, "the overview", depth(breakdown, rules)),
        (Category::Variety, "the vanquished list", species),
        (Category::Artifacts, "the inventory", artifacts(scale, breakdown, rules)),
        in_line(Category::Exploration),
        in_line(Category::Variety),
    ];
    for (category, place, says) in witnesses {
        if let Some((entry, says)) = breakdown.entry(category).zip(says) {
            found.hold(category.into(), (BREAKDOWN, entry.value.input), (place, says));
        }
    }
    for listed in closing.valuables.iter().chain(&closing.artifacts) {
        if let Some(item) = Item::find(&listed.name, rules) {
            let due = listed.count.saturating_mul(item.cost);
            found.hold(item.name, (FINAL_LINES, listed.worth), ("the price list", due));
        }
    }
}

/// Holds the points that the breakdown prints against those that its inputs give.
pub(super) fn recompute(
    scale: &dyn Scale,
    breakdown: &Breakdown,
    inputs: &Inputs,
    found: &mut Differences,
) {
    const RULES: &str = "the rules";
    for entry in breakdown.entries.iter().map(|entry| entry.value) {
        if let Some(due) = scale.worth(entry.category, inputs) {
            // The penalty for turns may be printed with either sign.
            let printed = if due.max < 0 { -entry.points.saturating_abs() } else { entry.points };
            let what = format!("points for {}", <&str>::from(entry.category));
            found.hold(&what, (BREAKDOWN, printed), (RULES, due));
        }
    }
    found.hold(
        "multiplier",
        (BREAKDOWN, breakdown.multiplier.value),
        (RULES, scale.factor(inputs).times),
    );
    found.hold("total", (BREAKDOWN, breakdown.total.value), (RULES, scale.total(inputs)));
}

fn depth(breakdown: &Breakdown, rules: &Rules) -> Option<Span> {
    let (listed, dungeon) = (breakdown.deepest_listed?, rules.book().dungeon?);
    let quest = match breakdown.quest_levels {
        0 => 0,
        levels => dungeon.portal.max.saturating_add(levels) - 1,
    };
    let ludios = if breakdown.lists_ludios { dungeon.side_branches } else { 0 };
    Some(Span::new(listed.min, listed.max.max(quest).max(ludios)))
}

/// A player can give any item an artifact's name, so some stacks only may be one.
fn artifacts(scale: &dyn Scale, breakdown: &Breakdown, rules: &Rules) -> Option<Span> {
    rules.book().items?;
    let artifacts: Vec<Item> =
        Item::all(rules).filter(|item| item.kind == ItemKind::Artifact).collect();
    let input = |stack: &Named| {
        let own = stack.text.split(" named ").next().unwrap_or_default();
        let is_definite = stack.text.starts_with("the ");
        let named = artifacts.iter().filter(|item| stack.text.contains(item.name));
        let mut inputs = named.map(|item| {
            let input = scale.artifact_input(item.cost, stack.is_contained);
            let is_sure = stack.is_certain
                && is_definite
                && own.contains(item.name)
                && !own.contains(" called ");
            if is_sure { input } else { input.hull(Span::ZERO) }
        });
        // One that is in no table may be a damaged name.
        let is_strange = !stack.is_common && !KEEPSAKES.iter().any(|name| own.contains(name));
        let unknown =
            scale.artifact_input(scale.most_artifacts(rules), stack.is_contained).hull(Span::ZERO);
        let first = inputs.next().unwrap_or(if is_strange { unknown } else { Span::ZERO });
        inputs.fold(first, |sum, other| sum + other)
    };
    Some(breakdown.named.as_ref()?.iter().map(input).fold(Span::ZERO, |sum, one| sum + one))
}

/// What else is one of a kind. Fourk does not count the last three as artifacts.
const KEEPSAKES: [&str; 5] =
    ["Amulet of Yendor", " corpse", "Bell of Opening", "Book of the Dead", "Candelabrum"];
