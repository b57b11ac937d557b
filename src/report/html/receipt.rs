//! A receipt as HTML, the same in the report and in the checker.

use std::cmp::Reverse;

use askama::Template;

use super::bars::{Gauge, Makeup};
use super::cut;
use super::places::Places;
use super::wording::without_flags;
use crate::audit::{Check, Finding, Verdict};
use crate::explain::{Citation, Receipt, Support, Term};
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

impl Receipt {
    /// The receipt as a fragment of HTML, for a notebook or a page of one's own. It brings its
    /// styles, which reach nothing outside it, and no script. All text from a log is escaped.
    pub fn to_html(&self) -> String {
        let style = include_str!("templates/receipt.css").replace(":root", "&");
        let frame = "max-width: 56rem; padding: 1rem; background: var(--card); color: var(--ink); \
                     font: 15px/1.5 system-ui, sans-serif;";
        let slip = Slip::new(self, &Places::default()).to_string();
        format!("<div class=\"nhaudit\"><style>.nhaudit {{ {frame} {style} }}</style>{slip}</div>")
    }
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

    fn message(&self, finding: &Finding) -> String {
        shown(&self.places.in_message(&without_flags(&finding.message)))
    }

    fn confirmed(&self) -> Vec<&Support> {
        self.receipt.support.iter().filter(|one| !one.confirmed_by.is_empty()).collect()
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

fn innocent_causes(finding: &Finding) -> Option<String> {
    Check::all().find(|check| finding.is(check)).map(|check| without_flags(check.innocent))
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
