//! The dungeon overview. Its headings survive amnesia; the lines under each level may not.

use nom::Parser;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{char, i64};
use nom::combinator::opt;
use nom::sequence::delimited;

use super::sections::{Kind, Sections};
use super::{BLOT, Certain, Parsed, Row, is_plain, whole};
use crate::game::{Branch, Dumplog, Mode, Named, Overview, Ruleset};
use crate::parse::Wording;

/// Where the overview has no title, it starts with one of these branches.
pub(super) fn is_opening(text: &str) -> bool {
    text.starts_with("The ")
        && whole(branch, text)
            .is_some_and(|(name, _)| matches!(name, Branch::DOOM | Branch::PLANES))
}

pub(super) fn read(
    sections: &Sections<'_>,
    wording: &Wording,
    dumplog: &mut Dumplog,
) -> Certain<Option<Overview>> {
    let mut reader =
        Reader { is_brief: wording.mark == Some(Ruleset::UnNetHack), ..Reader::default() };
    let rows = sections.rows(Kind::Overview);
    // Only wizard mode shows the names of special levels.
    let names_level = |row: &Row<'_>| {
        row.text.contains('[')
            && level_line(row.text).is_some_and(|(_, rest)| rest.starts_with(" ["))
    };
    if !reader.is_brief && rows.clone().any(names_level) {
        dumplog.mode = Some(Named::Known(Mode::Wizard));
    }
    for row in rows {
        reader.read(row).ok_or(row.line)?;
    }
    // Every game starts there.
    match (reader.overview.branch(Branch::DOOM), reader.overview.branches.first()) {
        (Some(_), _) => Ok(Some(reader.overview)),
        (None, Some(other)) if dumplog.whole => Err(other.line),
        (None, _) => Ok(None),
    }
}

#[derive(Default)]
struct Reader {
    overview: Overview,
    /// UnNetHack's shows only the levels of interest, names the special ones in every mode, and has
    /// no full sentences.
    is_brief: bool,
    /// The level that a detail line belongs to.
    level: i64,
    /// Whether the rows name the dead of that level, in words that players chose.
    among_graves: bool,
}

impl Reader {
    /// `None` if the row fits no form.
    fn read(&mut self, row: &Row<'_>) -> Option<()> {
        let branches = &mut self.overview.branches;
        if let Some((level, _)) = level_line(row.text).filter(|(_, rest)| are_remarks(rest)) {
            let branch = branches.last_mut()?;
            (branch.levels, branch.deepest) = (branch.levels + 1, branch.deepest.max(level));
            (self.level, self.among_graves) = (level, false);
        } else if let Some((name, deepest)) = whole(branch, row.text).filter(|one| is_branch(one.0))
        {
            let (name, deepest) = (name.to_owned(), deepest.unwrap_or(0));
            branches.push(Branch { name, deepest, levels: 0, line: row.line });
            self.among_graves = false;
        } else if self.among_graves {
            // A grave's line that ends in another way may have run into a heading.
            return row.text.ends_with(['.', ',']).then_some(());
        } else {
            return self.read_detail(row.text);
        }
        Some(())
    }

    fn read_detail(&mut self, text: &str) -> Option<()> {
        self.among_graves = text == "Final resting place for";
        let is_sentence = text.ends_with('.') || self.among_graves;
        let is_detail = is_sentence || self.is_brief && text != BLOT;
        if text.contains(':') || text.starts_with("Level") || !is_detail {
            return None;
        }
        // UnNetHack marks where its portal stones lead.
        if matches!(text, "Earthstone Portal" | "Moonstone Portal" | "Sunstone Portal") {
            return Some(());
        }
        let ways = ["Portal to ", "Sealed portal to ", "Stairs down to ", "Stairs up to "];
        let leads_to = ways.iter().find_map(|way| text.strip_prefix(way));
        let leads_to = leads_to.and_then(|rest| rest.split([',', '.']).next());
        // A portal that is not where a row starts was run into another row.
        if text.contains("ortal")
            && (leads_to.is_none() || text.rfind("ortal") > Some("Sealed p".len()))
        {
            return None;
        }
        let overview = &mut self.overview;
        overview.entrances.extend(leads_to.map(str::to_owned));
        // The summons comes on the portal's level.
        let at_portal = leads_to == Some(Branch::QUEST) || text.starts_with("Summoned by ");
        if at_portal && overview.branches.last().is_some_and(|branch| branch.name == Branch::DOOM) {
            overview.quest_portal = Some(self.level);
            overview.quest_sealed |= text.starts_with("Sealed");
        }
        Some(())
    }
}

/// A branch's name and the deepest level in its heading.
fn branch(input: &str) -> Parsed<'_, (&str, Option<i64>)> {
    let range =
        (tag(" levels "), i64, tag(" up to ").or(tag(" to ")), i64).map(|(_, a, _, b)| a.max(b));
    let (input, (name, _, deepest)) = (take_until(":"), char(':'), opt(range)).parse(input)?;
    Ok((input, (name, deepest)))
}

/// Whether the text can be a branch's name, and is not a piece of a known one or more than one.
fn is_branch(name: &str) -> bool {
    let known = || Branch::NUMBERED_BY_DEPTH.into_iter().chain([Branch::QUEST, Branch::LUDIOS]);
    let is_garbled = |known: &str| known.ends_with(name) || name.ends_with(known);
    let is_proper =
        name.starts_with(|c: char| c.is_ascii_uppercase()) || name == "robotfindskitten";
    known().any(|known| known == name) || is_proper && is_plain(name) && !known().any(is_garbled)
}

/// A level's number, 0 for a Plane, and what follows the colon.
fn level_line(text: &str) -> Option<(i64, &str)> {
    match delimited(tag("Level "), i64::<_, ()>, char(':')).parse(text) {
        Ok((rest, level)) => Some((level, rest)),
        Err(_) if text.starts_with("Plane of ") || text.starts_with("Astral Plane:") => {
            Some((0, text.split_once(':')?.1))
        }
        Err(_) => None,
    }
}

/// Whether the text after a level's colon is no more than its name, the player's note and "You were
/// here".
fn are_remarks(text: &str) -> bool {
    if text.is_empty() {
        return true;
    }
    let is_here = |rest: &str| {
        let words = rest.strip_suffix('.').unwrap_or(rest);
        matches!(words, "are here" | "were here" | "left from here")
    };
    let text = text.rsplit_once(" <- You ").filter(|(_, rest)| is_here(rest)).map_or(text, |a| a.0);
    let brackets = [(" \"", '"'), (" [", ']'), (" [", '"'), (" [", ')'), (" (", ')')];
    text.is_empty()
        || brackets.iter().any(|&(open, end)| text.starts_with(open) && text.ends_with(end))
}
