//! An audit that is read a batch at a time.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use super::frames::{each_frame, frame_of};
use super::{DataFrame, Error, Partial};
use crate::audit::Options;
use crate::input::Coverage;

/// The rows of [`audit_frame`](super::audit_frame), as frames of some thousands.
///
/// Other threads stay a few batches ahead, and stop when this is dropped. If an input failed, the
/// last item is the error, after all the rows of the others.
#[derive(Debug)]
pub struct Batches {
    empty: DataFrame,
    frames: Receiver<DataFrame>,
    run: Option<JoinHandle<io::Result<Coverage>>>,
    coverage: Option<Coverage>,
}

/// Begins to audit the same inputs as [`audit_frame`](super::audit_frame), without holding all rows.
///
/// ```
/// let mut games = 0;
/// for batch in nhaudit::audit_batches(&["fixtures/server"], &nhaudit::Options::default())? {
///     games += batch?.height();
/// }
/// assert_eq!(games, 33);
/// # Ok::<(), nhaudit::Error>(())
/// ```
pub fn audit_batches(paths: &[impl AsRef<Path>], options: &Options) -> Result<Batches, Error> {
    let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
    let (options, (send, frames)) = (options.clone(), mpsc::sync_channel(1));
    let take = move |frame| send.send(frame).map_err(|_| io::ErrorKind::BrokenPipe.into());
    let run =
        std::thread::Builder::new().spawn(move || each_frame(&paths, &options, frame_of, take))?;
    Ok(Batches { empty: frame_of(&[])?, frames, run: Some(run), coverage: None })
}

impl Batches {
    /// A frame with no rows, and the columns that every batch has.
    pub fn empty(&self) -> &DataFrame {
        &self.empty
    }

    /// The run's warnings and notes, once it has ended with no error.
    pub fn coverage(&self) -> Option<&Coverage> {
        self.coverage.as_ref()
    }
}

impl Iterator for Batches {
    type Item = Result<DataFrame, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Ok(frame) = self.frames.recv() {
            return Some(Ok(frame));
        }
        let ended = self.run.take()?.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug));
        let whole = ended.map_err(Error::from).and_then(|coverage| Partial::from(coverage).whole());
        whole.map(|whole| self.coverage = Some(whole.coverage)).err().map(Err)
    }
}
