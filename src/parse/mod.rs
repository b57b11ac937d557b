//! Text to facts, with no I/O and none of the games' tables.
//!
//! The goals, in order: no panic on any input, time linear in the input, no silent misread, speed.

mod dumplog;
mod html;
mod layout;
mod logfile;
mod marks;
mod xlogfile;

pub use dumplog::dumplog;
use dumplog::resembles_dumplog;
pub(crate) use dumplog::{Style, Wording, worded};
pub(crate) use html::{html_to_text, is_html};
pub(crate) use layout::Layout;
pub(crate) use logfile::resembles_logfile;
pub(crate) use marks::{Key, Keys};
pub(crate) use xlogfile::{Doubt, doubt, is_torn, resembles_xlogfile};

use crate::game::{Line, Named, Variant};

/// Why a line or dumplog could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// A field that must hold a number does not.
    #[error("byte {offset}: `{field}` does not hold a whole number")]
    BadNumber {
        /// The field as written, cut short if long.
        field: String,
        /// Where it starts in the line, counted from 1.
        offset: usize,
    },
    /// A field without which there is no game is missing or empty.
    #[error("the line has no `{0}` field, so it may be cut short")]
    Missing(&'static str),
    /// One line was cut short and the next written on to it.
    #[error("two games run together on this line")]
    RunTogether,
    /// Spaces stand between the fields, which leaves it open where a name or death ends.
    #[error(
        "spaces stand where its tabs were, as after copying from a terminal: use the file itself"
    )]
    Spaces,
    /// A spreadsheet put commas or semicolons between the fields.
    #[error(
        "commas or semicolons stand between its fields, as after saving from a spreadsheet: use the file that the game wrote"
    )]
    Commas,
    /// A terminal's colours or a web page's no-break spaces stand among the fields.
    #[error("it holds colour codes or no-break spaces, as after copying: use the file itself")]
    Copied,
    /// The line holds NULs, or a tab or another character where no game writes one.
    #[error("byte {0}: a NUL, a stray tab or a piece of a field shows that the line is damaged")]
    Stray(usize),
    /// The text has the shape of no known line.
    #[error("this is no xlogfile, logfile or record line")]
    NoGame,
    /// The text has neither the start nor the end of a dumplog.
    #[error("this is no dumplog")]
    NoDumplog,
    /// A dumplog lacks its final lines.
    #[error("the dumplog ends at line {0} without the final score, so it may be cut short")]
    NoClosing(usize),
    /// A dumplog runs to its end, but its score line or last line is not whole.
    #[error("the final lines around line {0} are broken, as when a mail wraps long lines")]
    NoScore(usize),
    /// A line among a dumplog's final lines fits no known form.
    #[error("line {0} of the dumplog is among the final lines but fits none of their forms")]
    BadClosing(usize),
    /// The text holds the final lines of several games.
    #[error("another game ends at line {0}: put each dumplog in a file of its own")]
    SeveralGames(usize),
    /// A line is longer than any that a game writes.
    #[error("the line is over the limit of 64 KiB")]
    LongLine,
    /// A file ends in the middle of a line.
    #[error("the last line is cut short: it has no line break and lacks its final fields")]
    TornTail,
    /// A line would be flagged, but it lacks its final fields.
    #[error("the line ends early, so it may be cut short or wrapped, and cannot be judged")]
    CutShort,
    /// A line would be flagged, but this field has a value that no game writes.
    #[error("the `{0}` field is garbled or run into the next, so the line cannot be judged")]
    Garbled(&'static str),
}

/// Reads one line of an xlogfile, logfile or record file, without its line break.
///
/// ```
/// let line = nhaudit::parse::line("version=3.4.3:points=420:name=Ann:death=quit")?;
/// assert_eq!((line.points, line.name, line.turns), (Some(420), Some("Ann"), None));
/// # Ok::<(), nhaudit::parse::Damage>(())
/// ```
pub fn line(text: &str) -> Result<Line<&str>, Damage> {
    let mut line = Line::default();
    line_into(crate::text::without_bom(text), &mut line)?;
    Ok(line)
}

/// The variant that wrote a line, unless it has no version and no key that tells.
type Writer<'a> = Option<Named<Variant, &'a str>>;

/// Fills a blank `line` in place, because it is too large to move about millions of times.
#[inline]
pub(crate) fn line_into<'a>(
    text: &'a str,
    line: &mut Line<&'a str>,
) -> Result<(Writer<'a>, Keys), Damage> {
    let text = text.trim_ascii();
    // A crash can leave NULs before a whole line, too.
    if let Some(last) = memchr::memrchr(0, text.as_bytes())
        && !text[..last].bytes().all(|byte| byte == 0)
    {
        return Err(Damage::Stray(last + 1));
    }
    if !text.starts_with("version=")
        && !text.starts_with("server=")
        && let Some(read) = logfile::line(text)
    {
        *line = read?;
        return Ok((marks::logfile_line(line), Keys::default()));
    }
    let keys = xlogfile::line(text, line).map_err(|damage| resaved(text).unwrap_or(damage))?;
    Ok((marks::xlogfile_line(line, keys), keys))
}

/// What another program did to a line that could not be read.
#[cold]
fn resaved(text: &str) -> Option<Damage> {
    let follows = |marks: &[char], key: &str| {
        text.match_indices(key).any(|(at, _)| text[..at].trim_end_matches('"').ends_with(marks))
    };
    let parts_fields = |marks: &[char]| follows(marks, "points=") && follows(marks, "death=");
    let is_logfile =
        || !resembles_logfile(text) && logfile::line(&text.replacen([',', ';'], " ", 15)).is_some();
    if parts_fields(&[',', ';']) || is_logfile() {
        return Some(Damage::Commas);
    }
    let is_game = |text: &str| resembles_logfile(text) || text.contains("points=");
    if text.contains(['\x1b', '\u{a0}']) && is_game(&dumplog::plain(text)) {
        return Some(Damage::Copied);
    }
    (parts_fields(&[' ']) && !text.contains('\t')).then_some(Damage::Spaces)
}
