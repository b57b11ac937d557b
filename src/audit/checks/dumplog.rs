//! A dumplog against its line, and against itself.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::audit::forecast::Forecast;
use crate::audit::{depth, estimate, facts, possessions};
use crate::game::{Conduct, Devotion, Dumplog, Ending, Line, Role, Ruleset, Span};
use crate::score::{Item, ItemKind, Rules};
use crate::text::wording::{commas, range};

pub(super) const LOGS_DISAGREE: Entry = Entry {
    check: Check {
        code: "logs-disagree",
        severity: Severity::Impossible,
        tests: "A line and its dumplog agree on points, turns, ending, hit points, role, alignment, pacifism, gold and depth.",
        why: "The game writes both from the same figures at the same moment. A dumplog of another ending of the same game is not paired.",
        innocent: "A dumplog filed under the wrong game.",
    },
    needs: Needs::LOGS,
    group: None,
    test: Test::OnDumplog(logs_disagree),
};

fn logs_disagree(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    let found = contradictions_under(&case.game.fields, dumplog, Some(&case.facts.rules));
    (case.game.line.is_some() && !found.is_empty()).then(|| Fault::new(found.join("; ")))
}

/// Each fact on which a line and a dumplog differ, for a game that is yet to be judged.
pub(crate) fn contradictions(line: &Line<&str>, dumplog: &Dumplog) -> Vec<String> {
    let rules = line.version.and_then(Ruleset::of_version).map(Rules::new);
    contradictions_under(line, dumplog, rules.as_ref())
}

fn contradictions_under(
    line: &Line<&str>,
    dumplog: &Dumplog,
    rules: Option<&Rules>,
) -> Vec<String> {
    fn differ<T: PartialEq + Display>(
        what: &str,
        line: Option<T>,
        dumplog: Option<T>,
    ) -> Option<String> {
        let (line, dumplog) = (line?, dumplog?);
        (line != dumplog).then(|| format!("{what}: {line} in the line, {dumplog} in the dumplog"))
    }
    let number = |what: &str, line: Option<i64>, dumplog: i64| {
        differ(what, line.filter(|&line| line != dumplog).map(commas), Some(commas(dumplog)))
    };
    let closing = &dumplog.closing;
    let is_vanilla = rules.is_some_and(|rules| rules.ruleset().is_vanilla());
    let ending =
        line.death.map(if is_vanilla { Ending::of_death } else { Ending::of_variant_death });
    let pacifist = |bits: u64| if bits & Conduct::Pacifist.bit() != 0 { "kept" } else { "broken" };
    let shown_depth = (dumplog.overview.as_ref().filter(|_| dumplog.whole))
        .and_then(|overview| Some(depth::outside_quest(overview, rules?.book().dungeon.as_ref()?)));
    let wrong_depth =
        line.maxlvl.zip(shown_depth).filter(|(maxlvl, shown)| !shown.contains(*maxlvl));
    let changed = |devotion: Devotion| {
        if devotion == Devotion::Changed { "changed" } else { "as at the start" }
    };
    let logged_devotion = rules
        .filter(|_| ending == Some(Ending::Ascended))
        .map(|rules| facts::devotion(line, rules).map(changed));
    let found = [
        number("points", line.points, closing.points.value),
        number("turns", line.turns, closing.turns),
        differ("ending", ending, closing.ending),
        number("maxhp", line.maxhp, closing.maxhp),
        differ("role", line.role.and_then(Role::from_name), dumplog.role),
        differ("align", line.align, dumplog.alignment.map(|alignment| alignment.code())),
        differ(
            "alignment",
            logged_devotion.filter(|[least, most]| least == most).map(|[one, _]| one),
            dumplog.devotion.map(|seen| changed(seen.value)),
        ),
        differ(
            "pacifism",
            line.conduct.map(pacifist),
            dumplog.conduct.filter(|_| dumplog.whole).map(pacifist),
        ),
        // 0 is what a death that left bones logs.
        number(
            "gold",
            line.gold.filter(|&gold| gold != 0 || ending != Some(Ending::Died)),
            closing.gold.value,
        ),
        wrong_depth.and_then(|(maxlvl, shown)| {
            differ("deepest level", Some(commas(maxlvl)), Some(range(shown)))
        }),
    ];
    found.into_iter().flatten().collect()
}

pub(super) const ITEM_WORTH: Entry = Entry {
    check: Check {
        code: "item-worth",
        severity: Severity::Impossible,
        tests: "Each gem, amulet and artifact in the final lines is given its price, and each artifact two and a half times that in points.",
        why: "Prices are fixed in each version. An item that nhaudit does not know is taken at its printed price.",
        innocent: "A server that changed a price.",
    },
    needs: Needs::ITEMS,
    group: None,
    test: Test::OnDumplog(item_worth),
};

fn item_worth(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    let rules = &case.facts.rules;
    let valuables = dumplog.closing.valuables.iter().map(|listed| (listed, ItemKind::Gem));
    let artifacts = dumplog.closing.artifacts.iter().map(|listed| (listed, ItemKind::Artifact));
    let fault = valuables.chain(artifacts).find_map(|(listed, kind)| {
        let (name, line, count) = (&listed.name, listed.line, listed.count.max(1));
        let is_priced =
            |item: &Item| listed.worth % count == 0 && item.may_cost(listed.worth / count, rules);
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
    fault.map(|message| Fault::new(message))
}

pub(super) const INVENTORY_MISMATCH: Entry = Entry {
    check: Check {
        code: "inventory-mismatch",
        severity: Severity::Suspicious,
        tests: "The gems, amulets and artifacts in the final lines are those in the inventory and its containers.",
        why: "Both come from the same pack. It is only likely, because players' names for things can disguise an inventory line. Pasted screens are not tested.",
        innocent: "A server that words its inventory in another way.",
    },
    needs: Needs::ITEMS.and(Needs::LOGS),
    group: None,
    test: Test::OnDumplog(inventory_mismatch),
};

fn inventory_mismatch(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    if !case.facts.ending.scores_possessions() || !dumplog.whole {
        return None;
    }
    let (rules, closing) = (&case.facts.rules, &dumplog.closing);
    let inventory = dumplog.inventory.as_ref()?;
    // For each item: how many are held, and how many listed.
    let mut counts: BTreeMap<&str, (Item, Span, i64)> = BTreeMap::new();
    for (held, item) in possessions::held(dumplog, rules) {
        let entry = counts.entry(item.name).or_insert((item, Span::ZERO, 0));
        entry.1 = entry.1 + Span::new(if held.certain { held.count } else { 0 }, held.count);
    }
    for listed in closing.valuables.iter().chain(&closing.artifacts) {
        if let Some(item) = Item::find(&listed.name, rules) {
            let entry = counts.entry(item.name).or_insert((item, Span::ZERO, 0));
            entry.2 = entry.2.saturating_add(listed.count);
        }
    }
    let is_wrong = |&(item, held, listed): &(Item, Span, i64)| match item.kind {
        _ if item.cost == 0 || held.contains(listed) => false,
        // An artifact can stand behind a word that is not known here.
        ItemKind::Artifact => {
            listed != 1 || !inventory.items.iter().any(|held| held.name.ends_with(item.name))
        }
        _ => !closing.valuables.is_empty(),
    };
    let (item, held, listed) = counts.into_values().find(is_wrong)?;
    let (name, held) = (item.name, commas(held.max));
    Some(Fault::new(format!(
        "{name}: {} in the final lines, {held} in the inventory",
        commas(listed)
    )))
}

pub(super) const GOLD_MISMATCH: Entry = Entry {
    check: Check {
        code: "gold-mismatch",
        severity: Severity::Suspicious,
        tests: "The gold in the final lines is the gold in the inventory and its containers. Where the screen is saved before debts are settled, it is no more than that.",
        why: "Both come from the same pack, unless a shopkeeper takes all of it after a death. It is only likely, because a fruit can be named like gold.",
        innocent: "A server that words its inventory in another way.",
    },
    needs: Needs::LOGS,
    group: None,
    test: Test::OnDumplog(gold_mismatch),
};

fn gold_mismatch(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    let inventory = dumplog.inventory.as_ref().filter(|_| dumplog.whole)?;
    let scored = dumplog.closing.gold.value;
    // Some games show loose gold only on a status line drawn before debts are settled.
    let before_settling = case.facts.rules.book().logs?.screen_before_settling;
    let loose = if before_settling { dumplog.status_gold? } else { inventory.loose_gold };
    let held = loose.saturating_add(inventory.contained_gold);
    let may_be_less = before_settling || scored == 0 && case.facts.ending == Ending::Died;
    (scored > held || scored < held && !may_be_less).then(|| {
        Fault::new(format!("gold: {} in the final lines, {} carried", commas(scored), commas(held)))
    })
}

pub(super) const VANQUISHED_TOTAL: Entry = Entry {
    check: Check {
        code: "vanquished-total",
        severity: Severity::Suspicious,
        tests: "The vanquished list adds up to its printed total.",
        why: "The game sums the very figures that it prints. A list that does not add up gives no ceiling.",
        innocent: "A page left out of pasted screens, for which the finding is only a note; a server's own unique monster.",
    },
    needs: Needs::SPECIES,
    group: None,
    test: Test::OnDumplog(vanquished_total),
};

fn vanquished_total(_: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    let (sum, total) = estimate::miscount(dumplog)?;
    let total = total
        .map_or("it has no total".to_owned(), |total| format!("its total is {}", commas(total)));
    let severity = if dumplog.whole { Severity::Suspicious } else { Severity::Note };
    Some(Fault::at_most(
        severity,
        format!("the vanquished list adds up to {}, but {total}", commas(sum)),
    ))
}

pub(super) const UNKNOWN_SPECIES: Entry = Entry {
    check: Check {
        code: "unknown-species",
        severity: Severity::Note,
        tests: "Every species in the vanquished list is in this version's table.",
        why: "A species of unknown worth leaves no ceiling.",
        innocent: "A server's own monster, or a variant that should be named with `--variant`.",
    },
    needs: Needs::SPECIES,
    group: None,
    test: Test::OnEstimate(unknown_species),
};

fn unknown_species(_: &Case<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let unknown = &forecast.estimate.unknown;
    let first = unknown.first()?;
    let others =
        if unknown.len() > 1 { format!(" and {} more", unknown.len() - 1) } else { String::new() };
    let (name, line) = (&first.name, first.line);
    Some(format!("unknown species `{name}` at dumplog line {line}{others}, so there is no ceiling"))
}
