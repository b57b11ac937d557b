//! The contradictions that the comparison finds, each under the code for where it lies.

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::audit::comparison::{Contradiction, Sides};
use crate::game::statement::Fact;

pub(super) const LOGS_DISAGREE: Entry = Entry {
    check: Check {
        code: "logs-disagree",
        severity: Severity::Impossible,
        tests: "A line and its dumplog agree on every fact that both state, such as points, turns, the ending, gold, times, conducts, achievements and the unique monsters killed.",
        why: "The game writes both from the same figures at the same moment. Where they differ only in times or in TNNT's own achievements, the finding is `suspicious`.",
        innocent: "A dumplog filed under the wrong game; a recovered game that ended again on the very same turn.",
    },
    needs: Needs::NOTHING,
    group: None,
    test: Test::Witnesses(|case, all| report(case, all, Contradiction::is_between_logs)),
};

pub(super) const LINE_DISAGREES: Entry = Entry {
    check: Check {
        code: "line-disagrees",
        severity: Severity::Suspicious,
        tests: "A line's bits agree with its own lists and counts, such as `conductX`, `achieveX` and `wish_cnt`. A line with no dumplog is tested only if it is a win.",
        why: "The game writes all of them from the same figures.",
        innocent: "A server that gives a bit or a name another meaning.",
    },
    needs: Needs::NOTHING,
    group: None,
    test: Test::Witnesses(|case, all| report(case, all, |found| found.sides == Sides::WithinLine)),
};

pub(super) const DUMPLOG_DISAGREES: Entry = Entry {
    check: Check {
        code: "dumplog-disagrees",
        severity: Severity::Suspicious,
        tests: "The parts of a dumplog agree with each other: the final lines, status line, attributes, major events, tombstone, vanquished list, containers and the hero's top-ten entry.",
        why: "The game writes them all as it ends. Pasted screens are not tested.",
        innocent: "A server that words its dumplog in another way.",
    },
    needs: Needs::NOTHING,
    group: None,
    test: Test::Witnesses(|case, all| {
        within_dumplog(case, all, |fact| !is_gold(fact) && !is_total(fact))
    }),
};

pub(super) const GOLD_MISMATCH: Entry = Entry {
    check: Check {
        code: "gold-mismatch",
        severity: Severity::Suspicious,
        tests: "The gold in the final lines agrees with the inventory, the status line, the wallet and the tombstone.",
        why: "All come from the same pack. It can be less where debts are settled after the screen is saved, and none where a shopkeeper takes a dead hero's pack.",
        innocent: "A server that words its inventory in another way.",
    },
    needs: Needs::NOTHING,
    group: None,
    test: Test::Witnesses(|case, all| within_dumplog(case, all, is_gold)),
};

pub(super) const VANQUISHED_TOTAL: Entry = Entry {
    check: Check {
        code: "vanquished-total",
        severity: Severity::Suspicious,
        tests: "The vanquished list adds up to its printed total.",
        why: "The game sums the very figures that it prints. A list with a row that was not understood is not tested.",
        innocent: "A page left out of pasted screens, for which the finding is only a note.",
    },
    needs: Needs::SPECIES,
    group: None,
    test: Test::Witnesses(|case, all| within_dumplog(case, all, is_total)),
};

fn is_gold(fact: &Fact) -> bool {
    matches!(fact, Fact::Gold | Fact::LooseGold)
}

fn is_total(fact: &Fact) -> bool {
    matches!(fact, Fact::Vanquished | Fact::Species)
}

fn within_dumplog(
    case: &Case<'_>,
    all: &[Contradiction],
    is_own: fn(&Fact) -> bool,
) -> Option<Fault> {
    report(case, all, |found| found.sides == Sides::WithinDumplog && is_own(found.fact()))
}

fn report(
    case: &Case<'_>,
    all: &[Contradiction],
    is_own: impl Fn(&Contradiction) -> bool,
) -> Option<Fault> {
    let is_pasted = case.dumplog.is_some_and(|dumplog| !dumplog.whole);
    let gravity = |found: &Contradiction| match found.fact() {
        _ if is_pasted && found.sides == Sides::WithinDumplog => Severity::Note,
        // Clocks can be wrong.
        Fact::PlayingTime | Fact::Duration => Severity::Suspicious,
        // Nothing stops TNNT from granting one after the dumplog is written.
        Fact::TnntAchievements(_) => Severity::Suspicious,
        _ => Severity::Impossible,
    };
    let own = all.iter().filter(|found| is_own(found));
    let severity = own.clone().map(gravity).max()?;
    Some(Fault::at_most(severity, own.map(Contradiction::to_string).collect::<Vec<_>>().join("; ")))
}
