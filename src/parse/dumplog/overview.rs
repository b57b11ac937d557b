//! The dungeon overview. Its headings survive amnesia; the lines under each level may not.

use nom::Parser;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{char, i64};
use nom::combinator::opt;
use nom::sequence::delimited;

use super::{Parsed, Row, whole};
use crate::game::{Branch, Dumplog, Overview};

/// Remembers the level that a detail line belongs to.
#[derive(Default)]
pub(super) struct Reader {
    level: i64,
}

/// The overview has no title, but starts with one of these branches.
pub(super) fn is_opening(text: &str) -> bool {
    text.starts_with("The ")
        && whole(branch, text)
            .is_some_and(|(name, _)| matches!(name, Branch::DOOM | Branch::PLANES))
}

impl Reader {
    pub(super) fn read(&mut self, row: &Row<'_>, dumplog: &mut Dumplog) {
        let overview = dumplog.overview.get_or_insert_default();
        let text = row.text;
        if let Some((level, remarks)) = level_line(text) {
            if let Some(branch) = overview.branches.last_mut() {
                branch.levels += 1;
                branch.deepest = branch.deepest.max(level);
            }
            self.level = level;
            // Only wizard mode shows the names of special levels.
            if remarks.starts_with(" [") {
                dumplog.mode = Some("wizard".to_owned());
            }
        } else if let Some((name, deepest)) = whole(branch, text) {
            let (name, deepest) = (name.to_owned(), deepest.unwrap_or(0));
            overview.branches.push(Branch { name, deepest, levels: 0, line: row.line });
        } else {
            self.read_detail(text, overview);
        }
    }

    fn read_detail(&self, text: &str, overview: &mut Overview) {
        let ways = ["Portal to ", "Sealed portal to ", "Stairs down to ", "Stairs up to "];
        let leads_to = ways.iter().find_map(|way| text.strip_prefix(way));
        let leads_to = leads_to.and_then(|rest| rest.split([',', '.']).next());
        overview.entrances.extend(leads_to.map(str::to_owned));
        // The summons comes on the portal's level.
        let at_portal = leads_to == Some(Branch::QUEST) || text.starts_with("Summoned by ");
        if at_portal && overview.branches.last().is_some_and(|branch| branch.name == Branch::DOOM) {
            overview.quest_portal = Some(self.level);
            overview.quest_sealed |= text.starts_with("Sealed");
        }
    }
}

/// A branch's name and the deepest level in its heading.
fn branch(input: &str) -> Parsed<'_, (&str, Option<i64>)> {
    let range =
        (tag(" levels "), i64, tag(" up to ").or(tag(" to ")), i64).map(|(_, a, _, b)| a.max(b));
    let (input, (name, _, deepest)) = (take_until(":"), char(':'), opt(range)).parse(input)?;
    Ok((input, (name, deepest)))
}

/// A level's number, 0 for a Plane, and what follows the colon.
fn level_line(text: &str) -> Option<(i64, &str)> {
    let (remarks, level) = match delimited(tag("Level "), i64::<_, ()>, char(':')).parse(text) {
        Ok(numbered) => numbered,
        Err(_) if text.starts_with("Plane of ") || text.starts_with("Astral Plane:") => {
            (text.split_once(':')?.1, 0)
        }
        Err(_) => return None,
    };
    // A dead player's name on a grave line could start with "Level 50:".
    (remarks.is_empty() || [" \"", " [", " <-", " ("].iter().any(|mark| remarks.starts_with(mark)))
        .then_some((level, remarks))
}
