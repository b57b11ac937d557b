//! The seam between the audit and the games' formulas.
//!
//! A formula takes what the logs state, and gives a proven range, named terms and perhaps an
//! estimate. The checks on a score, receipts, claims and the calculator know no more of it.

mod case;
mod figures;
mod form;
pub(crate) mod limits;
mod terms;

use std::fmt::Debug;

pub(crate) use case::Case;
pub use figures::{Figures, LowScore};
pub(crate) use form::{FinalState, Form, Listing, Sum, Tables, whole_number};
pub(crate) use terms::{Account, Itemised, Saving, Share};
pub use terms::{Citation, KillWorth, Term};

use super::Rules;
use super::classic::Classic;
use super::rulebook::Evidence;
use crate::game::{Check, Finding, Span};

/// How a family of games works out a score.
pub(crate) trait Formula: Debug + Sync {
    /// This runs on every line, so it words nothing but its findings.
    fn reckon(&self, case: &Case<'_>) -> Reckoning;

    /// `figures` are those of the game's audit.
    fn itemise(&self, case: &Case<'_>, figures: &Figures) -> Itemised;

    /// The error says what the form lacks, or names that the game does not have.
    fn calculate(&self, form: Form<'_>, rules: Rules) -> Result<Sum, String>;

    /// NetHack's own are laid out from the public calculator: see [`Formula::classic`].
    fn tables(&self, _: &Rules) -> Tables {
        Tables::default()
    }

    /// The checks whose findings it gives, besides those in [`limits`].
    fn checks(&self) -> &'static [Check] {
        &[]
    }

    /// For a win that is not `impossible`.
    fn account(&self, _: &Case<'_>, _: &Figures) -> Account {
        Account::default()
    }

    /// Whether a win whose `minimum` the logs leave open can have scored just that.
    fn may_be_minimum(&self, _: &Case<'_>) -> bool {
        true
    }

    /// NetHack's own formula has tables and a public calculator that the others have no use for.
    fn classic(&self) -> Option<Classic> {
        None
    }
}

/// What a formula makes of one game.
pub(crate) struct Reckoning {
    /// The scores that the rules allow. The audit calls any other `impossible`.
    pub proven: Span,
    /// What the score must be a multiple of.
    pub step: i64,
    /// The columns that the formula has a use for, with its estimate in `expected` and `ceiling`.
    /// The audit fills in `floor` and a proven `ceiling`, `discrepancy` and `excess`.
    pub figures: Figures,
    /// Whether the logs fix every term, and they come to the score.
    pub is_exact: bool,
    /// Whether a win is low in a way that only the formula knows.
    pub low_score: Option<LowScore>,
    /// The formula's own account of what is wrong with the sum, which stands in place of the
    /// audit's. If it is `unchecked`, the score was lost, and nothing more is tested.
    pub fault: Option<Finding>,
    /// What else its checks found.
    pub findings: Vec<Finding>,
    /// For a release that is trusted less than its book.
    pub evidence: Option<Evidence>,
}

impl Reckoning {
    pub(crate) fn within(proven: Span) -> Reckoning {
        Reckoning {
            proven,
            step: 1,
            figures: Figures::default(),
            is_exact: false,
            low_score: None,
            fault: None,
            findings: Vec::new(),
            evidence: None,
        }
    }
}
