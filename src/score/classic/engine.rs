//! The end-of-game formula. Every sum saturates, also for games whose own counter wraps.

use serde::{Deserialize, Serialize};

use super::{Multiplier, Multipliers, Scoring};
use crate::game::{Devotion, Ending, Span};
use crate::score::Rules;
use crate::score::rulebook::Quirk;

/// NetHack's formula, and where its forks' differ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classic {
    pub doubling: Doubling,
    /// The depth beyond which the final score, unlike the running one, gains nothing.
    pub depth_cap: Option<i64>,
    pub overflow: Overflow,
}

impl Classic {
    /// 3.4.3's, and its forks'.
    pub(crate) const ORIGINAL: Classic =
        Classic { doubling: Doubling::Always, depth_cap: None, overflow: Overflow::Wraps };
    /// 3.6's, and all that came after it.
    pub(crate) const ALIGNED: Classic =
        Classic { doubling: Doubling::ByAlignment, depth_cap: None, overflow: Overflow::Sticks };

    /// Whether the counter lost the score of a game that earned at least `floor`.
    pub(crate) fn has_overflowed(self, points: i64, floor: i64) -> bool {
        // A counter that wraps can go all the way round to a small positive score.
        let can_wrap = self.overflow == Overflow::Wraps && floor > i64::from(i32::MAX);
        is_overflowed(points) || can_wrap && points < floor
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubling {
    Always,
    /// x2 in the starting alignment, x1.5 if converted and helmed back, and x1 in another.
    ByAlignment,
}

/// What the score counter does at the top of a C `long`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Wraps,
    Sticks,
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
    /// Whether an Anachrononaut of dNetHack failed to save the future, which forfeits the doubling.
    #[serde(default)]
    pub future_lost: bool,
}

/// A final score. The other integer terms add up to `points`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
            future_lost: false,
        }
    }

    /// The final score, term by term. A game with another formula pays nothing for any of these.
    pub fn score(&self, rules: &Rules) -> Score {
        rules.classic().map(|rules| self.score_by(&rules)).unwrap_or_default()
    }

    pub(crate) fn score_by(&self, rules: &Scoring) -> Score {
        let forfeits = self.future_lost && rules.has_quirk(Quirk::MustSaveFuture);
        let earned = rules.multiplier(self.ending, self.devotion);
        self.score_at(if forfeits { Multiplier::One } else { earned }, rules)
    }

    #[inline]
    pub(crate) fn score_at(&self, multiplier: Multiplier, rules: &Scoring) -> Score {
        let gold_points = gold_points(self.ending, self.gold, self.start_gold);
        let depth_points = rules.depth_bonus(self.depth);
        let base = self.in_play.saturating_add(gold_points).saturating_add(depth_points);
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

/// The formula on ranges, for a game whose in-play points are not known. It also runs backward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub gold_points: Span,
    pub depth_points: Span,
    pub multipliers: Multipliers,
    /// Gems, amulets, artifacts and pets.
    pub carried: Span,
}

impl Terms {
    /// The sum that is multiplied.
    pub(crate) fn base(&self, in_play: Span) -> Span {
        in_play + self.gold_points + self.depth_points
    }

    /// The final score that a base leads to.
    pub(crate) fn points(&self, base: Span) -> Span {
        self.multipliers.apply(base) + self.carried
    }

    /// The inverse of `points`.
    #[inline]
    pub(crate) fn base_of(&self, points: i64) -> Span {
        let product = Span::exactly(points) - self.carried;
        self.multipliers.undo(Span::new(product.min.max(0), product.max))
    }

    /// The inverse of `base`. It is negative where the base is too small for the other terms.
    #[inline]
    pub(crate) fn in_play_of(&self, base: Span) -> Span {
        base - self.gold_points - self.depth_points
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
