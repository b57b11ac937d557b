//! Watches xlogfiles as they grow.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use same_file::Handle;

use super::chunks::{Chunk, Chunker};
use super::growing::Growing;
use super::open::label;
use super::pairing::pair;
use super::shelf::Shelf;
use super::sniff::{Content, sniff};
use super::{Options, Plan, Problem};
use crate::audit::{Game, Repeats};
use crate::auditor::{Auditor, Log};
use crate::parse::Layout;

const CHUNK: usize = 1 << 20;

struct Watched {
    path: PathBuf,
    log: Log,
    handle: Handle,
    chunker: Chunker,
    /// Set by the chunker's reader.
    rewritten: Arc<AtomicBool>,
}

pub(crate) struct Follower<'a> {
    options: &'a Options,
    files: Vec<Watched>,
    repeats: Repeats,
    chunk: Chunk,
}

impl Watched {
    fn open(path: &Path, layout: Layout) -> io::Result<Watched> {
        let file = File::open(path)?;
        let rewritten = Arc::default();
        let reader = Growing::new(file.try_clone()?, Arc::clone(&rewritten));
        Ok(Watched {
            path: path.to_owned(),
            log: Log { label: label(path), layout },
            handle: Handle::from_file(file)?,
            chunker: Chunker::new(Box::new(reader), CHUNK, false),
            rewritten,
        })
    }
}

impl<'a> Follower<'a> {
    pub(crate) fn new(paths: &[PathBuf], options: &'a Options) -> Result<Follower<'a>, Problem> {
        let watch = |path: &PathBuf| -> io::Result<Watched> {
            let refusal = || io::Error::other("--follow needs an uncompressed xlogfile or logfile");
            if path == Path::new("-") || !path.metadata()?.is_file() {
                return Err(refusal());
            }
            match sniff(Box::new(File::open(path)?))? {
                Content::Log(layout, _) => Watched::open(path, layout),
                // The first line may be only begun.
                _ if path.metadata()?.len() < 32 => Watched::open(path, Layout::default()),
                Content::Empty => Watched::open(path, Layout::default()),
                _ => Err(refusal()),
            }
        };
        let files = paths
            .iter()
            .map(|path| watch(path).map_err(|fault| Problem::new(&label(path), fault)))
            .collect::<Result<_, _>>()?;
        match Plan::new(&[] as &[&Path], options).problems.pop() {
            Some(problem) => Err(problem),
            None => Ok(Follower {
                options,
                files,
                repeats: Repeats::default(),
                chunk: Chunk::default(),
            }),
        }
    }

    /// Reports the games that have ended since the last call. A half-written line waits.
    pub(crate) fn poll(
        &mut self,
        mut report: impl FnMut(&[Game<&str>]) -> io::Result<()>,
    ) -> io::Result<()> {
        // Indexed anew for each poll that has games, since their dumplogs are new too.
        let mut shelf: Option<Shelf> = None;
        for file in &mut self.files {
            // Looked at before reading, so that the old file's last games are not lost.
            let rotated = Handle::from_path(&file.path).is_ok_and(|current| current != file.handle);
            let is_over = || rotated || file.rewritten.load(Ordering::Relaxed);
            while file.chunker.next(&mut self.chunk)
                || is_over() && file.chunker.tail(&mut self.chunk)
            {
                let shelf =
                    shelf.get_or_insert_with(|| Plan::new(&[] as &[&Path], self.options).shelf);
                let (text, mut games) = (file.log.text(self.chunk.bytes()), Vec::new());
                let (auditor, Chunk { first_line, tail, .. }) =
                    (Auditor::new(self.options), &self.chunk);
                file.log.audit(
                    &text,
                    *first_line,
                    tail.as_ref(),
                    auditor,
                    &|game| pair(game, shelf),
                    &mut games,
                );
                auditor.mark_repeats(&mut self.repeats, &mut games);
                report(&games)?;
            }
            file.chunker.fault.take().map_or(Ok(()), Err)?;
            if is_over()
                && let Ok(fresh) = Watched::open(&file.path, Layout::default())
            {
                *file = fresh;
            }
        }
        Ok(())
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

    #[test]
    fn reads_a_longer_rewrite_from_its_start() {
        assert_eq!(seen_after_rewrite(2, 5), [1, 2, 3, 4, 5]);
    }
}
