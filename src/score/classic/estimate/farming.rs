//! The deaths that the list did not count, because their species had reached the cap.
//!
//! Nothing bounds them for certain. But each takes time, and each adds to the experience total.

use super::kills::{Valued, armoured};
use super::model::{self, percent};
use super::{Allowance, Played};
use crate::score::{Kill, LaterKills, MOST_DEATHS, Trait};

pub(super) fn beyond_cap(kills: &[Valued<'_>], played: Played<'_>) -> Allowance {
    let (mut uncounted, mut farmed) = (0, 0);
    for kill in kills.iter().filter(|kill| kill.is_capped()) {
        let worth = LateWorth::of(kill, played);
        uncounted += model::UNCOUNTED_DEATHS * worth.born;
        let born = played.turns() / model::TURNS_PER_BORN * worth.born;
        let revived = played.turns() / turns_per_revival(kill, played) * worth.revived;
        // The species share the hero's time.
        farmed = born.max(revived).max(farmed);
    }
    Allowance {
        unbacked: uncounted + percent(farmed, model::UNBACKED_FARMING_SHARE),
        backed: uncounted + farmed,
    }
}

/// The points for doing nothing but kill the best of the capped species.
pub(super) fn at_full_speed(kills: &[Valued<'_>], played: Played<'_>) -> i64 {
    // Where kills are divided, experience and points part ways.
    if played.kills.repeats == LaterKills::Divided || played.is_unpaid_pacifist() {
        return 0;
    }
    let best = kills.iter().filter(|kill| kill.is_capped()).map(|kill| kill.each).max();
    played.turns() * model::MOST_KILLS_PER_TURN * best.unwrap_or(0)
}

/// The points for one more of a capped species.
struct LateWorth {
    born: i64,
    /// For one that was revived, or split from another.
    revived: i64,
}

impl LateWorth {
    fn of(kill: &Valued<'_>, played: Played<'_>) -> LateWorth {
        let rules = &played.facts.rules;
        let late = Kill { deaths: MOST_DEATHS, ..armoured(kill.species, kill.level, played) };
        let revived = Kill { repeat: Some(MOST_DEATHS), ..late };
        LateWorth { born: late.points(rules), revived: revived.points(rules) }
    }
}

fn turns_per_revival(kill: &Valued<'_>, played: Played<'_>) -> i64 {
    if kill.species.is(Trait::Revives) {
        model::TURNS_PER_RIDER
    } else if kill.species.is(Trait::Multiplies) {
        model::TURNS_PER_FARMED
    } else if played.kills.repeats != LaterKills::InFull {
        model::TURNS_PER_CHEAP_REPEAT
    } else {
        model::TURNS_PER_REVIVED
    }
}
