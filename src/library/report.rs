//! The HTML report.

use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use super::{Error, Partial};
use crate::audit::{Game, Options};
use crate::input::Coverage;
use crate::report::html::{Links, Occasion, Report, deserves_receipt};
use crate::saved::Sources;
use crate::settings::Template;

/// Writes one self-contained HTML page with the totals, the trophies and a list of games. `dumplog_url`
/// is a template, such as `https://example.org/%n/%t.txt`, for a link to each game.
///
/// If an input fails, the page is still written, and says so at its top.
///
/// ```
/// let mut page = Vec::new();
/// nhaudit::write_report(&["fixtures/server"], &nhaudit::Options::default(), None, &mut page)?;
/// assert!(String::from_utf8(page)?.contains("impossible"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_report(
    paths: &[impl AsRef<Path>],
    options: &Options,
    dumplog_url: Option<&str>,
    mut out: impl Write,
) -> Result<Coverage, Error> {
    let urls = dumplog_url.map(Template::for_urls).transpose();
    let links = Links(urls.map_err(|why| io::Error::new(io::ErrorKind::InvalidInput, why))?);
    let (rules, mut report) = (&options.tournament, Report::default());
    let sources = Sources { gets_receipt: is_in_report, ..Sources::open(paths, options) };
    let take = |later| {
        report.absorb(later, rules);
        Ok(())
    };
    let (coverage, result) = sources.run(options, |games| Report::of(games, rules), take);
    result?;
    finish_report(report, &coverage, options, &links, &mut out)?;
    Ok(Partial::from(coverage).whole()?.coverage)
}

/// Whether the report may show the game's receipt.
pub(crate) fn is_in_report(game: &Game<&str>) -> bool {
    deserves_receipt(game)
}

pub(crate) fn finish_report(
    mut report: Report,
    coverage: &Coverage,
    options: &Options,
    links: &Links,
    out: &mut impl Write,
) -> io::Result<()> {
    admit(&mut report, coverage);
    let made = SystemTime::now().into();
    report.write(out, &Occasion { options, links, made, is_live: false })
}

/// Has the report own up to what a run could not read.
pub(crate) fn admit(report: &mut Report, coverage: &Coverage) {
    let problems = coverage.problems.iter().map(|problem| (&*problem.path, &*problem.cause));
    report.admit(problems, &coverage.warnings, coverage.lines_without_game);
}
