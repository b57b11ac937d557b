//! Dumplogs of every version, as text, as HTML or pasted from the end screens.
//!
//! Players name pets, items, fruit and levels, and those names can imitate any sentence. So the
//! final lines are read from the end, and the rest by section: a line means something only under
//! its own heading, and only if the whole line fits.

mod attributes;
mod closing;
mod header;
mod inventory;
mod overview;
mod paste;
mod sections;
mod vanquished;

use std::ops::Range;

use nom::{IResult, Parser};

use super::{Damage, html_to_text, is_html};
use crate::game::{Dumplog, Seen};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// A line with something on it, less the marks that quoting and paging leave.
#[derive(Clone, Copy, Debug)]
struct Row<'a> {
    text: &'a str,
    line: usize,
    indent: usize,
}

impl Row<'_> {
    fn seen<T>(&self, value: T) -> Seen<T> {
        Seen { value, line: self.line }
    }
}

/// Runs a parser that must take all of `text`.
fn whole<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = ()>,
    text: &'a str,
) -> Option<T> {
    match parser.parse(text) {
        Ok(("", value)) => Some(value),
        _ => None,
    }
}

/// Reads a dumplog. For HTML, line numbers count the lines of the text that the page shows.
pub fn dumplog(text: &str) -> Result<Dumplog, Damage> {
    if is_html(text) { read(&html_to_text(text)) } else { read(text) }
}

/// Whether the text has a line that only a dumplog has.
pub(crate) fn resembles_dumplog(text: &str) -> bool {
    has_landmark(&paste::rows(&paste::plain(text)))
}

fn has_landmark(rows: &[Row<'_>]) -> bool {
    rows.iter().any(|row| header::is_landmark(row.text) || closing::is_last_line(row.text))
}

fn read(text: &str) -> Result<Dumplog, Damage> {
    let text = paste::plain(text);
    let rows = paste::rows(&text);
    let mut dumplog = Dumplog::default();
    let Some(found) = closing::find(&rows) else {
        let ending = rows.iter().rfind(|row| row.text.starts_with("You were level "));
        if let Some(row) = ending.filter(|_| text.ends_with('\n')) {
            return Err(Damage::NoScore(row.line));
        }
        let last = rows.last().map_or(0, |row| row.line);
        return Err(if has_landmark(&rows) { Damage::NoClosing(last) } else { Damage::NoDumplog });
    };
    let body = &rows[..found.start];
    let style = sections::read(body, &mut dumplog)?;
    closing::read(&rows[found.start..], found.length, &mut dumplog)?;
    header::settle_rulesets(style, &rows[found.start..], &mut dumplog);
    dumplog.quotes = quotes(&dumplog, &rows, found.start..found.start + found.length);
    Ok(dumplog)
}

fn quotes(dumplog: &Dumplog, rows: &[Row<'_>], closing: Range<usize>) -> Vec<Seen<String>> {
    let branches = dumplog.overview.iter().flat_map(|overview| &overview.branches);
    let cited = (branches.map(|branch| branch.line))
        .chain(dumplog.devotion.map(|seen| seen.line))
        .chain(dumplog.running_score.map(|seen| seen.line));
    let cited = cited.filter_map(|line| rows.binary_search_by_key(&line, |row| row.line).ok());
    cited.chain(closing).map(|index| rows[index].seen(rows[index].text.to_owned())).collect()
}
