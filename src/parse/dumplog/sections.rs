//! Walks the body of a dumplog and hands each row to its section's reader.

use super::header::{self, Style};
use super::{Damage, Row, attributes, closing, inventory, overview, vanquished};
use crate::game::{Dumplog, Ruleset, Vanquished};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Header,
    Messages,
    Inventory,
    Container,
    Attributes,
    Vanquished,
    Conduct,
    Achievements,
    Overview,
    /// One that says nothing about the score.
    Other,
}

fn heading(text: &str) -> Option<(Section, Style)> {
    Some(match text {
        "Latest messages:" => (Section::Messages, Style::Later),
        "Latest messages" => (Section::Messages, Style::V343),
        "Inventory:" => (Section::Inventory, Style::Later),
        "Your inventory" => (Section::Inventory, Style::V343),
        "Background:" => (Section::Attributes, Style::Later),
        "Final Attributes:" => (Section::Attributes, Style::Unknown),
        "Final attributes" => (Section::Attributes, Style::V343),
        "Vanquished creatures:" | "No creatures were vanquished." => {
            (Section::Vanquished, Style::Unknown)
        }
        "Vanquished creatures" => (Section::Vanquished, Style::V343),
        "Voluntary challenges:" => (Section::Conduct, Style::Unknown),
        "Voluntary challenges" => (Section::Conduct, Style::V343),
        "Achievement:" | "Achievements:" => (Section::Achievements, Style::Later),
        "Spells known in the end" | "Your skills at the end" => (Section::Other, Style::V343),
        "Major events:" | "Logged events:" | "Spells:" | "Skills:" | "TNNT statistics:"
        | "Game over:" => (Section::Other, Style::Unknown),
        _ if text.starts_with("Contents of ") && text.ends_with(':') => {
            (Section::Container, Style::Unknown)
        }
        _ if text.ends_with("' attributes:") || text.ends_with("'s attributes:") => {
            (Section::Attributes, Style::Later)
        }
        _ if is_genocide_heading(text) => (Section::Other, Style::Unknown),
        _ if overview::is_opening(text) => (Section::Overview, Style::Later),
        _ => return None,
    })
}

fn is_genocide_heading(text: &str) -> bool {
    let text = text.trim_end_matches(':');
    matches!(text, "Genocided species" | "Extinct species" | "Genocided or extinct species")
        || text.starts_with("No species were genocided")
}

pub(super) fn read(rows: &[Row<'_>], dumplog: &mut Dumplog) -> Result<Style, Damage> {
    let (mut section, mut style) = (Section::Header, Style::Unknown);
    let mut messages_indent = None;
    let mut pack = inventory::Reader::default();
    let mut alignment = attributes::AlignmentReader::default();
    let mut map = overview::Reader::default();
    for (index, row) in rows.iter().enumerate() {
        // Messages can echo anything that a player typed, but always stand further in.
        let is_message = section == Section::Messages
            && messages_indent.is_some_and(|indent| row.indent > indent);
        let is_item = matches!(section, Section::Inventory | Section::Container)
            && inventory::is_stack(row.text);
        if !is_message && !is_item {
            if let Some((next, next_style)) = heading(row.text) {
                section = next;
                messages_indent = Some(row.indent);
                style = if style == Style::Unknown { next_style } else { style };
                open(section, dumplog);
                if section != Section::Overview {
                    continue;
                }
            } else if closing::is_last_line(row.text) {
                return Err(Damage::SeveralGames(row.line));
            } else if matches!(section, Section::Header | Section::Messages)
                && inventory::is_opening(row.text)
            {
                // The end screens have no "Inventory:" heading.
                section = Section::Inventory;
                open(section, dumplog);
            }
        }
        match section {
            Section::Header => header::read(row, index, dumplog),
            Section::Messages => read_message(row, dumplog),
            Section::Inventory => pack.read_pack(row, dumplog.inventory.get_or_insert_default()),
            Section::Container => {
                inventory::read_contents(row, dumplog.inventory.get_or_insert_default())
            }
            Section::Attributes => attributes::read(row, &mut alignment, dumplog),
            Section::Vanquished => {
                vanquished::read(row, dumplog.vanquished.get_or_insert_default())
            }
            Section::Conduct => {
                *dumplog.conduct.get_or_insert(0) |= attributes::conducts_kept(row.text)
            }
            Section::Achievements => {
                *dumplog.achieve.get_or_insert(0) |= attributes::achieved(row.text)
            }
            Section::Overview => map.read(row, dumplog),
            Section::Other => {}
        }
    }
    let devotion = alignment.devotion();
    dumplog.devotion = devotion;
    let is_whole_343 = dumplog.whole && style == Style::V343;
    if is_whole_343 && dumplog.conduct.is_some() {
        // 3.4.3 leaves the list out when nothing died.
        dumplog.vanquished.get_or_insert_with(Vanquished::default);
    }
    let ruleset = dumplog.version.as_deref().and_then(Ruleset::of_version);
    if ruleset == Some(Ruleset::V50) && devotion.is_some() {
        dumplog.mode.get_or_insert_with(|| "normal".to_owned());
    }
    Ok(style)
}

/// Records that a section is there, even if it stays empty.
fn open(section: Section, dumplog: &mut Dumplog) {
    match section {
        Section::Inventory => _ = dumplog.inventory.get_or_insert_default(),
        Section::Vanquished => _ = dumplog.vanquished.get_or_insert_default(),
        Section::Conduct => _ = dumplog.conduct.get_or_insert(0),
        _ => {}
    }
}

fn read_message(row: &Row<'_>, dumplog: &mut Dumplog) {
    const FORGETTING: [&str; 5] = [
        "Thinking of Maud",
        "Who was that Maud",
        "As your mind turns inward",
        "Your mind releases itself",
        "Your brain is eaten",
    ];
    let text = row.text;
    let victim =
        text.strip_prefix("You kill the ").or_else(|| text.strip_prefix("You destroy the "));
    if let Some(species) = victim.and_then(|victim| victim.strip_suffix('!')) {
        dumplog.last_kills.push(row.seen(species.to_owned()));
    } else if FORGETTING.iter().any(|words| text.starts_with(words)) {
        dumplog.amnesia.push(row.seen(text.to_owned()));
    }
}
