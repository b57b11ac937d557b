//! What a name in a dumplog is known to be, and what else it may be.
//!
//! Games add words to names, give one thing two names, and hide one thing in another. So a name that
//! is not understood never shows that an item is missing.

use crate::game::{Held, Listed};
use crate::score::{Item, ItemKind, Rules};
use crate::text::wording::is_within_a_slip;

const AMULET: &str = "Amulet of Yendor";

/// The item that a row surely names, if that scores.
pub(super) fn identify(held: &Held, rules: &Rules) -> Option<Item> {
    let item = Item::find(&held.name, rules).filter(|_| !is_socket(held, rules))?;
    // dNetHack has the Stone Mask, and masks of stone.
    (item.kind != ItemKind::Artifact || held.name.starts_with(char::is_uppercase)).then_some(item)
}

fn is_socket(held: &Held, rules: &Rules) -> bool {
    rules.book().sockets.iter().any(|words| held.name.contains(words))
}

/// Whether a row may be the item, or hide it, other than by what [`identify`] makes of it.
pub(crate) fn may_hide(held: &Held, item: &Item, rules: &Rules) -> bool {
    if is_socket(held, rules) || held.is_tangled && held.text.contains(stem(item.name)) {
        return true;
    }
    match (identify(held, rules), item.kind) {
        (Some(own), _) if own.name == item.name => false,
        (_, ItemKind::Artifact) if held.text.contains(item.name) => true,
        (Some(own), _) => own.name == AMULET && !held.certain && item.name.ends_with(AMULET),
        (None, _) if item.name.starts_with(&held.name) => true,
        (None, ItemKind::Artifact) => may_be_artifact(held, item),
        (None, ItemKind::Gem) if held.among_gems && !is_worthless(&held.name) => true,
        (None, _) => may_be_valuable(&held.name, item),
    }
}

/// Whether one of the final lines may be the item, under a name that is not known.
pub(crate) fn may_list(listed: &Listed, item: &Item, rules: &Rules) -> bool {
    let is_other_class = item.kind == ItemKind::Gem && has_amulet(&listed.name);
    Item::find(&listed.name, rules).is_none() && !is_other_class
}

/// Whether an artifact's line seems to have been cut within its name, and run into the next one's.
pub(super) fn holds_two(name: &str, rules: &Rules) -> bool {
    // dNetHack doubled the article of its spellbooks.
    let name = name.trim_start_matches("The ");
    let starts_name = |start: &str| "The".starts_with(start) || Item::any_starts_with(start, rules);
    let splits = name.match_indices(char::is_uppercase).map(|(at, _)| name.split_at(at));
    let mut splits = splits.take_while(|(start, _)| starts_name(start.trim_end()));
    Item::find(name, rules).is_none() && splits.any(|(_, next)| Item::find(next, rules).is_some())
}

/// Only what is unique takes "the", but a stack of it takes a count.
fn may_be_artifact(held: &Held, item: &Item) -> bool {
    let looks = match item.name {
        "Bell of Opening" => "silver bell",
        "Candelabrum of Invocation" => "candelabrum",
        "Book of the Dead" => "papyrus spellbook",
        name => name,
    };
    let mut words = item.name.split(' ').filter(|word| word.starts_with(char::is_uppercase));
    held.text.starts_with("the ")
        || held.name.ends_with(looks)
        || words.any(|word| held.name.contains(word))
}

fn may_be_valuable(name: &str, item: &Item) -> bool {
    if item.kind == ItemKind::Amulet {
        return has_amulet(name);
    }
    let (own, gem) = (noun(name), noun(item.name));
    matches!(own, "gem" | "gems") || !own.is_empty() && gem.starts_with(own) || is_near(own, gem)
}

fn has_amulet(name: &str) -> bool {
    name.split(' ').any(|word| word.len() > 4 && is_near(&word.to_ascii_lowercase(), "amulet"))
}

/// Whether something among the gems is one of the stones that never score.
fn is_worthless(name: &str) -> bool {
    ["stone", "rock", "flint", "bullet", "glass", "mithril"].iter().any(|word| name.contains(word))
}

/// The word that tells one gem from another: "opals" in "black opals", "jet" in "jet stone".
fn noun(name: &str) -> &str {
    let is_general = |word: &str| {
        ["stone", "crystal"]
            .iter()
            .any(|general| general.starts_with(word) || is_near(word, general))
    };
    let mut words = name.rsplit(' ');
    let last = words.next().unwrap_or_default();
    words.next().filter(|_| is_general(last)).unwrap_or(last)
}

/// Whether a word is the other one, its plural, or either with a slip in it.
fn is_near(word: &str, other: &str) -> bool {
    let singular = word.strip_suffix("ies").or(word.strip_suffix('s')).unwrap_or(word);
    is_within_a_slip(singular, other)
}

/// The longest word of a name, less the letter that a plural can change.
fn stem(name: &str) -> &str {
    let words = name.split(|c: char| !c.is_ascii_alphabetic());
    words.max_by_key(|word| word.len()).unwrap_or(name).trim_end_matches('y')
}
