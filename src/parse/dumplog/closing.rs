//! The final lines: farewell, score, items, gold, level.

use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::{tag, take_till, take_until};
use nom::character::complete::{char, i64, space1};
use nom::combinator::{opt, rest, verify};
use nom::sequence::preceded;

use super::{Damage, Parsed, Row, header, is_plain, sections, whole};
use crate::game::{Closing, Dumplog, Ending, Listed, Named, Part, Seen, Variant};
use crate::parse::Wording;

/// Where the final lines stand among the rows.
pub(super) struct Found {
    pub lines: Range<usize>,
    /// The one with the score.
    score: usize,
}

/// Every gem, amulet and artifact fits in this many lines, with room for a variant's.
const LONGEST: usize = 400;

/// The line that names the pets, if wrapped, fits in this many.
const LONGEST_COMPANY: usize = 12;

/// What follows the pets, or "You", after an escape or a win.
const DEPARTURES: [&str; 3] =
    ["went to your reward", "escaped from the dungeon", "defied the Gods and escaped"];

const KILLER: &str = "Killer: ";

pub(super) const LAST_LINE: &str = "You were level ";

pub(super) fn find(rows: &[Row<'_>]) -> Option<Found> {
    let last = rows.iter().rposition(|row| is_last_line(row.text))?;
    let is_score = |&index: &usize| {
        !rows[index].text.starts_with(KILLER) && score_line(rows[index].text).is_some()
    };
    let score = (last.saturating_sub(LONGEST)..last).rev().find(is_score)?;
    let above = (score.saturating_sub(LONGEST_COMPANY)..score).rev();
    let mut above = above.take_while(|&index| {
        !sections::is_heading(rows[index].text) && farewell(rows[index].text).is_none()
    });
    let pets = above.find(|&index| follows_pets(&rows[score]) && company(&rows[index]).is_some());
    let first = pets.unwrap_or(score);
    let has_farewell = first > 0 && farewell(rows[first - 1].text).is_some();
    Some(Found { lines: first - usize::from(has_farewell)..last + 1, score })
}

pub(super) fn is_last_line(text: &str) -> bool {
    text.starts_with(LAST_LINE) && last_line(text).is_ok()
}

pub(super) fn read(
    rows: &[Row<'_>],
    found: &Found,
    wording: &mut Wording,
    dumplog: &mut Dumplog,
) -> Result<(), Damage> {
    let (mut above, score) = (&rows[found.lines.start..found.score], &rows[found.score]);
    let (below, last) = (&rows[found.score + 1..found.lines.end - 1], &rows[found.lines.end - 1]);
    if let Some((name, title)) = above.first().and_then(|row| farewell(row.text)) {
        dumplog.name.get_or_insert_with(|| name.to_owned());
        if wording.role.is_none() {
            dumplog.role = header::role_code(title);
            wording.titles.push(title.to_owned());
        }
        // The forks of NitroHack go on to tell how the game ended.
        wording.is_foreign |=
            above[0].text.split_once(" the ").is_some_and(|end| end.1.contains(", "));
        above = &above[1..];
    }
    if wording.is_foreign {
        dumplog.variant.get_or_insert(Named::Known(Variant::Unknown));
    }
    let (before, points, same_line) = score_line(score.text).ok_or(Damage::NoScore(score.line))?;
    let (_, (level, maxhp, verb)) = last_line(last.text).or(Err(Damage::NoScore(last.line)))?;
    let (points, ending) = (score.seen(points), Ending::of_verb(verb));
    let mut closing = Closing { points, level, maxhp, ending, ..Closing::default() };
    closing.pets = pets(above, score, before)?;
    read_place(before, &mut closing);

    let is_variant = dumplog.variant.as_ref().is_some_and(|variant| !variant.is_vanilla());
    let mut unread = None;
    // GnollHack has no line break before the gold.
    let rest = Some(Row { text: same_line, ..*score }).filter(|rest| !rest.text.is_empty());
    for row in rest.iter().chain(below) {
        // Servers add lines after the gold, such as 3.4.3's killer.
        if closing.gold.line == 0 && !read_after_score(row, &mut closing) {
            unread.get_or_insert(row.line);
        }
    }
    match unread {
        // It may have forms of its own.
        Some(line) if is_variant => dumplog.add_doubt(Part::Closing, line),
        Some(line) => return Err(Damage::BadClosing(line)),
        None => {}
    }
    if closing.gold.line == 0 || ending.is_none() && !is_variant {
        return Err(Damage::BadClosing(unread.unwrap_or(last.line)));
    }
    wording.names_killer = below.iter().any(|row| row.text.starts_with(KILLER));
    wording.has_variant_ending = Ending::is_variant_verb(verb);
    dumplog.closing = closing;
    read_mode(&rows[found.lines.end..], dumplog);
    Ok(())
}

fn company<'a>(row: &Row<'a>) -> Option<&'a str> {
    row.text.strip_prefix("You and ")
}

/// Whether the score's line has no subject of its own.
fn follows_pets(score: &Row<'_>) -> bool {
    DEPARTURES.iter().any(|words| score.text.starts_with(words))
}

/// `above` are the rows between the farewell and the score, and `before` leads up to the score.
fn pets(above: &[Row<'_>], score: &Row<'_>, before: &str) -> Result<Seen<Vec<String>>, Damage> {
    let names = |text: &str| text.split(" and ").map(str::to_owned).collect();
    if let Some(first) = above.first() {
        let pieces: Vec<&str> = above.iter().map(|row| row.text).collect();
        return Ok(first.seen(names(pieces.join(" ").trim_start_matches("You and "))));
    }
    let subject = DEPARTURES.iter().find_map(|words| before.strip_suffix(words)).map(str::trim_end);
    match subject {
        // 3.4.3 and its forks leave the farewell here after `q` at a prompt.
        Some(subject) if subject.ends_with("...") && !subject.contains("You and ") => {}
        // Some games write "Youwent".
        None | Some("You") => {}
        Some(subject) => {
            // 3.6.1 has no line break after Schroedinger's cat.
            let company = subject.strip_prefix("You and ").ok_or(Damage::BadClosing(score.line))?;
            return Ok(score.seen(names(company)));
        }
    }
    Ok(Seen::default())
}

fn read_mode(after: &[Row<'_>], dumplog: &mut Dumplog) {
    for row in after {
        if let Some(rest) = row.text.strip_prefix("Since you were in ")
            && let Some((mode @ ("wizard" | "discover"), _)) = rest.split_once(" mode, ")
        {
            dumplog.mode = Some(mode.into());
        }
    }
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
    } else if let Some((name, worth, points)) = whole(artifact, row.text) {
        closing.artifacts.push(listed(name, 1, worth, points));
    } else {
        return false;
    }
    true
}

pub(super) fn read_place(before_score: &str, closing: &mut Closing) {
    if DEPARTURES.iter().any(|words| before_score.ends_with(words)) {
        return;
    }
    // The last " in ", since one verb is "dissolved in the lava".
    let Some((_, place)) = before_score.rsplit_once(" in ") else { return };
    let (branch, level) = place.split_once(" on dungeon level ").unwrap_or((place, ""));
    if is_plain(branch) {
        (closing.branch, closing.branch_level) = (Some(branch.to_owned()), level.parse().ok());
    }
}

fn farewell(text: &str) -> Option<(&str, &str)> {
    let words =
        ["Goodbye ", "Fare thee well ", "Sayonara ", "Aloha ", "Farvel ", "Punardarsanaya "];
    let rest = words.iter().find_map(|word| text.strip_prefix(word))?;
    rest.strip_suffix("...")?.rsplit_once(" the ")
}

/// The words before " with N points,", N, and the words after.
pub(super) fn score_line(text: &str) -> Option<(&str, i64, &str)> {
    let (before, after) =
        Some(text).filter(|text| text.contains("with "))?.rsplit_once(" with ")?;
    let (same_line, (points, ..)) =
        (i64::<_, ()>, tag(" point"), opt(char('s')), char(',')).parse(after).ok()?;
    let about_hero = before.starts_with("You") && !before.starts_with("You and ");
    let about_party = DEPARTURES.iter().any(|words| before.ends_with(words));
    (about_hero || about_party).then_some((before, points, same_line.trim_start()))
}

pub(super) fn gold_line(input: &str) -> Parsed<'_, (i64, i64)> {
    let plural = || opt(char('s'));
    let (input, (_, gold, ..)) =
        (tag("and "), i64, tag(" piece"), plural(), tag(" of gold, after ")).parse(input)?;
    let (input, (turns, ..)) = (i64, tag(" move"), plural(), char('.')).parse(input)?;
    Ok((input, (gold, turns)))
}

pub(super) fn last_line(input: &str) -> Parsed<'_, (i64, i64, &str)> {
    let (input, (_, level, _, maxhp)) =
        (tag(LAST_LINE), i64, tag(" with a maximum of "), i64).parse(input)?;
    let (input, (_, _, _, verb, _)) =
        (tag(" hit point"), opt(char('s')), tag(" when you "), take_until("."), char('.'))
            .parse(input)?;
    Ok((input, (level, maxhp, verb)))
}

/// Count, name and worth.
pub(super) fn valuable(input: &str) -> Parsed<'_, (i64, &str, i64)> {
    let (input, (count, _)) = (i64, space1).parse(input)?;
    // A count within the name is the next line's.
    let has_no_count = |name: &str| !name.split(' ').any(|word| word.parse::<i64>().is_ok());
    let priced = (verify(name, has_no_count), tag(" (worth "), i64, currency, tag("),"))
        .map(|(name, _, worth, ..)| (name, worth));
    let glass = rest.map_opt(|text: &str| {
        text.strip_suffix(',').filter(|name| name.ends_with(" glass") && is_plain(name))
    });
    let (input, (name, worth)) = priced.or(glass.map(|name| (name, 0))).parse(input)?;
    Ok((input, (count, name, worth)))
}

/// Name, worth and points. UnNetHack ends the line with a comma.
fn artifact(input: &str) -> Parsed<'_, (&str, i64, i64)> {
    let (input, (name, _, worth, _, points, ..)) =
        (name, tag(" (worth "), i64, currency, i64, tag(" points)"), opt(char(',')))
            .parse(input)?;
    Ok((input, (name, worth, points)))
}

/// Any name, unless it shows that a line was cut and ran into this one.
fn name(input: &str) -> Parsed<'_, &str> {
    let is_one = |name: &str| {
        name.matches('(').count() == name.matches(')').count()
            && !name.contains("  ")
            && !name.contains("glass,")
    };
    verify(take_until(" (worth "), is_one).parse(input)
}

/// Any words, because hallucination renames the zorkmid.
fn currency(input: &str) -> Parsed<'_, &str> {
    preceded(char(' '), take_till(|c: char| c == ')' || c.is_ascii_digit())).parse(input)
}
