//! Divides the body of a dumplog at its headings.

use super::{Certain, Damage, Row, closing, inventory, is_plain, overview};
use crate::game::Ruleset;
use crate::parse::{Style, Wording};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Header,
    Messages,
    Pack,
    Container,
    Attributes,
    Vanquished,
    NothingVanquished,
    Conduct,
    Achievements,
    Overview,
    /// UnNetHack's, with the start and end of the game.
    Information,
    /// One that says nothing about the score.
    Other,
}

pub(super) struct Section<'a> {
    pub kind: Kind,
    /// Empty where the section opens with a line of its own.
    pub heading: &'a str,
    pub rows: &'a [Row<'a>],
}

pub(super) struct Sections<'a> {
    list: Vec<Section<'a>>,
    body: &'a [Row<'a>],
}

impl<'a> Sections<'a> {
    pub(super) fn of(body: &'a [Row<'a>]) -> Result<(Sections<'a>, Wording), Damage> {
        let (mut list, mut wording) = (Vec::with_capacity(16), Wording::default());
        let (mut kind, mut title, mut indent, mut start) = (Kind::Header, "", 0, 0);
        for (index, row) in body.iter().enumerate() {
            // Messages can echo anything that a player typed, but always stand further in.
            if kind == Kind::Messages && row.indent > indent {
                continue;
            }
            let is_item =
                matches!(kind, Kind::Pack | Kind::Container) && inventory::is_stack(row.text);
            let next = body.get(index + 1).map_or("", |next| next.text);
            let opening = match heading(row.text, next) {
                Some((Kind::Attributes, style)) => (Kind::Attributes, style, row.text),
                _ if is_item => continue,
                Some((kind, style)) => (kind, style, row.text),
                None if closing::is_last_line(row.text) => {
                    return Err(Damage::SeveralGames(row.line));
                }
                None => match untitled(row.text, kind) {
                    Some((kind, style)) => (kind, style, ""),
                    None => {
                        note_strange_heading(&body[..=index], kind, &mut wording);
                        continue;
                    }
                },
            };
            list.push(Section { kind, heading: title, rows: &body[start..index] });
            wording.note_style(opening.1);
            wording.mark = wording.mark.or(mark(title, opening.2));
            (kind, title, indent) = (opening.0, opening.2, row.indent);
            start = index + usize::from(!title.is_empty());
        }
        list.push(Section { kind, heading: title, rows: &body[start..] });
        Ok((Sections { list, body }, wording))
    }

    pub(super) fn all(&self) -> &[Section<'a>] {
        &self.list
    }

    pub(super) fn find(&self, kind: Kind) -> Option<&Section<'a>> {
        self.list.iter().find(|section| section.kind == kind)
    }

    /// The rows of every section of one kind.
    pub(super) fn rows(&self, kind: Kind) -> impl Iterator<Item = &'a Row<'a>> + Clone {
        self.list.iter().filter(move |section| section.kind == kind).flat_map(|one| one.rows)
    }

    pub(super) fn has_row_wider_than(&self, width: usize) -> bool {
        self.body.iter().any(|row| row.indent + row.text.chars().count() > width)
    }

    /// Nothing, for a section that was not found; but a doubt if a row shows that it is there, under
    /// a heading that was damaged.
    pub(super) fn absent<T>(&self, is_trace: impl Fn(&str) -> bool) -> Certain<Option<T>> {
        self.body.iter().find(|row| is_trace(row.text)).map_or(Ok(None), |row| Err(row.line))
    }
}

pub(super) fn is_heading(text: &str) -> bool {
    heading(text, "").is_some()
}

/// `next` is the text of the row below.
fn heading(text: &str, next: &str) -> Option<(Kind, Style)> {
    Some(match text {
        "Latest messages:" => (Kind::Messages, Style::Later),
        "Latest messages" => (Kind::Messages, Style::V343),
        "Inventory:" => (Kind::Pack, Style::Later),
        "Your inventory" => (Kind::Pack, Style::V343),
        "Background:" => (Kind::Attributes, Style::Later),
        "Final Attributes:" | "Final Attributes" => (Kind::Attributes, Style::Unknown),
        "Final attributes" => (Kind::Attributes, Style::V343),
        "Vanquished creatures:" => (Kind::Vanquished, Style::Unknown),
        "Vanquished creatures" => (Kind::Vanquished, Style::V343),
        "No creatures were vanquished." => (Kind::NothingVanquished, Style::Unknown),
        "Voluntary challenges:" => (Kind::Conduct, Style::Unknown),
        "Voluntary challenges" => (Kind::Conduct, Style::V343),
        "Achievement:" | "Achievements:" => (Kind::Achievements, Style::Later),
        "Dungeon overview:" => (Kind::Overview, Style::Later),
        "Dungeon overview" => (Kind::Overview, Style::V343),
        "Game information" => (Kind::Information, Style::V343),
        "Spells known in the end" | "Your skills at the end" => (Kind::Other, Style::V343),
        "Major events:"
        | "Logged events:"
        | "Spells:"
        | "Skills:"
        | "Spells known:"
        | "Time information:"
        | "Achievements completed:"
        | "Last alignment abuse events:"
        | "TNNT statistics:"
        | "Achievements earned in this game:"
        | "Junethack challenges:"
        | "Game over:"
        | "Goodbye" => (Kind::Other, Style::Unknown),
        _ if next == "Background:" && text.ends_with(" attributes:") => {
            (Kind::Attributes, Style::Later)
        }
        _ if text.starts_with("Contents of ") && text.ends_with(':') => {
            (Kind::Container, Style::Unknown)
        }
        _ if is_genocide_heading(text) => (Kind::Other, Style::Unknown),
        _ => return None,
    })
}

/// The last of `rows` opens no section that is known here, and stands in the `current` one.
fn note_strange_heading(rows: &[Row<'_>], current: Kind, wording: &mut Wording) {
    let Some(title) = rows.last().and_then(|row| row.text.strip_suffix(':')) else { return };
    // Those of NitroHack and its forks.
    wording.is_foreign |= matches!(
        title,
        "Your Inventory" | "History has recorded" | "Score breakdown" | "Final status"
    );
    if let [first, .., above, row] = rows {
        let stands_apart = row.indent == first.indent && row.line > above.line + 1;
        wording.has_strange_heading |= stands_apart && is_plain(title) && current != Kind::Overview;
    }
}

fn is_genocide_heading(text: &str) -> bool {
    let text = text.strip_suffix(':').unwrap_or(text);
    matches!(text, "Genocided species" | "Extinct species" | "Genocided or extinct species")
        || text.starts_with("No species were genocided")
}

/// The section that a row opens with no heading, in the middle of the `current` one.
fn untitled(text: &str, current: Kind) -> Option<(Kind, Style)> {
    const TOMBSTONE: &str = "----------";
    match current {
        // The end screens have no "Inventory:".
        Kind::Header | Kind::Messages if inventory::is_class(text) => {
            Some((Kind::Pack, Style::Unknown))
        }
        _ if current != Kind::Overview && overview::is_opening(text) => {
            Some((Kind::Overview, Style::Later))
        }
        Kind::Header | Kind::Messages => None,
        _ => (text == TOMBSTONE || text.starts_with("Do you want "))
            .then_some((Kind::Other, Style::Unknown)),
    }
}

/// The variant that alone has this heading, after the `previous` one.
fn mark(previous: &str, heading: &str) -> Option<Ruleset> {
    match heading {
        "Dungeon overview" | "Game information" => Some(Ruleset::UnNetHack),
        "Your inventory" if previous == "Latest messages" => Some(Ruleset::UnNetHack),
        "Your skills at the end" | "Latest messages" if previous == "Voluntary challenges:" => {
            Some(Ruleset::DNetHack)
        }
        "Junethack challenges:" => Some(Ruleset::DNetHack),
        "Time information:" | "Achievements completed:" | "Last alignment abuse events:" => {
            Some(Ruleset::EvilHack)
        }
        "Dungeon overview:" => Some(Ruleset::XNetHack),
        _ => None,
    }
}
