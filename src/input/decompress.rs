//! gzip, xz, zstd and bzip2, told by their first bytes.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use bzip2::bufread::BzDecoder;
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
                joined(raw, |rest| Ok(GzDecoder::new(rest)), GzDecoder::into_inner)?
            }
            Compression::Xz => {
                let stream = Stream::new_stream_decoder(XZ_MEMORY_LIMIT, CONCATENATED)?;
                Box::new(liblzma::read::XzDecoder::new_stream(raw, stream))
            }
            Compression::Zstd => {
                let open = |rest| zstd::Decoder::with_buffer(rest).map(zstd::Decoder::single_frame);
                joined(raw, open, zstd::Decoder::finish)?
            }
            Compression::Bzip2 => {
                joined(raw, |rest| Ok(BzDecoder::new(rest)), BzDecoder::into_inner)?
            }
        };
        Ok(Box::new(Explained { format: self, inner }))
    }
}

type Rest = BufReader<Reader>;

/// Compressed streams, one after another. Unlike the libraries' own readers, it allows the zeros
/// that BSD's tar pads its output with.
struct Joined<D> {
    current: Option<D>,
    open: fn(Rest) -> io::Result<D>,
    close: fn(D) -> Rest,
}

fn joined<D: Read + Send + 'static>(
    raw: Reader,
    open: fn(Rest) -> io::Result<D>,
    close: fn(D) -> Rest,
) -> io::Result<Reader> {
    let current = Some(open(BufReader::with_capacity(32 << 10, raw))?);
    Ok(Box::new(Joined { current, open, close }))
}

impl<D: Read> Read for Joined<D> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while let Some(current) = &mut self.current {
            let read = current.read(room)?;
            if read > 0 || room.is_empty() {
                return Ok(read);
            }
            if let Some(mut rest) = self.current.take().map(self.close)
                && skip_zeros(&mut rest)?
            {
                self.current = Some((self.open)(rest)?);
            }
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
