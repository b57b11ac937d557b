//! What an xlogfile line says about itself.

use super::{Case, Check, Finding, Severity};
use crate::game::{Achievement, Ending, Line, Ruleset};
use crate::score::SANCTUM;
use crate::text::wording::{commas, range};

pub(super) const ALL: [Check; 6] = [
    SANCTUM_DEPTH,
    ACHIEVEMENT_DEPTH,
    ACHIEVEMENT_ENDING,
    REPEATED_KEY,
    REALTIME_BUG,
    TURNS_WRAPPED_BUG,
];

#[inline]
pub(super) fn against_rules(case: &Case<'_>, findings: &mut Vec<Finding>) {
    let line = &case.game.fields;
    let mut keep = |finding: Option<Finding>| {
        if let Some(finding) = finding {
            findings.push(finding);
        }
    };
    keep(sanctum_depth(case).or_else(|| achievement_depth(case)));
    keep(achievement_ending(case));
    keep(realtime_bug(line, case.facts.rules.ruleset()));
    keep(turns_wrapped_bug(line));
}

const SANCTUM_DEPTH: Check = Check {
    code: "sanctum-depth",
    severity: Severity::Impossible,
    tests: "An ascension's deepest level is 45 to 53.",
    why: "The Amulet lies in Moloch's Sanctum, the deepest level, which every version puts at 45 to 53.",
    innocent: "Wizard mode, which is exempt. Where the mode is not logged, the finding is `suspicious`.",
};

#[inline]
fn sanctum_depth(case: &Case<'_>) -> Option<Finding> {
    let depth = case.facts.depth;
    if case.facts.ending != Ending::Ascended || depth.overlap(SANCTUM).is_some() {
        return None;
    }
    let message = format!(
        "an ascension passes through the Sanctum at depth 45 to 53, but the deepest level is {}",
        range(depth)
    );
    Some(SANCTUM_DEPTH.finds_at(case.unless_wizard()?, message))
}

const ACHIEVEMENT_DEPTH: Check = Check {
    code: "achievement-depth",
    severity: Severity::Impossible,
    tests: "`maxlvl` is at least 26 after entering Gehennom, 44 after the invocation, and 45 with the Amulet or on the Planes.",
    why: "Those places lie no higher in any version, and real logs bear it out. The Sokoban and luckstone bits are not tested, because real logs have them at depths that the rules seem to forbid.",
    innocent: "Wizard mode, which is exempt. Where the mode is not logged, the finding is `suspicious`.",
};

#[inline]
fn achievement_depth(case: &Case<'_>) -> Option<Finding> {
    const NEEDS: [(Achievement, i64); 5] = [
        (Achievement::EnteredAstralPlane, SANCTUM.min),
        (Achievement::EnteredElementalPlanes, SANCTUM.min),
        (Achievement::ObtainedTheAmuletOfYendor, SANCTUM.min),
        (Achievement::PerformedTheInvocationRitual, SANCTUM.min - 1),
        (Achievement::EnteredGehennom, 26),
    ];
    let (bits, maxlvl) = (case.game.fields.achieve?, case.game.fields.maxlvl?);
    let (achievement, depth) = NEEDS
        .into_iter()
        .find(|&(achievement, depth)| bits & achievement.bit() != 0 && maxlvl < depth)?;
    let message =
        format!("{} needs depth {depth}, but maxlvl is {maxlvl}", <&str>::from(achievement));
    Some(ACHIEVEMENT_DEPTH.finds_at(case.unless_wizard()?, message))
}

const ACHIEVEMENT_ENDING: Check = Check {
    code: "achievement-ending",
    severity: Severity::Impossible,
    tests: "The `ascended` achievement is set exactly when the game ended in ascension.",
    why: "The game sets both at one moment. A line with no achievements at all is skipped, since servers filled older games in with 0.",
    innocent: "A log converted from another format.",
};

#[inline]
fn achievement_ending(case: &Case<'_>) -> Option<Finding> {
    let has_bit =
        case.game.fields.achieve.filter(|&bits| bits != 0)? & Achievement::Ascended.bit() != 0;
    let ending = case.facts.ending;
    (has_bit != (ending == Ending::Ascended)).then(|| {
        let state = if has_bit { "is set" } else { "is not set" };
        ACHIEVEMENT_ENDING
            .finds(format!("the ending is `{ending}`, but the ascended achievement {state}"))
    })
}

const REPEATED_KEY: Check = Check {
    code: "repeated-key",
    severity: Severity::Suspicious,
    tests: "No known key comes twice in a line. The first value is the one used.",
    why: "The game writes each key once. Where a server does not clean the death text, a monster's name can add a field, and a scoreboard that keeps the last value then sees a win.",
    innocent: "A joke name; the score itself may be right.",
};

#[inline]
pub(super) fn repeated_key(line: &Line<&str>) -> Option<Finding> {
    let field: String = line.repeated?.chars().take(60).collect();
    Some(REPEATED_KEY.finds(format!("`{field}` repeats a key; the first value was kept")))
}

const REALTIME_BUG: Check = Check {
    code: "realtime-bug",
    severity: Severity::Note,
    tests: "`realtime` is no longer than the time from start to end, in the versions known to miscount it.",
    why: "3.6.0, and 3.7 until 2019-12-22, counted some playing time twice. It has no bearing on the score.",
    innocent: "The bug itself.",
};

#[inline]
fn realtime_bug(line: &Line<&str>, ruleset: Ruleset) -> Option<Finding> {
    let (played, elapsed) = (line.realtime?, line.endtime?.saturating_sub(line.starttime?));
    let had_bug = || {
        line.version == Some("3.6.0")
            || ruleset == Ruleset::V37 && line.last_day() < Some(2020_04_01)
    };
    (played > elapsed && had_bug()).then(|| {
        let (played, elapsed) = (commas(played), commas(elapsed));
        REALTIME_BUG.finds(format!(
            "{played} s were played in {elapsed} s, a known game bug in this version"
        ))
    })
}

const TURNS_WRAPPED_BUG: Check = Check {
    code: "turns-wrapped-bug",
    severity: Severity::Note,
    tests: "`turns` is not negative.",
    why: "The turn counter wraps in an extremely long game. It has no bearing on the score.",
    innocent: "The bug itself.",
};

#[inline]
fn turns_wrapped_bug(line: &Line<&str>) -> Option<Finding> {
    let turns = line.turns.filter(|&turns| turns < 0)?;
    Some(
        TURNS_WRAPPED_BUG
            .finds(format!("the turn counter wrapped to {}, a known game bug", commas(turns))),
    )
}
