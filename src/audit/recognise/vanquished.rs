//! Holds the vanquished list against the games' species.

use strum::VariantArray;

use crate::game::{Conduct, Dumplog, Part, Ruleset, Slain, Vanquished};
use crate::parse::{Style, Wording};
use crate::score::{Rules, Species};

/// Takes out the headings of a variant's own classes, which read as proper names, if the sum is then
/// right.
pub(super) fn drop_classes(dumplog: &mut Dumplog) {
    let is_wrong = |list: &&mut Vanquished| list.total.is_some() && !adds_up(list);
    let Some(list) = dumplog.vanquished.as_mut().filter(is_wrong) else { return };
    let mut shorter = list.clone();
    shorter.entries.retain(|slain| !may_be_class(slain));
    if adds_up(&shorter) {
        *list = shorter;
    }
}

fn may_be_class(slain: &Slain) -> bool {
    let is_capitalised = |name: &str| name.starts_with(char::is_uppercase);
    let names_species = |&ruleset: &Ruleset| {
        let species = Species::find(&slain.name, &Rules::new(ruleset));
        species.is_some_and(|species| is_capitalised(species.name()))
    };
    slain.count == 1 && is_capitalised(&slain.name) && !Ruleset::VARIANTS.iter().any(names_species)
}

/// A list that does not add up is certain only if all its names are known.
pub(super) fn confirm(wording: &Wording, books: &[Rules], dumplog: &mut Dumplog) {
    let Some(list) = &dumplog.vanquished else {
        dumplog.vanquished = is_left_out_as_empty(wording, dumplog).then(Vanquished::default);
        return;
    };
    let is_strange = |slain: &&Slain| {
        books.iter().all(|rules| Species::find(&slain.name, rules).is_none()) || may_be_class(slain)
    };
    if !adds_up(list)
        && let Some(slain) = list.entries.iter().find(is_strange)
    {
        dumplog.add_doubt(Part::Vanquished, slain.line);
        dumplog.vanquished = None;
    }
}

/// 3.4.3 leaves the list out when nothing died, but SLASH'EM also does after `q` at a prompt.
fn is_left_out_as_empty(wording: &Wording, dumplog: &Dumplog) -> bool {
    let Some(conduct) = dumplog.conduct else { return false };
    let is_sure = dumplog.rulesets == [Ruleset::V343] && !wording.has_stray_rows;
    dumplog.whole
        && wording.style == Style::V343
        && dumplog.doubt(Part::Vanquished).is_none()
        && (is_sure || conduct & Conduct::Pacifist.bit() != 0)
}

fn adds_up(list: &Vanquished) -> bool {
    let sum = list.entries.iter().fold(0, |sum: i64, slain| sum.saturating_add(slain.count));
    list.total.map_or(list.entries.len() <= 1, |total| total.value == sum)
}
