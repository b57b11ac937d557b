//! A tournament's standings.

use std::io;
use std::path::Path;

use super::{Error, Rows};
use crate::audit::{Game, Options};
use crate::input::Coverage;
use crate::report::standings::COLUMNS;
use crate::saved::stream;
use crate::tournament::{Award, Season};

/// Awards the trophies under [`Options::tournament`], as far as the rank `top`.
///
/// ```
/// let standings = nhaudit::standings(&["fixtures/server"], &nhaudit::Options::default(), 3)?.frame;
/// assert_eq!(standings.column("trophy")?.str()?.get(0), Some("lowest-win"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn standings(paths: &[impl AsRef<Path>], options: &Options, top: usize) -> Result<Rows, Error> {
    let (season, coverage) = season(paths, options, top, |_, _| (), |(), _| ())?;
    Rows::of(&COLUMNS, season.awards(&options.tournament, top).flat_map(Award::into_rows), coverage)
}

/// Gathers the season. `make` sees each batch of games with its own season, and `take` gets the
/// result with the season so far.
pub(crate) fn season<P: Send>(
    paths: &[impl AsRef<Path>],
    options: &Options,
    top: usize,
    make: impl Fn(&[Game<&str>], &Season) -> P + Sync,
    mut take: impl FnMut(P, &Season) + Send,
) -> io::Result<(Season, Coverage)> {
    let mut options = options.clone();
    options.tournament.notable_ranks = top.max(options.tournament.notable_ranks);
    let (rules, mut season) = (&options.tournament, Season::default());
    let make = |games: &[Game<&str>]| {
        let later = Season::of(games, rules, top);
        (make(games, &later), later)
    };
    let mut coverage = stream(paths, &options, make, |(part, later)| {
        season.absorb(later, rules, top);
        take(part, &season);
        Ok(())
    })?;
    coverage.notes.extend(options.acknowledgements.unmatched_rulings());
    coverage.warnings.extend(season.all_outside(rules));
    Ok((season, coverage))
}
