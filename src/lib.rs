//! Recomputes NetHack scores from xlogfiles and dumplogs, and flags the ones that do not add up.
//!
//! [`audit_frame`] goes from paths to a polars [`DataFrame`] with one row for each game:
//!
//! ```
//! # #[cfg(feature = "frame")] {
//! let frame = nhaudit::audit_frame(&["fixtures/server"], &nhaudit::Options::default())?;
//! let verdicts = frame.column("verdict")?.str()?;
//! assert!(verdicts.iter().any(|verdict| verdict == Some("impossible")));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`audit_games`] gives the same games as serde types, and [`Receipt::of`] itemises one. [`parse`]
//! reads single lines and dumplogs, and [`score`] is the engine.
//!
//! With `default-features = false` the crate is its core, which has no files, threads, C or polars
//! and runs in a browser: [`Auditor`] takes text, and [`Ruling::on`] settles a low-score claim.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the program uses parts that the library does not")
)]

mod audit;
#[cfg(feature = "cli")]
mod cli;
mod columns;
mod explain;
#[cfg(feature = "frame")]
mod frame;
pub mod game;
#[cfg(feature = "files")]
mod input;
#[cfg(feature = "html")]
#[doc(hidden)]
pub mod page;
pub mod parse;
#[cfg(feature = "cli")]
mod query;
mod report;
#[cfg(feature = "frame")]
mod saved;
pub mod score;
mod settings;
mod text;
mod tournament;

pub use audit::typical::Model;
pub use audit::{Auditor, Caching, Fetch, Network, Options};
pub use audit::{Check, Code, Exclusion, Figures, Finding, Game, LowScore, Severity, Verdict};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use audit::progress::Progress;
pub use columns::Part;
pub use explain::{Citation, Claim, KillWorth, Outcome, Play, Receipt, Ruling, Term};
#[cfg(feature = "frame")]
pub use frame::{DataFrame, audit_frame};
#[cfg(feature = "files")]
pub use input::{Coverage, Error, Problem, audit_each, audit_games};
pub use settings::{Server, SettingsError};
pub use tournament::{Acknowledgements, Tournament};
