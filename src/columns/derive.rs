//! The values of the columns that are no field of a game.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::Cell;
use super::column::Row;
use crate::audit::Search;
use crate::game::{Achievement, Conduct, Listed};
use crate::parse::Key;
use crate::score::classic::possessions;
use crate::score::{Item, ItemKind, Rules, Species};

/// The names for each pattern of the twelve bits that all builds share, joined when first asked for.
struct Names([OnceLock<String>; 1 << 12]);

impl Names {
    const fn new() -> Names {
        Names([const { OnceLock::new() }; 1 << 12])
    }

    fn of(&'static self, bits: Option<u64>, join: fn(u64) -> String) -> Cell<'static> {
        let names = |bits: u64| self.0[bits as usize % self.0.len()].get_or_init(|| join(bits));
        bits.map(|bits| Cell::Text(names(bits).into())).into()
    }
}

pub(super) fn conducts(game: &Row<'_>) -> Cell<'static> {
    static NAMES: Names = Names::new();
    NAMES.of(game.fields.conduct, Conduct::names)
}

pub(super) fn achievements(game: &Row<'_>) -> Cell<'static> {
    static NAMES: Names = Names::new();
    NAMES.of(game.fields.achieve, Achievement::names)
}

#[inline]
pub(super) fn no_dumplog<'a>(game: &'a Row<'a>) -> Option<&'a str> {
    let spared = (game.search == Search::Spared).then_some("not-fetched");
    spared.or(game.lacks_dumplog().then_some("not-found"))
}

#[inline]
pub(super) fn findings(game: &Row<'_>) -> Option<String> {
    (!game.findings.is_empty()).then(|| game.codes().join(","))
}

#[inline]
pub(super) fn reasons(game: &Row<'_>) -> Option<String> {
    let lines = game.findings.iter().map(|found| {
        let line = [found.severity.into(), " ", &found.code, ": ", &found.message].concat();
        if line.contains('\n') { line.replace('\n', " ") } else { line }
    });
    lines.reduce(|lines, line| lines + "\n" + &line)
}

/// Commas part the entries of a list.
fn without_commas(name: &str) -> Cow<'_, str> {
    if name.contains(',') { name.replace(',', ";").into() } else { name.into() }
}

#[inline]
pub(super) fn vanquished(game: &Row<'_>) -> Option<String> {
    if let Some(restored) = &game.restored {
        return restored.vanquished.clone();
    }
    let entries = &game.dumplog()?.vanquished.as_ref()?.entries;
    let mut text = String::with_capacity(24 * entries.len());
    for slain in entries {
        let species =
            game.ruleset.and_then(|ruleset| Species::find(&slain.name, &Rules::new(ruleset)));
        let name = species.map_or(slain.name.as_str(), |species| species.name());
        text.extend([&without_commas(name), "=", itoa::Buffer::new().format(slain.count), ","]);
    }
    text.pop();
    Some(text)
}

#[inline]
pub(super) fn experience_level(game: &Row<'_>) -> Option<i64> {
    if let Some(restored) = &game.restored {
        return restored.experience_level;
    }
    if let Some(dumplog) = game.dumplog() {
        return Some(dumplog.closing.level);
    }
    game.rare_field(Key::Xplevel)?.parse().ok()
}

#[inline]
pub(super) fn items(game: &Row<'_>) -> Option<String> {
    if let Some(restored) = &game.restored {
        return restored.items.clone();
    }
    let (dumplog, rules) = (game.dumplog()?, game.rules());
    let entry = |kind: &str, name: &str, count: i64, points: i64| {
        let name = rules.and_then(|rules| Item::find(name, &rules)).map_or(name, |item| item.name);
        (points != 0).then(|| format!("{kind}:{}={count}={points}", without_commas(name)))
    };
    let listed = |kind, item: &Listed| entry(kind, &item.name, item.count, item.points);
    let closing = &dumplog.closing;
    let mut entries: Vec<String> =
        closing.valuables.iter().filter_map(|item| listed("valuable", item)).collect();
    // The final lines can skip the gems and amulets, which score all the same.
    if closing.valuables.is_empty() && game.figures.valuables_points > Some(0) {
        let rules = rules?;
        let held = possessions::held(dumplog, &rules);
        let valuables = held.filter(|(_, item)| item.kind != ItemKind::Artifact);
        entries.extend(valuables.filter_map(|(held, item)| {
            entry("valuable", &held.name, held.count, item.points().saturating_mul(held.count))
        }));
    }
    entries.extend(closing.artifacts.iter().filter_map(|item| listed("artifact", item)));
    Some(entries.join(","))
}
