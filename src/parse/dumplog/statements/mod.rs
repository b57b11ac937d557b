//! What a dumplog says a second time, in the parts that the score is not read from.
//!
//! A row that fits no form says nothing. Where a missing row would be a fact, its silence counts
//! only if every row of the section was understood.

mod deeds;
mod epilogue;

use super::sections::{Kind, Section, Sections};
use super::{Row, inventory};
use crate::game::statement::{Fact, Value, Witness};
use crate::game::{Dumplog, Ending, Span};

/// `ending` holds the final lines and all that follows them.
pub(super) fn read(sections: &Sections<'_>, ending: &[Row<'_>], dumplog: &mut Dumplog) {
    // Pasted screens may be of different moments, or lack a page.
    if !dumplog.whole {
        return;
    }
    for section in sections.all() {
        match (section.kind, section.heading) {
            (Kind::Header, _) => status(section.rows, dumplog),
            (Kind::Attributes, _) => attributes(section.rows, dumplog),
            (Kind::Overview, _) => grave(section.rows, dumplog),
            (_, "Game information" | "Time information:") => times(section.rows, dumplog),
            (_, "Major events:") => deeds::events(section.rows, dumplog),
            (_, "Achievements earned in this game:") => deeds::tnnt(section.rows, dumplog),
            (Kind::Other, "") => epilogue::tombstone(section.rows, dumplog),
            _ => {}
        }
    }
    contents(sections, dumplog);
    deeds::conducts(sections, dumplog);
    deeds::achievements(sections, dumplog);
    epilogue::read(ending, dumplog);
}

fn titled<'a>(sections: &'a Sections<'a>, heading: &str) -> Option<&'a Section<'a>> {
    sections.all().iter().find(|section| section.heading == heading)
}

/// The count that `text` starts with, and what follows the space after it.
fn counted(text: &str) -> Option<(i64, &str)> {
    let (count, rest) = text.split_once(' ')?;
    Some((count.parse::<u32>().ok()?.into(), rest))
}

fn status(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    let Some(row) = rows.iter().rfind(|row| row.text.contains("HP:") && row.text.contains("Pw:"))
    else {
        return;
    };
    if let Some(gold) = dumplog.status_gold {
        dumplog.state(Fact::LooseGold, Witness::Status, gold, row.line);
    }
    let Some((_, rest)) = row.text.split_once(" T:") else { return };
    // The screen's edge can cut the last figure short.
    let turns = match counted(rest) {
        Some((_, after)) if after.starts_with(|c: char| c.is_ascii_digit()) => None,
        Some((turns, _)) => Some(Span::exactly(turns)),
        None => rest.parse().ok().map(Span::at_least),
    };
    turns.inspect(|&turns| dumplog.state(Fact::Turns, Witness::Status, turns, row.line));
}

fn attributes(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    for (index, row) in rows.iter().enumerate() {
        let mut state =
            |fact, value: Value| dumplog.state(fact, Witness::Attributes, value, row.line);
        if let Some((is_dead, deaths)) = fate(row.text) {
            let died = <&str>::from(Ending::Died).into();
            state(Fact::Ending, if is_dead { Value::Word(died) } else { Value::Not(died) });
            state(Fact::Deaths, deaths.into());
        } else if let Some((loose, has_more)) = wallet(row.text) {
            state(Fact::LooseGold, loose.into());
            let stashed =
                rows.get(index + 1).filter(|_| has_more).and_then(|next| stash(next.text));
            stashed.inspect(|stashed| state(Fact::Gold, (loose + stashed).into()));
        } else if let Some((fact, figure)) = sentence(row.text) {
            state(fact, figure.into());
        }
    }
}

fn sentence(text: &str) -> Option<(Fact, i64)> {
    let text = text.strip_suffix('.')?;
    let played =
        ["Total elapsed playing time was ", "You played for ", "You have been playing for "];
    if let Some(words) = played.iter().find_map(|start| text.strip_prefix(start)) {
        return Some((Fact::PlayingTime, spelled_duration(words)?));
    }
    if let Some(rest) = text.strip_prefix("You entered the dungeon ") {
        return counted(rest).filter(|one| one.1 == "turns ago").map(|one| (Fact::Turns, one.0));
    }
    if text == "You didn't encounter any bones levels" {
        return Some((Fact::BonesLevels, 0));
    }
    let (count, rest) = counted(text.strip_prefix("You encountered ")?)?;
    matches!(rest, "bones level" | "bones levels").then_some((Fact::BonesLevels, count))
}

/// Whether the hero is dead, and after how many deaths.
fn fate(text: &str) -> Option<(bool, i64)> {
    let text = text.strip_prefix("You ")?.trim_end_matches(['.', ' ']);
    if let Some(rest) = text.strip_prefix("are dead") {
        let nth = || rest.trim_start().strip_prefix('(')?.strip_suffix(" time!)");
        let digits = || ["st", "nd", "rd", "th"].iter().find_map(|end| nth()?.strip_suffix(end));
        return Some((true, if rest.is_empty() { 1 } else { digits()?.parse().ok()? }));
    }
    let deaths = match text.strip_prefix("survived")? {
        "" => 0,
        rest => match rest.strip_prefix(" after being killed ")?.trim_start() {
            "once" => 1,
            "twice" => 2,
            "thrice" => 3,
            times => times.strip_suffix(" times")?.parse().ok()?,
        },
    };
    Some((false, deaths))
}

/// The loose gold, and whether the sentence goes on. Hallucination renames the zorkmid.
fn wallet(text: &str) -> Option<(i64, bool)> {
    let rest = text.strip_prefix("Your wallet ")?;
    let has_more = rest.ends_with(", and") || rest.ends_with(", but");
    match rest.strip_prefix("contained ") {
        Some(rest) => counted(rest)
            .filter(|(_, currency)| !currency.starts_with(|c: char| c.is_ascii_digit()))
            .map(|(gold, _)| (gold, has_more)),
        None => rest.starts_with("was empty").then_some((0, has_more)),
    }
}

fn stash(text: &str) -> Option<i64> {
    let (gold, rest) = counted(text.strip_prefix("you had ")?)?;
    let currency = rest.strip_suffix(" stashed away in your pack.")?;
    currency.starts_with(char::is_alphabetic).then_some(gold)
}

/// The seconds in "1 day, 7 hours and 27 seconds".
fn spelled_duration(words: &str) -> Option<i64> {
    let parts = words.split(", ").flat_map(|part| part.split(" and "));
    let seconds = |part| {
        let (count, unit) = counted(part)?;
        let units = [("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)];
        let unit = unit.strip_suffix('s').unwrap_or(unit);
        units.iter().find(|(name, _)| *name == unit).map(|(_, length)| count * length)
    };
    parts.map(seconds).try_fold(0, |sum: i64, part| sum.checked_add(part?))
}

fn times(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    for row in rows {
        let (fact, figures) = match row.text.split_once(": ") {
            Some(("Play time", figures)) => (Fact::PlayingTime, figures),
            Some(("Wallclock time", figures)) => (Fact::Duration, figures),
            _ => continue,
        };
        if let Some(seconds) = duration(figures) {
            dumplog.state(fact, Witness::Times, seconds, row.line);
        }
    }
}

/// The seconds in EvilHack's `05h:02m:13s` and `09d19:40:11`, or UnNetHack's `PT12:08:05` and
/// `P01DT12:08:05`.
fn duration(text: &str) -> Option<i64> {
    let number =
        |digits: &str| digits.parse::<u32>().ok().filter(|_| digits.len() >= 2).map(i64::from);
    let (days, time) = match text.split_once("DT").or_else(|| text.split_once('d')) {
        Some((days, time)) => (number(days.strip_prefix('P').unwrap_or(days))?, time),
        None => (0, text.strip_prefix("PT").unwrap_or(text)),
    };
    let parts: Vec<&str> =
        time.split(':').map(|part| part.trim_end_matches(['h', 'm', 's'])).collect();
    let [hours, minutes, seconds] = parts[..] else { return None };
    Some(((days * 24 + number(hours)?) * 60 + number(minutes)?) * 60 + number(seconds)?)
}

/// The hero's own comes first among a level's dead. The others have a role after their names.
fn grave(rows: &[Row<'_>], dumplog: &mut Dumplog) {
    let is_own = |pair: &&[Row<'_>]| {
        pair[0].text == "Final resting place for"
            && pair[1].text.starts_with("you, ")
            && !pair[1].text.contains("-Mal-")
            && !pair[1].text.contains("-Fem-")
    };
    if let Some(pair) = rows.windows(2).find(is_own) {
        dumplog.state(Fact::Ending, Witness::Overview, Ending::Died, pair[1].line);
    }
}

/// A name can imitate a count, and two rows can run together, so the counts are only a limit.
fn contents(sections: &Sections<'_>, dumplog: &mut Dumplog) {
    let Some(first) = sections.rows(Kind::Container).next() else { return };
    let count = |row: &Row<'_>| {
        let (count, rest) = counted(row.text.rsplit_once(" containing ")?.1)?;
        rest.starts_with("item").then(|| row.seen(count))
    };
    let rows = sections.rows(Kind::Pack).chain(sections.rows(Kind::Container));
    let counts: Vec<_> = rows.filter(|row| row.text.contains(" item")).filter_map(count).collect();
    let opened = sections.all().iter().filter(|section| section.kind == Kind::Container).count();
    if let Some(place) =
        counts.first().filter(|_| counts.len() >= opened && dumplog.inventory.is_some())
    {
        let most = counts.iter().map(|count| count.value).sum();
        let listed =
            sections.rows(Kind::Container).filter(|row| inventory::is_stack(row.text)).count();
        dumplog.state(Fact::Contents, Witness::Inventory, Span::new(i64::MIN, most), place.line);
        dumplog.state(Fact::Contents, Witness::Containers, listed as i64, first.line);
    }
}
