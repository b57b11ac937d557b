//! A receipt as HTML, the same in the report and in the checker.

use std::cmp::Reverse;

use askama::Template;

use super::bars::{Gauge, Makeup};
use super::cut;
use super::places::{Places, without_folders};
use crate::audit::{Check, Finding, Verdict};
use crate::explain::{Citation, Receipt, Term};
use crate::text::wording::{commas, range};

/// Players choose some of these texts, and a dumplog can list any number of gems.
const LONGEST_TEXT: usize = 600;
const MOST_CITATIONS: usize = 60;

#[derive(Template)]
#[template(path = "receipt.html")]
pub(crate) struct Slip<'a> {
    receipt: &'a Receipt,
    places: &'a Places,
}

impl<'a> Slip<'a> {
    pub(crate) fn new(receipt: &'a Receipt, places: &'a Places) -> Slip<'a> {
        Slip { receipt, places }
    }

    /// A game that has nothing else to go by is titled with its place.
    fn title(&self) -> String {
        let Receipt { title, sources, verdict, .. } = self.receipt;
        let is_place = *verdict == Some(Verdict::Unreadable) || sources.contains(title);
        if is_place { self.places.shorten(title) } else { title.clone() }
    }

    fn about(&self) -> Vec<String> {
        let rules = self.receipt.ruleset.map(|ruleset| format!("{} rules", ruleset.title()));
        let sources = self.receipt.sources.iter().map(|source| self.places.shorten(source));
        rules.into_iter().chain(sources).collect()
    }

    fn findings(&self) -> Vec<&Finding> {
        let mut findings: Vec<&Finding> = self.receipt.findings.iter().collect();
        findings.sort_by_key(|finding| Reverse(finding.severity));
        findings
    }

    fn gauge(&self) -> Option<Gauge> {
        Gauge::of(self.receipt.points?, self.receipt.figures.as_ref()?)
    }

    fn figures(&self) -> Vec<(&'static str, i64)> {
        let Some(figures) = self.receipt.figures else { return Vec::new() };
        let named = [
            ("claimed", self.receipt.points),
            ("floor", figures.floor),
            ("expected", figures.expected),
            ("ceiling", figures.ceiling),
            ("typical", figures.typical),
            ("minimum", figures.minimum),
            ("excess", figures.excess),
        ];
        named.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn makeup(&self) -> Option<Makeup> {
        Makeup::of(self.receipt.points?, &self.receipt.terms)
    }

    fn cite(&self, citation: &Citation) -> String {
        self.places.shorten(&format!("{}:{}", citation.source, citation.line))
    }
}

fn in_plain_words(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Exact => "The score adds up, to the point.",
        Verdict::Consistent => "The score passes every check that could run.",
        Verdict::Unchecked => "The score could not be checked.",
        Verdict::Suspicious => "The score is possible, but unlikely.",
        Verdict::Impossible => "The rules cannot produce this score, or the logs disagree.",
        Verdict::Unreadable => "The log could not be read.",
    }
}

fn innocent_causes(finding: &Finding) -> Option<&'static str> {
    Check::all().find(|check| finding.is(check)).map(|check| check.innocent)
}

fn amount(term: &Term) -> String {
    range(term.points())
}

fn shown(text: &str) -> String {
    cut(text, LONGEST_TEXT)
}

fn number(value: &i64) -> String {
    commas(*value)
}

fn message(finding: &Finding) -> String {
    shown(&without_folders(&finding.message))
}
