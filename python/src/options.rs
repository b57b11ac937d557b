//! Keyword arguments as the library's options.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use nhaudit::{Caching, Setup};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyclass(frozen, module = "nhaudit._native")]
pub(crate) struct Options(nhaudit::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        *, dumplogs=None, rules=None, year=None, from_=None, to=None, acknowledge=None,
        servers=None, model=None, variant=None, ruleset=None, low_score=None, threads=None,
        cache=None, caching=None, fetch=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        dumplogs: Option<Vec<String>>,
        rules: Option<PathBuf>,
        year: Option<i32>,
        from_: Option<String>,
        to: Option<String>,
        acknowledge: Option<PathBuf>,
        servers: Option<PathBuf>,
        model: Option<PathBuf>,
        variant: Option<String>,
        ruleset: Option<String>,
        low_score: Option<i64>,
        threads: Option<NonZeroUsize>,
        cache: Option<PathBuf>,
        caching: Option<&str>,
        fetch: Option<&str>,
    ) -> PyResult<Options> {
        let mut setup = Setup::default();
        (setup.rules, setup.year, setup.from, setup.to) = (rules, year, from_, to);
        (setup.acknowledge, setup.servers, setup.model) = (acknowledge, servers, model);
        (setup.variant, setup.ruleset) = (variant, ruleset);
        let mut options = crate::run::caught(|| setup.options())?.map_err(invalid)?;
        options.dumplogs = dumplogs.unwrap_or_default();
        options.low_score = low_score.unwrap_or(options.low_score);
        (options.threads, options.network.cache) = (threads, cache);
        options.network.caching = match caching {
            None | Some("update") => Caching::Update,
            Some("refresh") => Caching::Refresh,
            Some("offline") => Caching::Offline,
            Some("incremental") => Caching::Incremental,
            Some(_) => return Err(invalid("caching is update, refresh, offline or incremental")),
        };
        if let Some(fetch) = fetch {
            options.network.fetch = fetch.parse().or(Err(invalid("fetch is notable or all")))?;
        }
        Ok(Options(options))
    }
}

impl Options {
    /// A copy that can be cancelled without the runs that follow it.
    pub(crate) fn for_run(&self) -> nhaudit::Options {
        let mut options = self.0.clone();
        options.progress = Default::default();
        options
    }
}

pub(crate) fn invalid(why: impl ToString) -> PyErr {
    PyValueError::new_err(why.to_string())
}
