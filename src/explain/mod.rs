//! A score explained: receipts, answers to claims, and the calculator.

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod calculator;
mod claim;
mod receipt;

pub use claim::{Claim, Outcome, Ruling};
pub use receipt::{Receipt, Support};

pub use crate::score::classic::Play;
pub use crate::score::{Citation, KillWorth, Term};
