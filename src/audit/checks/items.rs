//! The items in a dumplog's final lines, against the inventory.

use std::collections::BTreeMap;

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::game::{Dumplog, Ending, Span};
use crate::score::classic::possessions;
use crate::score::{Item, ItemKind};
use crate::text::wording::commas;

pub(super) const INVENTORY_MISMATCH: Entry = Entry {
    check: Check {
        code: "inventory-mismatch",
        severity: Severity::Suspicious,
        tests: "The gems, amulets and artifacts in the final lines are those in the inventory and its containers.",
        why: "Both come from the same pack. It is only likely, because players' names for things can disguise an inventory line. An item is not compared if a name on either side may stand for it and is not understood. Pasted screens are not tested.",
        innocent: "A server that words its inventory in another way; a fruit or an item that the player named like a gem.",
    },
    needs: Needs::ITEMS.and(Needs::LOGS),
    group: None,
    test: Test::Dumplog(inventory_mismatch),
};

fn inventory_mismatch(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    if !case.ending.scores_possessions() || !dumplog.whole {
        return None;
    }
    let (rules, closing) = (&case.rules, &dumplog.closing);
    let inventory = dumplog.inventory.as_ref()?;
    // For each item: how many are held, and how many listed.
    let mut counts: BTreeMap<&str, (Item, Span, i64)> = BTreeMap::new();
    for (held, item) in possessions::held(dumplog, rules) {
        // A stack of one artifact has one line.
        let count = if item.kind == ItemKind::Artifact { 1 } else { held.count };
        let entry = counts.entry(item.name).or_insert((item, Span::ZERO, 0));
        entry.1 = entry.1 + Span::new(if held.certain { count } else { 0 }, count);
    }
    for listed in closing.valuables.iter().chain(&closing.artifacts) {
        if let Some(item) = Item::find(&listed.name, rules) {
            let entry = counts.entry(item.name).or_insert((item, Span::ZERO, 0));
            entry.2 = entry.2.saturating_add(listed.count);
        }
    }
    let is_wrong = |&(item, held, listed): &(Item, Span, i64)| {
        let is_artifact = item.kind == ItemKind::Artifact;
        let lines = if is_artifact { &closing.artifacts } else { &closing.valuables };
        if item.cost == 0 || held.contains(listed) {
            false
        } else if listed > held.max {
            !inventory.items.iter().any(|held| possessions::may_hide(held, &item, rules))
        } else {
            // The gems and amulets are skipped after `q` at a prompt.
            (is_artifact || !lines.is_empty())
                && !lines.iter().any(|listed| possessions::may_list(listed, &item, rules))
        }
    };
    let (item, held, listed) = counts.into_values().find(is_wrong)?;
    let (name, held) = (item.name, commas(held.max));
    Some(Fault::new(format!(
        "{name}: {} in the final lines, {held} in the inventory",
        commas(listed)
    )))
}

pub(super) const AMULET_KEPT: Entry = Entry {
    check: Check {
        code: "amulet-kept",
        severity: Severity::Impossible,
        tests: "An ascension's final lines do not list the Amulet of Yendor.",
        why: "There is one Amulet, and offering it uses it up. One from a bones file is an imitation. A variant's win that leaves it in the pack is exempt.",
        innocent: "Wizard mode, which can wish for another and is exempt. Where the mode is not logged, the finding is `suspicious`.",
    },
    needs: Needs::LOGS,
    group: None,
    test: Test::Dumplog(amulet_kept),
};

fn amulet_kept(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    // Without the line's death text, it may be any of the book's wins.
    let may_keep_it = match case.line.death {
        Some(_) => case.victory().is_some(),
        None => !case.rules.book().victories.is_empty(),
    };
    if case.ending != Ending::Ascended || may_keep_it {
        return None;
    }
    let is_amulet = |name: &str| matches!(name, "Amulet of Yendor" | "Amulets of Yendor");
    let listed = (dumplog.closing.valuables.iter())
        .find(|listed| is_amulet(&listed.name) && listed.points > 0)?;
    let message = format!(
        "dumplog line {}: the Amulet of Yendor scores {}, but an ascension gives it up",
        listed.line,
        commas(listed.points)
    );
    Some(Fault::at_most(case.unless_wizard()?, message))
}
