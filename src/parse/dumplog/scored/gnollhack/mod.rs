//! GnollHack's dumplogs, from Unix or the app, as text or HTML.
//!
//! A page has no indents, so a section is found by its last heading, which lies below the messages.

mod deeds;
mod role;

use super::super::{Certain, Damage, Row, header};
use super::{deepest_of, keep, leading_number, quote, read_closing, read_hero, section};
use crate::game::scoresheet::{Deeds, Scoresheet, TermsOfPlay};
use crate::game::statement::{Fact, Witness};
use crate::game::{Alignment, Branch, Dumplog, Named, Overview, Part, Variant};

#[rustfmt::skip]
const BRANCHES: [&str; 11] = [
    Branch::DOOM, Branch::GEHENNOM, Branch::MINES, Branch::QUEST, Branch::SOKOBAN, Branch::LUDIOS,
    Branch::VLAD, Branch::PLANES, "The Large Circular Dungeon", "Plane of the Modron",
    "Hellish Pastures",
];

/// What can follow the vanquished list, where it has no total.
#[rustfmt::skip]
const AFTER_VANQUISHED: [&str; 7] = [
    "Genocided", "Extinct species", "No species", "Goals:", "Quests:", "Achievements:",
    "Voluntary challenges:",
];

/// Whoever pastes a dumplog may write this much above it.
const PREAMBLE: usize = 30;

fn title<'a>(rows: &[Row<'a>]) -> Option<(&'a str, &'a str)> {
    let (game, version, details) =
        rows.iter().take(PREAMBLE).find_map(|row| header::version_line(row.text))?;
    (game == "GnollHack").then_some((version, details))
}

pub(super) fn wrote(rows: &[Row<'_>]) -> bool {
    title(rows).is_some() || rows.iter().rev().take(PREAMBLE).any(|row| played(row.text).is_some())
}

pub(super) fn read(rows: &[Row<'_>]) -> Result<Dumplog, Damage> {
    let (mut dumplog, mut deeds) = (Dumplog::default(), Deeds::default());
    dumplog.variant = Some(Named::Known(Variant::GnollHack));
    let (body, last) = rows.split_at(read_closing(rows, &mut dumplog)?.start);
    let top = &body[..body.len().min(PREAMBLE)];
    if let Some((version, details)) = title(top) {
        (dumplog.version, dumplog.built) = (Some(version.to_owned()), header::build_day(details));
        deeds.edit = details.strip_prefix("(Build ").and_then(leading_number).map(|(edit, _)| edit);
    }
    dumplog.clock = top.iter().find_map(|row| header::clock_line(row.text));
    dumplog.whole = read_hero(top, &mut dumplog) == Some(2);
    if let Some((row, (terms, mode))) = last.iter().find_map(|row| Some((row, played(row.text)?))) {
        (deeds.terms_of_play, dumplog.mode) = (Some(row.seen(terms)), Some(mode.into()));
        quote([row], &mut dumplog);
    }
    let start = body.iter().rposition(|row| row.text == "Background:").unwrap_or(0);
    let (above, body) = body.split_at(start);
    let pack = section(above, "Inventory:", |row| row.text.starts_with("Contents of "));
    deeds.carries_codex = pack.into_iter().flatten().any(|row| row.text.contains(" Prime Codex"));
    read_attributes(body, &mut deeds, &mut dumplog);
    read_lists(body, &mut deeds, &mut dumplog);
    dumplog.scoresheet = Some(Box::new(Scoresheet::Deeds(deeds)));
    Ok(dumplog)
}

/// `You played on adept difficulty in modern mode for ...`, with the mode as a line names it.
fn played(text: &str) -> Option<(TermsOfPlay, &'static str)> {
    let (name, rest) = text.strip_prefix("You played on ")?.split_once(" difficulty in ")?;
    let rank = TermsOfPlay::DIFFICULTIES.iter().position(|&known| known == name)?;
    let words: Vec<&str> = rest.split_once(" mode")?.0.split(' ').collect();
    let has = |word: &str| words.contains(&word);
    // The first that applies names the mode.
    let modes = ["wizard", "explore", "casual", "reloadable", "non-scoring", "modern"];
    let plain = ["classic", "tournament"];
    words.iter().all(|word| modes.contains(word) || plain.contains(word)).then_some(())?;
    let terms = TermsOfPlay {
        difficulty: TermsOfPlay::EASIEST + rank as i64,
        is_modern: has("modern") || has("casual"),
        is_scoring: !modes[1..5].iter().any(|word| has(word)),
    };
    Some((terms, modes.into_iter().find(|word| has(word)).unwrap_or("normal")))
}

fn read_attributes(body: &[Row<'_>], deeds: &mut Deeds, dumplog: &mut Dumplog) {
    let is_place = |row: &Row<'_>| {
        ["You were in ", "You were on "].iter().any(|start| row.text.starts_with(start))
    };
    let background = section(body, "Background:", is_place).map(first_alignment);
    if let Some((first, converted)) = keep(background, Part::Attributes, dumplog) {
        deeds.converted = Some(converted);
        dumplog.align0 = first.or(dumplog.alignment).map(|first| first.code().to_owned());
    }
    // A Knight's or Tourist's running sum is mended further down, before the score is taken.
    let is_final = !matches!(dumplog.role.as_deref(), Some("Kni" | "Tou"));
    for row in body {
        let figure = |start: &str, end: &str| {
            row.text.strip_prefix(start)?.strip_suffix(end)?.parse::<i64>().ok()
        };
        if let Some(score) = figure("Your game score was ", ".").filter(|_| is_final) {
            dumplog.state(Fact::Points, Witness::Attributes, score, row.line);
        } else if let Some(turns) = figure("You entered the dungeon ", " turns ago.") {
            dumplog.state(Fact::Turns, Witness::Attributes, turns, row.line);
        } else if let Some(deaths) = deaths(row.text) {
            deeds.deaths = Some(row.seen(deaths));
            dumplog.state(Fact::Deaths, Witness::Attributes, deaths, row.line);
            quote([row], dumplog);
        }
    }
}

/// The starting alignment if it is not the final one, and whether the hero converted.
fn first_alignment(rows: &[Row<'_>]) -> Certain<(Option<Alignment>, bool)> {
    let last = rows.last().map_or(0, |row| row.line);
    let gods =
        rows.iter().rposition(|row| row.text.starts_with("who was opposed by ")).ok_or(last)?;
    let mut found = (None, false);
    for row in &rows[gods + 1..] {
        let words = |start: &str| row.text.strip_prefix(start)?.strip_suffix('.');
        if let Some(own) = words("You were actually ") {
            found.0 = Some(own.parse().or(Err(row.line))?);
            continue;
        }
        let first = words("You started out ").and_then(|words| words.rsplit(' ').next());
        match first.ok_or(row.line)? {
            "male" | "female" => {}
            first => found = (Some(first.parse().or(Err(row.line))?), true),
        }
    }
    Ok(found)
}

fn deaths(text: &str) -> Option<i64> {
    match super::sentence(text)? {
        "survived" => Some(0),
        "are dead" | "survived after being killed once" => Some(1),
        "survived after being killed twice" => Some(2),
        "survived after being killed thrice" => Some(3),
        words => {
            let count = words.strip_prefix("survived after being killed ");
            Some(leading_number(count.or_else(|| words.strip_prefix("are dead ("))?)?.0)
        }
    }
}

fn read_lists(body: &[Row<'_>], deeds: &mut Deeds, dumplog: &mut Dumplog) {
    let (body, overview) =
        body.split_at(body.iter().position(opens_overview).unwrap_or(body.len()));
    let read = (!overview.is_empty()).then(|| read_overview(overview));
    dumplog.overview = keep(read, Part::Overview, dumplog);
    quote(overview.iter().filter(|row| branch_of(row).is_some()), dumplog);

    let ends_list =
        |row: &Row<'_>| AFTER_VANQUISHED.iter().any(|start| row.text.starts_with(start));
    let list = section(body, "Vanquished creatures:", ends_list);
    // Sorted by class, the list has headings that read as unique monsters, and goes unused.
    dumplog.vanquished = list.and_then(|rows| super::vanquished(rows).ok());

    let events = deeds::events(body);
    deeds.life_savings = events.map(|events| events.life_savings);
    let achieve = deeds::achievements(body, events.is_some_and(|events| events.invoked));
    deeds.achieve = keep(achieve, Part::Conduct, dumplog);
    deeds.conduct = keep(deeds::conducts(body), Part::Conduct, dumplog);
    let listed = section(body, "Role score:", |_| false);
    deeds.role_score = keep(listed.map(role::score), Part::Score, dumplog);
    quote(listed.into_iter().flatten().filter(|row| row.text.starts_with("You had ")), dumplog);
    role::read_spells(body, deeds);
}

/// The branch that a row is the heading of, and what follows its name.
fn branch_of<'a>(row: &Row<'a>) -> Option<(&'a str, &'a str)> {
    let (name, levels) = row.text.split_once(':').unwrap_or((row.text, ""));
    BRANCHES.contains(&name).then_some((name, levels.trim_start()))
}

fn opens_overview(row: &Row<'_>) -> bool {
    branch_of(row).is_some()
}

fn read_overview(rows: &[Row<'_>]) -> Certain<Overview> {
    let (mut overview, mut level) = (Overview::default(), 0);
    for row in rows {
        // The app puts the levels on a row of their own.
        let (name, text) =
            branch_of(row).map_or((None, row.text), |(name, rest)| (Some(name), rest));
        let new =
            |name: &str| Branch { name: name.to_owned(), deepest: 0, levels: 0, line: row.line };
        overview.branches.extend(name.map(new));
        let branch = overview.branches.last_mut().ok_or(row.line)?;
        if let Some(levels) = text.strip_prefix("Levels ") {
            branch.deepest = deepest_of(levels).ok_or(row.line)?;
        } else if let Some(number) = text.strip_prefix("Level ") {
            level =
                leading_number(number).filter(|(_, rest)| rest.starts_with(':')).ok_or(row.line)?.0;
            (branch.deepest, branch.levels) = (level.max(branch.deepest), branch.levels + 1);
        } else if text.contains(": Levels ") {
            return Err(row.line);
        } else if let Some(portal) = text.strip_suffix("ortal to The Quest.") {
            (overview.quest_portal, overview.quest_sealed) = (Some(level), portal != "P");
        }
    }
    Ok(overview)
}
