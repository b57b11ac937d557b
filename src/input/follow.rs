//! Watches xlogfiles as they grow, on disk or at URLs.

mod growing;
mod watched;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::chunks::Chunk;
use super::coverage::Remarks;
use super::discover::{Finder, Sites, with_servers};
use super::notable::{Choice, Notable};
use super::open::label;
use super::stores::Site;
use super::web::Web;
use super::{Coverage, Problem, lock};
use crate::audit::{Auditor, Log, Options};
use crate::audit::{Game, Repeats};
use watched::Watched;

pub(crate) struct Follower<'a> {
    options: &'a Options,
    web: Web,
    logs: Vec<Followed<'a>>,
    repeats: Repeats,
    chunk: Chunk,
    /// The downloads and dumplogs that have failed since they were last asked for.
    failures: Mutex<Remarks>,
}

struct Followed<'a> {
    watched: Watched,
    site: usize,
    notable: Notable<'a>,
}

impl<'a> Follower<'a> {
    /// A server that fails now is asked again later, unless there is no other log to follow.
    pub(crate) fn new(paths: &[PathBuf], options: &'a Options) -> Result<Follower<'a>, Problem> {
        let mut web = Web::new(&options.network, &Arc::default());
        let mut finder = Finder::new(options, &web);
        finder.sites();
        finder.coverage.problems.pop().map_or(Ok(()), Err)?;
        let (mut logs, mut failed) = (Vec::new(), Vec::new());
        for (path, site) in with_servers(paths, options) {
            let problem = |fault| Problem::new(&label(path), fault);
            let mut watched = Watched::new(path, options.network.interval).map_err(problem)?;
            failed.extend(watched.fetch_if_due(&web).err().map(problem));
            logs.push(Followed { watched, site, notable: Notable::new(&options.network) });
        }
        if failed.len() == logs.len() && !failed.is_empty() {
            return Err(failed.swap_remove(0));
        }
        web.stop_refreshing();
        let mut failures = Remarks::default();
        failed.iter().for_each(|problem| failures.add(&problem.path, &problem.cause));
        let (repeats, chunk) = Default::default();
        Ok(Follower { options, web, logs, repeats, chunk, failures: Mutex::new(failures) })
    }

    /// Reports the games that have ended since the last call. A half-written line waits.
    pub(crate) fn poll(
        &mut self,
        mut report: impl FnMut(&[Game<&str>]) -> io::Result<()>,
    ) -> io::Result<()> {
        let Follower { options, web, logs, repeats, chunk, failures } = self;
        // Indexed anew for each poll that has games, since their dumplogs are new too.
        let mut sites: Option<Sites> = None;
        for Followed { watched, site, notable } in logs {
            if let Err(fault) = watched.fetch_if_due(web) {
                lock(failures).add(&watched.log().label, fault);
            }
            watched.read_new(chunk, |log, chunk| {
                let site =
                    &sites.get_or_insert_with(|| Finder::new(options, web).sites()).list[*site];
                let auditor = Auditor::new(options).for_variant(site.variant.as_ref());
                let downloads = choose(log, chunk, auditor, site, notable);
                let pair = |game: &mut Game<&str>| {
                    site.pair(game, downloads.has(game.line), None, failures)
                };
                let (text, mut games) = (log.text(chunk.bytes()), Vec::new());
                log.audit(&text, chunk.first_line, chunk.tail.as_ref(), auditor, &pair, &mut games);
                auditor.mark_repeats(repeats, &mut games);
                report(&games)
            })?;
        }
        Ok(())
    }

    /// What has failed since the last call. The following goes on.
    pub(crate) fn troubles(&mut self) -> Coverage {
        let failures = std::mem::take(&mut *lock(&self.failures));
        Coverage { problems: failures.into_problems().collect(), ..Coverage::default() }
    }
}

/// The chunk's lines whose dumplogs are worth a download.
fn choose(
    log: &Log,
    chunk: &Chunk,
    auditor: Auditor<'_>,
    site: &Site,
    notable: &mut Notable<'_>,
) -> Choice {
    if !site.downloads() {
        return Choice::none();
    }
    notable.survey(log, chunk, auditor, &mut Repeats::default());
    notable.choice()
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
        let mut follower = Follower::new(&[log.path().to_owned()], &options).unwrap();
        let (mut rewrite, mut seen) = (Some(games(after, "newer")), Vec::new());
        for _ in 0..3 {
            let report = |games: &[Game<&str>]| match rewrite.take() {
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
        let report = |games: &[Game<&str>]| {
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
        let mut follower = Follower::new(std::slice::from_ref(&log), &options).unwrap();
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
        let mut follower = Follower::new(std::slice::from_ref(&log), &options).unwrap();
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
