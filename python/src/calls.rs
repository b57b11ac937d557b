//! The calls on paths.

use std::ffi::OsString;
use std::path::PathBuf;

use nhaudit::{Choice, Rows};
use pyo3::prelude::*;

use crate::game::Answer;
use crate::options::{Options, invalid};
use crate::run::interruptible;
use crate::stream::{Scan, Table};

/// The rows, the warnings and the notes.
type Told = PyResult<(Table, Vec<String>, Vec<String>)>;

fn told(rows: PyResult<Rows>) -> Told {
    rows.map(|rows| (Table(rows.frame), rows.coverage.warnings, rows.coverage.notes))
}

#[pyfunction]
pub(crate) fn audit(py: Python<'_>, paths: Vec<PathBuf>, options: &Options) -> Told {
    told(interruptible(py, options, move |options| nhaudit::audit_rows(&paths, options)))
}

#[pyfunction]
pub(crate) fn scan(paths: Vec<PathBuf>, options: &Options) -> Scan {
    Scan { paths, options: options.for_run() }
}

#[pyfunction]
pub(crate) fn standings(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    options: &Options,
    top: usize,
) -> Told {
    told(interruptible(py, options, move |options| nhaudit::standings(&paths, options, top)))
}

#[pyfunction]
pub(crate) fn review(py: Python<'_>, paths: Vec<PathBuf>, options: &Options, top: usize) -> Told {
    told(interruptible(py, options, move |options| nhaudit::review(&paths, options, top)))
}

#[pyfunction]
pub(crate) fn lowscore(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    options: &Options,
    by: &str,
    top: Option<usize>,
) -> Told {
    let order = by.parse().or(Err(invalid("by is points or excess")))?;
    told(interruptible(py, options, move |options| nhaudit::lowscore(&paths, options, order, top)))
}

#[pyfunction]
pub(crate) fn diff(py: Python<'_>, old: PathBuf, new: PathBuf, options: &Options) -> Told {
    told(interruptible(py, options, move |options| nhaudit::diff(old, new, options)))
}

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    options: &Options,
    claim: &str,
    xlogfile: Option<PathBuf>,
    game: Option<String>,
    line: Option<&str>,
) -> PyResult<Answer> {
    let (claim, mut choice) = (claim.parse().map_err(invalid)?, Choice::default());
    (choice.game, choice.line) = (game, line.map(str::parse).transpose().map_err(invalid)?);
    let settle =
        move |options: &_| nhaudit::verify(&paths, xlogfile.as_deref(), options, &choice, claim);
    interruptible(py, options, settle).map(Answer)
}

#[pyfunction]
pub(crate) fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| nhaudit::run_command_line(arguments))
}
