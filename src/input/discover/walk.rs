//! Lists the files under a folder.

use std::io::{self, ErrorKind};
use std::path::Path;

use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::Finder;
use crate::input::open::label;
use crate::input::place::Place;

impl Finder<'_> {
    /// Each file's label and place, in the order of their names. Hidden ones are left out.
    pub(super) fn files_under(&mut self, folder: &Path) -> Vec<(String, Place)> {
        const READ_ALREADY: &str = "a link to a folder that is read already";
        // Within a folder this is the order of the names, with no path to take apart.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let walk = WalkDir::new(folder).follow_links(true).sort_by(by_name).into_iter();
        let is_hidden = |entry: &DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        // Links can lead into one folder by many ways.
        let (mut folders, mut repeats) = (HashSet::default(), Vec::new());
        let mut is_new = |entry: &DirEntry| {
            let is_new = !entry.file_type().is_dir()
                || folders.insert(entry.path().canonicalize().unwrap_or_default());
            repeats.extend((!is_new).then(|| label(entry.path())));
            is_new
        };
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| !is_hidden(entry) && is_new(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    files.push((label(entry.path()), Place::File(entry.into_path())));
                }
                Ok(_) => {}
                Err(fault) => {
                    let path = fault.path().unwrap_or(folder);
                    match fault.io_error() {
                        None => self.skipped.add(&label(path), READ_ALREADY),
                        Some(cause) if leads_nowhere(path, cause) => {
                            self.skipped.add(&label(path), cause);
                        }
                        Some(cause) => self.fail(&label(path), cause),
                    }
                }
            }
        }
        repeats.iter().for_each(|link| self.skipped.add(link, READ_ALREADY));
        files
    }
}

/// A broken link, or a file that is gone, hides no games. A folder that cannot be read may.
fn leads_nowhere(path: &Path, fault: &io::Error) -> bool {
    fault.kind() == ErrorKind::NotFound
        || path.is_symlink() && fault.kind() != ErrorKind::PermissionDenied
}
