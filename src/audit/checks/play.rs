//! A line against the game's rules: each check is a table of rules, and the first broken one is told.

use chrono::NaiveDate;

use super::registry::{Entry, Fault, Needs, Test};
use super::{Case, Check, Severity};
use crate::game::{Achievement, Conduct, Ending, Line};
use crate::score::rulebook::BugKind;
use crate::score::rulebook::play::Play;
use crate::text::wording::commas;

pub(super) const UNEARNED_WIN: Entry = Entry {
    check: Check {
        code: "unearned-win",
        severity: Severity::Suspicious,
        tests: "A win ends on one of the Planes, with the hero alive and with the achievement for reaching them, after more turns than any win is thought to need.",
        why: "The Amulet is offered there, and the way is long.",
        innocent: "A win faster than any known; wizard mode, which is exempt.",
    },
    needs: Needs::PLAY,
    group: None,
    test: Test::Facts(unearned_win),
};

fn unearned_win(case: &Case<'_>) -> Option<Fault> {
    if case.ending != Ending::Ascended {
        return None;
    }
    let (line, fewest) = (case.line, case.rules.book().play?.fewest_turns);
    // A converted log has 0 for what it lacked, and the turn counter can wrap.
    let rules = [
        line.deathlev
            .filter(|&depth| depth > 0)
            .map(|depth| format!("ends on the Planes, but this one at depth {depth}")),
        line.hp
            .filter(|&hp| hp <= 0 && line.maxhp > Some(0))
            .map(|hp| format!("needs a living hero, but hp is {hp}")),
        (line
            .achieve
            .filter(|&bits| bits != 0 && bits & Achievement::EnteredElementalPlanes.bit() == 0))
        .map(|_| "needs entered_elemental_planes, which is not set".to_owned()),
        line.turns.filter(|turns| (1..fewest).contains(turns)).map(|turns| {
            format!("takes {} turns or more, but this one took {}", commas(fewest), commas(turns))
        }),
    ];
    let broken = rules.into_iter().flatten().next()?;
    Some(Fault::at_most(case.unless_wizard()?, format!("a win {broken}")))
}

pub(super) const HERO_MISMATCH: Entry = Entry {
    check: Check {
        code: "hero-mismatch",
        severity: Severity::Suspicious,
        tests: "The role, the race and the starting gender and alignment go together.",
        why: "The game offers only some combinations, and none of the four changes later.",
        innocent: "A server or a variant that allows more.",
    },
    needs: Needs::PLAY,
    group: None,
    test: Test::Facts(hero_mismatch),
};

fn hero_mismatch(case: &Case<'_>) -> Option<Fault> {
    let (line, starts) = (case.line, case.rules.book().play?.starts);
    let code = |text: Option<&str>| <[u8; 3]>::try_from(text?.as_bytes()).ok();
    let start = |text| code(text).and_then(|code| starts.iter().find(|start| start.code == code));
    let (role, race) = (start(line.role)?, start(line.race));
    // A converted log may have copied these from the final ones.
    let [gender, alignment] =
        [line.gender0, line.align0].map(|one| one.filter(|_| line.turns > Some(0)));
    let rules = [
        ("role", line.role, Some(role), "race", line.race),
        ("role", line.role, Some(role), "gender0", gender),
        ("role", line.role, Some(role), "align0", alignment),
        ("race", line.race, race, "align0", alignment),
    ];
    let (key, one, _, other_key, other) = rules.into_iter().find(|&(_, _, start, _, other)| {
        start.zip(code(other)).is_some_and(|(start, code)| start.excludes(code))
    })?;
    Some(Fault::new(format!("{key}={} does not go with {other_key}={}", one?, other?)))
}

pub(super) const IMPLIED_BIT: Entry = Entry {
    check: Check {
        code: "implied-bit",
        severity: Severity::Suspicious,
        tests: "A conduct or an achievement comes with those that it implies. A foodless hero is vegan, and one who performed the invocation had the Bell, the Candelabrum and the Book.",
        why: "The game's rules leave no other way. Diets are not tested in variants where a hero can drink blood.",
        innocent: "A server that gives a bit another meaning; wizard mode, which is exempt.",
    },
    needs: Needs::PLAY,
    group: None,
    test: Test::Facts(implied_bit),
};

const DIETS: [(Conduct, Conduct); 2] =
    [(Conduct::Foodless, Conduct::Vegan), (Conduct::Vegan, Conduct::Vegetarian)];

const WAY_TO_WIN: [(Achievement, Achievement); 7] = {
    use Achievement::*;
    [
        (Ascended, EnteredAstralPlane),
        (EnteredAstralPlane, EnteredElementalPlanes),
        (EnteredElementalPlanes, ObtainedTheAmuletOfYendor),
        (ObtainedTheAmuletOfYendor, PerformedTheInvocationRitual),
        (PerformedTheInvocationRitual, ObtainedTheBellOfOpening),
        (PerformedTheInvocationRitual, ObtainedTheCandelabrumOfInvocation),
        (PerformedTheInvocationRitual, ObtainedTheBookOfTheDead),
    ]
};

fn implied_bit(case: &Case<'_>) -> Option<Fault> {
    let (line, Play { diets_nest, one_way_to_win, .. }) = (case.line, case.rules.book().play?);
    let diet = || unimplied(line.conduct.filter(|_| diets_nest)?, &DIETS, Conduct::bit);
    let way = || {
        unimplied(
            line.achieve.filter(|&bits| one_way_to_win && bits != 0)?,
            &WAY_TO_WIN,
            Achievement::bit,
        )
    };
    let (set, unset) = diet().or_else(way)?;
    Some(Fault::at_most(case.unless_wizard()?, format!("{set} implies {unset}, which is not set")))
}

#[inline]
fn unimplied<T: Copy + Into<&'static str>>(
    bits: u64,
    rules: &[(T, T)],
    bit: impl Fn(T) -> u64,
) -> Option<(&'static str, &'static str)> {
    let broken =
        rules.iter().find(|&&(one, implied)| bits & bit(one) != 0 && bits & bit(implied) == 0);
    broken.map(|&(one, implied)| (one.into(), implied.into()))
}

pub(super) const TIMES_DISAGREE: Entry = Entry {
    check: Check {
        code: "times-disagree",
        severity: Severity::Suspicious,
        tests: "To within a day, a game ends after it starts, lasts as long as its dates say, and was played for no longer than it lasted. A win whose times fall on other days than its dates gets a note.",
        why: "The dates and times come from one clock. The day of room is for time zones, and for `starttime`, which moves by an hour at each restore across a change of daylight saving.",
        innocent: "A clock that was set during the game; a log whose times were rewritten.",
    },
    needs: Needs::PLAY,
    group: None,
    test: Test::Facts(times_disagree),
};

const DAY: i64 = 86_400;
/// A day, and the hours by which summer time can lengthen it.
const ROOM: i64 = DAY + 2 * 3600;

/// When a date of the line begins in UTC.
#[inline]
fn midnight(date: Option<i64>) -> Option<i64> {
    let date = u32::try_from(date?).ok().filter(|&date| date > 1970_00_00)?;
    let day = NaiveDate::from_ymd_opt((date / 10_000).cast_signed(), date / 100 % 100, date % 100)?;
    Some(i64::from(day.to_epoch_days()) * DAY)
}

fn times_disagree(case: &Case<'_>) -> Option<Fault> {
    let line = case.line;
    // A converted log has 0 for what it lacked.
    let (start, end) =
        line.starttime.zip(line.endtime).filter(|&(start, end)| start > 0 && end > 0)?;
    let lasted = end - start;
    let is_win = case.ending == Ending::Ascended;
    if line.birthdate == line.deathdate && (0..DAY).contains(&lasted) && !is_win {
        return None;
    }
    let dates = midnight(line.birthdate).zip(midnight(line.deathdate));
    let message = if lasted < -ROOM {
        format!("endtime is {} s before starttime", commas(-lasted))
    } else if let Some((first, last)) =
        dates.filter(|(first, last)| lasted.abs_diff(last - first) > ROOM.unsigned_abs())
    {
        format!(
            "starttime and endtime are {} s apart, but the dates {} days",
            commas(lasted),
            (last - first) / DAY
        )
    } else if let Some(played) = overplayed(case, line, lasted).filter(|_| is_win) {
        format!("{} s were played in {} s", commas(played), commas(lasted))
    } else {
        dates.filter(|&(first, _)| {
            is_win && start.abs_diff(first + DAY / 2) > (DAY / 2 + ROOM).unsigned_abs()
        })?;
        return Some(Fault::at_most(
            Severity::Note,
            format!("starttime {start} is not on the birthdate, {}", line.birthdate?),
        ));
    };
    Some(Fault::new(message))
}

/// The playing time, if it is too long and no fault of the game explains it. One that is as large
/// as a Unix time was counted from 1970.
fn overplayed(case: &Case<'_>, line: &Line<&str>, lasted: i64) -> Option<i64> {
    let played = line.realtime.filter(|&played| {
        played > lasted.saturating_add(ROOM) && Some(played) < line.starttime.map(|start| start / 2)
    })?;
    case.rules
        .bug(BugKind::RealtimeDoubled, line.version, &[line.day()])
        .is_none()
        .then_some(played)
}
