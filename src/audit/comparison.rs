//! Holds the statements on each fact against each other.

use std::fmt::{self, Display, Formatter};

use super::witness::{Heard, Testimony, by_fact};
use crate::game::statement::{Fact, Witness};
use crate::game::{Dumplog, Line, Ruleset};
use crate::score::rulebook::witnesses::{self, Witnesses};
use crate::score::{Case, Release, Rules};

/// Where the two statements stand. The order is that in which they are reported: a dumplog that is
/// at odds with itself is not also held against its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sides {
    LineAndFinalLines,
    WithinDumplog,
    LineAndDumplog,
    WithinLine,
}

/// Two statements on one fact that cannot both be true.
pub(super) struct Contradiction {
    pub sides: Sides,
    pub one: Heard,
    pub other: Heard,
}

impl Contradiction {
    pub(super) fn fact(&self) -> &Fact {
        &self.one.statement.fact
    }

    pub(super) fn is_between_logs(&self) -> bool {
        matches!(self.sides, Sides::LineAndFinalLines | Sides::LineAndDumplog)
    }
}

impl Display for Contradiction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}, {}", self.fact(), self.one, self.other)
    }
}

fn sides(one: &Heard, other: &Heard) -> Sides {
    match (one.statement.witness, other.statement.witness) {
        (Witness::Line, Witness::FinalLines) => Sides::LineAndFinalLines,
        (_, other) if other.is_in_line() => Sides::WithinLine,
        (one, _) if one.is_in_line() => Sides::LineAndDumplog,
        _ => Sides::WithinDumplog,
    }
}

/// One contradiction for each fact that has any.
fn compare(testimony: Testimony) -> Vec<Contradiction> {
    let first_in = |all: &[Heard]| {
        let pairs = all
            .iter()
            .enumerate()
            .flat_map(|(index, one)| all[index + 1..].iter().map(move |other| (one, other)));
        let at_odds = pairs.filter(|(one, other)| one.contradicts(other));
        let (one, other) = at_odds.min_by_key(|(one, other)| sides(one, other))?;
        Some(Contradiction { sides: sides(one, other), one: one.clone(), other: other.clone() })
    };
    by_fact(&testimony.disputed().weighed()).filter_map(first_in).collect()
}

pub(super) fn contradictions(case: &Case<'_>) -> Vec<Contradiction> {
    compare(Testimony::of_case(case))
}

/// Whether a line and a dumplog differ on anything, under the rules of a game that either of them
/// may be of. It is for a game that is yet to be judged.
pub(super) fn contradicts(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let differ = |rules: Option<Rules>| {
        let table = rules.map_or(witnesses::hero as Witnesses, |rules| rules.book().witnesses);
        let testimony = Testimony::of(Some(line), Some(dumplog), rules.as_ref(), table);
        compare(testimony).iter().any(Contradiction::is_between_logs)
    };
    if let Some(ruleset) = line.version.and_then(Ruleset::of_version) {
        return differ(Some(Rules::new(ruleset)));
    }
    let named = dumplog.variant.as_ref().and_then(|variant| Ruleset::of_variant(variant.known()?));
    let variants =
        named.into_iter().chain(dumplog.rulesets.iter().copied().filter(|one| !one.is_vanilla()));
    let release = line.version.and_then(Release::of);
    let mut books =
        variants.filter_map(|ruleset| Rules::editions(ruleset, release, line.day()).next());
    differ(None) || books.any(|rules| differ(Some(rules)))
}
