//! The summary on standard output.

use std::io;

use super::{Games, InTurn, Sink, Write};
use crate::audit::Options;
use crate::cli::print;
use crate::input::Coverage;
use crate::report::summary::Summary;

/// How many flagged games the summary lists, without `--flagged` and with it.
const FLAGGED_SHOWN: [usize; 2] = [100, 10_000];

pub(in crate::cli) struct Totals<'a> {
    options: &'a Options,
    quiet: bool,
    most_flagged: usize,
    summary: InTurn<Summary>,
}

impl<'a> Totals<'a> {
    pub(in crate::cli) fn new(options: &'a Options, flagged: bool, quiet: bool) -> Totals<'a> {
        let most_flagged = FLAGGED_SHOWN[usize::from(flagged)];
        Totals { options, quiet, most_flagged, summary: InTurn::new(Summary::default()) }
    }
}

impl Sink for Totals<'_> {
    fn prepare(&self, games: &Games<'_>) -> io::Result<Write<'_>> {
        let later = Summary::of(games.all, self.most_flagged);
        Ok(Box::new(move || {
            self.summary.get().absorb(later, self.most_flagged);
            Ok(())
        }))
    }

    fn finish(self: Box<Self>, coverage: &Coverage) -> io::Result<()> {
        let mut summary = self.summary.into_inner();
        summary.lines_without_game = coverage.lines_without_game;
        let rules = self.options.tournament.name();
        print(|out| if self.quiet { summary.print_flagged(out) } else { summary.print(out, rules) })
    }
}
