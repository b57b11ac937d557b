//! The ranking of low-score ascensions.

use std::io;
use std::path::Path;

use super::{Error, Rows};
use crate::audit::{Game, Options};
use crate::input::Coverage;
pub use crate::report::lowscore::Order;
use crate::report::lowscore::{COLUMNS, Candidates};
use crate::saved::stream;

/// Ranks the ascensions below [`Options::low_score`], as far as the rank `top`.
///
/// ```
/// let options = nhaudit::Options::default();
/// let ranking = nhaudit::lowscore(&["fixtures/server"], &options, nhaudit::Order::Points, Some(1))?;
/// assert_eq!(ranking.frame.column("rank")?.i64()?.get(0), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn lowscore(
    paths: &[impl AsRef<Path>],
    options: &Options,
    order: Order,
    top: Option<usize>,
) -> Result<Rows, Error> {
    let (candidates, mut coverage) = candidates(paths, options, order)?;
    coverage.notes.extend(candidates.left_out());
    Rows::of(&COLUMNS, candidates.ranking(order, top.unwrap_or(usize::MAX)).rows(), coverage)
}

pub(crate) fn candidates(
    paths: &[impl AsRef<Path>],
    options: &Options,
    order: Order,
) -> io::Result<(Candidates, Coverage)> {
    let mut all = Candidates::default();
    let make = |games: &[Game<&str>]| Candidates::of(games, options.low_score, order);
    let mut coverage = stream(paths, options, make, |later| {
        all.absorb(later);
        Ok(())
    })?;
    coverage.notes.extend(options.acknowledgements.unmatched_rulings());
    Ok((all, coverage))
}
