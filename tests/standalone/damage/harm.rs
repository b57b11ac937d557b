//! What mail, editors, browsers and terminals do to text, and the visible marks that crashes
//! and bad disks leave in it.

use proptest::prelude::*;
use proptest::sample::{Index, select};

#[derive(Clone, Debug)]
pub enum Harm {
    LoseStart(Index),
    LoseEnd(Index),
    /// A line break gives way to this text.
    Join(Index, &'static str),
    /// A line break comes in at any character, or in place of a space.
    Break(Index, bool),
    /// Every line is wrapped at this width, between words or not.
    Wrap(usize, bool),
    /// One mark is replaced, or all of its kind.
    Replace((&'static str, &'static str), Option<Index>),
    Unindent,
    /// So many bytes turn into NULs.
    Blot(Index, usize),
    /// A character that no game writes there comes in, or takes the place of a letter or digit.
    Stray(Index, char, bool),
}

#[rustfmt::skip]
const REPLACEMENTS: &[(&str, &str)] = &[
    ("-", "–"), ("-", "−"), (" - ", " — "), (" - ", ": "), ("'", "’"), ("'", "&#39;"), ("\"", "”"),
    ("\"", "&quot;"), ("<", "&lt;"), ("...", "…"), (".", ""), (".", "!"), (".", ","), (",", ""),
    (",", ";"), (":", ""), (":", "："), (":", " :"), (":", ";"), ("(", "["), (")", "]"),
    ("(", "&#40;"), (")", ""), ("[", "("), ("[", "\\["), ("]", ""), ("$", "\\$"), ("+", "&#43;"),
    ("/", "&#47;"), ("=", "&#61;"), ("=", " = "), ("_", "\\_"), (" ", "&nbsp;"), (" ", "\u{a0}"),
    (" ", "  "), (" ", "\t"), ("  ", " "), ("\t", " "), ("\t", ""), ("\t", "&#9;"), ("\n", "\n\n"),
    ("\n", "\r\n"), ("\n", "\n> "),
];

pub fn any_harm() -> impl Strategy<Value = Harm> {
    let at = any::<Index>;
    prop_oneof![
        2 => at().prop_map(Harm::LoseStart),
        1 => at().prop_map(Harm::LoseEnd),
        8 => (at(), select(&["", " "][..])).prop_map(|(at, glue)| Harm::Join(at, glue)),
        8 => (at(), any::<bool>()).prop_map(|(at, at_space)| Harm::Break(at, at_space)),
        2 => (20..130_usize, any::<bool>()).prop_map(|(width, words)| Harm::Wrap(width, words)),
        12 => (select(REPLACEMENTS), any::<Option<Index>>())
            .prop_map(|(pair, at)| Harm::Replace(pair, at)),
        1 => Just(Harm::Unindent),
        8 => (at(), select(&[1, 2, 5, 40, 512][..])).prop_map(|(at, length)| Harm::Blot(at, length)),
        6 => at().prop_map(|at| Harm::Stray(at, '\t', false)),
        6 => (at(), select(&['\u{1}', '\u{fffd}'][..]), any::<bool>())
            .prop_map(|(at, mark, replaces)| Harm::Stray(at, mark, replaces)),
    ]
}

impl Harm {
    pub fn apply(&self, text: &str) -> String {
        let anywhere = |at: &Index| text.floor_char_boundary(at.index(text.len()));
        match self {
            Harm::LoseStart(at) => text[anywhere(at)..].to_owned(),
            Harm::LoseEnd(at) => text[..anywhere(at)].to_owned(),
            Harm::Join(at, glue) => replace_one(text, "\n", glue, at),
            Harm::Break(at, true) => replace_one(text, " ", "\n", at),
            Harm::Break(at, false) => [&text[..anywhere(at)], &text[anywhere(at)..]].join("\n"),
            Harm::Wrap(width, words) => {
                text.lines().map(|line| wrap(line, *width, *words)).collect()
            }
            Harm::Replace((old, new), Some(at)) => replace_one(text, old, new, at),
            Harm::Replace((old, new), None) => text.replace(old, new),
            Harm::Blot(at, length) => overwrite(text, at, *length, &"\0".repeat(*length)),
            Harm::Stray(at, mark, replaces) => {
                overwrite(text, at, usize::from(*replaces), &mark.to_string())
            }
            Harm::Unindent => text.lines().flat_map(|line| [line.trim_start(), "\n"]).collect(),
        }
    }
}

/// Replaces `length` bytes from some letter or digit on.
fn overwrite(text: &str, at: &Index, length: usize, new: &str) -> String {
    let starts: Vec<_> = text.match_indices(|c: char| c.is_ascii_alphanumeric()).collect();
    let start = at.get(&starts).0;
    [&text[..start], new, &text[text.floor_char_boundary(start + length)..]].concat()
}

fn replace_one(text: &str, old: &str, new: &str, at: &Index) -> String {
    // The map and the padding would take most of the hits.
    let is_near_text = |&start: &usize| {
        let near = &text.as_bytes()[start.saturating_sub(2)..text.len().min(start + 3)];
        near.iter().any(u8::is_ascii_alphanumeric)
    };
    let starts: Vec<usize> =
        text.match_indices(old).map(|found| found.0).filter(is_near_text).collect();
    if starts.is_empty() {
        return text.to_owned();
    }
    let start = *at.get(&starts);
    [&text[..start], new, &text[start + old.len()..]].concat()
}

fn wrap(mut line: &str, width: usize, between_words: bool) -> String {
    let mut wrapped = String::new();
    while line.len() > width {
        let edge = line.floor_char_boundary(width);
        let space = line[..edge].rfind([' ', '\t']).filter(|&at| between_words && at > 0);
        wrapped.extend([&line[..space.unwrap_or(edge)], "\n"]);
        line = &line[space.map_or(edge, |at| at + 1)..];
    }
    wrapped + line + "\n"
}
