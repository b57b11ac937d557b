//! The vanquished list, in any sort order.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{i64, space1};
use nom::combinator::value;
use nom::sequence::terminated;

use super::{Row, whole};
use crate::game::{Slain, Vanquished};

pub(super) fn read(row: &Row<'_>, list: &mut Vanquished) {
    if list.total.is_some() {
        return;
    }
    if let Some(total) = whole(terminated(i64, tag(" creatures vanquished.")), row.text) {
        list.total = Some(row.seen(total));
    } else if let Some((name, count)) = entry(row.text) {
        list.entries.push(Slain { name: name.to_owned(), count, line: row.line });
    }
}

/// The unique monsters whose names take no article. Any other bare line is a class heading.
#[rustfmt::skip]
const PROPER_NAMES: [&str; 30] = [
    "Ashikaga Takauji", "Asmodeus", "Baalzebub", "Croesus", "Death", "Demogorgon", "Dispater", "Famine",
    "Geryon", "Hippocrates", "Ixoth", "Juiblex", "King Arthur", "Lord Carnarvon", "Lord Sato",
    "Lord Surtur", "Master Kaen", "Medusa", "Nalzok", "Neferet the Green", "Orcus", "Orion", "Pelias",
    "Pestilence", "Scorpius", "Shaman Karnov", "Thoth Amon", "Twoflower", "Vlad the Impaler", "Yeenoghu",
];

fn entry(text: &str) -> Option<(&str, i64)> {
    // The showborn option appends "(N created)".
    let text = match text.strip_suffix(" created)") {
        Some(rest) => rest.rsplit_once(" (")?.0,
        None => text,
    };
    let article = value(1, alt((tag("an"), tag("a"))));
    if let Ok((name, count)) = terminated(alt((i64::<_, ()>, article)), space1).parse(text) {
        return Some((name, count));
    }
    let times =
        alt((value(2, tag("twice)")), value(3, tag("thrice)")), terminated(i64, tag(" times)"))));
    let repeated =
        text.rsplit_once(" (").and_then(|(name, rest)| Some((name, whole(times, rest)?)));
    let (name, count) = repeated.unwrap_or((text, 1));
    match name.strip_prefix("the ").or_else(|| name.strip_prefix("The ")) {
        Some(name) => Some((name, count)),
        None => (repeated.is_some() || PROPER_NAMES.contains(&name)).then_some((name, count)),
    }
}
