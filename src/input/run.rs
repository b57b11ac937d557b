//! The library's ways to audit files.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use crate::audit::Game;
use crate::audit::Options;
use crate::input::{Coverage, Plan, Problem};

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
    Frame(#[from] io::Error),
}

/// Audits the same inputs as `audit_frame`, and returns the games that `keep` accepts.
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
    let (games, coverage) = Plan::new(paths, options).collect(options, keep)?;
    first_problem(coverage.problems).map(|()| games)
}

/// Audits the same inputs as `audit_frame`, and hands each game to `each` in input order, until
/// that breaks. No game is kept, and an input that cannot be read costs no other its games.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let (paths, mut games) = (["no-such-file", "fixtures/server"], 0);
/// let coverage = nhaudit::audit_each(&paths, &nhaudit::Options::default(), |_game| {
///     games += 1;
///     ControlFlow::Continue(())
/// });
/// assert!(games > 0);
/// assert_eq!(coverage.problems[0].path, "no-such-file");
/// ```
#[must_use = "it names the inputs that could not be read"]
pub fn audit_each(
    paths: &[impl AsRef<Path>],
    options: &Options,
    mut each: impl FnMut(Game) -> ControlFlow<()> + Send,
) -> Coverage {
    let make = |games: &[Game<&str>]| games.iter().map(Game::owned).collect::<Vec<_>>();
    let take = |games: Vec<Game>| match games.into_iter().try_for_each(&mut each) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(io::ErrorKind::Interrupted.into()),
    };
    let mut plan = Plan::new(paths, options);
    plan.small_batches = true;
    plan.run_until_refused(options, make, take).0
}

pub(crate) fn first_problem(problems: Vec<Problem>) -> Result<(), Error> {
    problems.into_iter().next().map_or(Ok(()), |problem| Err(problem.into()))
}
