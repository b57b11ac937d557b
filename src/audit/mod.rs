//! The auditor: it decides which rulebook judges a game, puts the score through that book's
//! formula, and holds the logs against each other.

pub(crate) mod admission;
mod auditor;
pub(crate) mod checks;
mod comparison;
mod figures;
mod first_turn;
mod judge;
mod lines;
mod options;
pub(crate) mod pairing;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod progress;
pub(crate) mod recognise;
mod repeats;
pub(crate) mod restored;
mod row;
pub(crate) mod typical;
pub(crate) mod witness;

pub use auditor::{Auditor, Memory};
pub(crate) use checks::reading;
pub(crate) use judge::Judge;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use lines::{LINE_LIMIT, Log, Tail};
pub use options::*;
pub(crate) use repeats::{Identity, Repeats};
pub use row::{Exclusion, Game, Verdict};
pub(crate) use row::{Origin, Search, Source};

pub use crate::game::{Check, Code, Finding, Severity};
pub use crate::score::{Figures, LowScore};
