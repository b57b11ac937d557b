//! Audits that give a polars frame.

use std::io;
use std::path::Path;

pub use polars::frame::DataFrame;

use super::{Error, Partial};
use crate::audit::{Game, Options};
use crate::columns::{COLUMNS, Cell, Kind, Part, Table};
use crate::input::Coverage;
use crate::saved::{Batch, Sources};

/// A call's rows, and what else it has to say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rows {
    /// The columns that the program writes, with the same types.
    pub frame: DataFrame,
    /// The warnings and notes that the program would print.
    pub coverage: Coverage,
}

impl Rows {
    /// Fails if an input did.
    pub(crate) fn of(
        columns: &[(&str, Kind)],
        rows: impl Iterator<Item = Vec<Cell<'static>>>,
        coverage: Coverage,
    ) -> Result<Rows, Error> {
        let mut frame = Table::typed(columns, []).frame()?;
        Table::in_parts(columns, rows).try_for_each(|part| append(&mut frame, part.frame()?))?;
        Rows::whole(frame, coverage)
    }

    fn whole(frame: DataFrame, coverage: Coverage) -> Result<Rows, Error> {
        let Partial { frame, coverage, .. } = Partial { frame, ..coverage.into() }.whole()?;
        Ok(Rows { frame, coverage })
    }
}

/// Audits xlogfiles, logfiles, record files, dumplogs, and folders or archives of them, by path or
/// URL. A path may also be an audit that was saved as Parquet or Arrow.
///
/// Rows come in input order, with those of saved audits last; docs/columns.md describes the columns.
pub fn audit_frame(paths: &[impl AsRef<Path>], options: &Options) -> Result<DataFrame, Error> {
    audit_rows(paths, options).map(|rows| rows.frame)
}

/// As [`audit_frame`], with the run's warnings and notes.
pub fn audit_rows(paths: &[impl AsRef<Path>], options: &Options) -> Result<Rows, Error> {
    gather(paths, options, frame_of)
}

/// Audits the same inputs as [`audit_frame`], and gives a row for each part of each game.
///
/// ```
/// let options = nhaudit::Options::default();
/// let kills = nhaudit::audit_parts(&["fixtures/server"], &options, nhaudit::Part::Kills)?.frame;
/// assert!(kills.column("species")?.str()?.iter().any(|species| species == Some("newt")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn audit_parts(
    paths: &[impl AsRef<Path>],
    options: &Options,
    part: Part,
) -> Result<Rows, Error> {
    gather(paths, options, |games| part.table(&games.iter().collect::<Vec<_>>()).frame())
}

pub(super) fn frame_of(games: &[Game<&str>]) -> io::Result<DataFrame> {
    Batch::new(&games.iter().collect::<Vec<_>>(), COLUMNS.iter()).into_frame()
}

/// Hands `take` what `make` makes of each batch.
pub(super) fn each_frame(
    paths: &[impl AsRef<Path>],
    options: &Options,
    make: impl Fn(&[Game<&str>]) -> io::Result<DataFrame> + Sync,
    mut take: impl FnMut(DataFrame) -> io::Result<()> + Send,
) -> io::Result<Coverage> {
    let sources = Sources { small_batches: false, ..Sources::open(paths, options) };
    let (coverage, result) = sources.run(options, make, |frame| take(frame?));
    result.map(|()| coverage)
}

fn gather(
    paths: &[impl AsRef<Path>],
    options: &Options,
    make: impl Fn(&[Game<&str>]) -> io::Result<DataFrame> + Sync,
) -> Result<Rows, Error> {
    let mut frame = make(&[])?;
    let coverage = each_frame(paths, options, make, |later| append(&mut frame, later))?;
    Rows::whole(frame, coverage)
}

fn append(frame: &mut DataFrame, later: DataFrame) -> io::Result<()> {
    frame.vstack_mut_owned(later).map(drop).map_err(io::Error::other)
}
