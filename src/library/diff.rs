//! The difference between two audits.

use std::io;
use std::path::Path;

use super::{Error, Rows};
use crate::audit::Options;
use crate::saved::diff::{COLUMNS, Comparison};

/// The games that were changed, removed or added between two audits or logs.
///
/// If a side cannot be read whole, nothing is compared, and the error carries no rows.
///
/// ```
/// let (old, new) = ("fixtures/saved/format-1.parquet", "fixtures/server/xlogfile");
/// let changes = nhaudit::diff(old, new, &nhaudit::Options::default())?.frame;
/// assert!(changes.column("change")?.str()?.iter().all(|change| change != Some("removed")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diff(
    old: impl AsRef<Path>,
    new: impl AsRef<Path>,
    options: &Options,
) -> Result<Rows, Error> {
    let (comparison, coverage) = Comparison::of(old.as_ref(), new.as_ref(), options)?;
    let differences = comparison.map(Comparison::differences).transpose()?.into_iter().flatten();
    let rows = differences.map(|one| options.progress.check().and(one).map(|one| one.row()));
    Rows::of(&COLUMNS, rows.collect::<io::Result<Vec<_>>>()?.into_iter(), coverage)
}
