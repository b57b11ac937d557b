//! A receipt as plain text, fit to paste into a forum post.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use super::terminal::{self, BOLD, style_of, wrapped};
use crate::columns::{Cell, Table};
use crate::explain::{Citation, Receipt};
use crate::text::printable;
use crate::text::wording::{commas, range};

/// The receipt as `nhaudit explain` prints it.
impl Display for Receipt {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        plain(f, |out| print(out, self))
    }
}

/// Formats what is printed for a terminal, without its colours.
pub(super) fn plain(
    f: &mut Formatter<'_>,
    print: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> fmt::Result {
    let mut text = Vec::new();
    print(&mut text).or(Err(fmt::Error))?;
    write!(f, "{}", anstream::adapter::strip_str(&String::from_utf8_lossy(&text)))
}

pub(crate) fn print(out: &mut impl Write, receipt: &Receipt) -> io::Result<()> {
    let rules =
        receipt.ruleset.map(|ruleset| format!(" ({} rules)", ruleset.title())).unwrap_or_default();
    writeln!(out, "{BOLD}{}{BOLD:#}{rules}", printable(&receipt.title))?;
    receipt.sources.iter().try_for_each(|source| writeln!(out, "  from {}", printable(source)))?;
    receipt.caution.iter().try_for_each(|caution| wrapped(out, "", caution))?;
    writeln!(out)?;
    print_terms(out, receipt)?;
    if let Some(figures) = receipt.figures {
        let named = [
            ("floor", figures.floor),
            ("expected", figures.expected),
            ("ceiling", figures.ceiling),
            ("typical", figures.typical),
            ("minimum ascension", figures.minimum),
            ("excess", figures.excess),
        ];
        let known: Vec<String> = named
            .iter()
            .filter_map(|(name, value)| Some(format!("{name} {}", commas((*value)?))))
            .collect();
        if !known.is_empty() {
            wrapped(out, "Bounds: ", &known.join("; "))?;
        }
    }
    receipt.remarks.iter().try_for_each(|remark| wrapped(out, "", remark))?;
    if !receipt.kills.is_empty() {
        let rows = receipt.kills.iter().map(|kill| {
            vec![
                Cell::text(&kill.species),
                kill.count.into(),
                kill.level.into(),
                kill.points.into(),
                Cell::text(kill.line),
            ]
        });
        writeln!(out)?;
        terminal::table(
            out,
            &Table::new(
                &["kills that matter most", "count", "level", "worth up to", "dumplog line"],
                rows,
            ),
            true,
        )?;
    }
    print_support(out, receipt)?;
    if let Some(verdict) = receipt.verdict {
        let style = style_of(verdict);
        writeln!(out, "\nVerdict: {style}{verdict}{style:#}")?;
    }
    receipt.findings.iter().try_for_each(|finding| {
        wrapped(out, "  ", &format!("{}: {}", finding.code, finding.message))
    })
}

fn print_support(out: &mut impl Write, receipt: &Receipt) -> io::Result<()> {
    for (index, (heading, facts)) in receipt.facts_by_support().enumerate() {
        if index == 0 {
            writeln!(out)?;
        }
        wrapped(out, &format!("{heading}: "), &facts)?;
    }
    Ok(())
}

fn print_terms(out: &mut impl Write, receipt: &Receipt) -> io::Result<()> {
    let total = receipt.points.map(commas);
    let amounts: Vec<String> = receipt.terms.iter().map(|term| range(term.points())).collect();
    let width = amounts.iter().chain(&total).map(String::len).max().unwrap_or(0);
    let is_audit = receipt.verdict.is_some();
    for (term, amount) in receipt.terms.iter().zip(&amounts) {
        let certainty = match term.points().known() {
            _ if !is_audit => "",
            Some(_) => "known  ",
            None => "range  ",
        };
        wrapped(
            out,
            &format!("  {:<16} {amount:>width$}  {certainty}", term.name),
            &term.arithmetic,
        )?;
        term.evidence.iter().try_for_each(|citation| {
            wrapped(out, &format!("      {}: ", cite(citation)), &citation.text)
        })?;
    }
    match total {
        Some(total) => writeln!(out, "  {BOLD}{:<16} {total:>width$}{BOLD:#}\n", "score"),
        None => Ok(()),
    }
}

/// The file's last name is enough, since the receipt's head gives the paths.
fn cite(citation: &Citation) -> String {
    let file = citation.source.rsplit(std::path::is_separator).next().unwrap_or_default();
    format!("{}:{}", printable(file), citation.line)
}
