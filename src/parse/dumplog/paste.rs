//! Undoes what mail, Markdown and the terminal's pager do to a dumplog.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::digit1;

use super::{Row, whole};

/// Splits at line feeds or, in a file that has none, at carriage returns.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let separator = if text.contains('\n') { '\n' } else { '\r' };
    text.trim_start_matches('\u{feff}').split(separator)
}

pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(text.len().min(1 << 20) / 24);
    for (index, line) in lines(text).enumerate() {
        let unquoted = line.trim_start_matches([' ', '\t', '>', '\u{a0}']);
        let text = without_pager(unquoted.trim_end());
        if !text.is_empty() && !text.starts_with("```") && !text.starts_with("~~~") {
            rows.push(Row { text, line: index + 1, indent: line.len() - unquoted.len() });
        }
    }
    rows
}

fn without_pager(text: &str) -> &str {
    let text = text.strip_prefix("--More--").unwrap_or(text);
    let text = text.strip_suffix("--More--").unwrap_or(text).trim_ascii();
    if !text.ends_with(')') {
        return text;
    }
    let page = tag("(end)").or((tag("("), digit1, tag(" of "), digit1, tag(")")).map(|_| ""));
    match text.rfind('(') {
        Some(start) if whole(page, &text[start..]).is_some() => text[..start].trim_ascii_end(),
        _ => text,
    }
}
