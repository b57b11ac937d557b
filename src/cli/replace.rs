//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use super::{Status, complain, signals, warn};
use crate::input::is_nethack_log;

/// The shell's status for a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// A temporary file beside its target. Dropped without `commit`, it leaves the target as it was.
pub(super) struct Replacement {
    file: BufWriter<File>,
    /// There if a file is at stake.
    saver: Option<Saver>,
    temporary: TempPath,
    target: PathBuf,
    /// There if it is held back.
    contents: Option<Contents>,
}

impl Replacement {
    /// For a file that `-o` names.
    pub(super) fn new(target: &Path, inputs: &[&Path]) -> Result<Replacement> {
        Replacement::open(target, inputs).with_context(|| format!("-o {}", target.display()))
    }

    /// Its errors do not name the file.
    pub(super) fn open(target: &Path, inputs: &[&Path]) -> Result<Replacement> {
        // Through a link, the file is replaced and the link stays.
        let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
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
        if let Some(old) = &old {
            file.set_permissions(old.permissions())?;
        }
        let saver = old.and_then(|_| Saver::of(&file).ok());
        Ok(Replacement {
            file: BufWriter::with_capacity(1 << 18, file),
            saver,
            temporary,
            target,
            contents: None,
        })
    }

    /// Leaves the last step of `commit` to [`settle`], and has an interrupt end the program and
    /// remove the temporary file.
    pub(super) fn held_back(self, contents: Contents) -> Replacement {
        static HANDLER: Once = Once::new();
        held().litter.push(self.temporary.to_path_buf());
        // Without the handler an interrupt leaves only a stray temporary file.
        HANDLER.call_once(|| _ = signals::on_stop(sweep_and_exit));
        Replacement { contents: Some(contents), ..self }
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let saved = self.saver.take().map_or(Ok(()), Saver::finish);
        saved.map_err(|fault| unwritten(&self.target, &fault))?;
        // A network file system may report a full disk only now, which matters if there is a file to lose.
        if self.target.exists() {
            self.file.get_ref().sync_data().map_err(|fault| unwritten(&self.target, &fault))?;
        }
        let Replacement { file, temporary, target, contents, .. } = self;
        drop(file);
        match contents {
            Some(contents) => held().files.push((temporary, target, contents)),
            None => rename(temporary, &target)?,
        }
        Ok(())
    }
}

fn rename(temporary: TempPath, target: &Path) -> io::Result<()> {
    temporary.persist(target).map_err(|fault| unwritten(target, &fault.error))
}

fn unwritten(target: &Path, fault: &io::Error) -> io::Error {
    io::Error::other(format!("cannot write {}: {fault}", target.display()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contents {
    Data,
    /// It says at its top what could not be read.
    Report,
}

/// A command's results, which wait for its exit status.
struct Held {
    files: Vec<(TempPath, PathBuf, Contents)>,
    /// Every temporary file, finished or not.
    litter: Vec<PathBuf>,
}

fn held() -> MutexGuard<'static, Held> {
    static HELD: Mutex<Held> = Mutex::new(Held { files: Vec::new(), litter: Vec::new() });
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts the finished results in place, given the status of a command that ran to its end. Data
/// that lacks an input replaces no file, and a command that broke off leaves nothing.
pub(super) fn settle(status: Option<Status>) {
    let mut held = held();
    for (temporary, target, contents) in held.files.drain(..).filter(|_| status.is_some()) {
        if status == Some(Status::Trouble) && contents == Contents::Data && target.exists() {
            warn(format!("{} is left as it was, since an input failed", target.display()));
        } else if let Err(fault) = rename(temporary, &target) {
            complain(fault);
        }
    }
}

fn sweep_and_exit() {
    let held = held();
    held.litter.iter().for_each(|path| _ = fs::remove_file(path));
    std::process::exit(INTERRUPTED);
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes).map_err(|fault| unwritten(&self.target, &fault))?;
        self.saver.iter_mut().for_each(|saver| saver.count(written));
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|fault| unwritten(&self.target, &fault))
    }
}

/// Sends a file to the disk while it is being written, so that little is left to wait for at the end.
struct Saver {
    unsaved: usize,
    wake: SyncSender<()>,
    thread: JoinHandle<io::Result<()>>,
}

impl Saver {
    const STEP: usize = 8 << 20;

    fn of(file: &File) -> io::Result<Saver> {
        let (file, (wake, woken)) = (file.try_clone()?, mpsc::sync_channel(1));
        let save = move || woken.iter().try_for_each(|()| file.sync_data());
        Ok(Saver { unsaved: 0, wake, thread: thread::Builder::new().spawn(save)? })
    }

    fn count(&mut self, written: usize) {
        self.unsaved += written;
        if self.unsaved >= Saver::STEP && self.wake.try_send(()).is_ok() {
            self.unsaved = 0;
        }
    }

    /// The system reports a failure to save only once, so the thread's must be passed on.
    fn finish(self) -> io::Result<()> {
        drop(self.wake);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
