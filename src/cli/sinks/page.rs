//! The HTML report.

use std::io;

use super::{Games, InTurn, Sink, Write};
use crate::audit::Options;
use crate::cli::replace::Replacement;
use crate::input::Coverage;
use crate::library::finish_report;
use crate::report::html::{Links, Report};
use crate::settings::Template;

pub(in crate::cli) struct Page<'a> {
    file: Replacement,
    options: &'a Options,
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
        Page { file, options, links: Links(urls), report }
    }
}

impl Sink for Page<'_> {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let later = Report::of(games.all, &self.options.tournament);
        Ok(Box::new(move || {
            self.report.get().absorb(later, &self.options.tournament);
            Ok(())
        }))
    }

    fn finish(self: Box<Self>, coverage: &Coverage) -> io::Result<()> {
        let Page { mut file, options, links, report } = *self;
        finish_report(report.into_inner(), coverage, options, &links, &mut file)?;
        file.commit()
    }
}
