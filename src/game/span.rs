use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A figure known only to lie in `min..=max`. Sums stop at `i64::MAX`, which stands for "no limit".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The least that it can be.
    pub min: i64,
    /// The most that it can be.
    pub max: i64,
}

impl Span {
    /// Exactly zero.
    pub const ZERO: Span = Span::exactly(0);

    /// Anything from `min` to `max`.
    pub const fn new(min: i64, max: i64) -> Span {
        Span { min, max }
    }

    /// One known figure.
    pub const fn exactly(value: i64) -> Span {
        Span::new(value, value)
    }

    /// Anything from `min` up.
    pub const fn at_least(min: i64) -> Span {
        Span::new(min, i64::MAX)
    }

    /// The figure, if only one is possible.
    pub fn known(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    /// Whether `value` is possible.
    pub fn contains(self, value: i64) -> bool {
        self.min <= value && value <= self.max
    }

    pub(crate) fn middle(self) -> i64 {
        self.min.midpoint(self.max)
    }

    /// The narrowest span that holds both.
    pub(crate) fn hull(self, other: Span) -> Span {
        Span::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub(crate) fn overlap(self, other: Span) -> Option<Span> {
        let both = Span::new(self.min.max(other.min), self.max.min(other.max));
        (both.min <= both.max).then_some(both)
    }
}

impl Add for Span {
    type Output = Span;

    fn add(self, other: Span) -> Span {
        Span::new(self.min.saturating_add(other.min), self.max.saturating_add(other.max))
    }
}

/// What is left of one figure once the other is taken off.
impl Sub for Span {
    type Output = Span;

    fn sub(self, other: Span) -> Span {
        Span::new(self.min.saturating_sub(other.max), self.max.saturating_sub(other.min))
    }
}
