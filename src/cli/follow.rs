//! `audit --follow`.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};

use super::console::warn;
use super::inputs::Inputs;
use super::output::{Format, Stdout};
use super::replace::Replacement;
use super::{Status, note, print};
use crate::Acknowledgements;
use crate::audit::{Game, Options};
use crate::columns::TextWriter;
use crate::input::{Coverage, Follower, Manner, News, read_settings};
use crate::report::html::{Links, Occasion, Report};
use crate::report::terminal;
use crate::settings::Template;

const POLL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[group(id = "following")]
pub(super) struct Flags {
    /// Keep watching the files, and report each game as it ends. An HTML report is kept up to date
    #[arg(long, help_heading = "Reading")]
    pub follow: bool,
    /// With --follow, report only the games that end from now on. Earlier ones still count for
    /// duplicates and in an HTML report
    #[arg(long, requires = "follow", help_heading = "Reading")]
    from_end: bool,
}

impl Flags {
    /// Runs until it is interrupted, and then exits with the status of the games reported.
    pub(super) fn watch(
        &self,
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
        let mut rulings = inputs.acknowledge.as_deref().and_then(RulingsFile::new);
        let manner = Manner { from_end: self.from_end, keeps_lines: page.is_some() };
        let mut follower = Follower::new(&inputs.paths, options, manner)?;
        let (stop, stopping) = mpsc::channel();
        super::signals::on_stop(move || _ = stop.send(()))?;
        let stdout = || Stdout::new(report.is_some());
        let mut data = format
            .data()
            .map(|format| TextWriter::for_games(stdout(), format).map(|writer| (format, writer)))
            .transpose()?;
        let is_silent = inputs.quiet && page.is_some();
        let (mut status, mut is_first, mut is_last) = (Status::Clean, true, false);
        loop {
            if let Some(changed) = rulings.as_mut().and_then(RulingsFile::read_if_changed) {
                follower.rule(changed);
            }
            follower.poll(|games, news| {
                page.iter_mut().filter(|_| news == News::Ended).for_each(|page| page.add(games));
                // A flag that is lifted must reach those who were told of it.
                let is_wanted = |game: &&Game<&str>| {
                    !only_flagged || game.verdict.is_flagged() || news == News::Revised
                };
                let rows: Vec<&Game<&str>> = games.iter().filter(is_wanted).collect();
                status = status.max(Status::flagged_if(games.iter().any(Game::needs_attention)));
                match &mut data {
                    Some((format, writer)) => writer.write(&format.games(&rows)?),
                    None if is_silent => Ok(()),
                    None => stdout().excuse(print(|out| {
                        rows.iter().try_for_each(|game| terminal::game(out, game))
                    })),
                }
            })?;
            if std::mem::take(&mut is_first) && !inputs.quiet {
                note("following; Ctrl-C stops");
            }
            if let Some(page) = page.as_mut().filter(|_| follower.is_outdated()) {
                page.clear();
                follower.replay(|games| page.add(games))?;
            }
            let troubles = follower.troubles();
            status = status.max(inputs.report(&troubles));
            page.as_mut().map(|page| page.publish(troubles, !is_last)).transpose()?;
            if is_last {
                return Ok(status);
            }
            is_last = stopping.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout);
        }
    }
}

/// The file of `--acknowledge`, which an admin adds to while the run goes on.
struct RulingsFile<'a> {
    path: &'a Path,
    /// Its time and size when it was last read.
    stamp: Option<(SystemTime, u64)>,
}

impl<'a> RulingsFile<'a> {
    /// `None` for a pipe, which can be read only once.
    fn new(path: &'a Path) -> Option<RulingsFile<'a>> {
        path.is_file().then(|| RulingsFile { path, stamp: stamp(path) })
    }

    fn read_if_changed(&mut self) -> Option<Acknowledgements> {
        let stamp = stamp(self.path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return None;
        }
        let read = read_settings(self.path, Acknowledgements::from_toml);
        read.inspect_err(|problem| warn(format!("{problem}; the earlier rulings stay"))).ok()
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// An HTML report that is replaced whole whenever it is out of date.
struct LivePage<'a> {
    path: &'a Path,
    inputs: &'a Inputs,
    options: &'a Options,
    links: Links,
    report: Report,
    /// Each thing that has gone wrong, once.
    troubles: Coverage,
    is_stale: bool,
    has_failed: bool,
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
        let links = Links(urls.cloned());
        let (report, troubles, has_failed) = Default::default();
        Ok(LivePage { path, inputs, options, links, report, troubles, is_stale: true, has_failed })
    }

    fn add(&mut self, games: &[Game<&str>]) {
        let rules = &self.options.tournament;
        self.report.absorb(Report::of(games, rules), rules);
        self.is_stale = true;
    }

    fn clear(&mut self) {
        self.report = Report::default();
        super::sinks::admit(&mut self.report, &self.troubles);
    }

    /// The last page is written in any case, since it must no longer say that it is kept up.
    fn publish(&mut self, mut troubles: Coverage, is_live: bool) -> Result<()> {
        troubles.problems.retain(|problem| !self.troubles.problems.contains(problem));
        super::sinks::admit(&mut self.report, &troubles);
        self.is_stale |= !troubles.problems.is_empty();
        self.troubles.problems.extend(troubles.problems);
        self.troubles.warnings.extend(troubles.warnings);
        if !is_live {
            return self.write(false);
        }
        // Windows does not replace a file that a reader holds open, so the next poll tries again.
        if self.is_stale {
            let fault = self.write(true).err();
            if let Some(fault) = fault.as_ref().filter(|_| !self.has_failed) {
                warn(format!("{fault:#}; the report will be written as soon as it can be"));
            }
            (self.is_stale, self.has_failed) = (fault.is_some(), fault.is_some());
        }
        Ok(())
    }

    fn write(&mut self, is_live: bool) -> Result<()> {
        let (options, links, made) = (self.options, &self.links, chrono::Utc::now());
        let mut file = Replacement::new(self.path, &self.inputs.files())?;
        self.report.write(&mut file, &Occasion { options, links, made, is_live })?;
        Ok(file.commit()?)
    }
}
