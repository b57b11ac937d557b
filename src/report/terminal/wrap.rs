//! Word wrap: to the terminal's width on a screen, and to a fixed one anywhere else.

use std::cell::Cell;
use std::io::{self, Write};

use textwrap::WordSeparator;
use textwrap::core::{Word, display_width};
use textwrap::wrap_algorithms::wrap_first_fit;

use crate::text::printable;

/// For pipes and files. It is narrow enough for a forum post.
const FIXED_WIDTH: usize = 88;
/// With less room than this beside its lead, text goes on at `SHALLOW_INDENT`.
const LEAST_ROOM: usize = 24;
const SHALLOW_INDENT: usize = 8;

thread_local! {
    static SCREEN: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `render`, whose text and tables are for a terminal of that many columns, if any.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn on_screen<T>(columns: Option<usize>, render: impl FnOnce() -> T) -> T {
    let before = SCREEN.replace(columns);
    let result = render();
    SCREEN.set(before);
    result
}

pub(super) fn screen() -> Option<usize> {
    SCREEN.get()
}

/// Writes `lead`, and `text` wrapped so that its later lines stand under its first.
pub(crate) fn wrapped(out: &mut impl Write, lead: &str, text: &str) -> io::Result<()> {
    let text = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let indent = display_width(lead);
    let lines = match screen() {
        None => hanging(lead, &lines(&text, FIXED_WIDTH.saturating_sub(indent)), indent),
        Some(columns) if indent + longest_word(&text).max(LEAST_ROOM) <= columns => {
            hanging(lead, &lines(&text, columns - indent), indent)
        }
        Some(columns) => fitted(&format!("{lead}{text}"), indent.min(SHALLOW_INDENT), columns),
    };
    writeln!(out, "{}", lines.trim_end())
}

/// Writes `lead` and a command that a shell takes as it is copied, whatever its words hold.
pub(crate) fn command(out: &mut impl Write, lead: &str, words: &[String]) -> io::Result<()> {
    const GOES_ON: &str = " \\";
    let quote = |word: &String| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:%,=+@".contains(c);
        let word = printable(word);
        let is_safe = !word.is_empty() && word.chars().all(is_plain);
        if is_safe { format!("{word} ") } else { format!("'{}' ", word.replace('\'', r"'\''")) }
    };
    let words: Vec<String> = words.iter().map(quote).collect();
    let words: Vec<Word<'_>> = words.iter().map(|word| Word::from(word)).collect();
    let room = screen().map_or(usize::MAX, |columns| columns.saturating_sub(GOES_ON.len()));
    let indent = display_width(lead);
    // A long path gets the whole width, since a break inside it would spoil the command.
    let fits = words.iter().all(|word| indent + word.width <= room);
    let later = if fits { indent } else { 0 };
    let lines = filled(&words, [room.saturating_sub(indent), room.saturating_sub(later)]);
    writeln!(out, "{lead}{}", lines.join(&format!("{GOES_ON}\n{:later$}", "")))
}

/// One line as it should show in `columns`, with `indent` before the lines that it runs on to. It
/// may hold colours, and keeps its own spacing.
pub(crate) fn fitted(line: &str, indent: usize, columns: usize) -> String {
    if display_width(line) <= columns {
        return line.to_owned();
    }
    let indent = indent.min(columns / 2);
    let room = columns - indent;
    let words = WordSeparator::AsciiSpace.find_words(line).flat_map(|word| pieces(word, room));
    hanging("", &filled(&words.collect::<Vec<_>>(), [columns, room]), indent)
}

/// The text in lines of `width`. A word is never broken.
fn lines(text: &str, width: usize) -> Vec<String> {
    filled(&WordSeparator::AsciiSpace.find_words(text).collect::<Vec<_>>(), [width; 2])
}

pub(super) fn longest_word(text: &str) -> usize {
    text.split(' ').map(display_width).max().unwrap_or(0)
}

/// `widths` has the first line's, and that of the rest.
pub(super) fn filled(words: &[Word<'_>], widths: [usize; 2]) -> Vec<String> {
    let join = |line: &[Word<'_>]| {
        let text: String = line.iter().flat_map(|word| [word.word, word.whitespace]).collect();
        text.trim_end().to_owned()
    };
    wrap_first_fit(words, &widths.map(|width| width as f64)).into_iter().map(join).collect()
}

fn hanging(lead: &str, lines: &[String], indent: usize) -> String {
    format!("{lead}{}", lines.join(&format!("\n{:indent$}", "")))
}

/// A path or a list that no line can hold is parted after its slashes or commas, and a number never.
fn pieces(word: Word<'_>, room: usize) -> Vec<Word<'_>> {
    if word.width <= room {
        return vec![word];
    }
    let marks: &[char] = if word.contains('/') { &['/'] } else { &[','] };
    let ends = word.word.match_indices(marks).map(|(at, _)| at + 1);
    let ends = ends.filter(|&end| match word.word.as_bytes()[end - 1..] {
        [b',', next, ..] => !next.is_ascii_digit(),
        [_] => false,
        _ => true,
    });
    let mut start = 0;
    let mut pieces: Vec<Word<'_>> =
        ends.map(|end| Word::from(&word.word[std::mem::replace(&mut start, end)..end])).collect();
    pieces.push(Word { whitespace: word.whitespace, ..Word::from(&word.word[start..]) });
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(columns: Option<usize>, lead: &str, text: &str) -> String {
        let mut out = Vec::new();
        on_screen(columns, || wrapped(&mut out, lead, text)).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_fills_a_screen_and_is_fixed_in_a_pipe() {
        let widest = |columns| {
            shown(columns, "Why:  ", &"ab ".repeat(99)).lines().map(str::len).max().unwrap()
        };
        assert_eq!([None, Some(80), Some(120)].map(widest), [86, 80, 119]);
    }

    #[test]
    fn a_word_with_no_room_beside_the_lead_goes_under_it() {
        assert_eq!(
            shown(Some(30), "a lead of some length: ", "1,234,567,890 well-known points"),
            "a lead of some length:\n        1,234,567,890\n        well-known points\n"
        );
    }

    #[test]
    fn only_a_path_or_list_that_no_line_can_hold_is_parted() {
        assert_eq!(fitted("in logs/us/xlogfile", 2, 18), "in\n  logs/us/xlogfile");
        assert_eq!(fitted("in logs/us/xlogfile now", 2, 14), "in logs/us/\n  xlogfile now");
        assert_eq!(fitted("vegan,atheist,pacifist", 0, 14), "vegan,atheist,\npacifist");
        assert_eq!(fitted("1,234,567,890", 0, 8), "1,234,567,890");
    }

    #[test]
    fn colours_take_no_room() {
        assert_eq!(fitted("\x1b[1mab\x1b[0m  cd ef", 0, 6), "\x1b[1mab\x1b[0m  cd\nef");
    }
}
