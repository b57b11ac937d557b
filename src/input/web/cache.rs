//! Where downloads lie. A file's name is a hash of its URL, so no URL leads out of the folder.
//!
//! Only its user can read the folder, since a download may have taken a password.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use xxhash_rust::xxh3::xxh3_128;

use crate::audit::Caching;
use crate::settings::Address;

/// The layout's version. Another layout would take another folder.
const FORMAT: &str = "v1";

#[derive(Clone)]
pub(super) struct Cache(Option<PathBuf>);

impl Cache {
    pub(super) fn new(chosen: Option<PathBuf>) -> Cache {
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("nhaudit"));
        Cache(chosen.or_else(usual).map(|folder| folder.join(FORMAT)))
    }

    fn folder(&self) -> io::Result<&Path> {
        let unknown = || io::Error::other("this user has no cache folder: name one with --cache");
        self.0.as_deref().ok_or_else(unknown)
    }

    /// Closes the folder to other users, as a cache of release 0.2.0 is not. One that is only read
    /// may be on a disk that allows no change.
    pub(super) fn make_private(&self, caching: Caching) -> io::Result<()> {
        let folder = self.folder()?;
        match close(folder) {
            Err(fault)
                if fault.kind() != io::ErrorKind::NotFound && caching != Caching::Offline =>
            {
                Err(io::Error::other(explain(folder, &fault)))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn log(&self, address: &Address) -> io::Result<PathBuf> {
        Ok(self.folder()?.join("logs").join(key(address)))
    }

    pub(super) fn dumplog(&self, address: &Address) -> io::Result<PathBuf> {
        let key = key(address);
        Ok(self.folder()?.join("dumplogs").join(&key[..2]).join(&key))
    }
}

fn key(address: &Address) -> String {
    format!("{:032x}", xxh3_128(address.with_secrets().as_bytes()))
}

/// Makes the folder that a file of the cache goes into, and returns it.
pub(super) fn make_room(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(file);
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map(|()| folder)
}

/// Opens or makes a file of the cache, to read and to write.
pub(super) fn open(file: &Path, is_emptied: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(is_emptied).open(file)
}

#[cfg(unix)]
fn close(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    match folder.metadata()?.permissions().mode() & 0o077 {
        0 => Ok(()),
        _ => fs::set_permissions(folder, fs::Permissions::from_mode(0o700)),
    }
}

/// Elsewhere, a user's cache folder is private as it comes.
#[cfg(not(unix))]
fn close(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Tells a fault of the disk from one of the server.
pub(super) fn explain(file: &Path, fault: &io::Error) -> String {
    let folder = file.parent().unwrap_or(file);
    format!("the cache in {} cannot be used: {fault}", folder.display())
}
