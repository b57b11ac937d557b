//! A score in words: its terms, and the account of a low win.

use serde::{Deserialize, Serialize};

use crate::game::Span;

/// What a formula puts on a receipt.
#[derive(Default)]
pub(crate) struct Itemised {
    /// In the order that the game adds them.
    pub terms: Vec<Term>,
    pub kills: Vec<KillWorth>,
    pub remarks: Vec<String>,
}

/// One term of a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// Its name in the game's formula, such as `gold` or `depth`.
    pub name: String,
    /// The least that it adds.
    pub min: i64,
    /// The most; `None` for no limit.
    pub max: Option<i64>,
    /// How it comes about.
    pub arithmetic: String,
    /// The log lines behind it.
    pub evidence: Vec<Citation>,
}

/// A line of a log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Citation {
    /// The file.
    pub source: String,
    /// The line, counted from 1.
    pub line: i64,
    /// What it says.
    pub text: String,
}

/// What one species in the vanquished list is worth at most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KillWorth {
    /// The species.
    pub species: String,
    /// How many died.
    pub count: i64,
    /// The highest level at which this game plausibly met it.
    pub level: i64,
    /// The points for all of them, had the hero killed each at that level.
    pub points: i64,
    /// The dumplog line.
    pub line: usize,
}

impl Term {
    pub(crate) fn new(name: &str, points: Span, arithmetic: String) -> Term {
        let max = (points.max < i64::MAX || points.min == i64::MAX).then_some(points.max);
        Term { name: name.to_owned(), min: points.min, max, arithmetic, evidence: Vec::new() }
    }

    pub(crate) fn points(&self) -> Span {
        Span::new(self.min, self.max.unwrap_or(i64::MAX))
    }
}

/// What a formula can say of a win whose score is claimed to be low.
#[derive(Debug, Default)]
pub(crate) struct Account {
    /// Where the points above the minimum came from.
    pub shares: Vec<Share>,
    /// The simplest sets of awards that make a small remainder.
    pub awards: Vec<String>,
    pub savings: Vec<Saving>,
    pub remarks: Vec<String>,
    /// Why no such hero wins with so little.
    pub refutation: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Share {
    pub name: &'static str,
    pub min: i64,
    pub max: i64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Saving {
    pub advice: String,
    pub min: i64,
    pub max: i64,
}
