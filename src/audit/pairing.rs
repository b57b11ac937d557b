//! Decides whether a dumplog tells of a line's game. Pairing the wrong one would accuse an honest
//! game.

use chrono::NaiveDateTime;

use super::comparison::{Comparison, Topic};
use crate::game::{Dumplog, Ending, Line, QUARTER_HOUR};

/// Below this, one player can have many games with the same turns and hit points.
const TELLING_TURNS: i64 = 500;
/// Nobody recovers a game and ends it again within so many seconds. A game that is over as soon,
/// and within so many turns, can share its second with another.
const INSTANT: i64 = 10;
const WIDEST_ZONE: u64 = 14 * 3600;

/// A logfile keeps only ten bytes of a name, and servers replace some characters.
pub(crate) fn short_name(name: &str) -> String {
    name.chars()
        .take(10)
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// Why a dumplog that was handed in with a line is not that game's, if it is not.
pub(crate) fn objection(line: &Line<&str>, dumplog: &Dumplog) -> Option<&'static str> {
    if !is_same_player(line, dumplog) {
        return Some("it is another player's");
    }
    is_other_ending(line, dumplog).then_some("it tells of another ending")
}

pub(crate) fn is_same_player(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    line.name
        .zip(dumplog.name.as_deref())
        .is_none_or(|(logged, shown)| short_name(logged) == short_name(shown))
}

/// By how many seconds a dumplog's clock is off a line's, time zone aside.
#[derive(Clone, Copy)]
struct Drift {
    start: i64,
    end: i64,
}

impl Drift {
    /// `None` if either log lacks the times.
    fn of(line: &Line<&str>, dumplog: &Dumplog) -> Option<Drift> {
        let off = |logged: i64, shown: NaiveDateTime| {
            let offset = shown.and_utc().timestamp().saturating_sub(logged);
            let past_zone = offset.rem_euclid(QUARTER_HOUR);
            let is_far = offset.unsigned_abs() > WIDEST_ZONE + INSTANT.unsigned_abs();
            if is_far { i64::MAX } else { past_zone.min(QUARTER_HOUR - past_zone) }
        };
        let (clock, start, end) = (dumplog.clock?, line.starttime?, line.endtime?);
        // The zone is the same at both ends, but for summer time.
        let lasted = (clock.ended - clock.began).num_seconds();
        let longer = lasted.saturating_sub(end.saturating_sub(start)).saturating_abs();
        let beside_summer_time = [0, 1800, 3600].map(|shift: i64| (longer - shift).abs());
        Some(Drift { start: off(start, clock.began), end: beside_summer_time.into_iter().min()? })
    }
}

/// Whether the game was over so soon that the player can have begun another in the same second.
#[inline]
pub(super) fn is_instant(start: i64, end: i64, turns: i64) -> bool {
    turns <= INSTANT && end.abs_diff(start) < INSTANT.unsigned_abs()
}

/// A recovered game ends twice, and two games can begin in one second. The later dumplog then
/// replaces the earlier one under the same name.
///
/// It takes real signs of that. A dumplog that differs in the score, and not in how far the game
/// went, is held against the line.
fn is_other_ending(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let found = Comparison::before_judging(line, dumplog);
    if found.is_empty() {
        return false;
    }
    let (closing, drift) = (&dumplog.closing, Drift::of(line, dumplog));
    let times = line.starttime.zip(line.endtime);
    if times.is_some_and(|(start, end)| is_instant(start, end, closing.turns)) {
        return found.differs_beside(Topic::Points)
            || drift.is_some_and(|drift| drift.start > 0 || drift.end > 1);
    }
    match drift {
        Some(drift) if drift.start >= INSTANT => found.differs_beside(Topic::Points),
        Some(drift) => {
            drift.end >= INSTANT
                && (found.differs_in(Topic::Turns) || found.differs_in(Topic::Ending))
        }
        // With no clock the turns must tell. A win is recovered on the Astral Plane, where many more
        // of them would have changed the score.
        None => line.turns.is_some_and(|turns| {
            let is_near = turns.abs_diff(closing.turns) < TELLING_TURNS.unsigned_abs();
            let both_won =
                closing.ending == Some(Ending::Ascended) && !found.differs_in(Topic::Ending);
            found.differs_in(Topic::Turns)
                && (is_near || !both_won || found.differs_in(Topic::Points))
        }),
    }
}

/// The start times near a line's own, if no other game of its player can have begun then.
pub(crate) fn near_starts(line: &Line<&str>) -> Option<impl Iterator<Item = i64> + use<>> {
    let (start, end) = (line.starttime?, line.endtime?);
    let is_long = line.turns? > INSTANT && end.saturating_sub(start) > 2 * INSTANT;
    is_long.then(|| {
        (start.saturating_sub(INSTANT)..start.saturating_add(INSTANT))
            .filter(move |&near| near != start)
    })
}

/// Whether a dumplog that is filed under one of those times went just as far as the line's game.
pub(crate) fn went_as_far(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let shown = dumplog.as_line();
    shown.name.is_some()
        && (line.turns, line.maxhp, line.role) == (shown.turns, shown.maxhp, shown.role)
        && objection(line, dumplog).is_none()
}

/// The stricter test, for a dumplog whose file name does not tie it to the line.
pub(crate) fn is_same_game(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let closing = &dumplog.closing;
    let is_telling = closing.turns >= TELLING_TURNS
        && line.turns == Some(closing.turns)
        && line.maxhp == Some(closing.maxhp);
    let same_hero = line.role == dumplog.as_line().role;
    is_same_player(line, dumplog)
        && match Drift::of(line, dumplog) {
            Some(Drift { start, end }) => {
                start == 0 && (end == 0 || is_telling) && !is_other_ending(line, dumplog)
            }
            // Only a win is rare enough to be told without its score.
            None => {
                Comparison::before_judging(line, dumplog).is_empty()
                    || is_telling && same_hero && line.death == Some("ascended")
            }
        }
}
