//! Facts to ranges to findings.
//!
//! There are three grades of knowledge. `bounds` holds what the rules prove, `estimate` what is
//! only likely, and `typical` what other games scored.

mod auditor;
pub(crate) mod bounds;
pub(crate) mod checks;
mod comparison;
mod depth;
pub(crate) mod estimate;
pub(crate) mod facts;
mod figures;
mod forecast;
mod judge;
mod lines;
mod options;
pub(crate) mod pairing;
pub(crate) mod possessions;
mod repeats;
mod row;
pub(crate) mod typical;

pub use auditor::Auditor;
pub(crate) use checks::reading;
pub use checks::{Check, Code, Finding, Severity};
pub(crate) use judge::Judge;
pub(crate) use lines::{LINE_LIMIT, Log, Tail};
pub use options::*;
pub(crate) use repeats::{Identity, Repeats};
pub use row::{Exclusion, Figures, Game, LowScore, Verdict};
pub(crate) use row::{Origin, Search, Source};
