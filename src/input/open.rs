//! Bytes to text bytes: decompression and UTF-16, both told by content.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use liblzma::stream::{CONCATENATED, Stream};

use super::DUMPLOG_LIMIT;
use crate::parse::decode;

pub(super) type Reader<'a> = Box<dyn Read + Send + 'a>;

/// Twice what `xz -9` needs.
const XZ_MEMORY_LIMIT: u64 = 130 << 20;

pub(super) fn label(path: &Path) -> String {
    decode(path.as_os_str().as_encoded_bytes()).into_owned()
}

/// Opens a file, or standard input for `-`, and adds the bytes read from it to `progress`.
pub(super) fn open(path: &Path, progress: Option<Arc<AtomicU64>>) -> io::Result<Reader<'static>> {
    let raw: Reader<'static> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    unpack(match progress {
        Some(progress) => Box::new(Counted { inner: raw, progress }),
        None => raw,
    })
}

pub(super) fn unpack(raw: Reader<'_>) -> io::Result<Reader<'_>> {
    let (magic, raw) = peek(raw, 6);
    let named = |format: &'static str, inner| -> Reader<'_> { Box::new(Named { format, inner }) };
    let plain = match magic[..] {
        [0x1f, 0x8b, ..] => named("gzip", Box::new(flate2::read::MultiGzDecoder::new(raw))),
        [0xfd, b'7', b'z', b'X', b'Z', 0] => {
            let stream = Stream::new_stream_decoder(XZ_MEMORY_LIMIT, CONCATENATED)?;
            named("xz", Box::new(liblzma::read::XzDecoder::new_stream(raw, stream)))
        }
        // pzstd starts with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            named("zstd", Box::new(zstd::Decoder::new(raw)?))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            named("bzip2", Box::new(bzip2::read::MultiBzDecoder::new(raw)))
        }
        _ => raw,
    };
    let (start, plain) = peek(plain, 4);
    let encoding = match start[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f] => UTF_16BE,
        _ => return Ok(plain),
    };
    Ok(Box::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(plain),
    ))
}

/// Returns the first `count` bytes and a reader that still starts with them. A fault met on the way
/// waits at its place in the stream, so that what came before it is not lost.
pub(super) fn peek(mut reader: Reader<'_>, count: usize) -> (Vec<u8>, Reader<'_>) {
    let mut head = Vec::with_capacity(count.min(32 << 10));
    let rest: Reader<'_> = match (&mut reader).take(count as u64).read_to_end(&mut head) {
        Ok(read) if read < count => Box::new(io::empty()),
        Ok(_) => reader,
        Err(fault) => Box::new(Faulty(fault)),
    };
    (head.clone(), Box::new(Cursor::new(head).chain(rest)))
}

/// Reads all of something that should be no larger than a dumplog.
pub(super) fn read_whole(reader: Reader<'_>) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(32 << 10);
    reader.take(DUMPLOG_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > DUMPLOG_LIMIT {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "it is over the limit of 16 MiB for anything but an xlogfile, logfile or record",
        ));
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|invalid| decode(invalid.as_bytes()).into_owned()))
}

/// Reads a rules, acknowledgement or events file, however it was saved.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let text = read_whole(open(path, None)?)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

struct Counted {
    inner: Reader<'static>,
    progress: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        self.progress.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

/// Puts the format's name on a decompressor's terse errors.
struct Named<'a> {
    format: &'static str,
    inner: Reader<'a>,
}

impl Read for Named<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).map_err(|fault| match fault.kind() {
            io::ErrorKind::Interrupted => fault,
            _ => io::Error::new(
                io::ErrorKind::InvalidData,
                format!("the {} data is truncated or corrupt ({fault})", self.format),
            ),
        })
    }
}

struct Faulty(io::Error);

impl Read for Faulty {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}
