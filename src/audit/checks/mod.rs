//! The checks. Each holds its code, its explanation and its logic together.

mod arithmetic;
mod dumplog;
mod likelihood;
mod line;
pub(crate) mod reading;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

use super::Game;
use super::bounds::Running;
use super::estimate::Estimate;
use super::facts::Facts;
use crate::game::{Branch, Span};
pub(crate) use dumplog::contradictions;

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

/// Something that a check found in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The check's code.
    pub code: Cow<'static, str>,
    /// What it does to the verdict.
    pub severity: Severity,
    /// The arithmetic or the evidence.
    pub message: String,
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
    /// Every check.
    pub fn all() -> impl Iterator<Item = &'static Check> {
        let groups: [&[Check]; 6] = [
            &arithmetic::ALL,
            &line::ALL,
            &dumplog::ALL,
            &likelihood::ALL,
            &reading::ALL,
            &super::typical::CHECKS,
        ];
        groups.into_iter().flatten()
    }

    pub(super) fn finds(&self, message: String) -> Finding {
        self.finds_at(self.severity, message)
    }

    fn finds_at(&self, severity: Severity, message: String) -> Finding {
        Finding { code: Cow::Borrowed(self.code), severity, message }
    }
}

/// A game under one ruleset, with its figures worked out.
pub(super) struct Case<'a> {
    pub game: &'a Game<&'a str>,
    pub facts: &'a Facts,
    pub points: i64,
    /// The floor without the help of a running score.
    pub floor: i64,
    pub ceiling: Option<i64>,
    pub in_play: Span,
    pub running: Option<&'a Running>,
    pub estimate: Option<&'a Estimate<'a>>,
}

impl Case<'_> {
    /// How grave it is to break a rule that wizard mode can skip; `None` in wizard mode.
    fn unless_wizard(&self) -> Option<Severity> {
        // Wizard mode's overview would have named the Planes' levels.
        let overview = self.game.dumplog().and_then(|dumplog| dumplog.overview.as_ref());
        match self.game.mode {
            Some("wizard") => None,
            None if overview.and_then(|overview| overview.branch(Branch::PLANES)).is_none() => {
                Some(Severity::Suspicious)
            }
            _ => Some(Severity::Impossible),
        }
    }
}

/// The checks that need a ruleset.
#[inline]
pub(super) fn run(case: &Case<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    // Once the sum fails, the other tests of it would only repeat that.
    findings.extend(arithmetic::first_fault(case).or_else(|| likelihood::first_doubt(case)));
    line::against_rules(case, &mut findings);
    if let Some(dumplog) = case.game.dumplog() {
        dumplog::run(case, dumplog, &mut findings);
    }
    findings
}

/// The checks that hold for any variant.
#[inline]
pub(super) fn on_any_line(game: &mut Game<&str>) {
    if let Some(finding) = line::repeated_key(&game.fields) {
        game.add(finding);
    }
}
