//! Faults of the game itself, which the rulebooks list with their dates.

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::score::rulebook::BugKind;
use crate::text::wording::commas;

pub(super) const REALTIME_BUG: Entry = Entry {
    check: Check {
        code: "realtime-bug",
        severity: Severity::Note,
        tests: "`realtime` is no longer than the time from start to end, in the versions known to miscount it.",
        why: "Some builds counted some playing time twice. It has no bearing on the score.",
        innocent: "The bug itself.",
    },
    needs: Needs::BUGS,
    group: None,
    test: Test::Facts(realtime_bug),
};

fn realtime_bug(case: &Case<'_>) -> Option<Fault> {
    let line = case.line;
    let (played, elapsed) = (line.realtime?, line.endtime?.saturating_sub(line.starttime?));
    let had_bug =
        || case.rules.bug(BugKind::RealtimeDoubled, line.version, &[line.day()]).is_some();
    (played > elapsed && had_bug()).then(|| {
        let (played, elapsed) = (commas(played), commas(elapsed));
        Fault::new(format!(
            "{played} s were played in {elapsed} s, a known game bug in this version"
        ))
    })
}

pub(super) const TURNS_WRAPPED_BUG: Entry = Entry {
    check: Check {
        code: "turns-wrapped-bug",
        severity: Severity::Note,
        tests: "`turns` is not negative.",
        why: "The turn counter wraps in an extremely long game. It has no bearing on the score.",
        innocent: "The bug itself.",
    },
    needs: Needs::LOGS,
    group: None,
    test: Test::Facts(turns_wrapped_bug),
};

fn turns_wrapped_bug(case: &Case<'_>) -> Option<Fault> {
    let turns = case.line.turns.filter(|&turns| turns < 0)?;
    Some(Fault::new(format!("the turn counter wrapped to {}, a known game bug", commas(turns))))
}
