//! The HTML report.

use std::io;

use super::{Games, InTurn, Sink, Write};
use crate::audit::Options;
use crate::cli::replace::Replacement;
use crate::input::Coverage;
use crate::report::html::{Links, Occasion, Report};
use crate::settings::Template;
use crate::tournament::Tournament;

pub(in crate::cli) struct Page<'a> {
    file: Replacement,
    tournament: &'a Tournament,
    links: Links,
    report: InTurn<Report>,
}

impl<'a> Page<'a> {
    pub(in crate::cli) fn new(
        file: Replacement,
        options: &'a Options,
        urls: Option<Template>,
    ) -> Page<'a> {
        let report = InTurn::new(Report::default());
        Page { file, tournament: &options.tournament, links: Links(urls), report }
    }
}

impl Sink for Page<'_> {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let later = Report::of(games.all, self.tournament);
        Ok(Box::new(move || {
            self.report.get().absorb(later, self.tournament);
            Ok(())
        }))
    }

    fn finish(self: Box<Self>, coverage: &Coverage) -> io::Result<()> {
        let Page { mut file, tournament, links, report } = *self;
        let mut report = report.into_inner();
        admit(&mut report, coverage);
        let made = chrono::Utc::now();
        report.write(&mut file, &Occasion { tournament, links: &links, made, is_live: false })?;
        file.commit()
    }
}

/// Has the report own up to what a run could not read.
pub(in crate::cli) fn admit(report: &mut Report, coverage: &Coverage) {
    let problems = coverage.problems.iter().map(|problem| (&*problem.path, &*problem.cause));
    report.admit(problems, &coverage.warnings, coverage.lines_without_game);
}
