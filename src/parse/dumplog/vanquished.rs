//! The vanquished list, in any sort order.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{i64, space1};
use nom::combinator::value;
use nom::sequence::terminated;

use super::sections::{Kind, Sections};
use super::{Certain, whole};
use crate::game::{Slain, Vanquished};

/// What xNetHack adds for a hallucinating hero.
const JOKE: &str = "and a partridge in a pear tree";

pub(super) fn read(sections: &Sections<'_>) -> Certain<Option<Vanquished>> {
    let Some(section) = sections.find(Kind::Vanquished) else {
        return match sections.find(Kind::NothingVanquished) {
            Some(_) => Ok(Some(Vanquished::default())),
            None => sections.absent(|text| text.contains("anquished") && !text.contains('?')),
        };
    };
    let mut list = Vanquished { entries: Vec::with_capacity(section.rows.len()), total: None };
    for row in sections.rows(Kind::Vanquished) {
        if let Some(total) = whole(terminated(i64, tag(" creatures vanquished.")), row.text) {
            list.total = Some(row.seen(total));
            break;
        } else if row.text != JOKE && !is_class(row.text) {
            let (name, count) = entry(row.text).ok_or(row.line)?;
            list.entries.push(Slain { name: name.to_owned(), count, line: row.line });
        }
    }
    Ok(Some(list))
}

fn is_class(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && CLASSES.contains(&text)
}

pub(super) fn entry(text: &str) -> Option<(&str, i64)> {
    // The showborn option appends "(N created)".
    let text = match text.strip_suffix(" created)") {
        Some(rest) => rest.rsplit_once('(')?.0.trim_end(),
        None => text,
    };
    let article = value(1, alt((tag("an"), tag("a"))));
    if let Ok((name, count)) = terminated(alt((i64::<_, ()>, article)), space1).parse(text) {
        return Some((name, count));
    }
    let times =
        alt((value(2, tag("twice)")), value(3, tag("thrice)")), terminated(i64, tag(" times)"))));
    let repeated = text
        .rsplit_once('(')
        .and_then(|(name, rest)| Some((name.strip_suffix(' ')?, whole(times, rest)?)));
    let (name, count) = repeated.unwrap_or((text, 1));
    match name.strip_prefix("the ").or_else(|| name.strip_prefix("The ")) {
        Some(name) => Some((name, count)),
        // A proper name, or the heading of a class that only a variant has.
        None => {
            (repeated.is_some() || name.starts_with(char::is_uppercase)).then_some((name, count))
        }
    }
}

/// The headings of a list that is sorted by class.
#[rustfmt::skip]
const CLASSES: [&str; 60] = [
    "Angelic being", "Ant or other insect", "Apelike creature", "Arachnid or centipede",
    "Bat or bird", "Blob", "Cat or other feline", "Centaur", "Cockatrice", "Dog or other canine",
    "Dragon", "Elemental", "Eye or sphere", "Fungus or mold", "Ghost", "Giant humanoid", "Gnome",
    "Golem", "Gremlin", "Human or elf", "Humanoid", "Imp or minor demon", "Invisible monster",
    "Jabberwock", "Jelly", "Keystone Kop", "Kobold", "Leprechaun", "Lich", "Light", "Lizard",
    "Long worm tail", "Major demon", "Mimic", "Mummy", "Naga", "Nymph", "Ogre", "Orc", "Piercer",
    "Pudding or ooze", "Quadruped", "Quantum mechanic", "Rider", "Rodent",
    "Rust monster or disenchanter", "Sea monster", "Snake", "Trapper or lurker above", "Troll",
    "Umber hulk", "Unicorn or horse", "Vampire", "Vortex", "Worm", "Wraith",
    "Xan or other mythical/fantastic insect", "Xorn", "Zombie", "Zruty",
];
