//! The final lines: farewell, score, items, gold, level.

use nom::Parser;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{char, i64, space1};
use nom::combinator::{opt, rest};

use super::{Damage, Parsed, Row, whole};
use crate::game::{Closing, Dumplog, Ending, Listed, Role, Seen};

/// Where the final lines stand among the rows.
pub(super) struct Found {
    pub start: usize,
    pub length: usize,
}

/// Every gem, amulet and artifact fits in this many lines, with room for a variant's.
const LONGEST: usize = 400;

pub(super) fn find(rows: &[Row<'_>]) -> Option<Found> {
    let last = rows.iter().rposition(|row| is_last_line(row.text))?;
    let nearby = last.saturating_sub(LONGEST);
    let score =
        nearby + rows[nearby..last].iter().rposition(|row| score_line(row.text).is_some())?;
    // The farewell comes just before the score, or before the pets.
    let is_farewell = |index: &usize| farewell(rows[*index].text).is_some();
    let start = (score.saturating_sub(4)..score).rev().find(is_farewell).unwrap_or_else(|| {
        let has_pets = score > 0 && rows[score - 1].text.starts_with("You and ");
        score - usize::from(has_pets)
    });
    Some(Found { start, length: last + 1 - start })
}

pub(super) fn is_last_line(text: &str) -> bool {
    last_line(text).is_ok()
}

/// `rows` runs to the end of the file, and its first `length` are the final lines.
pub(super) fn read(rows: &[Row<'_>], length: usize, dumplog: &mut Dumplog) -> Result<(), Damage> {
    let lenient =
        dumplog.variant.as_deref().is_some_and(|variant| !crate::game::is_vanilla(variant));
    let (rows, after) = rows.split_at(length);
    let mut closing = Closing::default();
    let mut pets: Seen<String> = Seen::default();
    for row in rows {
        if let Ok((_, (level, maxhp, verb))) = last_line(row.text) {
            (closing.level, closing.maxhp, closing.ending) = (level, maxhp, ending(verb));
        } else if closing.points.line != 0 {
            if !read_after_score(row, &mut closing) && !lenient {
                return Err(Damage::BadClosing(row.line));
            }
        } else if let Some((before, points, same_line)) = score_line(row.text) {
            closing.points = row.seen(points);
            read_place(before, &mut closing);
            // 3.6.1 has no line break after Schroedinger's cat, and GnollHack none before the gold.
            if let Some(company) = before.strip_prefix("You and ") {
                let company = company.trim_end_matches("went to your reward");
                pets = row.seen(
                    company.trim_end_matches("escaped from the dungeon").trim_end().to_owned(),
                );
            }
            read_after_score(&Row { text: same_line, ..*row }, &mut closing);
        } else if let Some(company) = row.text.strip_prefix("You and ") {
            pets = row.seen(company.to_owned());
        } else if pets.line != 0 {
            pets.value = format!("{} {}", pets.value, row.text);
        } else if let Some((name, title)) = farewell(row.text) {
            dumplog.name.get_or_insert_with(|| name.to_owned());
            dumplog.role = dumplog.role.or(Role::from_name(title));
        }
    }
    if closing.gold.line == 0 || closing.ending.is_none() && !lenient {
        return Err(Damage::BadClosing(rows.last().map_or(0, |row| row.line)));
    }
    if pets.line != 0 {
        closing.pets =
            Seen { value: pets.value.split(" and ").map(str::to_owned).collect(), line: pets.line };
    }
    dumplog.closing = closing;
    for row in after {
        match row
            .text
            .strip_prefix("Since you were in ")
            .and_then(|rest| rest.split_once(" mode, "))
        {
            Some(("wizard", _)) => dumplog.mode = Some("wizard".to_owned()),
            Some(("discover", _)) => dumplog.mode = Some("explore".to_owned()),
            _ => {}
        }
    }
    Ok(())
}

/// Returns whether the row fits a known form.
fn read_after_score(row: &Row<'_>, closing: &mut Closing) -> bool {
    let listed = |name: &str, count: i64, worth: i64, points: i64| Listed {
        name: name.to_owned(),
        count,
        worth,
        points,
        line: row.line,
    };
    if let Some((gold, turns)) = whole(gold_line, row.text) {
        (closing.gold, closing.turns) = (row.seen(gold), turns);
    } else if let Some((count, name, worth)) = whole(valuable, row.text) {
        closing.valuables.push(listed(name, count, worth, worth));
    } else if let Some((name, worth, points)) = artifact(row.text) {
        closing.artifacts.push(listed(name, 1, worth, points));
    } else {
        // Servers add lines after the gold, such as 3.4.3's "Killer:".
        return closing.gold.line != 0;
    }
    true
}

fn read_place(before_score: &str, closing: &mut Closing) {
    if before_score.starts_with("You and ") {
        return;
    }
    // The last " in ", since one verb is "dissolved in the lava".
    let Some((_, place)) = before_score.rsplit_once(" in ") else { return };
    let (branch, level) = place.split_once(" on dungeon level ").unwrap_or((place, ""));
    (closing.branch, closing.branch_level) = (Some(branch.to_owned()), level.parse().ok());
}

fn farewell(text: &str) -> Option<(&str, &str)> {
    let words = ["Goodbye ", "Fare thee well ", "Sayonara ", "Aloha ", "Farvel "];
    let rest = words.iter().find_map(|word| text.strip_prefix(word))?;
    rest.strip_suffix("...")?.rsplit_once(" the ")
}

/// The words before " with N points,", N, and the words after.
fn score_line(text: &str) -> Option<(&str, i64, &str)> {
    let (before, after) = text.rsplit_once(" with ")?;
    let (same_line, (points, ..)) =
        (i64::<_, ()>, tag(" point"), opt(char('s')), char(',')).parse(after).ok()?;
    let about_hero = before.starts_with("You") && !before.starts_with("You and ");
    let about_party =
        before.ends_with("went to your reward") || before.ends_with("escaped from the dungeon");
    (about_hero || about_party).then_some((before, points, same_line.trim_start()))
}

fn gold_line(input: &str) -> Parsed<'_, (i64, i64)> {
    let plural = || opt(char('s'));
    let (input, (_, gold, ..)) =
        (tag("and "), i64, tag(" piece"), plural(), tag(" of gold, after ")).parse(input)?;
    let (input, (turns, ..)) = (i64, tag(" move"), plural(), char('.')).parse(input)?;
    Ok((input, (gold, turns)))
}

fn last_line(input: &str) -> Parsed<'_, (i64, i64, &str)> {
    let (input, (_, level, _, maxhp)) =
        (tag("You were level "), i64, tag(" with a maximum of "), i64).parse(input)?;
    let (input, (_, _, _, verb, _)) =
        (tag(" hit point"), opt(char('s')), tag(" when you "), take_until("."), char('.'))
            .parse(input)?;
    Ok((input, (level, maxhp, verb)))
}

fn ending(verb: &str) -> Option<Ending> {
    match verb {
        "ascended" => Some(Ending::Ascended),
        "escaped" => Some(Ending::Escaped),
        "quit" => Some(Ending::Quit),
        "were tricked" => Some(Ending::Trickery),
        "panicked" => Some(Ending::Panicked),
        "died"
        | "choked"
        | "were poisoned"
        | "starved"
        | "drowned"
        | "burned"
        | "dissolved in the lava"
        | "were crushed"
        | "turned to stone"
        | "turned into slime"
        | "were genocided" => Some(Ending::Died),
        _ => None,
    }
}

/// Count, name and worth. The currency is left unread, because hallucination renames it.
fn valuable(input: &str) -> Parsed<'_, (i64, &str, i64)> {
    let (input, (count, _)) = (i64, space1).parse(input)?;
    let priced = (take_until(" (worth "), tag(" (worth "), i64, rest)
        .map(|(name, _, worth, _)| (name, worth));
    let glass =
        rest.map_opt(|text: &str| text.strip_suffix(',').filter(|name| name.ends_with(" glass")));
    let (input, (name, worth)) = priced.or(glass.map(|name| (name, 0))).parse(input)?;
    Ok((input, (count, name, worth)))
}

/// Name, worth and points.
fn artifact(text: &str) -> Option<(&str, i64, i64)> {
    let (name, figures) = text.strip_suffix(" points)")?.rsplit_once(" (worth ")?;
    let (worth, points) = (figures.split(' ').next()?, figures.rsplit(' ').next()?);
    Some((name, worth.parse().ok()?, points.parse().ok()?))
}
