//! The vanquished list, in any sort order.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{i64, space1};
use nom::combinator::value;
use nom::sequence::terminated;
use strum::VariantArray;

use super::sections::{Kind, Sections};
use super::{Certain, Row, whole};
use crate::game::{Conduct, Dumplog, Part, Ruleset, Slain, Vanquished};
use crate::parse::recognise::{self, Style, Wording};
use crate::score::{Rules, Species, Trait};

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
    let mut bare = Vec::new();
    for row in sections.rows(Kind::Vanquished) {
        if let Some(total) = whole(terminated(i64, tag(" creatures vanquished.")), row.text) {
            list.total = Some(row.seen(total));
            break;
        } else if let Some((name, count)) = entry(row.text) {
            list.entries.push(Slain { name: name.to_owned(), count, line: row.line });
        } else if row.text != JOKE && !CLASSES.contains(&row.text) {
            bare.push(row);
        }
    }
    // Where the sum is right, a capitalised line with no count is a variant's class.
    let is_class =
        |row: &Row<'_>| list.total.is_some() && is_capitalised(row.text) && adds_up(&list);
    bare.into_iter().find(|row| !is_class(row)).map_or(Ok(()), |row| Err(row.line))?;
    Ok(Some(list))
}

/// The list once the game is known. One that does not add up is certain only if all its names are.
pub(super) fn confirm(
    sections: &Sections<'_>,
    wording: &Wording<'_>,
    dumplog: &mut Dumplog,
) -> Certain<Option<Vanquished>> {
    let Some(list) = dumplog.vanquished.take() else {
        return Ok(is_left_out_as_empty(sections, wording, dumplog).then(Vanquished::default));
    };
    if adds_up(&list) {
        return Ok(Some(list));
    }
    let rulesets = recognise::rulesets_of(dumplog);
    let is_known = |slain: &Slain| {
        rulesets.iter().any(|&one| Species::find(&slain.name, &Rules::new(one)).is_some())
    };
    list.entries.iter().find(|slain| !is_known(slain)).map_or(Ok(()), |slain| Err(slain.line))?;
    Ok(Some(list))
}

/// 3.4.3 leaves the list out when nothing died, but SLASH'EM also does after `q` at a prompt.
fn is_left_out_as_empty(sections: &Sections<'_>, wording: &Wording<'_>, dumplog: &Dumplog) -> bool {
    let Some(conduct) = dumplog.conduct else { return false };
    let is_sentence = |row: &Row<'_>| row.indent > 0 || row.text.starts_with("You");
    let is_sure = dumplog.rulesets == [Ruleset::V343]
        && sections.rows(Kind::Attributes).chain(sections.rows(Kind::Other)).all(is_sentence);
    dumplog.whole
        && wording.style == Style::V343
        && dumplog.doubt(Part::Vanquished).is_none()
        && (is_sure || conduct & Conduct::Pacifist.bit() != 0)
}

fn adds_up(list: &Vanquished) -> bool {
    let sum = list.entries.iter().fold(0, |sum: i64, slain| sum.saturating_add(slain.count));
    list.total.map_or(list.entries.len() <= 1, |total| total.value == sum)
}

fn entry(text: &str) -> Option<(&str, i64)> {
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
        None => (repeated.is_some() || is_proper_name(name)).then_some((name, count)),
    }
}

fn is_capitalised(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase())
}

/// Whether some game has a monster that stands in the list with no article.
fn is_proper_name(name: &str) -> bool {
    let stands_alone = |species: &Species| species.is(Trait::Proper) || species.is(Trait::Unique);
    is_capitalised(name)
        && !CLASSES.contains(&name)
        && Ruleset::VARIANTS
            .iter()
            .any(|&one| Species::find(name, &Rules::new(one)).is_some_and(stands_alone))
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
