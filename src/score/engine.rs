//! The end-of-game formula. Every sum saturates, as the game's does from 3.6 on.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::game::{Devotion, Ending, Span};

/// The depths at which Moloch's Sanctum can lie, in every version.
pub(crate) const SANCTUM: Span = Span::new(45, 53);

/// What an ascension does to in-play points, gold and the depth bonus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub enum Multiplier {
    /// Unchanged.
    One = 2,
    /// Half as much again, rounded down.
    OneAndAHalf = 3,
    /// Doubled.
    Two = 4,
}

impl Multiplier {
    pub(crate) const ALL: [Multiplier; 3] =
        [Multiplier::One, Multiplier::OneAndAHalf, Multiplier::Two];

    /// Multiplies `base` as the game does.
    pub fn apply(self, base: i64) -> i64 {
        match self {
            Multiplier::One => base,
            Multiplier::OneAndAHalf => base.saturating_add(base / 2),
            Multiplier::Two => base.saturating_mul(2),
        }
    }

    /// The largest base that comes to `product` or less.
    pub(crate) fn base_at_most(self, product: i64) -> i64 {
        match self {
            Multiplier::One => product,
            Multiplier::OneAndAHalf => 2 * product.div_euclid(3) + product.rem_euclid(3).min(1),
            Multiplier::Two => product.div_euclid(2),
        }
    }

    /// The smallest base that comes to `product` or more.
    pub(crate) fn base_at_least(self, product: i64) -> i64 {
        self.base_at_most(product.saturating_sub(1)) + 1
    }
}

impl From<Multiplier> for f64 {
    fn from(multiplier: Multiplier) -> f64 {
        f64::from(multiplier as u8) / 2.0
    }
}

impl TryFrom<f64> for Multiplier {
    type Error = &'static str;

    fn try_from(factor: f64) -> Result<Multiplier, Self::Error> {
        let found = Multiplier::ALL.into_iter().find(|&known| f64::from(known) == factor);
        found.ok_or("a multiplier is 1, 1.5 or 2")
    }
}

/// Everything that decides a final score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// How the game ended.
    pub ending: Ending,
    /// The deepest depth reached, the Quest included.
    pub depth: i64,
    /// Points earned during play.
    pub in_play: i64,
    /// Gold carried, in containers too.
    pub gold: i64,
    /// Gold at the start.
    pub start_gold: i64,
    /// The final alignment against the starting one.
    pub devotion: Devotion,
    /// What the gems and amulets carried are worth.
    pub valuables_points: i64,
    /// What the artifacts carried are worth in points.
    pub artifact_points: i64,
    /// The hit points of the pets alongside.
    pub pet_hp: i64,
}

/// A final score. The other integer terms add up to `points`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The total.
    pub points: i64,
    /// Points earned during play.
    pub in_play: i64,
    /// Gold above the starting gold, less a tenth after a death.
    pub gold_points: i64,
    /// The depth bonus.
    pub depth_points: i64,
    /// The multiplier on the three terms above.
    pub multiplier: Multiplier,
    /// What the multiplier adds.
    pub multiplier_bonus: i64,
    /// Gems and amulets.
    pub valuables_points: i64,
    /// Artifacts and invocation items.
    pub artifact_points: i64,
    /// Pets' hit points.
    pub pet_points: i64,
}

impl Tally {
    /// A game with nothing but its ending and depth.
    pub fn new(ending: Ending, depth: i64) -> Tally {
        Tally {
            ending,
            depth,
            in_play: 0,
            gold: 0,
            start_gold: 0,
            devotion: Devotion::Original,
            valuables_points: 0,
            artifact_points: 0,
            pet_hp: 0,
        }
    }

    /// The final score, term by term.
    pub fn score(&self, rules: &Rules) -> Score {
        let gold_points = gold_points(self.ending, self.gold, self.start_gold);
        let depth_points = depth_bonus(self.depth);
        let base = self.in_play.saturating_add(gold_points).saturating_add(depth_points);
        let multiplier = rules.multiplier(self.ending, self.devotion);
        let multiplied = multiplier.apply(base);
        let carried = [self.valuables_points, self.artifact_points, self.pet_hp];
        let carried = if self.ending.scores_possessions() { carried } else { [0; 3] };
        let [valuables_points, artifact_points, pet_points] = carried;
        Score {
            points: carried.into_iter().fold(multiplied, i64::saturating_add),
            in_play: self.in_play,
            gold_points,
            depth_points,
            multiplier,
            multiplier_bonus: multiplied.saturating_sub(base),
            valuables_points,
            artifact_points,
            pet_points,
        }
    }

    /// The score as the status line shows it: no tax, multiplier, items or pets.
    pub fn running_score(&self) -> i64 {
        let gold = gold_points(Ending::Quit, self.gold, self.start_gold);
        self.in_play.saturating_add(gold).saturating_add(depth_bonus(self.depth))
    }
}

/// 50 points for each level below the first, and 1,000 more for each of levels 21 to 30.
pub fn depth_bonus(depth: i64) -> i64 {
    let depth = depth.max(1);
    (depth - 1).saturating_mul(50).saturating_add(1000 * (depth - 20).clamp(0, 10))
}

pub(crate) fn gold_points(ending: Ending, gold: i64, start_gold: i64) -> i64 {
    let gained = gold.saturating_sub(start_gold).max(0);
    if ending == Ending::Died { gained - gained / 10 } else { gained }
}

/// Whether the game's counter wrapped, or stuck at the top of a 32-bit or 64-bit integer.
pub(crate) fn is_overflowed(points: i64) -> bool {
    points < 0 || points == i64::from(i32::MAX) || points == i64::MAX
}
