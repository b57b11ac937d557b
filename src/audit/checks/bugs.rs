//! Faults of the game itself, which the rulebooks list with their dates.

use super::arithmetic::impossible_product;
use super::registry::{Entry, Fault, Group, Needs, Test};
use super::{Case, Check, Severity};
use crate::audit::forecast::Forecast;
use crate::game::{Day, Span};
use crate::score::rulebook::{Bug, BugKind};
use crate::text::wording::commas;

/// The bug, if the game ended or was built in its days.
fn known_bug(case: &Case<'_>, kind: BugKind) -> Option<&'static Bug> {
    let line = &case.game.fields;
    let built = case.game.dumplog().and_then(|dumplog| dumplog.built).map(Day);
    // A dumplog's version ends in the number of the build.
    let version = line.version.and_then(|version| version.split('-').next());
    case.facts.rules.bug(kind, version, &[line.day(), built])
}

pub(super) const BONUS_DROPPED_BUG: Entry = Entry {
    check: Check {
        code: "bonus-dropped-bug",
        severity: Severity::Suspicious,
        tests: "A score that is too low comes from a game that ended, or was built, in the days of a bug that its rulebook lists.",
        why: "For three days of July 2024, the development source added no end-of-game bonus at all. Servers lag, so three months are allowed. This finding replaces the failed sum.",
        innocent: "The bug itself: the player earned more than the log says.",
    },
    needs: Needs::FORMULA.and(Needs::BUGS),
    group: Some(Group::Sum),
    test: Test::Facts(bonus_dropped_bug),
};

fn bonus_dropped_bug(case: &Case<'_>) -> Option<Fault> {
    let due = match case.running {
        _ if case.points < case.floor && case.running.is_none() => case.floor,
        Some(running) if !running.allows(case.facts, case.points) || case.points < case.floor => {
            running.finals(case.facts, Span::ZERO)[0].min.max(case.floor)
        }
        _ => return None,
    };
    let bug = known_bug(case, BugKind::BonusDropped)?;
    (case.points < due).then(|| {
        let (points, due, builds) = (commas(case.points), commas(due), bug.builds);
        Fault::new(format!(
            "{points} points is below the {due} due, but a known game bug in {builds} dropped every end-of-game bonus"
        ))
    })
}

pub(super) const ARTIFACTS_TWICE_BUG: Entry = Entry {
    check: Check {
        code: "artifacts-twice-bug",
        severity: Severity::Suspicious,
        tests: "A score that adds up only with its artifacts counted twice comes from a game that ended, or was built, in the days of a bug that its rulebook lists.",
        why: "In the first builds that wrote dumplogs, listing the artifacts there scored them again. Servers lag, so three months are allowed. This finding replaces the failed sum.",
        innocent: "The bug itself: the player earned less than the log says.",
    },
    needs: Needs::FORMULA.and(Needs::BUGS),
    group: Some(Group::Sum),
    test: Test::Estimate(artifacts_twice_bug),
};

fn artifacts_twice_bug(case: &Case<'_>, forecast: &Forecast<'_>) -> Option<String> {
    let artifacts = case.facts.possessions.artifacts.min;
    let bug = known_bug(case, BugKind::ArtifactsTwice).filter(|_| artifacts > 0)?;
    let adds_up = |points: i64| {
        Span::new(case.floor, forecast.ceiling.unwrap_or(i64::MAX)).contains(points)
            && case.running.is_none_or(|running| running.allows(case.facts, points))
            && impossible_product(case.facts, points).is_none()
    };
    let due = case.points.saturating_sub(artifacts);
    (!adds_up(case.points) && adds_up(due)).then(|| {
        let (points, artifacts, due) = (commas(case.points), commas(artifacts), commas(due));
        format!(
            "{points} points is {due} and the artifacts' {artifacts} again: a known game bug in {} scored artifacts twice",
            bug.builds
        )
    })
}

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
    let line = &case.game.fields;
    let (played, elapsed) = (line.realtime?, line.endtime?.saturating_sub(line.starttime?));
    let had_bug =
        || case.facts.rules.bug(BugKind::RealtimeDoubled, line.version, &[line.day()]).is_some();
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
    let turns = case.game.fields.turns.filter(|&turns| turns < 0)?;
    Some(Fault::new(format!("the turn counter wrapped to {}, a known game bug", commas(turns))))
}
