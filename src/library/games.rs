//! Audits that give games.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use super::{Error, Partial};
use crate::audit::{Game, Options};
use crate::input::Coverage;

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
    let mut games = Vec::new();
    let (coverage, result) = read(paths, options, keep, |later| {
        games.extend(later);
        Ok(())
    });
    result?;
    Ok(Partial { games, ..coverage.into() }.whole()?.games)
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
    let take = |games: Vec<Game>| match games.into_iter().try_for_each(&mut each) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(io::ErrorKind::Interrupted.into()),
    };
    read(paths, options, |_| true, take).0
}

fn read(
    paths: &[impl AsRef<Path>],
    options: &Options,
    keep: impl Fn(&Game<&str>) -> bool + Sync,
    mut take: impl FnMut(Vec<Game>) -> io::Result<()> + Send,
) -> (Coverage, io::Result<()>) {
    let make =
        |games: &[Game<&str>]| games.iter().filter(|game| keep(game)).map(Game::owned).collect();
    let take = |games| options.progress.check().and_then(|()| take(games));
    #[cfg(feature = "frame")]
    {
        let mut sources = crate::saved::Sources::open(paths, options);
        sources.gets_receipt = |_| true;
        sources.run(options, make, take)
    }
    #[cfg(not(feature = "frame"))]
    {
        let mut plan = crate::input::Plan::new(paths, options);
        plan.small_batches = true;
        plan.run(options, make, take)
    }
}
