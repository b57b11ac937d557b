//! Finds, fetches, opens and decompresses logs, cuts them into chunks, and pairs lines with
//! dumplogs.

mod archive;
mod chunks;
mod coverage;
mod decompress;
mod discover;
mod feeder;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod follow;
mod notable;
mod open;
mod pipe;
mod pipeline;
mod place;
pub(crate) mod pool;
mod setup;
mod siblings;
mod sniff;
mod stores;
#[cfg_attr(not(feature = "http"), path = "web/absent.rs")]
mod web;

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use crate::audit::progress::Progress;
pub use coverage::{Coverage, Problem};
pub(crate) use discover::Plan;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use follow::{Follower, Manner, News};
pub(crate) use open::{label, read_text};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use place::no_temporary_room;
pub use setup::Setup;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use setup::read_settings;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use sniff::is_nethack_log;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use web::local;

use crate::audit::Options;

/// The largest dumplog that is read, once decompressed. Real ones stay under 300 KiB.
const DUMPLOG_LIMIT: usize = 16 << 20;
/// How often a thread that waits looks whether the run is cancelled.
const TICK: Duration = Duration::from_millis(100);

pub(crate) fn thread_count(options: &Options) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    // More threads than cores only cost memory, but a few are allowed on any machine.
    options.threads.map_or(cores, |threads| threads.get().min(cores.max(8)))
}

/// A panic in another thread reaches the caller when that thread is joined.
fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
