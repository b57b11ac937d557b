//! Calls into the library so that Ctrl-C stops them, and no panic reaches Python.

use std::io::ErrorKind;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::time::Duration;

use nhaudit::Error;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::options::{Options, invalid};
use crate::stream::Table;

/// How often a waiting call looks for a signal.
const POLL: Duration = Duration::from_millis(50);

/// The error is the panic's message.
pub(crate) fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // The hook belongs to this module's own copy of the standard library.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied());
        format!("a bug in nhaudit: {}", message.unwrap_or("no reason given"))
    })
}

pub(crate) fn caught<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    without_panic(work).map_err(PyRuntimeError::new_err)
}

/// Runs `work` on another thread, since only the caller's can see Python's signals.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    options: &Options,
    work: impl FnOnce(&nhaudit::Options) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (options, (send, mut results)) = (options.for_run(), mpsc::channel());
    let progress = Arc::clone(&options.progress);
    std::thread::Builder::new().spawn(move || drop(send.send(caught(|| work(&options)))))?;
    loop {
        let results = &mut results;
        match py.detach(move || results.recv_timeout(POLL)) {
            Ok(result) => return result?.map_err(|error| raised(py, error)),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| progress.cancel())?
            }
            Err(lost) => return Err(PyRuntimeError::new_err(lost.to_string())),
        }
    }
}

fn raised(py: Python<'_>, error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(partial) => {
            let problems = partial.coverage.problems.into_iter().map(|one| (one.path, one.cause));
            let arguments = (message, problems.collect::<Vec<_>>(), Table(partial.frame));
            let made = py.import("nhaudit").and_then(|own| own.call_method1("_failed", arguments));
            made.map_or_else(|fault| fault, PyErr::from_value)
        }
        Error::NoSingleGame { candidates, .. } => {
            invalid([vec![message], candidates].concat().join("\n"))
        }
        Error::Io(fault) if fault.kind() == ErrorKind::InvalidInput => invalid(message),
        Error::Io(fault) => fault.into(),
        _ => PyRuntimeError::new_err(message),
    }
}
