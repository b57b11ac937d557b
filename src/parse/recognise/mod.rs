//! The one place that tells which game wrote a line or a dumplog.
//!
//! What stays open is `unknown`, or a list of rulesets, and never a guess.

mod dumplog;

pub(super) use dumplog::{Mark, Style, Wording, dumplog, role_code, rulesets_of, titled};
