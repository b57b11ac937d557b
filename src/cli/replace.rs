//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use crate::input::is_nethack_log;

/// The shell's status for a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// A temporary file beside its target. Dropped without `commit`, it leaves the target as it was.
pub(super) struct Replacement {
    file: BufWriter<File>,
    temporary: TempPath,
    target: PathBuf,
}

impl Replacement {
    pub(super) fn new(target: &Path, inputs: &[&Path]) -> Result<Replacement> {
        // Through a link, the file is replaced and the link stays.
        let resolved = target.canonicalize().unwrap_or_else(|_| target.to_owned());
        Replacement::open(resolved, inputs).with_context(|| format!("-o {}", target.display()))
    }

    fn open(target: PathBuf, inputs: &[&Path]) -> Result<Replacement> {
        let old = target.metadata().ok();
        if let Some(old) = &old {
            if !old.is_file() {
                bail!("this is not a regular file");
            }
            let is_target = |input: &&Path| {
                input.is_file() && same_file::is_same_file(input, &target).unwrap_or(false)
            };
            // Folders, templates and standard input bring in logs that no argument names.
            if inputs.iter().any(is_target) || is_nethack_log(&target) {
                bail!("this is an input or a NetHack log, which is never overwritten");
            }
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        if !folder.is_dir() {
            bail!("there is no folder {}", folder.display());
        }
        // Made as any file is, so that a web server can read a report.
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) =
            tempfile::Builder::new().prefix(".nhaudit-").make_in(folder, create)?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Replacement { file: BufWriter::with_capacity(1 << 18, file), temporary, target })
    }

    /// Makes Ctrl-C remove the temporary file and end the program. A program has one such handler.
    pub(super) fn removed_on_interrupt(self) -> Replacement {
        let litter = self.temporary.to_path_buf();
        // Without the handler an interrupt leaves only a stray temporary file.
        let _ = ctrlc::set_handler(move || {
            let _ = fs::remove_file(&litter);
            std::process::exit(INTERRUPTED);
        });
        self
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        // A network file system may report a full disk only now, which matters if there is a file to lose.
        if self.target.exists() {
            self.file.get_ref().sync_data().map_err(|fault| self.named(&fault))?;
        }
        self.temporary.persist(&self.target).map_err(|fault| fault.error)
    }

    fn named(&self, fault: &io::Error) -> io::Error {
        io::Error::other(format!("cannot write {}: {fault}", self.target.display()))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|fault| self.named(&fault))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|fault| self.named(&fault))
    }
}
