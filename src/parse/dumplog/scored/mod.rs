//! The dumplogs of games that score the final state. Their sections are not NetHack's.

mod gnollhack;
mod nethack4;

use std::ops::Range;

use super::{Certain, Damage, Row, closing, header, vanquished, whole};
use crate::game::{Dumplog, Ending, Part, Slain, Vanquished};

/// `None` for any other game's dumplog.
pub(super) fn read(rows: &[Row<'_>]) -> Option<Result<Dumplog, Damage>> {
    let read = if gnollhack::wrote(rows) {
        gnollhack::read
    } else if nethack4::wrote(rows) {
        nethack4::read
    } else {
        return None;
    };
    Some(read(rows).map(|mut dumplog| {
        dumplog.quotes.sort_by_key(|quote| quote.line);
        dumplog
    }))
}

/// Reads the hero from the first rows, and returns the index of that one.
fn read_hero(rows: &[Row<'_>], dumplog: &mut Dumplog) -> Option<usize> {
    let (index, hero) = rows
        .iter()
        .enumerate()
        .find_map(|(index, row)| Some((index, header::hero_line(row.text)?)))?;
    (dumplog.name, dumplog.alignment) = (Some(hero.name.to_owned()), hero.alignment);
    (dumplog.gender, dumplog.race) = (Some(hero.gender.to_owned()), hero.race.map(str::to_owned));
    // Fourk files the Hoplite under the Shieldmaiden.
    let role = if hero.role == "Hoplite" { Some("Shi") } else { hero.role.get(..3) };
    dumplog.role = role.map(str::to_owned);
    Some(index)
}

/// Reads the score, the gold and the last line. Returns the rows from the score's to the gold's.
fn read_closing(rows: &[Row<'_>], dumplog: &mut Dumplog) -> Result<Range<usize>, Damage> {
    let mut lasts = (0..rows.len()).filter(|&index| {
        // A message can echo anything, but stands among others.
        closing::is_last_line(rows[index].text) && index >= 2
    });
    let end = rows.last().map_or(0, |row| row.line);
    let last = lasts.next_back().ok_or(Damage::NoClosing(end))?;
    if let Some(other) = lasts
        .find(|&index| rows[index].indent <= rows[last].indent && has_gold(&rows[index - 2..index]))
    {
        return Err(Damage::SeveralGames(rows[other].line));
    }
    let broken = Damage::NoScore(rows[last].line);
    let (_, (level, maxhp, verb)) = closing::last_line(rows[last].text).or(Err(broken.clone()))?;
    let found = (0..last).rev().find_map(|at| Some((at, closing::score_line(rows[at].text)?)));
    let (score, (before, points, same_line)) = found.ok_or(broken.clone())?;
    let after =
        [(score, same_line)].into_iter().chain((score + 1..last).map(|at| (at, rows[at].text)));
    let mut golds = after.filter_map(|(at, text)| Some((at, whole(closing::gold_line, text)?)));
    let (gold_row, (gold, turns)) = golds.next().ok_or(broken)?;
    // These games have more ways to die than NetHack, and name each twice.
    let is_death = before.strip_prefix("You ").is_some_and(|rest| {
        rest.starts_with("passed away")
            || rest.strip_prefix(verb).is_some_and(|place| place.starts_with(' '))
    });
    let ending = Ending::of_verb(verb).or(is_death.then_some(Ending::Died));
    let closing = &mut dumplog.closing;
    closing.ending = Some(ending.ok_or(Damage::BadClosing(rows[last].line))?);
    (closing.points, closing.gold) = (rows[score].seen(points), rows[gold_row].seen(gold));
    (closing.turns, closing.level, closing.maxhp) = (turns, level, maxhp);
    closing::read_place(before, closing);
    quote([&rows[score], &rows[gold_row], &rows[last]], dumplog);
    Ok(score..gold_row)
}

fn has_gold(rows: &[Row<'_>]) -> bool {
    rows.iter()
        .any(|row| row.text.contains(" of gold, after ") || row.text.starts_with("You played on "))
}

fn quote<'a>(rows: impl IntoIterator<Item = &'a Row<'a>>, dumplog: &mut Dumplog) {
    dumplog.quotes.extend(rows.into_iter().map(|row| row.seen(row.text.to_owned())));
}

/// The rows below the last such heading, as far as the first that `ends` the section.
fn section<'a>(
    rows: &'a [Row<'a>],
    heading: &str,
    ends: impl Fn(&Row<'_>) -> bool,
) -> Option<&'a [Row<'a>]> {
    let below = &rows[rows.iter().rposition(|row| row.text == heading)? + 1..];
    Some(&below[..below.iter().position(ends).unwrap_or(below.len())])
}

/// A part's facts if they are certain. Otherwise the doubt is recorded.
fn keep<T>(facts: Option<Certain<T>>, part: Part, dumplog: &mut Dumplog) -> Option<T> {
    super::keep(facts?, part, dumplog)
}

/// A row of a list of species. A name with no article is a unique monster's.
fn slain(row: &Row<'_>) -> Slain {
    let (name, count) = vanquished::entry(row.text).unwrap_or((row.text, 1));
    Slain { name: name.to_owned(), count, line: row.line }
}

/// The list, if it adds up.
fn vanquished(rows: &[Row<'_>]) -> Certain<Vanquished> {
    let mut list = Vanquished::default();
    for row in rows.iter().filter(|row| row.text != "and a partridge in a pear tree") {
        match row.text.strip_suffix(" creatures vanquished.").and_then(|total| total.parse().ok()) {
            Some(total) => list.total = Some(row.seen(total)),
            None => list.entries.push(slain(row)),
        }
    }
    let sum = list.entries.iter().fold(0, |sum: i64, slain| sum.saturating_add(slain.count));
    let adds_up = list.total.map_or(list.entries.len() == 1, |total| total.value == sum);
    if adds_up { Ok(list) } else { Err(rows.last().map_or(0, |row| row.line)) }
}

/// What stands between "You" and the full stop, if the row is one whole sentence.
fn sentence(text: &str) -> Option<&str> {
    text.strip_prefix("You ")?.strip_suffix('.').filter(|words| !words.contains("You "))
}

/// The number that the text starts with, and the rest.
fn leading_number(text: &str) -> Option<(i64, &str)> {
    let (rest, number) = nom::character::complete::i64::<_, ()>(text).ok()?;
    Some((number, rest))
}

/// The greater number in a branch's `1 to 27` or `5 up to 2`.
fn deepest_of(levels: &str) -> Option<i64> {
    let (first, rest) = leading_number(levels)?;
    let last: i64 = rest.trim_start_matches(" up").strip_prefix(" to ")?.parse().ok()?;
    Some(first.max(last))
}
