//! What a Tourist earns by sightseeing, in the games that pay for it.

use super::kills::{Reach, Valued, armoured};
use super::model::{self, percent};
use super::{Allowance, Played};
use crate::game::{Branch, Role};
use crate::score::depth::DEEPEST;
use crate::score::{Change, POINTS_PER_XP, Species, Trait};

fn is_paid(played: Played<'_>) -> bool {
    played.facts.may_be(Role::Tourist) && played.has(Change::TouristExperience)
}

/// Each new level pays its difficulty in experience.
pub(super) fn new_levels(played: Played<'_>) -> i64 {
    if !is_paid(played) {
        return 0;
    }
    let depth = played.depth();
    let difficulties = |branch: &Branch| {
        let (levels, deepest) = (branch.levels.clamp(0, DEEPEST), branch.deepest.clamp(0, DEEPEST));
        match branch.name.as_str() {
            Branch::PLANES | Branch::QUEST | Branch::LUDIOS => levels * depth,
            _ => (0..levels).map(|above| (deepest - above).max(0)).sum(),
        }
    };
    let experience = match &played.dumplog.overview {
        Some(overview) => overview.branches.iter().map(difficulties).sum(),
        None => percent((1..=depth).sum(), 100 + model::SIDE_BRANCH_SHARE),
    };
    POINTS_PER_XP * experience
}

/// The first photograph of a species pays as much as a kill.
#[derive(Default)]
pub(super) struct Photos {
    /// Anyway, one of each species that died. With experience, one of each that is within reach.
    pub allowance: Allowance,
    /// The points for the best one.
    pub largest: i64,
}

impl Photos {
    pub(super) fn of(kills: &[Valued<'_>], reach: Reach, played: Played<'_>) -> Photos {
        if !is_paid(played) {
            return Photos::default();
        }
        let (rules, depth) = (&played.facts.rules, played.depth());
        let is_within_reach = |species: &&Species| {
            species.level() <= depth + model::PHOTO_REACH
                && (depth >= model::EEL_DEPTH || !species.is(Trait::Eel))
        };
        let photo = |species: &'static Species| {
            let level = species.level_at(reach.difficulty, reach.hero_level);
            armoured(species, level, played).points(rules)
        };
        let photos: Vec<i64> =
            Species::all(rules).iter().filter(is_within_reach).map(photo).collect();
        let unbacked = kills.iter().map(|kill| kill.each).sum();
        Photos {
            allowance: Allowance { unbacked, backed: unbacked + photos.iter().sum::<i64>() },
            largest: photos.into_iter().max().unwrap_or(0),
        }
    }
}
