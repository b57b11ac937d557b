//! One stack of items, as in `2 uncursed +0 daggers named Tooth (in quiver)`.

use memchr::memrchr;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, i64};
use nom::combinator::value;
use nom::sequence::terminated;

use crate::parse::dumplog::is_plain;

/// What can end an item's name.
const REMARKS: [&str; 7] = [" (", " [", " {", " containing ", CHOSEN[0], CHOSEN[1], CHOSEN[2]];

/// The remarks that free text follows.
const CHOSEN: [&str; 3] = [" named ", " called ", " with text "];

pub(super) struct Stack<'a> {
    pub count: i64,
    adjectives: &'a str,
    name: &'a str,
    /// All that follows the name.
    remarks: &'a str,
}

/// The text after an article or a number, and how many that is.
pub(super) fn count(text: &str) -> Option<(&str, i64)> {
    let article = value(1, alt((tag("an"), tag("a"), tag("the"))));
    terminated(alt((article, i64::<_, ()>)), char(' ')).parse(text).ok()
}

/// Where the spaces are. Words are too short to repay a search.
fn spaces(text: &str) -> impl Iterator<Item = usize> {
    text.bytes().enumerate().filter(|&(_, byte)| byte == b' ').map(|(at, _)| at)
}

impl<'a> Stack<'a> {
    pub(super) fn of(text: &'a str) -> Option<Stack<'a>> {
        let (described, count) = count(text)?;
        let mut rest = described;
        while let Some(end) = spaces(rest).next().filter(|&end| is_adjective(&rest[..end])) {
            rest = &rest[end + 1..];
        }
        let end = spaces(rest).find(|&at| REMARKS.iter().any(|mark| rest[at..].starts_with(mark)));
        let (name, remarks) = rest.split_at(end.unwrap_or(rest.len()));
        // UnNetHack stars what the hero started with.
        let (name, remarks) = (name.trim_end_matches('*'), remarks.trim_end_matches('*'));
        let adjectives = &described[..described.len() - rest.len()];
        Some(Stack { count, adjectives, name, remarks })
    }

    /// Unlike a fruit of that name, gold is never said to be blessed, cursed or uncursed.
    pub(super) fn is_gold(&self) -> bool {
        matches!(self.name, "gold piece" | "gold pieces")
            && !["cursed", "blessed"].iter().any(|word| self.adjectives.contains(word))
    }

    /// Whether the name is that of gold with a slip in it.
    pub(super) fn is_nearly_gold(&self) -> bool {
        let name = self.name.trim_end_matches('s');
        self.adjectives.is_empty()
            && (9..=13).contains(&name.len())
            && matches!(strsim::damerau_levenshtein(name, "gold piece"), 1..=2)
    }

    /// The name, if nothing follows it.
    pub(super) fn last_words(&self) -> Option<&'a str> {
        self.remarks.is_empty().then_some(self.name)
    }

    /// Whether the name is only words, and the game's own brackets are closed.
    pub(super) fn is_intact(&self) -> bool {
        let own = self.own_and_chosen_remarks().0;
        let count = |bracket: u8| own.bytes().filter(|&byte| byte == bracket).count();
        let is_closed = |&[open, close]: &[u8; 2]| count(open) == count(close);
        is_plain(self.name) && (own.is_empty() || [b"()", b"[]", b"{}"].into_iter().all(is_closed))
    }

    /// Whether another row seems to have been run into the name.
    pub(super) fn has_long_name(&self) -> bool {
        holds_another(self.name)
    }

    /// Whether one seems to have been run into the remarks.
    pub(super) fn has_long_remarks(&self) -> bool {
        let (own, chosen) = self.own_and_chosen_remarks();
        !self.remarks.is_empty()
            && (holds_another(chosen) || !outside_brackets(own).all(is_own_remark))
    }

    fn own_and_chosen_remarks(&self) -> (&str, &str) {
        let present = CHOSEN.iter().find(|words| self.remarks.contains(**words));
        let split = present.and_then(|words| self.remarks.split_once(words));
        split.unwrap_or((self.remarks, ""))
    }

    /// UnNetHack gives what the hero had not identified in brackets, after the item's looks.
    pub(super) fn true_name(&self) -> String {
        let after_bracket =
            memrchr(b'[', self.remarks.as_bytes()).map(|at| &self.remarks[at + 1..]);
        let Some((hidden, _)) = after_bracket.and_then(|rest| rest.split_once(']')) else {
            return self.name.to_owned();
        };
        match (self.name.rsplit(' ').next().unwrap_or_default(), hidden) {
            ("gem" | "gems", "worthless glass") => "worthless piece of glass".to_owned(),
            ("gem" | "gems", _) => hidden.to_owned(),
            ("amulet" | "amulets", _) => format!("amulet {hidden}"),
            ("Yendor", "cheap plastic imitation") => format!("{hidden} of the Amulet of Yendor"),
            ("bell" | "candelabrum" | "spellbook", _)
                if !hidden.starts_with(char::is_lowercase) =>
            {
                hidden.split(" (").next().unwrap_or(hidden).to_owned()
            }
            _ => self.name.to_owned(),
        }
    }
}

#[rustfmt::skip]
const ADJECTIVES: [&str; 24] = [
    "uncursed", "blessed", "cursed", "greased", "poisoned", "invisible", "very", "thoroughly",
    "rusty", "burnt", "corroded", "rotted", "cracked", "rustproof", "corrodeproof", "fireproof",
    "rotproof", "tempered", "fixed", "locked", "unlocked", "broken", "empty", "stolen",
];

/// UnNetHack's brackets around such words are passed over.
fn is_adjective(word: &str) -> bool {
    let word = word.strip_prefix('[').unwrap_or(word);
    let word = word.strip_suffix(']').unwrap_or(word);
    match word.strip_prefix(['+', '-']) {
        Some(digits) => !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()),
        None => ADJECTIVES.contains(&word),
    }
}

/// Whether what passes for a name is only the start of a word that comes before one.
pub(super) fn starts_adjective(name: &str) -> bool {
    name.starts_with(['+', '-']) || ADJECTIVES.iter().any(|word| word.starts_with(name))
}

/// Whether a later word of a name starts another stack or a heading.
fn holds_another(name: &str) -> bool {
    let starts_row = |word: &str| {
        matches!(
            word,
            "a" | "an" | "the" | "-" | "" | "Contents" | "uncursed" | "cursed" | "blessed"
        ) || word.ends_with(|c: char| c.is_ascii_digit())
            || super::is_class(word)
    };
    let mut words = name.split(' ');
    let mut before = words.next().unwrap_or_default();
    words.any(|word| {
        !matches!(std::mem::replace(&mut before, word), "of" | "in") && starts_row(word)
    })
}

/// The words of a remark that stand in no brackets.
fn outside_brackets(remarks: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_i32;
    let pieces = remarks.split(move |c: char| {
        let was_inside = depth > 0;
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        was_inside || depth > 0 || c == ' '
    });
    pieces.filter(|word| !word.is_empty())
}

fn is_own_remark(word: &str) -> bool {
    matches!(word, "containing" | "item" | "items") || word.parse::<u32>().is_ok()
}
