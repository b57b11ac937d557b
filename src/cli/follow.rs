//! `audit --follow`.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};

use super::inputs::Inputs;
use super::output::{Format, Stdout};
use super::replace::Replacement;
use super::{Status, note, print};
use crate::audit::Game;
use crate::audit::Options;
use crate::columns::TextWriter;
use crate::input::{Coverage, Follower};
use crate::report::html::{Links, Occasion, Report};
use crate::report::terminal;
use crate::settings::Template;
use crate::tournament::Tournament;

const POLL: Duration = Duration::from_millis(200);

/// Runs until it is interrupted, and then exits with the status of the games seen.
pub(super) fn watch(
    inputs: &Inputs,
    options: &Options,
    format: Format,
    only_flagged: bool,
    report: Option<&Path>,
    urls: Option<&Template>,
) -> Result<Status> {
    if format == Format::Json {
        bail!("--follow never reaches the end of a JSON array: use --format ndjson");
    }
    let mut page = report.map(|path| LivePage::new(path, inputs, options, urls)).transpose()?;
    let mut follower = Follower::new(&inputs.paths, options)?;
    let (stop, stopping) = mpsc::channel();
    ctrlc::set_handler(move || _ = stop.send(()))?;
    let stdout = || Stdout::new(report.is_some());
    let mut data = format
        .data()
        .map(|format| TextWriter::for_games(stdout(), format).map(|writer| (format, writer)))
        .transpose()?;
    let is_silent = inputs.quiet && page.is_some();
    let mut status = Status::Clean;
    if !inputs.quiet {
        note("following; Ctrl-C stops");
    }
    let mut is_last = false;
    loop {
        follower.poll(|games| {
            page.iter_mut().for_each(|page| page.add(games));
            let rows: Vec<&Game<&str>> =
                games.iter().filter(|game| !only_flagged || game.verdict.is_flagged()).collect();
            status = status.max(Status::flagged_if(rows.iter().any(|game| game.needs_attention())));
            match &mut data {
                Some((format, writer)) => writer.write(&format.games(&rows)?),
                None if is_silent => Ok(()),
                None => stdout().excuse(print(|out| {
                    rows.iter().try_for_each(|game| terminal::game(out, game))
                })),
            }
        })?;
        let troubles = follower.troubles();
        status = status.max(inputs.report(&troubles));
        page.as_mut().map(|page| page.publish(&troubles, !is_last)).transpose()?;
        if is_last {
            return Ok(status);
        }
        is_last = stopping.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout);
    }
}

/// An HTML report that is replaced whole whenever it is out of date.
struct LivePage<'a> {
    path: &'a Path,
    inputs: &'a Inputs,
    tournament: &'a Tournament,
    links: Links,
    report: Report,
    is_stale: bool,
}

impl<'a> LivePage<'a> {
    fn new(
        path: &'a Path,
        inputs: &'a Inputs,
        options: &'a Options,
        urls: Option<&Template>,
    ) -> Result<LivePage<'a>> {
        // So that a bad path fails before any work.
        Replacement::new(path, &inputs.files())?;
        let (tournament, links) = (&options.tournament, Links(urls.cloned()));
        Ok(LivePage { path, inputs, tournament, links, report: Report::default(), is_stale: true })
    }

    fn add(&mut self, games: &[Game<&str>]) {
        self.report.absorb(Report::of(games, self.tournament), self.tournament);
        self.is_stale = true;
    }

    /// The last page is written in any case, since it must no longer say that it is kept up.
    fn publish(&mut self, troubles: &Coverage, is_live: bool) -> Result<()> {
        super::sinks::admit(&mut self.report, troubles);
        if std::mem::take(&mut self.is_stale) || !troubles.problems.is_empty() || !is_live {
            let (tournament, links, made) = (self.tournament, &self.links, chrono::Utc::now());
            let mut file = Replacement::new(self.path, &self.inputs.files())?;
            self.report.write(&mut file, &Occasion { tournament, links, made, is_live })?;
            file.commit()?;
        }
        Ok(())
    }
}
