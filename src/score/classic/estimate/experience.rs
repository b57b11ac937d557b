//! How many points the hero's experience total backs.

use super::model::{self, percent};
use super::{Played, TOP_HERO_LEVEL, Valued, counted};
use crate::game::Span;
use crate::score::POINTS_PER_XP;

/// The experience points, which the level alone may have to tell.
pub(super) fn shown(played: Played<'_>) -> Span {
    let (rules, level) = (played.kills, played.hero_level());
    let least = rules.experience_for_level(level);
    match played.dumplog.experience {
        Some(points @ 0..) => Span::exactly(points),
        _ if level == TOP_HERO_LEVEL => Span::at_least(least),
        _ => Span::new(least, rules.experience_for_level(level + 1)),
    }
}

/// The most points that the awards behind this total plausibly paid, if none paid over `largest`.
pub(super) fn credited(played: Played<'_>, largest: i64) -> i64 {
    let (rules, total) = (played.kills, shown(played));
    let needed = |level: i64| rules.experience_for_level(level);
    let was_cut = total.known() == Some(needed(played.hero_level() + 1) - 1);
    let (share, largest) = if was_cut {
        (model::DRAINED_EXPERIENCE_SHARE, largest.max(model::HIDDEN_AWARD))
    } else {
        (model::EXPERIENCE_SHARE, largest)
    };
    // One award gains at most one level. The rest of its experience is dropped, but not its points.
    let dropped = (2..=played.hero_level())
        .map(|level| (largest / POINTS_PER_XP - (needed(level + 1) - needed(level))).max(0));
    percent(total.max, share).saturating_add(dropped.sum()).saturating_mul(POINTS_PER_XP)
}

/// How many monsters can have drained the hero. One that did may have lived, so any other sign of a
/// lost level counts for several.
pub(super) fn drainers(kills: &[Valued<'_>], played: Played<'_>) -> i64 {
    let slain = kills.iter().filter(|kill| kill.species.drains()).map(|kill| counted(kill.slain));
    let (dumplog, level) = (played.dumplog, played.hero_level());
    // Draining leaves the total one short of the level that was lost, and at last leaves none.
    let short_of_next = played.kills.experience_for_level(level + 1) - 1;
    let was_drained =
        [Some(0), Some(short_of_next)].contains(&dumplog.experience) || dumplog.was_drained();
    slain.sum::<i64>() + if was_drained { model::UNSLAIN_DRAINERS } else { 0 }
}
