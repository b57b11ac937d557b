//! The logarithm and the square root, rounded as the game rounds them.

use super::{CAP, FREE_TURNS, NetHack4};

impl NetHack4 {
    /// The points for so much gold, or so much worth in items.
    pub(super) fn log(&self, worth: i64) -> i64 {
        let plus_one = worth.max(0).saturating_add(1);
        if self.is_integer {
            log2(plus_one)
        } else {
            (1000.0 * (plus_one as f64).log2()).round() as i64
        }
    }

    /// The points for a share of the most that a category can hold.
    pub(super) fn root(&self, part: i64, whole: i64) -> i64 {
        let whole = whole.max(1);
        let part = part.clamp(0, whole);
        if self.is_integer {
            (i128::from(CAP * CAP) * i128::from(part) / i128::from(whole)).isqrt() as i64
        } else {
            (CAP as f64 * (part as f64 / whole as f64).sqrt()).round() as i64
        }
    }

    pub(super) fn penalty(&self, turns: i64) -> i64 {
        match turns {
            ..=FREE_TURNS => 0,
            _ if self.is_integer => log2(turns) - log2(FREE_TURNS),
            _ => (1000.0 * (turns as f64 / FREE_TURNS as f64).log2()) as i64,
        }
    }
}

/// 1,024 times the logarithm. Squaring a number doubles its logarithm, and so shows one more bit.
fn log2(mut number: i64) -> i64 {
    /// The least number whose square a signed 64-bit integer cannot hold, as the game has it.
    const TOO_LARGE: i64 = 3_037_000_499;
    let (mut log, mut step) = (0, 1024);
    while number > 1 {
        if number % 2 == 1 && number < TOO_LARGE && step > 1 {
            (number, step) = (number * number, step / 2);
        } else {
            (number, log) = (number / 2, log + step);
        }
    }
    log
}
