//! Audits the lines of one chunk.

use std::borrow::Cow;

use memchr::memchr_iter;
use xxhash_rust::xxh3::xxh3_64;

use super::Auditor;
use crate::audit::{Game, Verdict};
use crate::game::{Named, Variant};
use crate::parse::{
    self, Damage, Doubt, Layout, html_to_text, is_torn, resembles_logfile, resembles_xlogfile,
};
use crate::text::decode_lines;

/// The longest line that is read. Real ones stay under 2 KiB.
pub(crate) const LINE_LIMIT: usize = 64 << 10;

/// What is known about a last line with no line break.
pub(crate) struct Tail {
    /// The line before it, which shows what a whole line has.
    pub previous: Vec<u8>,
    /// Whether a fault in the stream cut it.
    pub cut: bool,
}

impl Tail {
    pub(crate) fn of(text: &str) -> Tail {
        let whole_lines = text.rsplit_once('\n').unwrap_or_default().0.trim_ascii_end();
        Tail { previous: whole_lines.rsplit('\n').next().unwrap_or_default().into(), cut: false }
    }
}

/// Separates games that share one line of a page.
const BREAK: char = '\u{1e}';

/// A file of lines.
pub(crate) struct Log {
    pub label: String,
    pub layout: Layout,
}

impl Log {
    /// The chunk as text, with a page's markup gone and its line numbers kept.
    pub(crate) fn text<'a>(&self, chunk: &'a [u8]) -> Cow<'a, str> {
        let text = decode_lines(chunk);
        if !self.layout.page {
            return text;
        }
        let mut shown = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            if line.len() > Layout::PAGE_LINE {
                // It is refused as it stands.
                shown.push_str(line);
                continue;
            }
            let plain = html_to_text(line);
            let games: Vec<&str> = plain
                .lines()
                .filter(|game| resembles_xlogfile(game) || resembles_logfile(game))
                .collect();
            shown.push_str(&games.join(BREAK.encode_utf8(&mut [0; 4])));
            // Markup after a game shows that it is whole.
            if line.ends_with(['\n', '>']) {
                shown.push('\n');
            }
        }
        Cow::Owned(shown)
    }

    /// Adds a game for each line of `text`, and returns how many lines held none. `pair` gives a
    /// game its dumplog.
    pub(crate) fn audit<'a>(
        &'a self,
        text: &'a str,
        first_line: i64,
        tail: Option<&Tail>,
        auditor: Auditor<'a>,
        pair: &impl Fn(&mut Game<&str>),
        games: &mut Vec<Game<&'a str>>,
    ) -> u64 {
        let unended = (!text.ends_with('\n') && !text.is_empty()).then_some(text.len());
        let (mut start, mut skipped) = (0, 0);
        for (end, number) in memchr_iter(b'\n', text.as_bytes()).chain(unended).zip(first_line..) {
            let line = &text[start..end];
            start = end + 1;
            let tail = tail.filter(|_| Some(end) == unended);
            let before = games.len();
            let mut add = |line: &'a str| {
                // The game is filled in where it will lie, since it is too large to move cheaply.
                games.resize_with(games.len() + 1, Game::default);
                let Some(game) = games.last_mut() else { return };
                (game.source, game.line) = (&self.label, Some(number));
                match audit_line(line, tail, auditor, pair, game) {
                    Ok(()) => {}
                    Err(Damage::NoGame) if is_filler(line) => drop(games.pop()),
                    Err(damage) => {
                        let is_partial = matches!(damage, Damage::NoGame | Damage::Missing(_));
                        let is_torn = is_partial && tail.is_some();
                        auditor.refuse(game, if is_torn { Damage::TornTail } else { damage });
                        // Only so much of a long line is sure to be held.
                        let held = &line.as_bytes()[..line.len().min(LINE_LIMIT)];
                        game.line_hash = Some(xxh3_64(held.trim_ascii()));
                    }
                }
            };
            if number < self.layout.first_game {
                // A title.
            } else if self.layout.page {
                line.split(BREAK).for_each(add);
            } else {
                add(line);
            }
            skipped += u64::from(games.len() == before);
        }
        skipped
    }
}

#[inline]
pub(super) fn audit_line<'a>(
    line: &'a str,
    tail: Option<&Tail>,
    auditor: Auditor<'a>,
    pair: &impl Fn(&mut Game<&str>),
    game: &mut Game<&'a str>,
) -> Result<(), Damage> {
    if line.len() > LINE_LIMIT {
        return Err(Damage::LongLine);
    }
    let (marked, keys) = parse::line_into(line, &mut game.fields)?;
    game.keys = Some(keys);
    if tail.is_some_and(|tail| is_cut(line, game, tail)) {
        return Err(Damage::TornTail);
    }
    pair(game);
    let shown = game.dumplog().and_then(|dumplog| dumplog.variant.as_ref()?.known());
    let marked = match (marked.and_then(|marked| marked.known()), shown) {
        // Most variants' logfiles do not tell the game, and NetHack4's forks first kept its fields.
        (Some(Variant::Unknown), Some(shown))
        | (Some(Variant::NetHack4), Some(shown @ (Variant::FiqHack | Variant::Fourk))) => {
            Some(Named::Known(shown))
        }
        _ => marked,
    };
    auditor.settle(game, marked);
    if is_accused(game) { second_look(line.trim_ascii(), auditor, game) } else { Ok(()) }
}

fn is_accused(game: &Game<&str>) -> bool {
    matches!(game.verdict, Verdict::Suspicious | Verdict::Impossible)
}

/// Withdraws an accusation that may rest on damage to the line, and gives the damage.
#[cold]
fn second_look<'a>(
    line: &'a str,
    auditor: Auditor<'a>,
    game: &mut Game<&'a str>,
) -> Result<(), Damage> {
    let damage = match parse::doubt(line, &game.fields) {
        None => return Ok(()),
        Some(Doubt::Field(key)) => Damage::Garbled(key),
        Some(Doubt::Stray(at)) => Damage::Stray(at),
        Some(Doubt::Cut) => Damage::CutShort,
        Some(Doubt::LastField(without_it)) => {
            let mut trial =
                Game { line: game.line, paired: game.paired.clone(), ..Game::default() };
            if parse::line_into(without_it, &mut trial.fields).is_ok() {
                auditor.settle(&mut trial, game.variant);
            }
            if is_accused(&trial) {
                return Ok(());
            }
            Damage::CutShort
        }
    };
    *game = Game { source: game.source, line: game.line, ..Game::default() };
    Err(damage)
}

fn is_cut(line: &str, game: &Game<&str>, tail: &Tail) -> bool {
    let previous = decode_lines(&tail.previous);
    tail.cut || is_torn(line.trim_ascii(), &game.fields, parse::line(&previous).ok().as_ref())
}

/// A blank line, a comment or a piece of markup.
fn is_filler(line: &str) -> bool {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
    line.is_empty()
        || line.starts_with("```")
        || line.starts_with('#')
        || line.starts_with('<') && line.ends_with('>')
}
