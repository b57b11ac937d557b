//! Decides whether a dumplog tells of a line's game. Pairing the wrong one would accuse an honest
//! game, and setting the right one aside would clear a forged one.

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod siblings;

use super::comparison::contradicts;
use crate::game::{Dumplog, Ending, Line, QUARTER_HOUR, day_number};

/// Below this, one player can have many games with the same turns and hit points.
const TELLING_TURNS: i64 = 500;
/// Nobody recovers a game and ends it again within so many seconds. A game that is over as soon
/// can share its second with another.
const INSTANT: u64 = 10;
/// The least time in which a won game is restored and won again. It also makes a game's length
/// telling.
const MINUTES: u64 = 120;
pub(crate) const WIDEST_ZONE: i64 = 14 * 3600;

/// A logfile keeps only ten bytes of a name, and servers replace some characters.
pub(crate) fn short_name(name: &str) -> String {
    name.chars()
        .take(10)
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// The name that a dumplog or a logfile shows. Where a line has both, `name` is the account.
pub(crate) fn hero_name<'a>(line: &'a Line<&str>) -> Option<&'a str> {
    line.extra_field("charname").or_else(|| line.extra_field("cname")).or(line.name)
}

pub(crate) fn is_same_player(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    hero_name(line)
        .zip(dumplog.name.as_deref())
        .is_none_or(|(logged, shown)| short_name(logged) == short_name(shown))
}

/// Whether the game was over so soon that the player can have begun another in the same second.
#[inline]
pub(super) fn is_brief(start: i64, end: i64) -> bool {
    end.abs_diff(start) < INSTANT
}

/// A line beside a dumplog, and how far their clocks are apart where both have the times.
struct Pair<'a> {
    line: &'a Line<&'a str>,
    dumplog: &'a Dumplog,
    /// Seconds between the two starts, time zone aside.
    start_gap: Option<u64>,
    /// Seconds between the two ends, if the starts are taken as one.
    end_gap: Option<u64>,
}

impl<'a> Pair<'a> {
    fn of(line: &'a Line<&'a str>, dumplog: &'a Dumplog) -> Pair<'a> {
        let mut start_gap = line.starttime.zip(dumplog.starttime).map(|(a, b)| a.abs_diff(b));
        let mut end_gap = None;
        if let (Some(clock), Some(start), Some(end)) = (dumplog.clock, line.starttime, line.endtime)
        {
            let offset = clock.began.and_utc().timestamp().saturating_sub(start);
            let past_zone = offset.rem_euclid(QUARTER_HOUR);
            let past_any_zone = offset.saturating_abs() - WIDEST_ZONE;
            start_gap =
                Some(past_zone.min(QUARTER_HOUR - past_zone).max(past_any_zone).unsigned_abs());
            let lasted = (clock.ended - clock.began).num_seconds();
            end_gap = Some(lasted.abs_diff(end.saturating_sub(start)));
        }
        Pair { line, dumplog, start_gap, end_gap }
    }

    fn has_same_points(&self) -> bool {
        self.line.points == Some(self.dumplog.closing.points.value)
    }

    fn has_same_turns(&self) -> bool {
        self.line.turns.is_none_or(|turns| turns == self.dumplog.closing.turns)
    }

    fn has_same_hero(&self) -> bool {
        let roles = self.line.role.zip(self.dumplog.role.as_deref());
        self.line.maxhp == Some(self.dumplog.closing.maxhp)
            && roles.is_none_or(|(logged, shown)| logged == shown)
    }

    /// Whether both went equally far, and so far that two games would not.
    fn has_telling_progress(&self) -> bool {
        let turns = self.dumplog.closing.turns;
        turns >= TELLING_TURNS && self.line.turns == Some(turns) && self.has_same_hero()
    }

    /// A line with no times has its dates, which keep a quick quit from a like one in another year.
    fn has_other_days(&self) -> bool {
        let days = self.line.birthdate.zip(self.line.deathdate).zip(self.dumplog.clock);
        self.line.starttime.is_none()
            && days
                .is_some_and(|(days, own)| days != (day_number(own.began), day_number(own.ended)))
    }

    /// The line's ending and the dumplog's.
    fn endings(&self) -> [Option<Ending>; 2] {
        [self.line.death.map(Ending::of_variant_death), self.dumplog.closing.ending]
    }

    /// A game that was restored from a copy ends twice, and the later dumplog replaces the earlier
    /// one under the same name. So do those of two games that began in one second.
    ///
    /// It takes real signs of that, or an edit to the line would be a way to lose its dumplog.
    fn is_other_ending(&self) -> bool {
        if is_instant(self.line) {
            let points = Some(self.dumplog.closing.points.value);
            return self.start_gap > Some(0)
                || self.end_gap > Some(1)
                || contradicts(&Line { points, ..self.line.clone() }, self.dumplog);
        }
        if self.start_gap >= Some(INSTANT) {
            return !self.has_telling_progress();
        }
        if self.end_gap.is_some_and(|gap| gap < INSTANT) {
            return false;
        }
        let (is_later, [logged, shown]) = (self.end_gap.is_some(), self.endings());
        let ended_otherwise = logged.zip(shown).is_some_and(|(logged, shown)| logged != shown);
        match logged {
            Some(Ending::Ascended) if self.has_same_turns() => false,
            Some(Ending::Ascended) if shown == logged => self.can_be_won_again(),
            // A win is multiplied, so no loss comes to its score.
            Some(Ending::Ascended) => !self.has_same_points(),
            // The fault that ended the game can end it again on the same turn.
            Some(Ending::Trickery | Ending::Panicked) if is_later || ended_otherwise => true,
            _ => !self.has_same_turns() || is_later && ended_otherwise,
        }
    }

    /// A game goes on from its checkpoint, which for a win is the arrival on the Astral Plane. So
    /// two wins share all but that level, and a long stay there would change the score.
    fn can_be_won_again(&self) -> bool {
        /// What the Astral Plane can add to a low score.
        const ASTRAL_POINTS: i64 = 100_000;
        let is_near = |logged: Option<i64>, shown: i64, slack: i64| {
            let slack = slack + if self.has_same_points() { 0 } else { shown / 10 };
            logged.is_none_or(|logged| logged.abs_diff(shown) < slack.unsigned_abs())
        };
        let closing = &self.dumplog.closing;
        self.end_gap.is_none_or(|gap| gap >= MINUTES)
            && is_near(self.line.turns, closing.turns, TELLING_TURNS)
            && is_near(self.line.points, closing.points.value, ASTRAL_POINTS)
    }

    /// Whether they are one game beyond doubt, although they differ somewhere.
    fn is_sure(&self) -> bool {
        let lasted = self.line.starttime.zip(self.line.endtime).map(|(a, b)| a.abs_diff(b));
        // Summer time moves a clock by half an hour or an hour.
        let has_telling_length =
            lasted >= Some(MINUTES) && matches!(self.end_gap, Some(0 | 1800 | 3600));
        match self.start_gap {
            Some(_) if self.has_telling_progress() => true,
            Some(_) => {
                (has_telling_length || self.dumplog.starttime.is_some())
                    && self.has_same_hero()
                    && (self.has_same_turns() || self.has_same_points())
            }
            // Only a win is rare enough to be told without its score.
            None => {
                self.has_telling_progress()
                    && (self.has_same_points() || self.endings().contains(&Some(Ending::Ascended)))
            }
        }
    }
}

/// Whether the line's game was so short that another can have taken its dumplog's name.
pub(crate) fn is_instant(line: &Line<&str>) -> bool {
    line.turns.is_none_or(|turns| turns < TELLING_TURNS)
        && line.starttime.zip(line.endtime).is_some_and(|(start, end)| is_brief(start, end))
}

/// Why a dumplog that is filed under a line, or handed in with it, is not that game's.
pub(crate) fn objection(line: &Line<&str>, dumplog: &Dumplog) -> Option<&'static str> {
    if !is_same_player(line, dumplog) {
        return Some("it is another player's");
    }
    let pair = Pair::of(line, dumplog);
    pair.is_other_ending().then(|| match pair.endings() {
        _ if pair.start_gap >= Some(INSTANT) => "it tells of a game that began at another time",
        [Some(Ending::Ascended), Some(Ending::Died)] => "it tells of another ending, a death",
        [Some(Ending::Ascended), _] if pair.has_same_points() => {
            "it tells of another ending, with the same score after other turns"
        }
        _ => "it tells of another ending",
    })
}

/// How well a dumplog suits a line, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// They differ in nothing, so the pairing accuses nobody even if it is wrong.
    Agrees,
    /// They differ, but share too much to be two games.
    Differs,
}

/// The stricter test, for a dumplog whose file name does not tie it to the line. `None` if to pair
/// them would be a guess.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn fit(line: &Line<&str>, dumplog: &Dumplog) -> Option<Fit> {
    let pair = Pair::of(line, dumplog);
    if !is_same_player(line, dumplog) || pair.start_gap > Some(0) || pair.has_other_days() {
        return None;
    }
    let agrees = pair.has_same_points()
        && pair.has_same_turns()
        && matches!(pair.end_gap, None | Some(0 | 1800 | 3600))
        && !contradicts(line, dumplog);
    if agrees {
        return Some(Fit::Agrees);
    }
    (pair.is_sure() && !pair.is_other_ending()).then_some(Fit::Differs)
}

/// The start times near a line's own, if no other game of its player can have begun then.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn near_starts(line: &Line<&str>) -> Option<impl Iterator<Item = i64> + use<>> {
    let (start, end, near) = (line.starttime?, line.endtime?, INSTANT.cast_signed());
    let is_long = line.turns? > near && end.saturating_sub(start) > 2 * near;
    let times = start.saturating_sub(near)..start.saturating_add(near);
    is_long.then(|| times.filter(move |&time| time != start))
}

/// Whether a dumplog that is filed under one of those times went just as far as the line's game.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn went_as_far(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let pair = Pair::of(line, dumplog);
    dumplog.name.is_some()
        && pair.has_same_turns()
        && pair.has_same_hero()
        && objection(line, dumplog).is_none()
}
