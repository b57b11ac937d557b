//! Recomputes NetHack scores from xlogfiles and dumplogs, and flags the ones that do not add up.
//!
//! # From logs to a data frame
//!
//! Each call takes paths and [`Options`]. A path is a log, a dumplog, a folder, an archive, a URL
//! or an audit that was saved earlier. [`audit_frame`] gives a polars [`DataFrame`] with one row
//! for each game, and [`audit_batches`] gives the same rows without holding them all.
//!
//! ```
//! # #[cfg(feature = "frame")] {
//! let mut options = nhaudit::Options::default();
//! options.dumplogs.push("fixtures/server/dumplogs".into());
//! let frame = nhaudit::audit_frame(&["fixtures/server/xlogfile"], &options)?;
//! let verdicts = frame.column("verdict")?.str()?;
//! assert!(verdicts.iter().any(|verdict| verdict == Some("impossible")));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # When an input fails
//!
//! The other inputs are still read, and the error carries their rows.
//!
//! ```
//! # #[cfg(feature = "frame")] {
//! let result = nhaudit::audit_frame(&["no-such-log", "fixtures/server"], &Default::default());
//! let Err(nhaudit::Error::Input(partial)) = result else { panic!("it should fail") };
//! assert_eq!(partial.coverage.problems[0].path, "no-such-log");
//! assert_eq!(partial.frame.height(), 33);
//! # }
//! ```
//!
//! # Tournaments and nightly jobs
//!
//! [`standings()`], [`review()`], [`lowscore()`] and [`diff()`] give the [`Rows`] that the
//! program's commands of those names write. [`write_audit`] saves an audit, and [`write_report`]
//! writes the HTML report. [`Setup`] makes options from presets and files, as the flags do.
//!
//! ```
//! # #[cfg(feature = "frame")] {
//! let (paths, options) = (["fixtures/server"], nhaudit::Options::default());
//! let trophies = nhaudit::standings(&paths, &options, 3)?;
//! assert!(trophies.frame.height() > 0);
//! let changes = nhaudit::diff("fixtures/saved/format-1.parquet", paths[0], &options)?;
//! assert_eq!(changes.frame.height(), 0);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # One game
//!
//! [`find_game`] picks a game out of the logs, and [`audit_games`] gives many, as serde types. An
//! [`Auditor`] judges text that is already in memory. A [`Receipt`] itemises a game's score, and
//! [`verify()`] judges a [`Claim`] of a low score.
//!
//! ```
//! use nhaudit::{Auditor, Options, Receipt, Verdict};
//!
//! let options = Options::default();
//! let game = Auditor::new(&options).line("version=3.4.3:points=100:maxlvl=45:death=ascended");
//! assert_eq!(game.verdict, Verdict::Impossible);
//! assert!(Receipt::of(&game).terms.iter().any(|term| term.name == "depth"));
//! ```
//!
//! # Features
//!
//! With `default-features = false` the crate is its core, which has no files, threads, C or polars
//! and runs in a browser: the [`Auditor`], the parsers in [`parse`] and the engine in [`score`].
//! `files` adds paths, `frame` data frames and saved audits, `http` URLs and `html` the report.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// What only a higher feature calls is marked where it is entered, and keeps alive all that it uses.

mod audit;
#[cfg(feature = "cli")]
mod cli;
mod columns;
mod explain;
pub mod game;
#[cfg(feature = "files")]
mod input;
#[cfg(feature = "files")]
mod library;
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

pub use audit::progress::Progress;
pub use audit::typical::Model;
pub use audit::{Auditor, Caching, Fetch, Memory, Network, Options};
pub use audit::{Check, Code, Exclusion, Figures, Finding, Game, LowScore, Severity, Verdict};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use columns::{Part, Value};
#[doc(hidden)]
pub use explain::Play;
pub use explain::{Citation, Claim, KillWorth, Outcome, Receipt, Ruling, Support, Term};
#[cfg(feature = "files")]
pub use input::{Coverage, Problem, Setup};
#[cfg(feature = "files")]
pub use library::*;
#[cfg(feature = "frame")]
pub use saved::Binary;
pub use settings::acknowledgements::Acknowledgements;
pub use settings::tournament::Tournament;
pub use settings::{Server, SettingsError};
