//! The vanquished list against the table of species.

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::game::{Dumplog, Slain};
use crate::score::{Species, Trait};
use crate::text::wording::commas;

pub(super) const UNIQUE_DEATHS: Entry = Entry {
    check: Check {
        code: "unique-deaths",
        severity: Severity::Suspicious,
        tests: "A unique monster dies no more often than is plausible. A hero who never reached Gehennom has not met the Wizard of Yendor or a Rider, and has killed a demon lord a few times at most.",
        why: "The game makes each one once, and every further death raises the ceiling. It is only likely, because a corpse can be revived and a statue turned back to flesh.",
        innocent: "A hero who did that many times over; wizard mode, which is exempt.",
    },
    needs: Needs::SPECIES,
    group: None,
    test: Test::Dumplog(unique_deaths),
};

/// Each further death takes a corpse or a statue, and a spell or a wand's charge.
const MOST_DEATHS: i64 = 20;
/// A sacrifice can summon a demon lord to any level, but a lord leaves no corpse.
const MOST_DEATHS_ABOVE_GEHENNOM: i64 = 3;
/// No unique monster that lives above Gehennom in NetHack is of this level.
const LORDLY: i64 = 30;

fn unique_deaths(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    let book = case.rules.book();
    book.bounded_awards()?;
    let is_shallow = book.dungeon.and_then(|dungeon| dungeon.gehennom) > Some(case.depth.max);
    let fault = |slain: &Slain| {
        let species =
            Species::find(&slain.name, &case.rules).filter(|one| one.is(Trait::Unique))?;
        let comes_back = species.is(Trait::Returns) || species.is(Trait::Revives);
        let (most, why) = match (is_shallow && species.level() >= LORDLY, comes_back) {
            (true, true) => (0, "lives in Gehennom or beyond, which the hero never reached"),
            (true, false) => {
                (MOST_DEATHS_ABOVE_GEHENNOM, "is unique, and the hero never reached Gehennom")
            }
            (false, true) => return None,
            (false, false) => (MOST_DEATHS, "is unique and does not revive"),
        };
        let (line, name, count) = (slain.line, species.name(), commas(slain.count));
        (slain.count > most)
            .then(|| format!("dumplog line {line}: {name} {why}, but its deaths number {count}"))
    };
    let entries = &dumplog.vanquished.as_ref()?.entries;
    let message =
        entries.iter().filter(|slain| is_shallow || slain.count > MOST_DEATHS).find_map(fault)?;
    Some(Fault::at_most(case.unless_wizard()?, message))
}
