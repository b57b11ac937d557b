//! What a saved audit says of itself, so that a part of the games never passes for all of them.

use serde::{Deserialize, Serialize};

use super::Sources;
use crate::input::{Coverage, Problem};

/// The metadata key that holds an [`Account`] as JSON. Audits of 0.2.0 and before have none.
pub(super) const ACCOUNT_KEY: &str = "nhaudit.coverage";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Account {
    /// Each input that could not be read, and the cause.
    failed: Vec<(String, String)>,
    warnings: Vec<String>,
    lines_without_game: u64,
    pub only_flagged: bool,
    /// The columns that some rows are older than, since they came from an earlier audit.
    pub(super) unknown_columns: Vec<String>,
}

impl Account {
    /// The account of an audit of `sources`, before they are read.
    pub(crate) fn of(sources: &Sources) -> Account {
        Account { unknown_columns: sources.unknown_columns(), ..Account::default() }
    }

    pub(crate) fn with(self, coverage: &Coverage) -> Account {
        let failed = coverage.problems.iter().map(|one| (one.path.clone(), one.cause.clone()));
        Account {
            failed: failed.collect(),
            warnings: coverage.warnings.clone(),
            lines_without_game: coverage.lines_without_game,
            ..self
        }
    }

    /// What a reader of the audit at `label` has to be told.
    pub(super) fn coverage(&self, label: &str) -> Coverage {
        let problem = |(path, cause): &(String, String)| {
            Problem::new(label, format!("this audit is partial, for it lacks {path}: {cause}"))
        };
        let filter = self.only_flagged.then_some("this audit holds only the flagged games");
        let warnings = filter.into_iter().chain(self.warnings.iter().map(String::as_str));
        Coverage {
            problems: self.failed.iter().map(problem).collect(),
            warnings: warnings.map(|warning| format!("{label}: {warning}")).collect(),
            lines_without_game: self.lines_without_game,
            ..Coverage::default()
        }
    }
}

impl Coverage {
    pub(crate) fn absorb(&mut self, later: Coverage) {
        self.lines_without_game += later.lines_without_game;
        self.problems.extend(later.problems);
        self.warnings.extend(later.warnings);
        self.notes.extend(later.notes);
    }
}
