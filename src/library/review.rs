//! The games that need a person.

use std::io;
use std::path::Path;

use super::standings::season;
use super::{Error, Rows};
use crate::audit::Options;
use crate::input::Coverage;
use crate::report::review::{columns, rows};
use crate::tournament::{Docket, Review};

/// Lists the games that need a person, the weightiest first, with the audit's columns and `trophies`.
///
/// Those are the flagged games, the dumplogs whose line is gone, and the games with something odd
/// that are behind the first `top` ranks of a trophy. A game with a ruling is not listed.
///
/// ```
/// let review = nhaudit::review(&["fixtures/server"], &nhaudit::Options::default(), 10)?.frame;
/// assert!(review.column("name")?.str()?.iter().any(|name| name == Some("doctored-low")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(paths: &[impl AsRef<Path>], options: &Options, top: usize) -> Result<Rows, Error> {
    let (review, coverage) = listed(paths, options, top)?;
    Rows::of(&columns(), rows(&review), coverage)
}

pub(crate) fn listed(
    paths: &[impl AsRef<Path>],
    options: &Options,
    top: usize,
) -> io::Result<(Review, Coverage)> {
    let (rules, mut docket) = (&options.tournament, Docket::default());
    let (season, mut coverage) = season(
        paths,
        options,
        top,
        |games, season| Docket::of(games, season, rules),
        |later, season| docket.absorb(later, season, rules, top),
    )?;
    let review = docket.review(&season, rules, top);
    coverage.warnings.extend(review.left_out());
    coverage.notes.extend(options.acknowledgements.unmatched_acknowledgements());
    Ok((review, coverage))
}
