//! The library's ways to audit files.

use std::path::Path;

use crate::audit::Game;
use crate::auditor::Options;
use crate::input::{Plan, Problem};

/// Why an audit gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input is missing, is no NetHack log, or is corrupt. A damaged line is no error: it
    /// becomes an `unreadable` row.
    #[error(transparent)]
    Input(#[from] Problem),
    /// The frame could not be built.
    #[error(transparent)]
    Frame(#[from] std::io::Error),
}

/// Audits xlogfiles, logfiles, record files, dumplogs, and folders or archives of them.
///
/// Rows come in input order; docs/columns.md describes the columns.
#[cfg(feature = "frame")]
pub fn audit_frame(
    paths: &[impl AsRef<Path>],
    options: &Options,
) -> Result<crate::DataFrame, Error> {
    use crate::frame::{Batch, Collector};
    use crate::table::COLUMNS;

    let mut all = Collector::new(Batch::new(&[], COLUMNS.iter()))?;
    let make = |games: &[Game<&str>]| {
        Batch::new(&games.iter().collect::<Vec<_>>(), COLUMNS.iter()).into_frame()
    };
    let outcome = Plan::new(paths, options).run(options, make, |frame| all.push(frame?))?;
    first_problem(outcome.problems).map(|()| all.finish())
}

/// Audits the same inputs as [`audit_frame`], and returns the games that `keep` accepts.
///
/// ```
/// let options = nhaudit::Options::default();
/// let flagged = nhaudit::audit_games(&["fixtures/server"], &options, |game| game.verdict.is_flagged())?;
/// let receipt = nhaudit::Receipt::of(&flagged[0]);
/// assert!(!receipt.findings.is_empty());
/// # Ok::<(), nhaudit::Error>(())
/// ```
pub fn audit_games(
    paths: &[impl AsRef<Path>],
    options: &Options,
    keep: impl Fn(&Game<&str>) -> bool + Sync,
) -> Result<Vec<Game>, Error> {
    let (games, outcome) = Plan::new(paths, options).collect(options, keep)?;
    first_problem(outcome.problems).map(|()| games)
}

fn first_problem(problems: Vec<Problem>) -> Result<(), Error> {
    problems.into_iter().next().map_or(Ok(()), |problem| Err(problem.into()))
}
