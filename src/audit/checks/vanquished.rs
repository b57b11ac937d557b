//! The vanquished list against itself and the table of species.

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::audit::estimate::{self, Miscount, Valued};
use crate::audit::forecast::Forecast;
use crate::game::Dumplog;
use crate::score::Trait;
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
    let Miscount { sum, printed } = estimate::miscount(dumplog)?;
    let total = printed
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
    test: Test::Estimate(unknown_species),
};

fn unknown_species(_: &Case<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let unknown = &forecast.estimate.unknown;
    let first = unknown.first()?;
    let others =
        if unknown.len() > 1 { format!(" and {} more", unknown.len() - 1) } else { String::new() };
    let (name, line) = (&first.name, first.line);
    Some(format!("unknown species `{name}` at dumplog line {line}{others}, so there is no ceiling"))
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
    test: Test::Estimate(unique_deaths),
};

/// Each further death takes a corpse or a statue, and a spell or a wand's charge.
const MOST_DEATHS_OF_UNIQUE: i64 = 20;

fn unique_deaths(case: &Case<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let is_too_often = |kill: &&Valued<'_>| {
        let comes_back = [Trait::Returns, Trait::Revives].iter().any(|&way| kill.species.is(way));
        kill.slain.count > MOST_DEATHS_OF_UNIQUE && kill.species.is(Trait::Unique) && !comes_back
    };
    let Valued { slain, species, .. } = forecast.estimate.kills.iter().find(is_too_often)?;
    case.unless_wizard()?;
    let (line, name, count) = (slain.line, species.name(), commas(slain.count));
    Some(format!(
        "dumplog line {line}: {name} is unique and does not revive, but died {count} times"
    ))
}
