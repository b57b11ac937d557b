//! A score explained: receipts, rulings on claims, and the calculator's events.

pub(crate) mod calculator;
mod claim;
pub(crate) mod events;
mod receipt;
mod story;
mod terms;

pub use claim::{Claim, Outcome, Ruling};
pub use events::Play;
pub use receipt::{Citation, KillWorth, Receipt, Term};
