//! What an xlogfile line says about itself.

use super::registry::{Entry, Fault, Group, Needs, Test};
use super::{Case, Check, Finding, Severity};
use crate::game::{Achievement, Ending, Line};
use crate::score::rulebook::BugKind;
use crate::text::wording::{commas, range};

pub(super) const SANCTUM_DEPTH: Entry = Entry {
    check: Check {
        code: "sanctum-depth",
        severity: Severity::Impossible,
        tests: "An ascension's deepest level is one at which the Sanctum can lie: 45 to 53 in NetHack.",
        why: "The Amulet lies in Moloch's Sanctum, at the bottom of the dungeon.",
        innocent: "Wizard mode, which is exempt. Where the mode is not logged, the finding is `suspicious`.",
    },
    needs: Needs::DUNGEON,
    group: Some(Group::Depth),
    test: Test::OnFacts(sanctum_depth),
};

fn sanctum_depth(case: &Case<'_>) -> Option<Fault> {
    let (depth, dungeon) = (case.facts.depth, case.facts.rules.book().dungeon?);
    if case.facts.ending != Ending::Ascended || depth.overlap(dungeon.of_wins()).is_some() {
        return None;
    }
    let message = format!(
        "an ascension passes through the Sanctum at depth {}, but the deepest level is {}",
        range(dungeon.sanctum),
        range(depth)
    );
    Some(Fault::at_most(case.unless_wizard()?, message))
}

pub(super) const ACHIEVEMENT_DEPTH: Entry = Entry {
    check: Check {
        code: "achievement-depth",
        severity: Severity::Impossible,
        tests: "`maxlvl` is at least 26 after entering Gehennom, 44 after the invocation, and 45 with the Amulet or on the Planes. A variant has its own figures.",
        why: "Those places lie no higher in any version, and real logs bear it out. The Sokoban and luckstone bits are not tested, because real logs have them at depths that the rules seem to forbid.",
        innocent: "Wizard mode, which is exempt. Where the mode is not logged, the finding is `suspicious`.",
    },
    needs: Needs::DUNGEON.and(Needs::LOGS),
    group: Some(Group::Depth),
    test: Test::OnFacts(achievement_depth),
};

fn achievement_depth(case: &Case<'_>) -> Option<Fault> {
    let (bits, maxlvl) = (case.game.fields.achieve?, case.game.fields.maxlvl?);
    let (achievement, depth) = (case.facts.rules.book().dungeon?.milestones())
        .into_iter()
        .find(|&(achievement, depth)| bits & achievement.bit() != 0 && maxlvl < depth)?;
    let message =
        format!("{} needs depth {depth}, but maxlvl is {maxlvl}", <&str>::from(achievement));
    Some(Fault::at_most(case.unless_wizard()?, message))
}

pub(super) const ACHIEVEMENT_ENDING: Entry = Entry {
    check: Check {
        code: "achievement-ending",
        severity: Severity::Impossible,
        tests: "The `ascended` achievement is set exactly when the game ended in ascension.",
        why: "The game sets both at one moment. A line with no achievements at all is skipped, since servers filled older games in with 0.",
        innocent: "A log converted from another format.",
    },
    needs: Needs::LOGS,
    group: None,
    test: Test::OnFacts(achievement_ending),
};

fn achievement_ending(case: &Case<'_>) -> Option<Fault> {
    let has_bit =
        case.game.fields.achieve.filter(|&bits| bits != 0)? & Achievement::Ascended.bit() != 0;
    let ending = case.facts.ending;
    let is_due = ending == Ending::Ascended
        && case.facts.victory.is_none_or(|victory| victory.sets_ascended_bit);
    (has_bit != is_due).then(|| {
        let state = if has_bit { "is set" } else { "is not set" };
        Fault::new(format!("the ending is `{ending}`, but the ascended achievement {state}"))
    })
}

pub(super) const REPEATED_KEY: Check = Check {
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
    test: Test::OnFacts(realtime_bug),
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
    test: Test::OnFacts(turns_wrapped_bug),
};

fn turns_wrapped_bug(case: &Case<'_>) -> Option<Fault> {
    let turns = case.game.fields.turns.filter(|&turns| turns < 0)?;
    Some(Fault::new(format!("the turn counter wrapped to {}, a known game bug", commas(turns))))
}
