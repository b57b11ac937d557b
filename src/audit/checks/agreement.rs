//! A dumplog against its line.

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::audit::comparison::Comparison;
use crate::game::Dumplog;

pub(super) const LOGS_DISAGREE: Entry = Entry {
    check: Check {
        code: "logs-disagree",
        severity: Severity::Impossible,
        tests: "A line and its dumplog agree on all that both state for certain: points, turns, ending, place, depth, gold, hit points, experience, version, mode, role, race, gender, alignment, conducts and achievements.",
        why: "The game writes both from the same figures at the same moment. A dumplog is set aside only where its turns and its clock show another ending of the same game.",
        innocent: "A dumplog filed under the wrong game; a recovered game that ended again on the very same turn.",
    },
    needs: Needs::LOGS,
    group: None,
    test: Test::Dumplog(logs_disagree),
};

fn logs_disagree(case: &Case<'_>, dumplog: &Dumplog) -> Option<Fault> {
    case.place?;
    let found = Comparison::under(&case.rules, case.line, dumplog);
    (!found.is_empty()).then(|| Fault::new(found.to_string()))
}
