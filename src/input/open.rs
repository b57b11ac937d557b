//! From a file's bytes to the bytes of its text: decompressed, and out of UTF-16.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decompress::Compression;
use super::{DUMPLOG_LIMIT, Progress};
use crate::settings::without_secrets;
use crate::text::{UNMARKED_UTF16, UTF16_SAMPLE, decode, decode_lines, is_unmarked_utf16};

pub(super) type Reader = Box<dyn Read + Send>;

/// What rows and messages call a path, or a URL without its secrets.
pub(crate) fn label(path: &Path) -> String {
    without_secrets(&decode(path.as_os_str().as_encoded_bytes())).into_owned()
}

/// The bytes of a file as they lie, or of standard input for `-`.
pub(super) fn raw(path: &Path) -> io::Result<Reader> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub(super) fn unpack(raw: Reader) -> io::Result<Reader> {
    let (magic, raw) = peek(raw, Compression::MAGIC);
    let plain = match Compression::of(&magic) {
        Some(format) => format.decompress(raw)?,
        None => raw,
    };
    let (start, plain) = peek(plain, UTF16_SAMPLE);
    if is_unmarked_utf16(&start) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, UNMARKED_UTF16));
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain)))
}

/// Returns the first `count` bytes and a reader that still starts with them. A fault met on the way
/// waits at its place in the stream, so that what came before it is not lost.
pub(super) fn peek(mut reader: Reader, count: usize) -> (Vec<u8>, Reader) {
    let mut head = Vec::with_capacity(count.min(32 << 10));
    let rest: Reader = match (&mut reader).take(count as u64).read_to_end(&mut head) {
        Ok(read) if read < count => Box::new(io::empty()),
        Ok(_) => reader,
        Err(fault) => Box::new(Faulty(fault)),
    };
    (head.clone(), Box::new(Cursor::new(head).chain(rest)))
}

/// Reads all of something that should be no larger than a dumplog.
pub(super) fn read_whole(reader: Reader) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(32 << 10);
    reader.take(DUMPLOG_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > DUMPLOG_LIMIT {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "it is over the limit of 16 MiB for anything but an xlogfile, logfile or record",
        ));
    }
    Ok(decode_lines(&bytes).into_owned())
}

/// Reads a TOML file, however it was saved.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    read_whole(unpack(raw(path)?)?)
}

/// Adds the bytes that are read to `progress`, and is [`cancellable`].
pub(super) fn counted(inner: Reader, progress: &Arc<Progress>) -> Reader {
    Box::new(Metered { inner, progress: Arc::clone(progress), is_counted: true })
}

/// Makes reading fail once the run is cancelled.
pub(super) fn cancellable(inner: Reader, progress: &Arc<Progress>) -> Reader {
    Box::new(Metered { inner, progress: Arc::clone(progress), is_counted: false })
}

struct Metered {
    inner: Reader,
    progress: Arc<Progress>,
    is_counted: bool,
}

impl Read for Metered {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.progress.check()?;
        let read = self.inner.read(room)?;
        self.progress.read.advance(if self.is_counted { read as u64 } else { 0 });
        Ok(read)
    }
}

struct Faulty(io::Error);

impl Read for Faulty {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}
