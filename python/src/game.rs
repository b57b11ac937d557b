//! One game in memory.

use std::sync::{Mutex, PoisonError};

use nhaudit::{Memory, Ruling, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;

use crate::options::{Options, invalid};
use crate::run::caught;

#[pyclass(frozen, module = "nhaudit._native")]
pub(crate) struct Auditor {
    options: nhaudit::Options,
    memory: Mutex<Memory>,
}

#[pymethods]
impl Auditor {
    #[new]
    fn new(options: &Options) -> Auditor {
        Auditor { options: options.for_run(), memory: Mutex::default() }
    }

    fn line(&self, py: Python<'_>, text: &str, dumplog: Option<&str>) -> PyResult<Game> {
        let auditor = nhaudit::Auditor::new(&self.options);
        let game = match dumplog {
            // A line takes less time than it does to get the GIL back from another thread.
            None => caught(|| auditor.line(text)),
            Some(dumplog) => py.detach(|| caught(|| auditor.paired(text, dumplog))),
        }?;
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        caught(|| Game(auditor.remember(&mut memory, &game)))
    }
}

/// One audited game. Each of the audit's columns is an attribute.
#[pyclass(frozen, module = "nhaudit")]
pub(crate) struct Game(nhaudit::Game);

#[pymethods]
impl Game {
    fn __getattr__(&self, py: Python<'_>, name: &str) -> PyResult<Py<PyAny>> {
        match caught(|| self.0.column(name))? {
            None => Err(PyAttributeError::new_err(format!("a game has no column `{name}`"))),
            Some(Value::Int(number)) => number.into_py_any(py),
            Some(Value::Bits(bits)) => bits.into_py_any(py),
            Some(Value::Float(number)) => number.into_py_any(py),
            Some(Value::Time(time)) => time.into_py_any(py),
            Some(Value::Text(text)) => text.into_py_any(py),
            Some(_) => Ok(py.None()),
        }
    }

    fn __dir__(&self) -> Vec<&'static str> {
        nhaudit::Game::column_names().chain(["flagged", "found", "receipt", "verify"]).collect()
    }

    /// Whether the verdict is suspicious, impossible or unreadable.
    #[getter]
    fn flagged(&self) -> bool {
        self.0.verdict.is_flagged()
    }

    /// What the checks found. The column `findings` has only the codes.
    #[getter]
    fn found(&self) -> Vec<Finding> {
        let found = |one: &nhaudit::Finding| Finding {
            code: one.code.to_string(),
            severity: one.severity.into(),
            message: one.message.clone(),
        };
        self.0.findings.iter().map(found).collect()
    }

    /// The score, term by term.
    #[getter]
    fn receipt(&self) -> PyResult<Receipt> {
        caught(|| Receipt(nhaudit::Receipt::of(&self.0)))
    }

    /// Settles the claim that this game won with the minimum, or with this many points.
    #[pyo3(signature = (claim=None))]
    fn verify(&self, claim: Option<&Bound<'_, PyAny>>) -> PyResult<Answer> {
        let claim = claim.map_or("minimum".to_owned(), ToString::to_string);
        let claim = claim.parse().map_err(invalid)?;
        caught(|| Answer(Ruling::on(&self.0, claim)))
    }

    fn _repr_html_(&self) -> PyResult<String> {
        self.receipt()?._repr_html_()
    }

    fn __repr__(&self) -> String {
        let name = self.0.fields.name.as_deref().unwrap_or_default();
        format!("<nhaudit.Game {name:?}: {}>", self.0.verdict)
    }
}

/// Something that a check found in one game.
#[pyclass(frozen, get_all, module = "nhaudit")]
pub(crate) struct Finding {
    /// The check's code, such as `below-floor`.
    code: String,
    /// `note`, `unchecked`, `suspicious`, `impossible` or `unreadable`.
    severity: &'static str,
    /// The arithmetic or the evidence.
    message: String,
}

#[pymethods]
impl Finding {
    fn __repr__(&self) -> String {
        format!("<{} {}: {:?}>", self.severity, self.code, self.message)
    }
}

/// A score, term by term. `str` gives it as text, and a notebook shows it as HTML.
#[pyclass(frozen, module = "nhaudit")]
pub(crate) struct Receipt(nhaudit::Receipt);

#[pymethods]
impl Receipt {
    fn __str__(&self) -> PyResult<String> {
        caught(|| self.0.to_string())
    }

    fn _repr_html_(&self) -> PyResult<String> {
        caught(|| self.0.to_html())
    }
}

/// The answer to a low-score claim. `str` gives it as `nhaudit verify` prints it.
#[pyclass(frozen, module = "nhaudit")]
pub(crate) struct Answer(pub Ruling);

#[pymethods]
impl Answer {
    /// `upheld`, `refuted` or `cannot tell`.
    #[getter]
    fn outcome(&self) -> String {
        self.0.outcome.to_string()
    }

    /// Why.
    #[getter]
    fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The game's score, term by term.
    #[getter]
    fn receipt(&self) -> Receipt {
        Receipt(self.0.receipt.clone())
    }

    fn __str__(&self) -> PyResult<String> {
        caught(|| self.0.to_string())
    }
}
