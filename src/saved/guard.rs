//! Polars panics on some damaged files, which for a user is an error like any other.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_guarded = IS_GUARDED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied());
        Err(anyhow!("polars cannot do this: {}", message.unwrap_or("no reason given")))
    })
}

/// Whether a panic on this thread will be returned as an error, and so needs no report of its own.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn is_guarded() -> bool {
    IS_GUARDED.get()
}
