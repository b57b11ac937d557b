//! Dumplogs of every version, as text, as HTML or pasted from the end screens.
//!
//! Players name pets, items, fruit and levels, and those names can imitate any sentence. So the
//! final lines are read from the end, and the rest by section: a line means something only under
//! its own heading, and only if the whole line fits.
//!
//! Nothing is mended. A part with a line that fits no form is left out and listed as a doubt, and
//! such a line among the final ones makes the dumplog unreadable.

mod attributes;
mod closing;
mod conduct;
mod header;
mod inventory;
mod messages;
mod overview;
mod paste;
mod scored;
mod sections;
mod statements;
mod status;
mod vanquished;
mod wording;

use std::ops::Range;

use nom::{IResult, Parser};

use super::{Damage, html, html_to_text, is_html};
use crate::game::{Dumplog, Ending, Part, Seen};
pub(super) use paste::plain;
use sections::{Kind, Sections};
pub(crate) use wording::{Style, Wording};

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// A part's facts, or the number of its first line that was not read for certain.
type Certain<T> = Result<T, usize>;

/// All that is kept of a line with NULs, which can stand for any text and any number of lines.
const BLOT: &str = "\0";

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

/// Whether the text is only words, as in the game's own names for things and places.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphabetic() || matches!(byte, b' ' | b'\'' | b'-'))
        && !text.contains("  ")
}

/// The letters of some text, which wrapping, joining and changed punctuation all leave alone.
fn letters<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    texts.into_iter().flat_map(str::bytes).filter(u8::is_ascii_alphabetic).map(char::from).collect()
}

/// Reads a dumplog. For HTML, line numbers count the lines of the text that the page shows.
///
/// This is only what the text states. The [`Auditor`](crate::Auditor) goes on to tell the game by
/// its monsters and items, and a variant's role by its name.
pub fn dumplog(text: &str) -> Result<Dumplog, Damage> {
    worded(text).map(|(dumplog, _)| dumplog)
}

/// The same, with the wording that tells one game's dumplogs from another's.
pub(crate) fn worded(text: &str) -> Result<(Dumplog, Wording), Damage> {
    let text = &*crate::text::normalised(text);
    if is_html(text) { read(&html_to_text(text), html::generator(text)) } else { read(text, None) }
}

/// Whether the text has a line that only a dumplog has.
pub(crate) fn resembles_dumplog(text: &str) -> bool {
    has_landmark(&paste::rows(&paste::plain(text)))
}

fn has_landmark(rows: &[Row<'_>]) -> bool {
    rows.iter().any(|row| header::is_landmark(row.text) || closing::is_last_line(row.text))
}

/// `generator` is the game and version that a page's head names.
fn read(text: &str, generator: Option<(&str, &str)>) -> Result<(Dumplog, Wording), Damage> {
    let text = paste::plain(text);
    let rows = paste::rows(&text);
    if let Some(read) = scored::read(&rows) {
        return Ok((read?, Wording::default()));
    }
    let Some(found) = closing::find(&rows) else {
        let ending = rows.iter().rfind(|row| row.text.starts_with(closing::LAST_LINE));
        if let Some(row) = ending.filter(|_| text.ends_with('\n')) {
            return Err(Damage::NoScore(row.line));
        }
        let last = rows.last().map_or(0, |row| row.line);
        return Err(if has_landmark(&rows) { Damage::NoClosing(last) } else { Damage::NoDumplog });
    };
    let mut dumplog = Dumplog::default();
    let (sections, mut wording) = Sections::of(&rows[..found.lines.start])?;
    if let Some((game, version)) = generator.filter(|(_, version)| header::is_number(version)) {
        header::name_game(game, version, &mut dumplog);
    }
    header::read(&sections, &mut wording, &mut dumplog);
    dumplog.whole &= rows[..found.lines.start].iter().all(|row| row.text != BLOT);
    closing::read(&rows, &found, &mut wording, &mut dumplog)?;
    read_body(&sections, &mut wording, &mut dumplog);
    statements::read(&sections, &rows[found.lines.start..], &mut dumplog);
    dumplog.quotes = quotes(&dumplog, &rows, found.lines);
    Ok((dumplog, wording))
}

fn read_body(sections: &Sections<'_>, wording: &mut Wording, dumplog: &mut Dumplog) {
    messages::read(sections.rows(Kind::Messages), dumplog);
    let status = status::read(sections, wording, dumplog);
    let attributes = attributes::read(sections, wording, dumplog);
    keep(status, Part::Status, dumplog);
    keep(attributes, Part::Attributes, dumplog);
    let deeds = keep(conduct::read(sections, wording), Part::Conduct, dumplog);
    (dumplog.conduct, dumplog.achieve) = deeds.unwrap_or_default();
    let overview = overview::read(sections, wording, dumplog);
    dumplog.overview = keep(overview, Part::Overview, dumplog).flatten();
    dumplog.vanquished = keep(vanquished::read(sections), Part::Vanquished, dumplog).flatten();
    let inventory = inventory::read(sections, dumplog);
    dumplog.inventory = keep(inventory, Part::Inventory, dumplog).flatten();
    let mut sentences = sections.rows(Kind::Attributes).chain(sections.rows(Kind::Other));
    wording.has_stray_rows = sentences.any(|row| row.indent == 0 && !row.text.starts_with("You"));
}

/// A part's facts if they are certain. Otherwise the doubt is recorded.
fn keep<T>(facts: Certain<T>, part: Part, dumplog: &mut Dumplog) -> Option<T> {
    facts.map_err(|line| dumplog.add_doubt(part, line)).ok()
}

fn quotes(dumplog: &Dumplog, rows: &[Row<'_>], closing: Range<usize>) -> Vec<Seen<String>> {
    let branches = dumplog.overview.iter().flat_map(|overview| &overview.branches);
    // Gems that the final lines skip are counted from the inventory.
    let skips_gems = dumplog.closing.valuables.is_empty()
        && dumplog.closing.ending.is_some_and(Ending::scores_possessions);
    let pack = dumplog.inventory.iter().filter(|_| skips_gems).flat_map(|pack| &pack.items);
    let cited = (branches.map(|branch| branch.line))
        .chain(pack.map(|held| held.line))
        .chain(dumplog.devotion.map(|seen| seen.line))
        .chain(dumplog.running_score.map(|seen| seen.line));
    let cited = cited.filter_map(|line| rows.binary_search_by_key(&line, |row| row.line).ok());
    cited.chain(closing).map(|index| rows[index].seen(rows[index].text.to_owned())).collect()
}
