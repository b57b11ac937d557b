//! The in-play points that do not come from kills.

mod discovery;

pub(crate) use discovery::{Circumstances, Class, Lesson, Use, known_at_start};

use super::POINTS_PER_XP;

pub(crate) const IDENTIFICATION: i64 = 10;
pub(crate) const TRIPE: i64 = 4;
pub(crate) const SINK: i64 = 4;
pub(crate) const SQUEAKY_BOARD: i64 = 9;
pub(crate) const NOVEL: i64 = 80;
pub(crate) const DISARM: i64 = 32;
pub(crate) const DEAD_CAT: i64 = 90;
pub(crate) const LIVE_CAT: i64 = 60;

/// The Oracle's award for a first minor consultation.
pub(crate) fn minor_consultation(after_major: bool) -> i64 {
    if after_major { 9 } else { 21 }
}

/// The Oracle's award for a first major consultation, paid in full.
pub(crate) fn major_consultation(hero_level: i64, after_minor: bool) -> i64 {
    (10 + hero_level) * if after_minor { 9 } else { 21 }
}

/// The least that a later Tourist earns by entering the Sanctum at this depth, and the five Planes.
pub(crate) fn tourist_ascension(sanctum: i64) -> i64 {
    6 * POINTS_PER_XP * sanctum.clamp(0, 50)
}

/// Whether some awards add up to `points`. All are sums of 4, 9 and 10.
pub(crate) fn is_reachable(points: i64) -> bool {
    points >= 0 && !matches!(points, 1 | 2 | 3 | 5 | 6 | 7 | 11 | 15)
}
