//! Watches xlogfiles as they grow, on disk or at URLs.

mod followed;
mod growing;
mod late;
mod watched;

use std::cell::OnceCell;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use super::chunks::Chunk;
use super::coverage::Remarks;
use super::discover::{Finder, with_servers};
use super::notable::Notable;
use super::place::Spool;
use super::web::Web;
use super::{Coverage, Problem, lock};
use crate::audit::{Game, Options, Repeats};
use crate::settings::acknowledgements::Acknowledgements;
use followed::{Followed, Poll};
use watched::Watched;

#[derive(Clone, Copy, Default)]
pub(crate) struct Manner {
    /// Whether the games that a log has at the start go unreported.
    pub from_end: bool,
    /// Whether lines are kept for [`Follower::replay`].
    pub keeps_lines: bool,
}

/// Why games are reported.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum News {
    Ended,
    /// Their dumplogs have come late, and have raised or lifted a flag.
    Revised,
}

pub(crate) struct Follower<'a> {
    /// With the latest rulings.
    options: Options,
    web: Web,
    logs: Vec<Followed<'a>>,
    repeats: Repeats,
    chunk: Chunk,
    spool: Option<Spool>,
    /// Whether a replay would give something else than the games reported as ended.
    is_outdated: bool,
    /// The downloads and dumplogs that have failed since they were last asked for.
    failures: Mutex<Remarks>,
    warnings: Vec<String>,
}

impl<'a> Follower<'a> {
    /// A server that fails now is asked again later, unless there is no other log to follow.
    pub(crate) fn new(
        paths: &[PathBuf],
        options: &'a Options,
        manner: Manner,
    ) -> Result<Follower<'a>, Problem> {
        let mut web = Web::for_run(paths, options);
        let mut finder = Finder::new(options, &web);
        finder.sites();
        finder.coverage.problems.pop().map_or(Ok(()), Err)?;
        let (mut logs, mut failed) = (Vec::new(), Vec::new());
        for (path, site) in with_servers(paths, options) {
            let label = web.label(path);
            let problem = |fault| Problem::new(&label, fault);
            let mut watched =
                Watched::new(path, label.clone(), options.network.interval).map_err(problem)?;
            failed.extend(watched.fetch_if_due(&web).err().map(problem));
            logs.push(Followed::new(
                watched,
                site,
                Notable::new(&options.network),
                manner.from_end,
            ));
        }
        if failed.len() == logs.len() && !failed.is_empty() {
            return Err(failed.swap_remove(0));
        }
        web.stop_refreshing();
        let mut failures = Remarks::default();
        failed.iter().for_each(|problem| failures.add(&problem.path, &problem.cause));
        let (repeats, chunk, is_outdated) = Default::default();
        Ok(Follower {
            options: options.clone(),
            web,
            logs,
            repeats,
            chunk,
            spool: manner.keeps_lines.then(Spool::new),
            is_outdated,
            failures: Mutex::new(failures),
            warnings: options.servers.iter().filter_map(|server| server.warning.clone()).collect(),
        })
    }

    /// Reports the games that have ended since the last call. A half-written line waits.
    pub(crate) fn poll(
        &mut self,
        mut report: impl FnMut(&[Game<&str>], News) -> io::Result<()>,
    ) -> io::Result<()> {
        let Follower { options, web, logs, repeats, chunk, spool, is_outdated, failures, .. } =
            self;
        let poll = Poll { options, web, failures, sites: OnceCell::new() };
        for log in logs {
            *is_outdated |= log.read_new(&poll, chunk, repeats, spool.as_ref(), &mut report)?;
            *is_outdated |= log.look_again(&poll, &mut report)?;
        }
        Ok(())
    }

    /// Applies to the games from now on, and to a replay.
    pub(crate) fn rule(&mut self, acknowledgements: Acknowledgements) {
        (self.options.acknowledgements, self.is_outdated) = (acknowledgements, true);
    }

    /// Whether rulings, late dumplogs or unreported games call for a replay since the last one.
    pub(crate) fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    /// Audits every game so far anew, log by log.
    pub(crate) fn replay(&mut self, mut take: impl FnMut(&[Game<&str>])) -> io::Result<()> {
        let Follower { options, web, logs, is_outdated, failures, .. } = self;
        let poll = Poll { options, web, failures, sites: OnceCell::new() };
        let mut repeats = Repeats::default();
        *is_outdated = false;
        logs.iter().try_for_each(|log| log.replay(&poll, &mut repeats, &mut take))
    }

    /// What has failed since the last call. The following goes on.
    pub(crate) fn troubles(&mut self) -> Coverage {
        let problems = std::mem::take(&mut *lock(&self.failures)).into_problems().collect();
        let warnings = self.warnings.drain(..).chain(self.web.take_warnings()).collect();
        Coverage { problems, warnings, ..Coverage::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(count: usize, name: &str) -> String {
        let game = format!("version=3.6.7\tpoints=0\tdeath=quit\tname={name}\n");
        game.repeat(count)
    }

    /// Rewrites a log of `before` games as the first are reported, and gives the lines seen after.
    fn seen_after_rewrite(before: usize, after: usize) -> Vec<i64> {
        let log = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&log, games(before, "old")).unwrap();
        let options = Options::default();
        let mut follower =
            Follower::new(&[log.path().to_owned()], &options, Manner::default()).unwrap();
        let (mut rewrite, mut seen) = (Some(games(after, "newer")), Vec::new());
        for _ in 0..3 {
            let report = |games: &[Game<&str>], _| match rewrite.take() {
                Some(text) => std::fs::write(&log, text),
                None => {
                    seen.extend(games.iter().filter_map(|game| game.line));
                    Ok(())
                }
            };
            follower.poll(report).unwrap();
        }
        seen
    }

    #[test]
    fn notices_a_truncation_while_games_are_reported() {
        assert_eq!(seen_after_rewrite(20, 1), [1]);
    }

    /// The names that one poll reports.
    fn poll(follower: &mut Follower<'_>) -> String {
        let mut names = Vec::new();
        let report = |games: &[Game<&str>], _| {
            names.extend(games.iter().map(|game| game.fields.name.unwrap().to_owned()));
            Ok(())
        };
        follower.poll(report).unwrap();
        names.join(" ")
    }

    #[test]
    fn reads_what_reaches_the_old_file_after_a_rotation() {
        let (folder, options) = (tempfile::tempdir().unwrap(), Options::default());
        let [log, old] = ["xlogfile", "xlogfile.1"].map(|name| folder.path().join(name));
        std::fs::write(&log, games(1, "a")).unwrap();
        let mut follower =
            Follower::new(std::slice::from_ref(&log), &options, Manner::default()).unwrap();
        std::fs::rename(&log, &old).unwrap();
        std::fs::write(&log, games(1, "b")).unwrap();
        assert_eq!([poll(&mut follower), poll(&mut follower)].join(" ").trim(), "a b");
        let mut old = std::fs::File::options().append(true).open(old).unwrap();
        io::Write::write_all(&mut old, games(1, "late").as_bytes()).unwrap();
        assert_eq!(poll(&mut follower), "late");
    }

    #[test]
    fn a_longer_copy_gives_only_its_new_games() {
        let (folder, options) = (tempfile::tempdir().unwrap(), Options::default());
        let [log, copy] = ["xlogfile", "copy"].map(|name| folder.path().join(name));
        std::fs::write(&log, games(2, "a")).unwrap();
        let mut follower =
            Follower::new(std::slice::from_ref(&log), &options, Manner::default()).unwrap();
        assert_eq!(poll(&mut follower), "a a");
        std::fs::write(&copy, games(3, "a") + &games(1, "b")).unwrap();
        std::fs::rename(&copy, &log).unwrap();
        assert_eq!(poll(&mut follower), "a b");
        // As `cp` does it.
        std::fs::write(&log, "").unwrap();
        assert_eq!(poll(&mut follower), "");
        std::fs::write(&log, games(3, "a") + &games(1, "b") + &games(1, "c")).unwrap();
        assert_eq!(poll(&mut follower), "c");
    }

    #[test]
    fn reads_a_longer_rewrite_from_its_start() {
        assert_eq!(seen_after_rewrite(2, 5), [1, 2, 3, 4, 5]);
    }
}
