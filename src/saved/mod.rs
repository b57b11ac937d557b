//! Parquet and Arrow out and back in, and the difference between two audits.

mod answer;
mod arrow;
mod batch;
mod cells;
pub(crate) mod diff;
mod logged;
mod parquet;
mod read;
mod restore;

pub(crate) use answer::{Answer, Form};
pub(crate) use arrow::*;
pub(crate) use batch::*;
pub(crate) use parquet::*;
pub(crate) use read::{Binary, Saved, is_saved_audit};

/// Polars panics on some queries and on some damaged files; for a user those are errors.
fn guarded<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    std::panic::set_hook(hook);
    result.unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(anyhow::anyhow!("polars cannot do this: {}", message.unwrap_or("no reason given")))
    })
}
pub(crate) use logged::LOGGED;
pub(crate) use read::read_parquet;
