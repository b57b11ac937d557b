//! Where downloads lie. A file's name is a hash of its URL, so no URL leads out of the folder.

use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use xxhash_rust::xxh3::xxh3_128;

/// The layout's version. Another layout would take another folder.
const FORMAT: &str = "v1";

#[derive(Clone)]
pub(super) struct Cache(Option<PathBuf>);

impl Cache {
    pub(super) fn new(chosen: Option<PathBuf>) -> Cache {
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("nhaudit"));
        Cache(chosen.or_else(usual).map(|folder| folder.join(FORMAT)))
    }

    pub(super) fn folder(&self) -> io::Result<&Path> {
        let unknown = || io::Error::other("this user has no cache folder: name one with --cache");
        self.0.as_deref().ok_or_else(unknown)
    }

    pub(super) fn log(&self, url: &str) -> io::Result<PathBuf> {
        Ok(self.folder()?.join("logs").join(key(url)))
    }

    pub(super) fn dumplog(&self, url: &str) -> io::Result<PathBuf> {
        let key = key(url);
        Ok(self.folder()?.join("dumplogs").join(&key[..2]).join(&key))
    }
}

fn key(url: &str) -> String {
    format!("{:032x}", xxh3_128(url.as_bytes()))
}

/// Makes the folder that a file of the cache goes into, and returns it.
pub(super) fn make_room(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(file);
    std::fs::create_dir_all(folder).map(|()| folder)
}

/// Tells a fault of the disk from one of the server.
pub(super) fn explain(file: &Path, fault: &io::Error) -> String {
    let folder = file.parent().unwrap_or(file);
    format!("the cache in {} cannot be used: {fault}", folder.display())
}
