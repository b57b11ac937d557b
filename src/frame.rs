//! The polars frame.

use std::path::Path;

pub use polars::frame::DataFrame;

use crate::audit::{Game, Options};
use crate::columns::COLUMNS;
use crate::input::{Error, Plan, first_problem};
use crate::saved::{Batch, Collector};

/// Audits xlogfiles, logfiles, record files, dumplogs, and folders or archives of them, by path or
/// URL.
///
/// Rows come in input order; docs/columns.md describes the columns.
pub fn audit_frame(paths: &[impl AsRef<Path>], options: &Options) -> Result<DataFrame, Error> {
    let mut all = Collector::new(Batch::new(&[], COLUMNS.iter()))?;
    let make = |games: &[Game<&str>]| {
        Batch::new(&games.iter().collect::<Vec<_>>(), COLUMNS.iter()).into_frame()
    };
    let coverage = Plan::new(paths, options).run(options, make, |frame| all.push(frame?))?;
    first_problem(coverage.problems).map(|()| all.finish())
}
