//! Undoes what mail, Markdown, browsers and terminals do to a dumplog.

use std::borrow::Cow;

use nom::Parser;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::digit1;

use super::{Row, whole};

/// Takes out the no-break spaces of a copied web page, and the colours of a captured terminal.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(0xa0, 0x1b, text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut parts = text.split('\x1b');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let codes = take_while::<_, _, ()>(|c: char| c.is_ascii_digit() || c == ';');
        match (tag("["), codes, tag("m")).parse(part) {
            Ok((rest, _)) => plain.push_str(rest),
            Err(_) => plain.extend(["\x1b", part]),
        }
    }
    Cow::Owned(plain.replace('\u{a0}', " "))
}

/// Splits at line feeds or, in a file that has none, at carriage returns.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let separator = if text.contains('\n') { '\n' } else { '\r' };
    text.trim_start_matches('\u{feff}').split(separator)
}

pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(text.len().min(1 << 20) / 24);
    for (index, line) in lines(text).enumerate() {
        let unquoted = line.trim_start_matches([' ', '\t', '>']);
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
