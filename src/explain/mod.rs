//! A score explained: receipts, rulings on claims, and the calculator's events.

pub(crate) mod claim;
pub(crate) mod events;
mod receipt;
mod remainder;
mod terms;

pub use claim::{Claim, Outcome, Ruling};
pub use events::Play;
pub use receipt::{Citation, KillWorth, Receipt, Term};
