//! What an xlogfile line says about itself.

use super::registry::{Entry, Fault, Group, Needs, Test};
use super::{Case, Check, Finding, Severity};
use crate::game::{Achievement, Ending, Line};
use crate::score::Change;
use crate::score::rulebook::Quirk;
use crate::text::wording::range;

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
    test: Test::Facts(sanctum_depth),
};

fn sanctum_depth(case: &Case<'_>) -> Option<Fault> {
    let (depth, dungeon) = (case.depth, case.rules.book().dungeon?);
    if case.ending != Ending::Ascended || depth.overlap(dungeon.of_wins()).is_some() {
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
    test: Test::Facts(achievement_depth),
};

fn achievement_depth(case: &Case<'_>) -> Option<Fault> {
    let (bits, maxlvl) = (case.line.achieve?, case.line.maxlvl?);
    let rules = &case.rules;
    let unearned = Achievement::ObtainedTheAmuletOfYendor.bit();
    let bits = if rules.has_quirk(Quirk::BornWithAmulet) { bits & !unearned } else { bits };
    let (achievement, depth) = (rules.book().dungeon?.milestones())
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
        why: "The game sets it at the offering or as it ends. A line with no achievements at all is skipped, since servers filled older games in with 0.",
        innocent: "A log converted from another format. Where the game sets it at the offering, the hero can still quit at the prompt that follows, or in the oldest games hang up there and die later: the finding is then only a note. A death text in another language is not tested.",
    },
    needs: Needs::LOGS,
    group: None,
    test: Test::Facts(achievement_ending),
};

fn achievement_ending(case: &Case<'_>) -> Option<Fault> {
    let has_bit = case.line.achieve.filter(|&bits| bits != 0)? & Achievement::Ascended.bit() != 0;
    let is_due = case.ending == Ending::Ascended
        && case.victory().is_none_or(|victory| victory.sets_ascended_bit);
    if has_bit == is_due { None } else { ending_finding(case, has_bit) }
}

#[cold]
fn ending_finding(case: &Case<'_>, has_bit: bool) -> Option<Fault> {
    let (line, ending, rules) = (case.line, case.ending, &case.rules);
    // A translation's word for a win is not known here.
    line.death.filter(|death| death.is_ascii() || !has_bit)?;
    let state = if has_bit { "is set" } else { "is not set" };
    let message = format!("the ending is `{ending}`, but the ascended achievement {state}");
    let can_follow_offering = match ending {
        Ending::Ascended => false,
        Ending::Quit => !rules.has(Change::WinRecordedAtEnd),
        _ => !rules.has(Change::HangupWaits),
    };
    let is_on_planes = line.deathlev.is_none_or(|depth| depth < 0);
    Some(if has_bit && can_follow_offering && is_on_planes {
        Fault::at_most(Severity::Note, format!("{message}: the game was left after the offering"))
    } else {
        Fault::new(message)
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
