//! The ascension multiplier, forward and backward.

use serde::{Deserialize, Serialize};

use crate::game::Span;

/// What an ascension does to in-play points, gold and the depth bonus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub enum Multiplier {
    /// Unchanged.
    #[default]
    One = 2,
    /// Half as much again, rounded down.
    OneAndAHalf = 3,
    /// Doubled.
    Two = 4,
}

impl Multiplier {
    const ALL: [Multiplier; 3] = [Multiplier::One, Multiplier::OneAndAHalf, Multiplier::Two];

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

/// The multipliers that a game may have had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Multipliers {
    pub least: Multiplier,
    pub most: Multiplier,
}

impl Multipliers {
    pub(crate) fn only(multiplier: Multiplier) -> Multipliers {
        Multipliers { least: multiplier, most: multiplier }
    }

    pub(crate) fn known(self) -> Option<Multiplier> {
        (self.least == self.most).then_some(self.least)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Multiplier> {
        Multiplier::ALL.into_iter().filter(move |one| (self.least..=self.most).contains(one))
    }

    pub(crate) fn apply(self, base: Span) -> Span {
        Span::new(self.least.apply(base.min), self.most.apply(base.max))
    }

    /// What multiplying adds to `base`.
    pub(crate) fn bonus(self, base: Span) -> Span {
        let product = self.apply(base);
        Span::new(product.min.saturating_sub(base.min), product.max.saturating_sub(base.max))
    }

    /// The bases that multiply into `product`. Where none does, `min` lies above `max`.
    #[inline]
    pub(crate) fn undo(self, product: Span) -> Span {
        Span::new(self.most.base_at_least(product.min), self.least.base_at_most(product.max))
    }
}
