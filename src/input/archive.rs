//! Tar and zip archives. Nothing is unpacked under its own name, so that is only a label.

use std::io::{self, ErrorKind, Read};

use foldhash::HashMap;
use zip::result::ZipError;

use super::open::Reader;
use super::place::{IN_MEMORY, Place, Spool};
use crate::text::decode;

/// The most that the list of one archive's members may take, by [`MEMBER_COST`].
const LIST_LIMIT: usize = 256 << 20;
/// What a member takes in the indexes, beside the copies of its name.
const MEMBER_COST: usize = 400;
/// The most that is read of a tar header's extension.
const EXTENSION_LIMIT: u64 = 1 << 20;
const LONGEST_NAME: usize = 1000;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Tar,
    Zip,
}

#[derive(Default)]
pub(super) struct Members {
    /// Each file's label and content, in the archive's order.
    pub files: Vec<(String, Place)>,
    /// The files of which a later copy was added, as by `tar -r`.
    pub replaced: Vec<String>,
    positions: HashMap<String, usize>,
    cost: usize,
}

impl Members {
    /// Reads to the last checksum. Damage anywhere leaves no member to be trusted.
    pub(super) fn read(
        format: Format,
        reader: Reader,
        archive: &str,
        spool: &Spool,
    ) -> io::Result<Members> {
        let mut members = Members::default();
        let add = |name: &str, content: &mut dyn Read| {
            let name: String = name.trim_start_matches("./").chars().take(LONGEST_NAME).collect();
            let place = spool.keep(content)?;
            let size = place.size();
            // Such as the `._` twin that macOS gives each file.
            let is_hidden = name.rsplit('/').next().is_some_and(|file| file.starts_with('.'));
            if !is_hidden {
                members.add(format!("{archive}/{name}"), place)?;
            }
            Ok(size)
        };
        let read = match format {
            Format::Tar => read_tar(reader, add),
            Format::Zip => read_zip(reader, add),
        };
        read.map(|()| members).map_err(|fault| match fault.kind() {
            ErrorKind::OutOfMemory | ErrorKind::StorageFull | ErrorKind::Unsupported => fault,
            _ => io::Error::new(
                ErrorKind::InvalidData,
                format!("the archive is damaged, so nothing in it was used: {fault}"),
            ),
        })
    }

    fn add(&mut self, label: String, place: Place) -> io::Result<()> {
        self.cost += MEMBER_COST + 2 * label.len();
        if self.cost > LIST_LIMIT {
            let why = "the list of its members is over the limit of 256 MiB: unpack it first";
            return Err(io::Error::new(ErrorKind::OutOfMemory, why));
        }
        if let Some(&position) = self.positions.get(&label) {
            self.files[position].1 = place;
            self.replaced.push(label);
        } else {
            self.positions.insert(label.clone(), self.files.len());
            self.files.push((label, place));
        }
        Ok(())
    }
}

/// `add` takes a file's name and content, and returns the content's size.
fn read_tar(
    reader: Reader,
    mut add: impl FnMut(&str, &mut dyn Read) -> io::Result<u64>,
) -> io::Result<()> {
    let mut archive = tar::Archive::new(reader);
    // This reads on into an archive that was joined to this one, and up to the checksum.
    archive.set_ignore_zeros(true);
    let mut long_name: Option<Vec<u8>> = None;
    // Raw, because the tar crate would read a long name of any size into memory.
    for member in archive.entries()?.raw(true) {
        let mut member = member?;
        let kind = member.header().entry_type();
        if kind.is_gnu_longname() || kind.is_pax_local_extensions() {
            let mut extension = Vec::new();
            member.take(EXTENSION_LIMIT).read_to_end(&mut extension)?;
            let name =
                if kind.is_gnu_longname() { Some(&*extension) } else { pax_path(&extension) };
            long_name = name.map(<[u8]>::to_vec).or(long_name);
        } else if !kind.is_gnu_longlink() {
            let name = long_name.take().unwrap_or_else(|| member.header().path_bytes().into());
            let name = decode(&name);
            if kind.is_file() && add(name.trim_end_matches('\0'), &mut member)? < member.size() {
                return Err(io::Error::other("it ends in the middle of a file"));
            }
        }
    }
    Ok(())
}

fn pax_path(records: &[u8]) -> Option<&[u8]> {
    let mut records = tar::PaxExtensions::new(records).map_while(Result::ok);
    Some(records.find(|record| record.key_bytes() == b"path")?.value_bytes())
}

fn read_zip(
    mut reader: Reader,
    mut add: impl FnMut(&str, &mut dyn Read) -> io::Result<u64>,
) -> io::Result<()> {
    // A zip's directory is at its end, and the reader may be a pipe.
    let mut copy = tempfile::spooled_tempfile(IN_MEMORY);
    io::copy(&mut reader, &mut copy)?;
    let mut archive = zip::ZipArchive::new(copy).map_err(zip_fault)?;
    if archive.has_overlapping_files().map_err(zip_fault)? {
        return Err(io::Error::other("its files overlap"));
    }
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(zip_fault)?;
        if member.is_file() {
            let name = decode(member.name_raw()).replace('\\', "/");
            add(&name, &mut member)?;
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
