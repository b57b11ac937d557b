//! The library's calls on paths: one for each thing that the program does with logs.

#[cfg(feature = "frame")]
mod batches;
#[cfg(feature = "frame")]
mod diff;
mod error;
#[cfg(feature = "frame")]
pub(crate) mod find;
#[cfg(feature = "frame")]
mod frames;
mod games;
#[cfg(feature = "frame")]
pub(crate) mod lowscore;
#[cfg(all(feature = "frame", feature = "html"))]
mod report;
#[cfg(feature = "frame")]
pub(crate) mod review;
#[cfg(feature = "frame")]
mod save;
#[cfg(feature = "frame")]
pub(crate) mod standings;

pub use error::{Error, Partial};
pub use games::{audit_each, audit_games};
#[cfg(all(feature = "frame", feature = "html"))]
pub use report::write_report;
#[cfg(feature = "cli")]
pub(crate) use report::{admit, finish_report, is_in_report};
#[cfg(feature = "frame")]
pub use {
    batches::{Batches, audit_batches},
    diff::diff,
    find::{Choice, Place, find_game, verify},
    frames::{DataFrame, Rows, audit_frame, audit_parts, audit_rows},
    lowscore::{Order, lowscore},
    review::review,
    save::write_audit,
    standings::standings,
};
