//! Lists the members of a tar or a zip.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read};

use zip::result::ZipError;

use super::{LONGEST_NAME, Stored};
use crate::input::open::Reader;
use crate::input::place::seekable;
use crate::text::decode;

const BLOCK: usize = 512;
/// The most that may lie between two members' contents. The tar crate would read a long name of any
/// size into memory.
const HEADER_LIMIT: u64 = 16 << 20;

/// The oldest form has no mark, so only its checksum tells it.
pub(super) fn is_tar(head: &[u8]) -> bool {
    let has_checksum = |block: &[u8]| {
        let mut header = tar::Header::from_byte_slice(block).clone();
        let stated = header.cksum().ok();
        header.set_cksum();
        stated == header.cksum().ok()
    };
    head.get(257..262) == Some(b"ustar") || head.get(..BLOCK).is_some_and(has_checksum)
}

/// Counts the bytes that are read while `headers` is set.
struct Gauge<'a> {
    inner: Reader,
    headers: &'a Cell<Option<u64>>,
}

impl Read for Gauge<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.headers.get() > Some(HEADER_LIMIT) {
            return Err(io::Error::other("a member's header is over the limit of 16 MiB"));
        }
        let read = self.inner.read(room)?;
        self.headers.set(self.headers.get().map(|count| count + read as u64));
        Ok(read)
    }
}

pub(super) fn read_tar(
    reader: Reader,
    mut add: impl FnMut(&str, Stored<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let headers = Cell::new(Some(0));
    let mut archive = tar::Archive::new(Gauge { inner: reader, headers: &headers });
    // This reads on into an archive that was joined to this one, and up to the checksum.
    archive.set_ignore_zeros(true);
    let mut name = String::new();
    for member in archive.entries()? {
        let mut member = member?;
        headers.set(None);
        let (kind, size) = (member.header().entry_type(), member.size());
        name = decode(&member.path_bytes()).chars().take(2 * LONGEST_NAME).collect();
        let target = decode(&member.link_name_bytes().unwrap_or_default()).into_owned();
        let mut is_sparse = kind.is_gnu_sparse();
        if !kind.is_pax_global_extensions() {
            for record in member.pax_extensions()?.into_iter().flatten().flatten() {
                is_sparse |= record.key_bytes().starts_with(b"GNU.sparse.");
                if record.key_bytes() == b"GNU.sparse.name" {
                    name = decode(record.value_bytes()).into_owned();
                }
            }
        }
        // No game writes a file with holes, and they can be made endless.
        if is_sparse {
            let why = format!("{name} is stored as a sparse file: unpack the archive first");
            return Err(io::Error::new(ErrorKind::Unsupported, why));
        }
        let mut content = member.take(size);
        if kind.is_hard_link() {
            add(&name, Stored::HardLink(&target))?;
        } else if kind.is_symlink() {
            add(&name, Stored::Symlink(&target))?;
        } else if (kind.is_file() || kind.is_contiguous()) && !name.ends_with('/') {
            add(&name, Stored::File(&mut content))?;
        }
        io::copy(&mut content, &mut io::sink())?;
        if content.limit() > 0 {
            return Err(io::Error::other(format!("it ends in the middle of {name}")));
        }
        headers.set(Some(0));
    }
    // A whole archive ends in blocks of zeros, beyond those that fill up its last member's block.
    if headers.get() < Some(BLOCK as u64) {
        return Err(io::Error::other(format!("it is cut off after {name}")));
    }
    Ok(())
}

pub(super) fn read_zip(
    reader: Reader,
    mut add: impl FnMut(&str, Stored<'_>) -> io::Result<()>,
) -> io::Result<()> {
    // A zip's directory is at its end, and the reader may be a pipe.
    let mut archive = zip::ZipArchive::new(seekable(reader)?).map_err(zip_fault)?;
    if archive.has_overlapping_files().map_err(zip_fault)? {
        return Err(io::Error::other("its files overlap"));
    }
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(zip_fault)?;
        let name = decode(member.name_raw()).replace('\\', "/");
        if member.is_symlink() {
            let mut target = Vec::new();
            member.take(LONGEST_NAME as u64).read_to_end(&mut target)?;
            add(&name, Stored::Symlink(&decode(&target)))?;
        } else if member.is_file() {
            add(&name, Stored::File(&mut member))?;
        }
    }
    Ok(())
}

fn zip_fault(fault: ZipError) -> io::Error {
    match fault {
        ZipError::Io(fault) => fault,
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            io::Error::new(ErrorKind::Unsupported, format!("{fault}: unpack it first"))
        }
        _ => io::Error::other(fault),
    }
}
