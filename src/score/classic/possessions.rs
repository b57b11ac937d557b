//! Gems, amulets, artifacts and pets: what an escape or ascension adds after the multiplier.

mod names;

pub(crate) use names::{may_hide, may_list};

use crate::game::{Dumplog, Ending, Held, Listed, Span};
use crate::score::rulebook::Victory;
use crate::score::{Item, ItemKind, Rules};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Possessions {
    pub valuables: Span,
    /// The figure to report, which takes a bag's gems at face value where the list was skipped.
    pub valuables_points: Option<i64>,
    pub artifacts: Span,
    pub pets: Option<i64>,
    pub pet_hp: Span,
}

impl Possessions {
    #[inline]
    pub(crate) fn of(
        ending: Ending,
        dumplog: Option<&Dumplog>,
        victory: Option<&Victory>,
        rules: &Rules,
    ) -> Possessions {
        match dumplog {
            _ if !ending.scores_possessions() => {
                Possessions { valuables_points: Some(0), pets: Some(0), ..Possessions::default() }
            }
            Some(dumplog) => Possessions::shown_in(dumplog, rules),
            None => Possessions {
                valuables: Span::at_least(victory.map_or(0, |victory| victory.valuables)),
                artifacts: Span::at_least(victory.map_or(0, |victory| victory.artifacts)),
                pet_hp: Span::at_least(0),
                ..Possessions::default()
            },
        }
    }

    fn shown_in(dumplog: &Dumplog, rules: &Rules) -> Possessions {
        let closing = &dumplog.closing;
        let (valuables, valuables_points) = valuables(dumplog, rules);
        let artifacts = total(&closing.artifacts);
        let is_short = closing.artifacts.iter().any(|listed| names::holds_two(&listed.name, rules));
        let pets = closing.pets.value.len() as i64;
        Possessions {
            valuables,
            valuables_points,
            artifacts: if is_short { Span::at_least(artifacts) } else { Span::exactly(artifacts) },
            pets: Some(pets),
            // One pet's name can hold " and ", so only one hit point is certain.
            pet_hp: if pets == 0 { Span::ZERO } else { Span::at_least(1) },
        }
    }

    pub(crate) fn total(&self) -> Span {
        self.valuables + self.artifacts + self.pet_hp
    }
}

fn total(listed: &[Listed]) -> i64 {
    listed.iter().fold(0, |sum, item| item.points.max(0).saturating_add(sum))
}

/// The stacks in the inventory that bear the name of something that scores.
pub(crate) fn held<'a>(
    dumplog: &'a Dumplog,
    rules: &'a Rules,
) -> impl Iterator<Item = (&'a Held, Item)> {
    let items = dumplog.inventory.iter().flat_map(|inventory| &inventory.items);
    items.filter_map(|held| Some((held, names::identify(held, rules)?)))
}

fn may_hide_valuables(dumplog: &Dumplog, rules: &Rules) -> bool {
    let items = dumplog.inventory.iter().flat_map(|inventory| &inventory.items);
    let mut valuables =
        Item::all(rules).filter(|item| item.kind != ItemKind::Artifact && item.cost > 0);
    valuables.any(|item| items.clone().any(|held| may_hide(held, &item, rules)))
}

fn valuables(dumplog: &Dumplog, rules: &Rules) -> (Span, Option<i64>) {
    let listed = &dumplog.closing.valuables;
    if !listed.is_empty() {
        return (Span::exactly(total(listed)), Some(total(listed)));
    }
    if dumplog.inventory.is_none() || rules.book().items.is_none() {
        return (Span::at_least(0), None);
    }
    // Either there were none, or the list was skipped. In a bag, a fruit can pass for a gem.
    let (mut span, mut kinds, mut was_skipped) = (Span::ZERO, Vec::new(), false);
    for (held, item) in held(dumplog, rules).filter(|(_, item)| item.kind != ItemKind::Artifact) {
        let points = item.points().saturating_mul(held.count.max(0));
        span = span + Span::new(if held.certain { points } else { 0 }, points);
        if !kinds.contains(&item.name) {
            kinds.push(item.name);
        }
        was_skipped |= held.certain || kinds.len() > 1;
    }
    if may_hide_valuables(dumplog, rules) {
        return (Span::at_least(span.min), None);
    }
    (span, if was_skipped { Some(span.max) } else { span.known() })
}
