//! The pack and the contents of its containers.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1, i64, one_of};
use nom::combinator::{recognize, value};
use nom::multi::many0_count;
use nom::sequence::terminated;

use super::{Parsed, Row};
use crate::game::{Held, Inventory};

/// Remembers the class heading above an item.
#[derive(Default)]
pub(super) struct Reader {
    /// False under "Comestibles" and where there are no headings: a fruit can bear any name.
    certain: bool,
}

const CLASSES: [&str; 16] = [
    "Coins",
    "Amulets",
    "Weapons",
    "Armor",
    "Comestibles",
    "Scrolls",
    "Spellbooks",
    "Potions",
    "Rings",
    "Wands",
    "Tools",
    "Gems",
    "Gems/Stones",
    "Boulders/Statues",
    "Iron balls",
    "Chains",
];

/// A class heading, which may carry its symbol: `Coins    ('$')`.
fn class(text: &str) -> Option<&str> {
    let name = text.split_once('(').map_or(text, |(name, _)| name.trim_end());
    CLASSES.contains(&name).then_some(name)
}

pub(super) fn is_opening(text: &str) -> bool {
    class(text).is_some()
}

pub(super) fn is_stack(text: &str) -> bool {
    lettered(text).is_some() || count(text).is_ok() && !text.ends_with("attributes:")
}

fn lettered(text: &str) -> Option<&str> {
    text.get(1..)?.strip_prefix(" - ")
}

impl Reader {
    pub(super) fn read_pack(&mut self, row: &Row<'_>, inventory: &mut Inventory) {
        match lettered(row.text) {
            Some(text) => match stack(text, self.certain, row.line) {
                Some(gold) if row.text.starts_with('$') => inventory.loose_gold = gold.count,
                held => inventory.items.extend(held),
            },
            None => self.certain = class(row.text).is_some_and(|class| class != "Comestibles"),
        }
    }
}

pub(super) fn read_contents(row: &Row<'_>, inventory: &mut Inventory) {
    let is_gold = row
        .text
        .split_once(' ')
        .is_some_and(|(_, name)| matches!(name, "gold piece" | "gold pieces"));
    match stack(row.text, false, row.line) {
        Some(gold) if is_gold => {
            inventory.contained_gold = inventory.contained_gold.saturating_add(gold.count)
        }
        held => inventory.items.extend(held),
    }
}

fn count(input: &str) -> Parsed<'_, i64> {
    terminated(alt((value(1, alt((tag("an"), tag("a"), tag("the")))), i64)), char(' ')).parse(input)
}

fn adjective(input: &str) -> Parsed<'_, &str> {
    let enchantment = recognize((one_of("+-"), digit1));
    let word = nom::character::complete::alpha1.map_opt(|word: &str| {
        matches!(
            word,
            "blessed"
                | "uncursed"
                | "cursed"
                | "greased"
                | "poisoned"
                | "very"
                | "thoroughly"
                | "rusty"
                | "burnt"
                | "corroded"
                | "rotted"
                | "cracked"
                | "rustproof"
                | "corrodeproof"
                | "fireproof"
                | "rotproof"
                | "tempered"
                | "fixed"
        )
        .then_some(word)
    });
    terminated(word.or(enchantment), char(' ')).parse(input)
}

fn stack(text: &str, certain: bool, line: usize) -> Option<Held> {
    let (name, (count, _)) = (count, many0_count(adjective)).parse(text).ok()?;
    let is_remark = |&(at, _): &(usize, &str)| {
        [" (", " [", " {", " named ", " called ", " containing "]
            .iter()
            .any(|mark| name[at..].starts_with(mark))
    };
    let end = name.match_indices(' ').find(is_remark).map_or(name.len(), |(at, _)| at);
    Some(Held { name: name[..end].to_owned(), count, certain, line })
}
