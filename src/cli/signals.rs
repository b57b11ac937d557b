//! The signals that ask the program to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// A flag is all that a handler can set on every system, so a thread has to look at it.
const POLL: Duration = Duration::from_millis(50);

/// Calls `act` on another thread at Ctrl-C, `kill` or a hangup, which no longer end the program.
pub(super) fn on_stop(act: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let is_asked = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_asked);
    std::thread::Builder::new().spawn(move || {
        while !is_asked.load(Ordering::Relaxed) {
            std::thread::sleep(POLL);
        }
        act();
    })?;
    let mut signals = [SIGINT, SIGTERM].into_iter().chain(hangup());
    signals.try_for_each(|signal| signal_hook::flag::register(signal, Arc::clone(&flag)).map(drop))
}

/// SIGHUP, if it is known not to be ignored, as it is under `nohup`. Only Linux tells safe code.
#[cfg(target_os = "linux")]
fn hangup() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    (u128::from_str_radix(ignored.trim(), 16).ok()? >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(target_os = "linux"))]
fn hangup() -> Option<i32> {
    None
}
