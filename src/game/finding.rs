//! What a check is, and what it finds.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

/// What a finding does to the verdict.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Remarkable but harmless: the verdict stays.
    Note,
    /// The score cannot be checked.
    Unchecked,
    /// Possible, but unlikely.
    Suspicious,
    /// The rules cannot produce it.
    Impossible,
    /// The log is damaged.
    Unreadable,
}

/// A check's stable name. A saved audit can hold those of another release.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Code(pub(crate) Cow<'static, str>);

impl std::ops::Deref for Code {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self)
    }
}

impl PartialEq<&str> for Code {
    fn eq(&self, name: &&str) -> bool {
        self.0 == *name
    }
}

/// Something that a check found in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The check's code.
    pub code: Code,
    /// What it does to the verdict.
    pub severity: Severity,
    /// The arithmetic or the evidence.
    pub message: String,
}

impl Finding {
    /// Whether this check found it.
    pub fn is(&self, check: &Check) -> bool {
        self.code == check.code
    }
}

/// One test that the audit applies.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Its stable name, as in the `findings` column.
    pub code: &'static str,
    /// The gravest finding that it gives.
    pub severity: Severity,
    /// What it tests.
    pub tests: &'static str,
    /// Why that is sound, or only likely.
    pub why: &'static str,
    /// How an honest game can meet it.
    pub innocent: &'static str,
}

impl Check {
    pub(crate) fn finds(&self, message: String) -> Finding {
        Finding { code: Code(Cow::Borrowed(self.code)), severity: self.severity, message }
    }
}

impl Finding {
    /// The same finding, no graver than this.
    pub(crate) fn at_most(self, severity: Severity) -> Finding {
        Finding { severity: self.severity.min(severity), ..self }
    }
}
