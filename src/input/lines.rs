//! Audits the lines of one chunk.

use std::borrow::Cow;
use std::fmt::Display;

use memchr::memchr_iter;

use super::LINE_LIMIT;
use super::chunks::{Chunk, Tail};
use super::pairing::pair;
use super::shelf::Shelf;
use super::sniff::Layout;
use crate::audit::{Game, Judge, reading};
use crate::parse::{self, Damage, decode, html_to_text, is_torn, resembles_xlogfile};

/// Separates games that share one line of a page.
const BREAK: char = '\u{1e}';

/// A file of lines.
pub(super) struct Log {
    pub label: String,
    pub layout: Layout,
}

impl Log {
    /// The chunk as text, with a page's markup gone and its line numbers kept.
    pub(super) fn text<'a>(&self, chunk: &'a Chunk) -> Cow<'a, str> {
        let text = decode(chunk.bytes());
        if !self.layout.page {
            return text;
        }
        let mut shown = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            let plain = html_to_text(line);
            let games: Vec<&str> = plain
                .lines()
                .filter(|game| resembles_xlogfile(game) || parse::line(game).is_ok())
                .collect();
            shown.push_str(&games.join(BREAK.encode_utf8(&mut [0; 4])));
            // Markup after a game shows that it is whole.
            if line.ends_with(['\n', '>']) {
                shown.push('\n');
            }
        }
        Cow::Owned(shown)
    }

    /// Adds a game for each line of `text`, and returns how many lines held none.
    pub(super) fn audit<'a>(
        &'a self,
        text: &'a str,
        chunk: &Chunk,
        judge: &Judge<'a>,
        shelf: &Shelf,
        games: &mut Vec<Game<&'a str>>,
    ) -> u64 {
        let unended = (!text.ends_with('\n') && !text.is_empty()).then_some(text.len());
        let (mut start, mut skipped) = (0, 0);
        for (end, number) in
            memchr_iter(b'\n', text.as_bytes()).chain(unended).zip(chunk.first_line..)
        {
            let line = &text[start..end];
            start = end + 1;
            let tail = chunk.tail.as_ref().filter(|_| Some(end) == unended);
            let before = games.len();
            if number < self.layout.first_game {
                // A title.
            } else if self.layout.page {
                line.split(BREAK)
                    .for_each(|game| self.audit_line(game, number, tail, judge, shelf, games));
            } else {
                self.audit_line(line, number, tail, judge, shelf, games);
            }
            skipped += u64::from(games.len() == before);
        }
        skipped
    }

    #[inline]
    fn audit_line<'a>(
        &'a self,
        line: &'a str,
        number: i64,
        tail: Option<&Tail>,
        judge: &Judge<'a>,
        shelf: &Shelf,
        games: &mut Vec<Game<&'a str>>,
    ) {
        // The game is filled in where it will lie, since it is too large to move cheaply.
        games.resize_with(games.len() + 1, Game::default);
        let Some(game) = games.last_mut() else { return };
        (game.source, game.line) = (&self.label, Some(number));
        if line.len() > LINE_LIMIT {
            return refuse(game, "the line is over the limit of 64 KiB", judge);
        }
        match parse::line_into(line, &mut game.fields) {
            Ok(_) if tail.is_some_and(|tail| is_cut(line, game, tail)) => {
                refuse(
                    game,
                    "the last line is cut short: it has no line break and lacks its final fields",
                    judge,
                );
            }
            Ok(marked) => {
                pair(game, shelf);
                judge.judge(game, marked);
            }
            Err(Damage::NoGame) if is_filler(line) => drop(games.pop()),
            Err(damage) => refuse(game, damage, judge),
        }
    }
}

fn is_cut(line: &str, game: &Game<&str>, tail: &Tail) -> bool {
    let previous = decode(&tail.previous);
    tail.cut || is_torn(line.trim_ascii(), &game.fields, parse::line(&previous).ok().as_ref())
}

/// A blank line, a comment or a piece of markup.
fn is_filler(line: &str) -> bool {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}');
    line.is_empty()
        || line.starts_with("```")
        || line.starts_with('#')
        || line.starts_with('<') && line.ends_with('>')
}

/// Makes the game an `unreadable` row, which keeps none of its fields.
#[cold]
pub(super) fn refuse<'a>(game: &mut Game<&'a str>, why: impl Display, judge: &Judge<'a>) {
    game.fields = Default::default();
    game.add(reading::unreadable(why));
    judge.acknowledge(game);
}
