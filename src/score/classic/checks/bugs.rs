//! Faults of the game's own sum, which the rulebooks list with their dates.

use super::Trial;
use super::arithmetic::impossible_product;
use crate::game::{Check, Day, Finding, Severity, Span};
use crate::score::classic::forecast::Forecast;
use crate::score::rulebook::{Bug, BugKind};
use crate::text::wording::commas;

/// The bug, if the game ended or was built in its days.
fn known_bug(case: &Trial<'_>, kind: BugKind) -> Option<&'static Bug> {
    let line = case.line;
    let built = case.dumplog.and_then(|dumplog| dumplog.built).map(Day);
    // A dumplog's version ends in the number of the build.
    let version = line.version.and_then(|version| version.split('-').next());
    case.facts.rules.bug(kind, version, &[line.day(), built])
}

pub(super) const BONUS_DROPPED_BUG: Check = Check {
    code: "bonus-dropped-bug",
    severity: Severity::Suspicious,
    tests: "A score that is too low comes from a game that ended, or was built, in the days of a bug that its rulebook lists.",
    why: "For three days of July 2024, the development source added no end-of-game bonus at all. Servers lag, so three months are allowed. This finding replaces the failed sum.",
    innocent: "The bug itself: the player earned more than the log says.",
};

pub(super) fn bonus_dropped_bug(case: &Trial<'_>) -> Option<Finding> {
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
        BONUS_DROPPED_BUG.finds(format!(
            "{points} points is below the {due} due, but a known game bug in {builds} dropped every end-of-game bonus"
        ))
    })
}

pub(super) const ARTIFACTS_TWICE_BUG: Check = Check {
    code: "artifacts-twice-bug",
    severity: Severity::Suspicious,
    tests: "A score that adds up only with its artifacts counted twice comes from a game that ended, or was built, in the days of a bug that its rulebook lists.",
    why: "In the first builds that wrote dumplogs, listing the artifacts there scored them again. Servers lag, so three months are allowed. This finding replaces the failed sum.",
    innocent: "The bug itself: the player earned less than the log says.",
};

pub(super) fn artifacts_twice_bug(case: &Trial<'_>, forecast: &Forecast<'_>) -> Option<String> {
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
