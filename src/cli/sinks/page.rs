//! The HTML report.

use std::io;

use super::{Games, InTurn, Sink, Write};
use crate::auditor::Options;
use crate::cli::replace::Replacement;
use crate::input::Outcome;
use crate::report::html::Report;
use crate::report::summary::Summary;
use crate::settings::Template;

pub(in crate::cli) struct Page<'a> {
    file: Replacement,
    options: &'a Options,
    urls: Option<Template>,
    gathered: InTurn<(Summary, Report)>,
}

impl<'a> Page<'a> {
    pub(in crate::cli) fn new(
        file: Replacement,
        options: &'a Options,
        urls: Option<Template>,
    ) -> Page<'a> {
        Page { file, options, urls, gathered: InTurn::new(Default::default()) }
    }
}

impl Sink for Page<'_> {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        // The report keeps its own flagged games.
        let later = (Summary::of(games.all, 0), Report::of(games.all));
        Ok(Box::new(move || {
            let (summary, report) = &mut *self.gathered.get();
            summary.absorb(later.0, 0);
            report.absorb(later.1);
            Ok(())
        }))
    }

    fn finish(mut self: Box<Self>, outcome: &Outcome) -> io::Result<()> {
        let (mut summary, report) = self.gathered.into_inner();
        summary.lines_without_game = outcome.lines_without_game;
        let rules = self.options.tournament.name();
        report.write(&mut self.file, &summary, rules, self.urls.as_ref())?;
        self.file.commit()
    }
}
