//! Holds the inventory and the final lines against the games' items.

use crate::game::{Dumplog, Ending, Held, Part};
use crate::parse::Damage;
use crate::score::{Item, Rules};

/// Leaves out an inventory that may hide something that scores. Refuses an artifact's line that was
/// cut within the name and ran into the next artifact's.
pub(super) fn confirm(books: &[Rules], dumplog: &mut Dumplog) -> Result<(), Damage> {
    let is_glued = |name: &str| {
        !is_item(name, books) && books.iter().any(|rules| holds_two_names(name, rules))
    };
    if let Some(listed) = dumplog.closing.artifacts.iter().find(|listed| is_glued(&listed.name)) {
        return Err(Damage::BadClosing(listed.line));
    }
    let scores_items = dumplog.closing.ending.is_some_and(Ending::scores_possessions);
    let books = if scores_items { books } else { &[] };
    let mut items = dumplog.inventory.iter().flat_map(|inventory| &inventory.items);
    if let Some(line) = items.find(|held| may_hide(held, books, dumplog)).map(|held| held.line) {
        dumplog.add_doubt(Part::Inventory, line);
        dumplog.inventory = None;
    }
    Ok(())
}

fn is_item(name: &str, books: &[Rules]) -> bool {
    books.iter().any(|rules| Item::find(name, rules).is_some())
}

fn holds_two_names(text: &str, rules: &Rules) -> bool {
    let starts_name = |start: &str| {
        let bare = start.strip_prefix("The ").unwrap_or(start).trim_end();
        "The ".starts_with(start) || Item::any_starts_with(bare, rules)
    };
    let splits = text.match_indices(char::is_uppercase).map(|(at, _)| text.split_at(at));
    let mut splits = splits.take_while(|(start, _)| starts_name(start));
    splits.any(|(_, next)| Item::find(next, rules).is_some())
}

fn may_hide(held: &Held, books: &[Rules], dumplog: &Dumplog) -> bool {
    let looks = [" gem", " gems", "silver bell", "candelabrum", "papyrus spellbook"];
    let is_only_looks = !books.is_empty() && looks.iter().any(|end| held.name.ends_with(end));
    let may_score = |text: &str| {
        let items = books.iter().flat_map(Item::all).filter(|item| item.cost > 0);
        let listed = dumplog.closing.artifacts.iter().map(|listed| listed.name.as_str());
        let mut names = listed.chain(items.map(|item| -> &str { item.name })).chain(["gold"]);
        !is_item(text, books) && names.any(|name| text.contains(stem(name)))
    };
    is_only_looks
        || books.iter().any(|rules| is_cut_short(&held.name, rules))
        || held.tangle.as_deref().is_some_and(may_score)
}

/// Whether a name ends within that of something that scores.
fn is_cut_short(name: &str, rules: &Rules) -> bool {
    let stone = || name.rsplit_once(' ').filter(|(_, last)| "stone".starts_with(last));
    (Item::any_starts_with(name, rules)
        || stone().is_some_and(|(gem, _)| Item::find(gem, rules).is_some()))
        && Item::find(name, rules).is_none()
}

/// The longest word of a name, less the letter that a plural can change.
fn stem(name: &str) -> &str {
    let words = name.split(|c: char| !c.is_ascii_alphabetic());
    words.max_by_key(|word| word.len()).unwrap_or(name).trim_end_matches('y')
}
