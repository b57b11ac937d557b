//! Facts to ranges to findings.
//!
//! `bounds` holds what the rules prove, and `estimate` what is only likely. No figure from
//! `estimate` may make a game `impossible`.

mod acknowledge;
mod bounds;
mod checks;
pub(crate) mod claim;
mod depth;
mod estimate;
pub(crate) mod events;
mod facts;
mod judge;
mod possessions;
pub(crate) mod receipt;
mod remainder;
mod repeats;
mod row;
mod settings;
pub(crate) mod standings;
mod terms;
mod tournament;
pub(crate) mod wording;

pub use acknowledge::Acknowledgements;
pub use checks::{Check, Finding, Severity};
pub(crate) use checks::{contradictions, reading};
pub(crate) use judge::Judge;
pub use receipt::{Citation, KillWorth, Receipt, Term};
pub(crate) use repeats::Repeats;
pub(crate) use row::Source;
pub use row::{Exclusion, Figures, Game, LowScore, Verdict};
pub use settings::SettingsError;
pub(crate) use settings::read_time;
pub(crate) use tournament::PRESETS;
pub use tournament::Tournament;
