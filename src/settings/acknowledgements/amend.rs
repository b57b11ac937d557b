//! Adds or changes one entry of an acknowledgement file. The text is spliced, so that every other
//! byte stays as it was.

use std::ops::Range;

use toml_edit::{Document, Item};

use super::{Acknowledgements, Decision, File, Sanction};
use crate::settings::{self, SettingsError};

/// Whom a decision is about.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Player(String),
    /// A player's name and a start time.
    Game(String, i64),
    /// A file, and its line unless it is a dumplog.
    Place(String, Option<i64>),
}

pub(crate) struct Amendment<'a> {
    pub subject: Subject,
    /// Limits it to a game with this score.
    pub points: Option<i64>,
    pub ruling: Sanction,
    pub reason: &'a str,
}

pub(crate) struct Amended {
    pub text: String,
    /// What the changed entry said before, if there was one.
    pub was: Option<Sanction>,
    /// The score that the entry is limited to.
    pub points: Option<i64>,
}

type Splice = (Range<usize>, String);

impl Amendment<'_> {
    pub(crate) fn apply(&self, whole: &str) -> Result<Amended, SettingsError> {
        let text = crate::text::without_bom(whole);
        Acknowledgements::from_toml(text)?;
        let document = Document::parse(text)
            .map_err(|fault| SettingsError::at(text, 0..0, fault.message()))?;
        let key = if matches!(self.subject, Subject::Player(_)) { "player" } else { "game" };
        let plural = format!("{key}s");
        let key = if document.contains_key(&plural) { &plural } else { key };
        let (list, earlier) = (document.get(key), self.earlier(text)?);
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let changed = earlier.iter().filter_map(|(index, _)| list?.get(index));
        let mut splices: Vec<Splice> =
            changed.flat_map(|entry| self.change(text, entry, newline)).collect();
        if earlier.is_empty() {
            splices.push(self.add(text, key, list, newline));
        }
        splices.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        let mut amended = text.to_owned();
        splices.into_iter().for_each(|(span, new)| amended.replace_range(span, &new));
        Acknowledgements::from_toml(&amended)?;
        let broadest = earlier.iter().map(|(_, old)| old).min_by_key(|old| old.points);
        Ok(Amended {
            text: whole[..whole.len() - text.len()].to_owned() + &amended,
            was: broadest.map(|old| old.ruling),
            points: broadest.map_or(self.points, |old| old.points),
        })
    }

    /// The entries that it takes the place of, each with its index.
    fn earlier(&self, text: &str) -> Result<Vec<(usize, Decision)>, SettingsError> {
        let file: File = settings::read(text)?;
        let entries: Vec<Decision> = match self.subject {
            Subject::Player(_) => {
                file.player.into_iter().map(|one| one.into_inner().into()).collect()
            }
            _ => file.game.into_iter().map(|one| one.into_inner().with_plain_source()).collect(),
        };
        let is_same = |old: &Decision| match &self.subject {
            Subject::Player(name) => old.name.as_ref() == Some(name),
            Subject::Game(name, start) => {
                old.name.as_ref() == Some(name) && old.start(text) == Ok(Some(*start))
            }
            Subject::Place(source, line) => {
                old.source.as_ref() == Some(source) && old.line == *line
            }
        };
        let is_replaced = |old: &Decision| match (self.points, old.points) {
            (Some(points), Some(old)) => points == old,
            // An entry for any score would outweigh a new one that is no graver.
            (Some(_), None) => old.ruling >= self.ruling,
            (None, _) => true,
        };
        Ok(entries
            .into_iter()
            .enumerate()
            .filter(|(_, old)| is_same(old) && is_replaced(old))
            .collect())
    }

    fn change(&self, text: &str, entry: &Item, newline: &str) -> Vec<Splice> {
        let span = |key: &str| entry.get(key).and_then(Item::span);
        let Some(reason) = span("reason") else { return Vec::new() };
        let word = quoted(&self.ruling.to_string());
        let ruling = match span("ruling") {
            Some(ruling) => Some((ruling, word)),
            None if self.ruling == Sanction::Acknowledged => None,
            None if entry.is_inline_table() => {
                Some((reason.end..reason.end, format!(", ruling = {word}")))
            }
            None => {
                let line = text[..reason.start].rfind('\n').map_or(0, |end| end + 1);
                let indent: String =
                    text[line..].chars().take_while(|c| c.is_whitespace()).collect();
                Some((line..line, format!("{indent}ruling = {word}{newline}")))
            }
        };
        ruling.into_iter().chain([(reason, quoted(self.reason))]).collect()
    }

    fn add(&self, text: &str, key: &str, list: Option<&Item>, newline: &str) -> Splice {
        let pairs = self.pairs();
        if let Some((array, span)) = list.and_then(|list| list.as_array().zip(list.span())) {
            let last = array.iter().last().and_then(|entry| entry.span());
            let (at, comma) = last.map_or((span.start + 1, ""), |last| (last.end, ", "));
            return (at..at, format!("{comma}{{ {} }}", pairs.join(", ")));
        }
        let lead: &[&str] = match text {
            "" => &["format = 1", ""],
            _ if text.ends_with('\n') => &[""],
            _ => &["", ""],
        };
        let (lead, pairs) = (lead.join(newline), pairs.join(newline));
        (text.len()..text.len(), format!("{lead}{newline}[[{key}]]{newline}{pairs}{newline}"))
    }

    /// A new entry's keys and values.
    fn pairs(&self) -> Vec<String> {
        let (key, text, number) = match &self.subject {
            Subject::Player(name) => ("name", name, None),
            Subject::Game(name, start) => ("name", name, Some(format!("starttime = {start}"))),
            Subject::Place(file, line) => {
                ("source", file, line.map(|line| format!("line = {line}")))
            }
        };
        let names_ruling =
            self.ruling != Sanction::Acknowledged || matches!(self.subject, Subject::Player(_));
        let pairs = [
            Some(format!("{key} = {}", quoted(text))),
            number,
            self.points.map(|points| format!("points = {points}")),
            names_ruling.then(|| format!("ruling = \"{}\"", self.ruling)),
            Some(format!("reason = {}", quoted(self.reason))),
        ];
        pairs.into_iter().flatten().collect()
    }
}

/// A TOML string on one line. JSON's escapes are TOML's too, but JSON lets DEL stand.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
