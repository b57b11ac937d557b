//! The pack and the contents of its containers.

mod stack;

use super::sections::{Kind, Sections};
use super::{Certain, Row};
use crate::game::{Dumplog, Ending, Held, Inventory, Listed, Role};
use crate::parse::recognise;
use crate::parse::scan::has;
use crate::score::{Item, Rules};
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
    text.split([' ']).any(|word| word.strip_prefix(is_dash) == Some(""))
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

struct Reader<'a> {
    inventory: Inventory,
    /// The class heading above the row.
    class: Option<&'static str>,
    /// The rules under which its items score; none after a death.
    rules: Vec<Rules>,
    /// The artifacts in the final lines, which can be a server's own.
    listed: &'a [Listed],
}

impl<'a> Reader<'a> {
    fn new(dumplog: &'a Dumplog) -> Reader<'a> {
        let scores_items = dumplog.closing.ending.is_some_and(Ending::scores_possessions);
        let rulesets = if scores_items { recognise::rulesets_of(dumplog) } else { Vec::new() };
        Reader {
            inventory: Inventory::default(),
            class: None,
            listed: &dumplog.closing.artifacts,
            rules: rulesets.into_iter().map(Rules::new).collect(),
        }
    }

    /// `None` if the row fits no form, or may hide something that scores.
    fn read_pack(&mut self, row: &Row<'_>) -> Option<()> {
        let Some(text) = lettered(row.text) else {
            self.class = class(row.text);
            return (self.class.is_some() || is_aside(row.text)).then_some(());
        };
        // Food never scores, and a fruit can bear any name.
        let is_food = self.class == Some(FOOD) && !holds_letter(text);
        let Some(stack) = Stack::of(text) else {
            return (is_food || self.is_corpse(text)).then_some(());
        };
        if row.text.starts_with('$') {
            self.inventory.loose_gold = stack.count;
            return (stack.is_gold() && !holds_letter(text)).then_some(());
        }
        let held = held(&stack, self.class.is_some_and(|class| class != FOOD), row);
        let is_clear = is_food || self.is_clear(text, &stack, &held, holds_letter);
        self.inventory.items.push(held);
        if has(text, FOOD) {
            // That heading may have been run into this row.
            self.class = None;
        }
        is_clear.then_some(())
    }

    /// As `read_pack`.
    fn read_contents(&mut self, row: &Row<'_>) -> Option<()> {
        let Some(stack) = Stack::of(row.text) else {
            return (is_aside(row.text) || self.is_corpse(row.text)).then_some(());
        };
        let held = held(&stack, false, row);
        let is_clear = self.is_clear(row.text, &stack, &held, |_| stack.has_long_remarks());
        let inventory = &mut self.inventory;
        if stack.is_gold() {
            inventory.contained_gold = inventory.contained_gold.saturating_add(stack.count);
        } else {
            inventory.items.push(held);
        }
        is_clear.then_some(())
    }

    /// Whether the row can hide nothing that scores. `is_joined` tells that it holds a second row.
    fn is_clear(
        &self,
        text: &str,
        stack: &Stack<'_>,
        held: &Held,
        is_joined: impl Fn(&str) -> bool,
    ) -> bool {
        if self.is_cut_short(stack) {
            return false;
        }
        if self.rules.is_empty() && !has(text, "gold") {
            return true;
        }
        let is_item = || self.rules.iter().any(|rules| Item::find(&held.name, rules).is_some());
        let is_sound =
            stack.is_intact() && !is_joined(text) && (!stack.has_long_name() || is_item());
        let is_concealed = !self.rules.is_empty() && stack::is_only_looks(&held.name);
        !is_concealed && (is_sound || !self.may_score(text))
    }

    /// Whether the row ends within the name of something that scores, or within the word before it.
    fn is_cut_short(&self, stack: &Stack<'_>) -> bool {
        let Some(name) = stack.last_words() else { return false };
        let stone = || name.rsplit_once(' ').filter(|(_, last)| "stone".starts_with(last));
        let starts_item = |rules: &Rules| {
            (Item::any_starts_with(name, rules)
                || stone().is_some_and(|(gem, _)| Item::find(gem, rules).is_some()))
                && Item::find(name, rules).is_none()
        };
        "gold piec".starts_with(name)
            || !self.rules.is_empty() && stack::starts_adjective(name)
            || self.rules.iter().any(starts_item)
    }

    /// A unique monster's corpse has no article.
    fn is_corpse(&self, text: &str) -> bool {
        text.contains(" corpse") && !self.may_score(text)
    }

    /// Whether the text holds a piece of the name of anything that adds to this game's score.
    fn may_score(&self, text: &str) -> bool {
        let items = self.rules.iter().flat_map(Item::all).filter(|item| item.cost > 0);
        let listed = self.listed.iter().map(|listed| listed.name.as_str());
        let mut names = listed.chain(items.map(|item| -> &str { item.name })).chain(["gold"]);
        names.any(|name| text.contains(stem(name)))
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

fn held(stack: &Stack<'_>, certain: bool, row: &Row<'_>) -> Held {
    Held { name: stack.true_name(), count: stack.count, certain, line: row.line }
}

/// The longest word of a name, less the letter that a plural can change.
fn stem(name: &str) -> &str {
    let words = name.split(|c: char| !c.is_ascii_alphabetic());
    words.max_by_key(|word| word.len()).unwrap_or(name).trim_end_matches('y')
}
