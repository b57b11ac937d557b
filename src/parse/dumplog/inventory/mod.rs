//! The pack and the contents of its containers.

mod stack;

use super::sections::{Kind, Sections};
use super::{Certain, Row};
use crate::game::{Dumplog, Ending, Held, Inventory, Role};
use stack::Stack;

const FOOD: &str = "Comestibles";

#[rustfmt::skip]
const CLASSES: [&str; 21] = [
    "Coins", "Amulets", "Weapons", "Armor", FOOD, "Scrolls", "Spellbooks", "Potions", "Rings",
    "Wands", "Tools", "Gems", "Gems/Stones", "Boulders/Statues", "Iron balls", "Chains", "Venoms",
    // dNetHack's.
    "Scrap", "Tiles", "Furnature", "Strange coins",
];

/// A class heading, which may carry its symbol: `Coins    ('$')`.
fn class(text: &str) -> Option<&'static str> {
    let before_symbol = |rest| str::strip_suffix(rest, |_: char| true)?.strip_suffix("('");
    let name = text.strip_suffix("')").and_then(before_symbol).unwrap_or(text).trim_end();
    CLASSES.into_iter().find(|class| *class == name)
}

pub(super) fn is_class(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase()) && class(text).is_some()
}

pub(super) fn is_stack(text: &str) -> bool {
    lettered(text).is_some() || stack::count(text).is_some()
}

/// What follows an item's letter and the dash.
fn lettered(text: &str) -> Option<&str> {
    text.get(1..)?.strip_prefix(' ')?.strip_prefix(is_dash)?.strip_prefix(' ')
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether a row of the pack holds another item's letter and dash.
fn holds_letter(text: &str) -> bool {
    // The other dashes all begin with this byte.
    memchr::memchr2(b'-', 0xe2, text.as_bytes()).is_some()
        && text.split([' ']).any(|word| word.strip_prefix(is_dash) == Some(""))
}

/// Whether a row tells of no item that could score.
fn is_aside(text: &str) -> bool {
    let is_weight = text.starts_with("Inventory: ") && text.ends_with(" slots)");
    is_weight
        || text.starts_with("The ") && text.ends_with(" is empty.")
        || matches!(
            text.trim_end_matches(['.', '!']),
            "Not carrying anything" | "Schroedinger's cat"
        )
}

pub(super) fn read(sections: &Sections<'_>, dumplog: &Dumplog) -> Certain<Option<Inventory>> {
    let Some(pack) = sections.find(Kind::Pack) else {
        // A paste can start among the containers.
        return sections.absent(|text| dumplog.whole && is_class(text));
    };
    if let Some(first) = pack.rows.first().filter(|_| pack.heading.is_empty() && dumplog.whole) {
        return Err(first.line);
    }
    let mut reader = Reader::new(dumplog);
    for section in sections.all() {
        for row in section.rows {
            match section.kind {
                Kind::Pack => reader.read_pack(row),
                Kind::Container => reader.read_contents(row),
                _ => break,
            }
            .ok_or(row.line)?;
        }
    }
    Ok(Some(reader.finish(dumplog)))
}

struct Reader {
    inventory: Inventory,
    /// The class heading above the row.
    class: Option<&'static str>,
    /// Whether anything but gold adds to this game's score.
    scores_items: bool,
}

impl Reader {
    fn new(dumplog: &Dumplog) -> Reader {
        let scores_items = dumplog.closing.ending.is_some_and(Ending::scores_possessions);
        Reader { inventory: Inventory::default(), class: None, scores_items }
    }

    /// `None` if the row fits no form.
    fn read_pack(&mut self, row: &Row<'_>) -> Option<()> {
        let Some(text) = lettered(row.text) else {
            self.class = class(row.text);
            return (self.class.is_some() || is_aside(row.text)).then_some(());
        };
        // Food never scores, and a fruit can bear any name.
        let is_joined = holds_letter(text);
        let is_food = self.class == Some(FOOD) && !is_joined;
        let Some(stack) = Stack::of(text) else {
            let is_named = text.starts_with(char::is_uppercase) || is_corpse(text);
            return if is_food {
                Some(())
            } else {
                self.add_unread(text, row).filter(|()| is_named)
            };
        };
        if row.text.starts_with('$') {
            self.inventory.loose_gold = stack.count;
            return (stack.is_gold() && !is_joined).then_some(());
        }
        let mut held = self.held(text, &stack, row, || is_joined);
        held.certain = self.class.is_some_and(|class| class != FOOD) && !is_joined;
        held.among_gems = self.class.is_some_and(|class| class.starts_with("Gems"));
        held.is_tangled &= !is_food;
        if text.contains(FOOD) {
            // That heading may have been run into this row.
            self.class = None;
        }
        let is_read = is_food || !self.is_cut_short(&stack) && !may_hide_gold(text, &held);
        is_read.then(|| self.inventory.items.push(held))
    }

    /// As `read_pack`.
    fn read_contents(&mut self, row: &Row<'_>) -> Option<()> {
        let text = row.text;
        let Some(stack) = Stack::of(text) else {
            return if is_aside(text) {
                Some(())
            } else {
                self.add_unread(text, row).filter(|()| is_corpse(text))
            };
        };
        let held = self.held(text, &stack, row, || stack.has_long_remarks());
        if self.is_cut_short(&stack) || may_hide_gold(text, &held) || stack.is_nearly_gold() {
            return None;
        }
        let inventory = &mut self.inventory;
        if stack.is_gold() {
            inventory.contained_gold = inventory.contained_gold.saturating_add(stack.count);
        } else {
            inventory.items.push(held);
        }
        Some(())
    }

    /// Keeps a row with no count or article as it stands.
    fn add_unread(&mut self, text: &str, row: &Row<'_>) -> Option<()> {
        let (name, line) = (text.to_owned(), row.line);
        let held =
            Held { text: name.clone(), name, count: 1, line, is_tangled: true, ..Held::default() };
        (!may_hide_gold(text, &held)).then(|| self.inventory.items.push(held))
    }

    /// `is_joined` tells that the text holds a second row.
    fn held(
        &self,
        text: &str,
        stack: &Stack<'_>,
        row: &Row<'_>,
        is_joined: impl Fn() -> bool,
    ) -> Held {
        let (name, count) = (stack.true_name(), stack.count);
        let mut held = Held { name, count, line: row.line, ..Held::default() };
        if self.scores_items || text.contains("gold") {
            held.is_tangled = !stack.is_intact() || is_joined() || stack.has_long_name();
            held.text = text.to_owned();
        }
        held
    }

    /// Whether the row ends within the name of gold, or within a word that comes before a name.
    fn is_cut_short(&self, stack: &Stack<'_>) -> bool {
        stack.last_words().is_some_and(|name| {
            "gold piec".starts_with(name) || self.scores_items && stack::starts_adjective(name)
        })
    }

    /// A fruit is "uncursed" and gold is not, except that a Priest is spared that word.
    fn finish(mut self, dumplog: &Dumplog) -> Inventory {
        let inventory = &mut self.inventory;
        let may_be_priest = dumplog.role.as_deref().is_none_or(|role| role == Role::Priest.code());
        let total = inventory.loose_gold.saturating_add(inventory.contained_gold);
        if may_be_priest && total > dumplog.closing.gold.value {
            inventory.doubtful_gold = std::mem::take(&mut inventory.contained_gold);
        }
        self.inventory
    }
}

/// A unique monster's corpse has no article.
fn is_corpse(text: &str) -> bool {
    text.contains(" corpse")
}

fn may_hide_gold(text: &str, held: &Held) -> bool {
    held.is_tangled && text.split_once("gold").is_some_and(|(_, rest)| rest.contains("piece"))
}
