//! The progress bar over downloading and reading.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::input::Progress;

/// A run that is over by then shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);

/// Runs `work`, under a bar if one is wanted and standard error is a terminal.
pub(super) fn with_bar<T>(is_wanted: bool, progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !is_wanted || !io::stderr().is_terminal() {
        return work();
    }
    let (done, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut shown: Option<(&str, ProgressBar)> = None;
            while waiting.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let (template, position, total) = stage(progress);
                if let Some((_, old)) = shown.take_if(|(own, _)| *own != template) {
                    old.finish_and_clear();
                }
                let (_, bar) = shown.get_or_insert_with(|| (template, styled(template)));
                bar.set_length(total.unwrap_or(0));
                bar.set_position(position);
            }
            shown.inspect(|(_, bar)| bar.finish_and_clear());
        });
        let result = work();
        drop(done);
        result
    })
}

/// The look, position and total of the slowest work that has begun.
fn stage(progress: &Progress) -> (&'static str, u64, Option<u64>) {
    const DUMPLOGS: &str = "{wide_bar} {human_pos}/{human_len} dumplogs  {eta} left";
    const BYTES: &str = "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left";
    const SOME_BYTES: &str = "{spinner} {bytes}  {bytes_per_sec}  {elapsed}";
    const FETCH: &str = "fetching {wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left";
    const SOME_FETCH: &str = "{spinner} fetching {bytes}  {bytes_per_sec}  {elapsed}";
    let Progress { downloaded, read, dumplogs, .. } = progress;
    let (meter, [bounded, open]) = if dumplogs.total().is_some() {
        (dumplogs, [DUMPLOGS; 2])
    } else if read.done() == 0 && read.total().is_none() && downloaded.done() > 0 {
        (downloaded, [FETCH, SOME_FETCH])
    } else {
        (read, [BYTES, SOME_BYTES])
    };
    let total = meter.total();
    (if total.is_some() { bounded } else { open }, meter.done(), total)
}

fn styled(template: &str) -> ProgressBar {
    let bar = ProgressBar::no_length();
    match ProgressStyle::with_template(template) {
        Ok(style) => bar.with_style(style),
        Err(_) => bar,
    }
}
