//! xlogfile lines: `key=value` fields between tabs or colons.

mod cursor;
mod damage;
mod fields;
mod keys;
mod numbers;

pub(crate) use damage::{Doubt, doubt, is_torn};

use super::Damage;
use super::marks::Keys;
use crate::game::Line;
use cursor::{Cursor, length_to};
use fields::Fields;

/// The keys that a line starts with: TNNT's, and every other game's.
const FIRST_KEYS: [&str; 2] = ["server=", "version="];

pub(super) fn line<'a>(text: &'a str, line: &mut Line<&'a str>) -> Result<Keys, Damage> {
    let has_tab = holds(text, b'\t');
    let text = if has_tab { text } else { unquoted(text) };
    let keys = read(text, if has_tab { b'\t' } else { b':' }, line);
    // A colon-separated line can hold a tab in a name.
    if keys.is_err() && has_tab && text.contains(":points=") {
        *line = Line::default();
        return read(text, b':', line);
    }
    keys
}

fn read<'a>(text: &'a str, separator: u8, line: &mut Line<&'a str>) -> Result<Keys, Damage> {
    let start = first_field(text);
    line.colons = separator == b':';
    let mut fields = Fields::new(Cursor::new(text, start, separator), line);
    let is_usual = fields.usual_head() && start == 0;
    fields.usual_tail();
    let other_order = fields.any_order();
    let keys = fields.finish();
    let holds_key = |value: Option<&str>| value.is_some_and(|value| holds(value, b'='));
    let is_odd = !is_usual
        || other_order.is_err()
        || line.repeated.is_some()
        || holds_key(line.version)
        || holds_key(line.server);
    if is_odd && damage::runs_together(text, start) {
        return Err(Damage::RunTogether);
    }
    if line.version.is_none() && line.points.is_none() && !resembles_xlogfile(text) {
        return Err(Damage::NoGame);
    }
    other_order?;
    line.points.ok_or(Damage::Missing("points"))?;
    line.death.ok_or(Damage::Missing("death"))?;
    Ok(keys)
}

#[inline(always)]
fn holds(text: &str, mark: u8) -> bool {
    length_to(mark, text.as_bytes()) < text.len()
}

/// Whether a line that could not be read was meant to hold a game, unlike a title.
pub(crate) fn resembles_xlogfile(text: &str) -> bool {
    ["version=", "points=", "death=", "turns=", "endtime=", "align0=", "flags="]
        .iter()
        .any(|key| text.contains(key))
}

/// A spreadsheet saves a cell in quotes: a field, or all of a line that has no tabs.
#[inline]
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| inner.contains('=')).unwrap_or(cell)
}

/// Where the first key starts: after the /dev/null tournament's id, grep's `file:12:`, a mail's `>`
/// or the NULs that a crash leaves.
#[inline]
fn first_field(line: &str) -> usize {
    if FIRST_KEYS.iter().any(|key| line.starts_with(key)) {
        return 0;
    }
    let head = line.split_inclusive('=').next().unwrap_or_default();
    let before_key = FIRST_KEYS.iter().find_map(|key| head.strip_suffix(key));
    // A spreadsheet's quote belongs to the field.
    let before_key = before_key
        .map(|junk| junk.strip_suffix('"').filter(|_| line.contains("\"\t")).unwrap_or(junk));
    before_key.map(str::len).unwrap_or_else(|| {
        let key = head.trim_end_matches('=').trim_ascii_end();
        key.rfind(|c: char| c.is_ascii_whitespace() || c == ':').map_or(0, |end| end + 1)
    })
}
