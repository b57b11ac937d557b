//! The vanquished list against itself and the table of species.

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::game::Dumplog;
use crate::score::classic::{Miscount, miscount};
use crate::score::{Species, Trait};
use crate::text::wording::commas;

pub(super) const VANQUISHED_TOTAL: Entry = Entry {
    check: Check {
        code: "vanquished-total",
        severity: Severity::Suspicious,
        tests: "The vanquished list adds up to its printed total.",
        why: "The game sums the very figures that it prints. A list that does not add up gives no ceiling. One with a line that was not read for certain is not tested.",
        innocent: "A page left out of pasted screens, for which the finding is only a note.",
    },
    needs: Needs::SPECIES,
    group: None,
    test: Test::Dumplog(vanquished_total),
};

fn vanquished_total(_: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    let Miscount { sum, printed } = miscount(dumplog)?;
    let total = printed
        .map_or("it has no total".to_owned(), |total| format!("its total is {}", commas(total)));
    let severity = if dumplog.whole { Severity::Suspicious } else { Severity::Note };
    Some(Fault::at_most(
        severity,
        format!("the vanquished list adds up to {}, but {total}", commas(sum)),
    ))
}

pub(super) const UNIQUE_DEATHS: Entry = Entry {
    check: Check {
        code: "unique-deaths",
        severity: Severity::Suspicious,
        tests: "No unique monster died more than 20 times, but for those that come back by themselves, such as the Wizard of Yendor and the Riders.",
        why: "The game makes each one once, and every further death raises the ceiling. It is only likely, because a corpse can be revived and a statue turned back to flesh.",
        innocent: "A hero who did that twenty times over; wizard mode, which is exempt.",
    },
    needs: Needs::SPECIES,
    group: None,
    test: Test::Dumplog(unique_deaths),
};

/// Each further death takes a corpse or a statue, and a spell or a wand's charge.
const MOST_DEATHS_OF_UNIQUE: i64 = 20;

fn unique_deaths(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    case.rules.book().bounded_awards()?;
    let dies_once = |species: &&Species| {
        species.is(Trait::Unique) && !species.is(Trait::Returns) && !species.is(Trait::Revives)
    };
    let (slain, species) = (dumplog.vanquished.as_ref()?.entries.iter())
        .filter(|slain| slain.count > MOST_DEATHS_OF_UNIQUE)
        .find_map(|slain| {
            Some((slain, Species::find(&slain.name, &case.rules).filter(dies_once)?))
        })?;
    case.unless_wizard()?;
    let (line, name, count) = (slain.line, species.name(), commas(slain.count));
    Some(Fault::new(format!(
        "dumplog line {line}: {name} is unique and does not revive, but died {count} times"
    )))
}
