//! Decides whether a dumplog tells of a line's game. Pairing the wrong one would accuse an honest
//! game.

use super::checks::contradictions;
use crate::game::{Dumplog, Line, QUARTER_HOUR};

/// Below this, one player can have many games with the same turns and hit points.
const TELLING_TURNS: i64 = 500;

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

/// Whether the two logs have the same start and end, time zone aside; `None` if either lacks them.
fn clocks_agree(line: &Line<&str>, dumplog: &Dumplog) -> Option<bool> {
    let clock = dumplog.clock?;
    let agrees = |logged: i64, shown: chrono::NaiveDateTime| {
        let offset = shown.and_utc().timestamp().saturating_sub(logged);
        offset % QUARTER_HOUR == 0 && offset.unsigned_abs() <= 14 * 3600
    };
    Some(agrees(line.starttime?, clock.began) && agrees(line.endtime?, clock.ended))
}

/// A recovered game ends twice, and two games can begin in one second. The later dumplog then
/// replaces the earlier one under the same name.
pub(crate) fn is_other_ending(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let closing = &dumplog.closing;
    let is_instant =
        line.starttime.zip(line.endtime).is_some_and(|(start, end)| end.abs_diff(start) < 10)
            && closing.turns <= 10;
    let went_elsewhere = match clocks_agree(line, dumplog) {
        Some(agree) => !agree,
        None => {
            line.turns.is_some_and(|turns| turns != closing.turns)
                && line.points != Some(closing.points.value)
        }
    };
    let beside_points = Line { points: None, ..line.clone() };
    went_elsewhere && !contradictions(line, dumplog).is_empty()
        || is_instant && !contradictions(&beside_points, dumplog).is_empty()
}

/// The stricter test, for a dumplog whose file name does not tie it to the line.
pub(crate) fn is_same_game(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let closing = &dumplog.closing;
    let is_telling = closing.turns >= TELLING_TURNS
        && line.turns == Some(closing.turns)
        && line.maxhp == Some(closing.maxhp);
    let same_hero = line.role == dumplog.role.map(|role| role.code());
    is_same_player(line, dumplog)
        && match clocks_agree(line, dumplog) {
            Some(agree) => agree && !is_other_ending(line, dumplog),
            // Only a win is rare enough to be told without its score.
            None => {
                contradictions(line, dumplog).is_empty()
                    || is_telling && same_hero && line.death == Some("ascended")
            }
        }
}
