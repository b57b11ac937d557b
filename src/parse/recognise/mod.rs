//! The one place that tells which game wrote a line or a dumplog.
//!
//! What stays open is `unknown`, or a list of rulesets, and never a guess.

mod dumplog;
mod line;

pub(super) use dumplog::{Style, Wording, dumplog, role_code, rulesets_of, titled};
pub(super) use line::{Key, Keys, logfile_line, xlogfile_line};

/// Whether a version is a date, as notdNetHack's are: `2022.5.30`.
fn is_dated(version: &str) -> bool {
    version.split('.').next().is_some_and(|major| major.len() == "2022".len())
}
