//! One log that is followed through rotations and replacements. Each line comes out once.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use super::growing::Growing;
use crate::audit::Log;
use crate::input::chunks::{Chunk, Chunker};
use crate::input::open::Reader;
use crate::input::sniff::{Content, sniff};
use crate::input::web::Web;
use crate::parse::Layout;
use crate::settings::is_url;

const CHUNK: usize = 1 << 20;
/// How long a game has to finish its line in a file that was rotated away.
const GRACE: Duration = Duration::from_secs(3);

/// How often each line has come, by its hash.
type Counts = HashMap<u64, u32>;

pub(super) struct Watched {
    log: Log,
    supply: Supply,
    /// The most that any edition has had of each line.
    reported: Counts,
}

enum Supply {
    Disk {
        path: PathBuf,
        current: OpenFile,
        /// The file before the last rotation, which a game may still have open, and when that was.
        retired: Option<(Edition, Instant)>,
    },
    Web {
        url: PathBuf,
        has_come: bool,
        interval: Duration,
        asked: Option<Instant>,
        unread: Option<Edition>,
    },
}

/// One of the files that have borne the log's name, read from its start.
struct Edition {
    chunker: Chunker,
    counts: Counts,
}

struct OpenFile {
    edition: Edition,
    handle: Handle,
    /// Set by the edition's reader.
    rewritten: Arc<AtomicBool>,
}

impl Watched {
    pub(super) fn new(path: &Path, label: String, interval: Duration) -> io::Result<Watched> {
        let (layout, supply) = if is_url(&label) {
            (
                Layout::default(),
                Supply::Web {
                    url: path.to_owned(),
                    has_come: false,
                    interval,
                    asked: None,
                    unread: None,
                },
            )
        } else {
            let (layout, current) = (layout_on_disk(path)?, OpenFile::new(path)?);
            (layout, Supply::Disk { path: path.to_owned(), current, retired: None })
        };
        Ok(Watched { log: Log { label, layout }, supply, reported: Counts::default() })
    }

    pub(super) fn log(&self) -> &Log {
        &self.log
    }

    /// False for a log at a URL until its server has answered.
    pub(super) fn has_come(&self) -> bool {
        !matches!(self.supply, Supply::Web { has_come: false, .. })
    }

    /// Brings a log at a URL up to date, if it was not asked for lately.
    pub(super) fn fetch_if_due(&mut self, web: &Web) -> io::Result<()> {
        let Supply::Web { url, has_come, interval, asked, unread } = &mut self.supply else {
            return Ok(());
        };
        if asked.is_some_and(|asked| asked.elapsed() < *interval) {
            return Ok(());
        }
        let fetched = web.poll(url, *has_come);
        *asked = Some(Instant::now());
        let place = fetched?;
        *has_come = true;
        if place.is_compressed() {
            place.read_through(u64::MAX)?;
        }
        match sniff(place.open()?)? {
            Content::Log(layout, reader) => {
                (self.log.layout, *unread) = (layout, Some(Edition::new(reader, layout)));
                Ok(())
            }
            Content::Empty => Ok(()),
            _ => Err(io::Error::other("--follow needs an xlogfile or logfile")),
        }
    }

    /// Calls `take` on each chunk that has lines not seen before, with the others emptied.
    pub(super) fn read_new(
        &mut self,
        chunk: &mut Chunk,
        mut take: impl FnMut(&Log, &Chunk) -> io::Result<()>,
    ) -> io::Result<()> {
        let Watched { log, supply, reported } = self;
        let mut read = |log: &Log, edition: &mut Edition, is_over: bool| {
            while edition.chunker.next(chunk) || is_over && edition.chunker.tail(chunk) {
                chunk.drop_lines(|line| !edition.is_news(line, reported));
                if !chunk.bytes().trim_ascii().is_empty() {
                    take(log, chunk)?;
                }
            }
            edition.chunker.fault.take().map_or(Ok(()), Err)
        };
        match supply {
            Supply::Web { unread, .. } => {
                unread.take().map_or(Ok(()), |mut edition| read(log, &mut edition, log.layout.page))
            }
            Supply::Disk { path, current, retired } => {
                if let Some((edition, since)) = retired {
                    read(log, edition, since.elapsed() > GRACE)?;
                }
                // Looked at before reading, so that the old file's games come first.
                let rotated = Handle::from_path(&path).is_ok_and(|named| named != current.handle);
                read(log, &mut current.edition, false)?;
                if (rotated || current.rewritten.load(Ordering::Relaxed))
                    && let Ok(fresh) = OpenFile::new(path)
                {
                    let mut old = std::mem::replace(current, fresh).edition;
                    if !rotated {
                        read(log, &mut old, true)?;
                    } else if let Some((mut older, _)) = retired.replace((old, Instant::now())) {
                        read(log, &mut older, true)?;
                    }
                    log.layout = Layout::default();
                    read(log, &mut current.edition, false)?;
                }
                Ok(())
            }
        }
    }
}

fn layout_on_disk(path: &Path) -> io::Result<Layout> {
    let refusal = || io::Error::other("--follow needs an uncompressed xlogfile or logfile");
    if path == Path::new("-") || !path.metadata()?.is_file() {
        return Err(refusal());
    }
    match sniff(Box::new(File::open(path)?))? {
        Content::Log(layout, _) => Ok(layout),
        Content::Empty => Ok(Layout::default()),
        // The first line may be only begun.
        _ if path.metadata()?.len() < 32 => Ok(Layout::default()),
        _ => Err(refusal()),
    }
}

impl Edition {
    fn new(reader: Reader, layout: Layout) -> Edition {
        let chunker = Chunker::new(reader, CHUNK, layout);
        Edition { chunker, counts: Counts::default() }
    }

    /// Counts the line, and tells whether no edition has had it this often.
    fn is_news(&mut self, line: &[u8], reported: &mut Counts) -> bool {
        let hash = xxh3_64(line.trim_ascii());
        let (own, most) = (self.counts.entry(hash).or_default(), reported.entry(hash).or_default());
        *own += 1;
        let is_news = own > most;
        *most = (*own).max(*most);
        is_news
    }
}

impl OpenFile {
    fn new(path: &Path) -> io::Result<OpenFile> {
        let (file, rewritten) = (File::open(path)?, Arc::default());
        let reader = Growing::new(file.try_clone()?, Arc::clone(&rewritten));
        let edition = Edition::new(Box::new(reader), Layout::default());
        Ok(OpenFile { edition, handle: Handle::from_file(file)?, rewritten })
    }
}
