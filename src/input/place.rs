//! Where bytes lie that can be read more than once.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::decompress::Compression;
use super::lock;
use super::open::{Reader, peek, unpack};

#[derive(Clone)]
pub(super) enum Place {
    File(PathBuf),
    /// A file as it was when it was opened, though another run may add to it or replace it.
    Snapshot(Stretch),
    /// An archive's member or a pipe's content, and its size before the spool packed it.
    Spooled(Stretch, u64),
    /// A member whose content the archive does not give, and why.
    Refused(io::ErrorKind, &'static str),
}

impl Place {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(super) fn snapshot(file: File) -> io::Result<Place> {
        let range = 0..file.metadata()?.len();
        Ok(Place::Snapshot(Stretch { storage: Arc::new(Mutex::new(file)), range }))
    }

    /// Its bytes as they came.
    pub(super) fn raw(&self) -> io::Result<Reader> {
        Ok(match self {
            // The buffer saves a dumplog the system calls of peeking at its start.
            Place::File(path) => Box::new(BufReader::new(File::open(path)?)),
            Place::Snapshot(stretch) => Box::new(stretch.clone()),
            Place::Spooled(stretch, _) => Box::new(zstd::Decoder::new(stretch.clone())?),
            Place::Refused(kind, why) => return Err(io::Error::new(*kind, *why)),
        })
    }

    /// The bytes of its text.
    pub(super) fn open(&self) -> io::Result<Reader> {
        unpack(self.raw()?)
    }

    pub(super) fn size(&self) -> u64 {
        match self {
            Place::File(path) => path.metadata().map_or(0, |file| file.len()),
            Place::Snapshot(stretch) => stretch.range.end,
            Place::Spooled(_, size) => *size,
            Place::Refused(..) => 0,
        }
    }

    pub(super) fn is_compressed(&self) -> bool {
        self.raw().is_ok_and(|raw| Compression::of(&peek(raw, Compression::MAGIC).0).is_some())
    }

    /// Reads its text as far as `limit`, to measure it or to meet its checksum.
    pub(super) fn read_through(&self, limit: u64) -> io::Result<u64> {
        io::copy(&mut self.open()?.take(limit), &mut io::sink())
    }
}

trait Storage: Read + Seek + Send {}

impl<T: Read + Seek + Send> Storage for T {}

/// A part of a file that other readers share.
#[derive(Clone)]
pub(super) struct Stretch {
    storage: Arc<Mutex<dyn Storage>>,
    range: std::ops::Range<u64>,
}

impl Read for Stretch {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let mut storage = lock(&self.storage);
        storage.seek(SeekFrom::Start(self.range.start))?;
        let read = (&mut *storage).take(self.range.end - self.range.start).read(room)?;
        self.range.start += read as u64;
        Ok(read)
    }
}

/// How much a spool holds in memory before it moves to a temporary file with no name.
const IN_MEMORY: usize = 8 << 20;

/// Keeps what can be read only once, compressed, for the length of a run.
pub(super) struct Spool {
    file: Arc<Mutex<SpooledTempFile>>,
    /// Held by the one thread that is adding, which may be reading from the spool as well.
    packer: Mutex<zstd::zstd_safe::CCtx<'static>>,
}

impl Spool {
    pub(super) fn new() -> Spool {
        let mut packer = zstd::zstd_safe::CCtx::create();
        // The default level would do too, only slower.
        let _ = packer.set_parameter(zstd::zstd_safe::CParameter::CompressionLevel(1));
        let file = Arc::new(Mutex::new(tempfile::spooled_tempfile(IN_MEMORY)));
        Spool { file, packer: Mutex::new(packer) }
    }

    pub(super) fn keep(&self, mut content: impl Read) -> io::Result<Place> {
        let mut packer = lock(&self.packer);
        // The last content may have failed halfway.
        let _ = packer.reset(zstd::zstd_safe::ResetDirective::SessionOnly);
        let end = || lock(&self.file).seek(SeekFrom::End(0));
        let start = end()?;
        let mut encoder = zstd::Encoder::with_context(Appender(&self.file), &mut packer);
        let size = io::copy(&mut content, &mut encoder)?;
        encoder.finish()?;
        Ok(Place::Spooled(Stretch { storage: self.file.clone(), range: start..end()? }, size))
    }
}

/// A copy of all that `content` gives.
pub(super) fn seekable(mut content: impl Read) -> io::Result<SpooledTempFile> {
    let copy = Mutex::new(tempfile::spooled_tempfile(IN_MEMORY));
    io::copy(&mut content, &mut Appender(&copy))?;
    Ok(copy.into_inner().unwrap_or_else(PoisonError::into_inner))
}

struct Appender<'a>(&'a Mutex<SpooledTempFile>);

impl Write for Appender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = lock(self.0);
        file.seek(SeekFrom::End(0)).and_then(|_| file.write(bytes)).map_err(no_temporary_room)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn no_temporary_room(fault: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    let message = format!("no temporary file can be written in {}: {fault}", folder.display());
    io::Error::new(io::ErrorKind::StorageFull, message)
}
