//! Watches xlogfiles as they grow.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::chunks::{Chunk, Chunker};
use super::lines::Log;
use super::open::label;
use super::shelf::Shelf;
use super::sniff::{Content, Layout, sniff};
use super::{Options, Plan, Problem};
use crate::audit::{Game, Repeats};

const CHUNK: usize = 1 << 20;
/// How much of what was last read is compared, to notice a file that was rewritten in place.
const LANDMARK: u64 = 256;

struct Watched {
    path: PathBuf,
    log: Log,
    /// Shares its position with the chunker's reader.
    handle: Handle,
    chunker: Chunker,
    landmark: Vec<u8>,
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
        let chunker = Chunker::new(Box::new(file.try_clone()?), CHUNK, false);
        let log = Log { label: label(path), layout };
        Ok(Watched {
            path: path.to_owned(),
            log,
            handle: Handle::from_file(file)?,
            chunker,
            landmark: Vec::new(),
        })
    }

    /// The bytes just before the reading position.
    fn last_read(&self) -> io::Result<Vec<u8>> {
        let mut file = self.handle.as_file();
        let position = file.stream_position()?;
        let start = file.seek(SeekFrom::Start(position.saturating_sub(LANDMARK)))?;
        let mut bytes = Vec::new();
        file.take(position - start).read_to_end(&mut bytes)?;
        file.seek(SeekFrom::Start(position))?;
        Ok(bytes)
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
            let rewritten = file.last_read()? != file.landmark;
            // Looked at before reading, so that the old file's last games are not lost.
            let rotated = Handle::from_path(&file.path).is_ok_and(|current| current != file.handle);
            let is_over = rewritten || rotated;
            while !rewritten && file.chunker.next(&mut self.chunk)
                || is_over && file.chunker.tail(&mut self.chunk)
            {
                let shelf =
                    shelf.get_or_insert_with(|| Plan::new(&[] as &[&Path], self.options).shelf);
                let (text, mut games) = (file.log.text(&self.chunk), Vec::new());
                file.log.audit(&text, &self.chunk, &self.options.judge(), shelf, &mut games);
                self.repeats.mark(&mut games);
                report(&games)?;
            }
            file.chunker.fault.take().map_or(Ok(()), Err)?;
            if is_over && let Ok(fresh) = Watched::open(&file.path, Layout::default()) {
                *file = fresh;
            } else if !rewritten {
                file.landmark = file.last_read()?;
            }
        }
        Ok(())
    }
}
