//! The columns that a formula fills.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

use crate::game::Span;

/// What the audit worked out about a score. An unknown is `None`, never 0, and so is
/// a figure that the game's formula has no use for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// The deepest depth, the Quest included.
    pub depth: Option<i64>,
    /// The gold that was scored.
    pub gold: Option<i64>,
    /// What the sum is multiplied by.
    pub multiplier: Option<f64>,
    /// Points for gems and amulets.
    pub valuables_points: Option<i64>,
    /// Points for artifacts.
    pub artifact_points: Option<i64>,
    /// How many pets came along.
    pub pets: Option<i64>,
    /// The in-play points that the claimed score implies.
    pub in_play: Option<Span>,
    /// The least that the game can have scored: a proof.
    pub floor: Option<i64>,
    /// The most that it can have scored, or plausibly did where the rules set no limit.
    pub ceiling: Option<i64>,
    /// The best estimate.
    pub expected: Option<i64>,
    /// How far the score lies outside floor and ceiling; negative below.
    pub discrepancy: Option<i64>,
    /// The least that any ascension scores at this Sanctum depth.
    pub minimum: Option<i64>,
    /// The score less `minimum`.
    pub excess: Option<i64>,
    /// What games with such a line usually score: a statistic, computed without the score.
    pub typical: Option<i64>,
}

impl Figures {
    /// The score that an unusual one is held against. A dumplog is better evidence than a statistic.
    pub(crate) fn usual(&self) -> Option<i64> {
        if self.ceiling.is_some() { self.expected } else { self.typical }
    }
}

/// How low an ascension's score is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum LowScore {
    /// The least that any ascension scores in this dungeon.
    Minimum,
    /// Nothing but the depth bonus, multiplied.
    DepthOnly,
    /// Below the low-score threshold.
    Low,
}
