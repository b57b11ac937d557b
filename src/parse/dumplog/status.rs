//! The two status lines under the map.

use nom::Parser;
use nom::character::complete::i64;

use super::sections::{Kind, Sections};
use super::{Certain, Row};
use crate::game::{Dumplog, Ruleset};
use crate::parse::Wording;

/// Later games show no more gold than this.
const MOST_GOLD: i64 = 999_999;

pub(super) fn read(
    sections: &Sections<'_>,
    wording: &mut Wording,
    dumplog: &mut Dumplog,
) -> Certain<()> {
    let rows = sections.find(Kind::Header).map_or(&[][..], |header| header.rows);
    let with_next = |labels: [&str; 2]| {
        let has_labels = |row: &Row<'_>| labels.iter().all(|label| row.text.contains(label));
        let index = rows.iter().rposition(has_labels)?;
        Some((&rows[index], rows.get(index + 1).map_or("", |next| next.text)))
    };
    if let Some((row, next)) = with_next(["HP:", "Pw:"]) {
        dumplog.status_gold = gold(row.text).filter(|&gold| gold != MOST_GOLD);
        let level = row.text.split_once("Xp:").map_or("", |(_, rest)| rest);
        let points = level.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('/');
        let points = points.filter(|points| !ends_at_margin(sections, row, points));
        dumplog.experience = points.and_then(|points| figure(points, next));
        if row.text.contains(" Br:") && row.text.contains(" DR:") {
            wording.mark = wording.mark.or(Some(Ruleset::DNetHack));
        }
    }
    let Some((row, next)) = with_next([" Dx:", " Ch:"]) else { return Ok(()) };
    let after_charisma = row.text.rsplit_once(" Ch:").unwrap_or_default().1;
    let Some((_, shown)) = after_charisma.split_once(" S:") else { return Ok(()) };
    // The score includes the gold on the second line, which a shopkeeper may have taken since.
    let needs_gold = wording.names_killer && dumplog.status_gold.is_none();
    let score = figure(shown.trim_start(), next).filter(|_| !needs_gold).ok_or(row.line)?;
    // With one more digit it would still fit the final score, even after a death's tenth.
    if ends_at_margin(sections, row, shown) && score <= dumplog.closing.points.value / 8 {
        return Err(row.line);
    }
    dumplog.running_score = Some(row.seen(score));
    Ok(())
}

/// Whether `last`, the end of a row, is a number that a terminal's edge may have cut.
fn ends_at_margin(sections: &Sections<'_>, row: &Row<'_>, last: &str) -> bool {
    let width = row.text.chars().count();
    last.trim_start().bytes().all(|byte| byte.is_ascii_digit())
        && [width, width + row.indent].iter().any(|width| matches!(width, 79 | 80))
        && !sections.has_row_wider_than(width + row.indent)
}

/// The figure before the hit points, whose label is whatever symbol the player gave to gold.
fn gold(text: &str) -> Option<i64> {
    let field = text.split_once(" HP:")?.0.trim_end().rsplit(' ').next()?;
    let (symbol, amount) = field.rsplit_once(':')?;
    amount.parse().ok().filter(|_| symbol.chars().count() <= 1)
}

/// The number that `text` starts with, unless it is shortened, as in `12k`, or may go on in the
/// `next` row.
fn figure(text: &str, next: &str) -> Option<i64> {
    let (rest, number) = i64::<_, ()>.parse(text).ok()?;
    let goes_on = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_whole = match rest.strip_prefix(' ') {
        Some(rest) => !goes_on(rest),
        None => rest.is_empty() && !goes_on(next),
    };
    is_whole.then_some(number)
}
