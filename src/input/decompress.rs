//! gzip, xz, zstd and bzip2, told by their first bytes.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use flate2::bufread::GzDecoder;
use liblzma::stream::{CONCATENATED, Stream};

use super::open::Reader;

/// Twice what `xz -9` needs, and a little over the 128 MiB that zstd allows itself.
const XZ_MEMORY_LIMIT: u64 = 130 << 20;

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Compression {
    Gzip,
    Xz,
    Zstd,
    Bzip2,
}

impl Compression {
    /// How many bytes tell the format.
    pub(super) const MAGIC: usize = 6;

    pub(super) fn of(start: &[u8]) -> Option<Compression> {
        match start {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Compression::Xz),
            // pzstd starts with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Compression::Bzip2),
            _ => None,
        }
    }

    pub(super) fn decompress(self, raw: Reader) -> io::Result<Reader> {
        let inner: Reader = match self {
            Compression::Gzip => {
                Box::new(Members(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, raw)))))
            }
            Compression::Xz => {
                let stream = Stream::new_stream_decoder(XZ_MEMORY_LIMIT, CONCATENATED)?;
                Box::new(liblzma::read::XzDecoder::new_stream(raw, stream))
            }
            Compression::Zstd => Box::new(zstd::Decoder::new(raw)?),
            Compression::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(raw)),
        };
        Ok(Box::new(Explained { format: self, inner }))
    }
}

/// The members of a gzip file. Unlike flate2's own reader, it allows the zeros that BSD's tar pads
/// its output with.
struct Members(Option<GzDecoder<BufReader<Reader>>>);

impl Read for Members {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let read = member.read(room)?;
            if read > 0 || room.is_empty() {
                return Ok(read);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|old| GzDecoder::new(old.into_inner()));
        }
        Ok(0)
    }
}

/// Returns whether anything follows them.
fn skip_zeros(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffered = reader.fill_buf()?;
        match buffered.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!buffered.is_empty()),
            zeros => reader.consume(zeros),
        }
    }
}

/// Puts a decompressor's terse errors into words.
struct Explained {
    format: Compression,
    inner: Reader,
}

impl Read for Explained {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let format = self.format;
        self.inner.read(room).map_err(|fault| match fault.kind() {
            ErrorKind::Interrupted => fault,
            _ if is_memory_limit(&fault) => io::Error::new(
                ErrorKind::OutOfMemory,
                format!(
                    "the {format} data needs more memory than the limit of 130 MiB: \
                     decompress it first"
                ),
            ),
            _ => io::Error::new(
                ErrorKind::InvalidData,
                format!("the {format} data is truncated or corrupt ({fault})"),
            ),
        })
    }
}

/// The zstd crate gives its errors only as text.
fn is_memory_limit(fault: &io::Error) -> bool {
    let from_xz = fault.get_ref().and_then(|inner| inner.downcast_ref());
    from_xz == Some(&liblzma::stream::Error::MemLimit)
        || fault.to_string().contains("requires too much memory")
}
