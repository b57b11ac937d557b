//! Undoes what mail, Markdown, browsers and terminals do to a dumplog.

use std::borrow::Cow;

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::digit1;

use super::{BLOT, Row, closing, whole};

const MORE: &str = "--More--";

/// Takes out the no-break spaces of a copied web page, and the colours of a captured terminal.
pub(in crate::parse) fn plain(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(0xa0, 0x1b, text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    // Line by line, so that a sequence with no end cannot swallow the lines below.
    let mut stripped = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.contains(BLOT) {
            stripped.push_str(line);
        } else {
            stripped.extend(anstream::adapter::strip_str(line));
        }
    }
    Cow::Owned(stripped.replace('\u{a0}', " "))
}

pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(text.len().min(1 << 20) / 24);
    let has_blots = memchr::memchr(0, text.as_bytes()).is_some();
    let mut start = 0;
    for (index, end) in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).enumerate()
    {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        let indent = indent(line.as_bytes());
        let text = without_pager(line[indent..].trim_ascii_end());
        // NULs after the last line are only padding.
        let is_blotted = has_blots && text.contains(BLOT) && !closing::is_last_line(text);
        let text = if is_blotted { BLOT } else { text };
        if !matches!(text.as_bytes(), [] | [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..]) {
            rows.push(Row { text, line: index + 1, indent });
        }
    }
    rows
}

fn indent(line: &[u8]) -> usize {
    // Most of a map is blank.
    let blank = 8 * line.as_chunks::<8>().0.iter().take_while(|&word| word == b"        ").count();
    blank + line[blank..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'>')).count()
}

fn without_pager(text: &str) -> &str {
    let text = text.strip_prefix(MORE).map_or(text, str::trim_ascii_start);
    let page = tag("(end)").or((tag("("), digit1, tag(" of "), digit1, tag(")")).map(|_| ""));
    let before = match text.as_bytes().last() {
        Some(b'-') => text.strip_suffix(MORE),
        Some(b')') if matches!(text.as_bytes(), [.., b'd' | b'0'..=b'9', _]) => {
            let start = text.rfind('(').filter(|&start| whole(page, &text[start..]).is_some());
            start.map(|start| &text[..start])
        }
        _ => None,
    };
    before.filter(|before| !awaits_name(before)).map_or(text, str::trim_ascii_end)
}

/// Whether a pet's or a fruit's name must follow, which can be the same as a pager's prompt.
fn awaits_name(text: &str) -> bool {
    let is_count = |word: &str| matches!(word, "a" | "an") || word.parse::<u32>().is_ok();
    text.starts_with("You and ") || text.strip_suffix(' ').is_some_and(is_count)
}
