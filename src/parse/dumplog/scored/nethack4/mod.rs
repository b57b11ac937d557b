//! The dumplogs of NetHack4, FIQHack and Fourk: titles at the margin, each over indented rows.

mod breakdown;
mod conduct;

use super::super::{Certain, Damage, Row, closing, whole};
use super::{deepest_of, keep, leading_number, quote, read_closing, read_hero};
use crate::game::scoresheet::{self, Breakdown, Category, Milestone, Scoresheet};
use crate::game::statement::{Fact, Witness};
use crate::game::{Branch, Dumplog, Ending, Listed, Named, Part, Span, Variant};

const FINAL_STATUS: &str = "Final status:";
const INVENTORY: &str = "Your Inventory:";

#[rustfmt::skip]
const TITLES: [&str; 14] = [
    INVENTORY, "Spells and supernatural/magical abilities:", "Your skills at the end:",
    "Final Attributes:", "Vanquished creatures:", "Genocided species:", "Extinct species:",
    "Genocided or extinct species:", "Voluntary challenges:", "Dungeon overview:",
    "History has recorded:", "Score breakdown:", "Latest messages:", FINAL_STATUS,
];

/// The phrases that Fourk searches its history for, a wish's text included.
const PHRASES: [(Milestone, &str); 8] = [
    (Milestone::Minetown, "entered the Minetown temple"),
    (Milestone::MinesEnd, "reached the bottom of the Mines"),
    (Milestone::Sokoban, "entered the Sokoban zoo"),
    (Milestone::Quest, "completed the quest"),
    (Milestone::Vlad, "killed Vlad the Impaler"),
    (Milestone::Wizard, "killed Wizard of Yendor"),
    (Milestone::Invocation, "performed the invocation"),
    (Milestone::Amulet, "gained the Amulet of Yendor"),
];

pub(super) fn wrote(rows: &[Row<'_>]) -> bool {
    let has = |test: fn(&str) -> bool| rows.iter().any(|row| test(row.text));
    // AceHack has the breakdown alone, and DynaHack the titles.
    has(|text| text == FINAL_STATUS)
        && has(|text| text.starts_with("Variety of kills:") || text.starts_with("Dungeon seed"))
}

/// The rows under each title.
struct Titled<'a>(Vec<(&'a str, &'a [Row<'a>])>);

impl<'a> Titled<'a> {
    fn of(rows: &'a [Row<'a>]) -> Titled<'a> {
        let margin = rows.iter().rfind(|row| row.text == FINAL_STATUS).map_or(0, |row| row.indent);
        let is_title = |row: &Row<'_>| {
            row.indent <= margin
                && (TITLES.contains(&row.text) || row.text.starts_with("Contents of "))
        };
        let sections = rows.chunk_by(|_, next| !is_title(next));
        Titled(sections.map(|rows| (rows[0].text, &rows[1..])).collect())
    }

    fn get(&self, title: &str) -> Option<&'a [Row<'a>]> {
        self.0.iter().find(|section| section.0 == title).map(|section| section.1)
    }
}

pub(super) fn read(rows: &[Row<'_>]) -> Result<Dumplog, Damage> {
    let (mut dumplog, titled) = (Dumplog::default(), Titled::of(rows));
    let listed = read_closing(rows, &mut dumplog)?;
    for row in rows[listed].iter().skip(1) {
        read_listed(row, &mut dumplog).ok_or(Damage::BadClosing(row.line))?;
    }
    let top = &rows[..rows.iter().position(|row| TITLES.contains(&row.text)).unwrap_or(0)];
    dumplog.whole = read_hero(top, &mut dumplog) == Some(0);
    read_top(top, &mut dumplog);
    let list = titled.get("Vanquished creatures:").map(super::vanquished);
    dumplog.vanquished = keep(list, Part::Vanquished, &mut dumplog);

    let printed = titled.get("Score breakdown:");
    quote(printed.into_iter().flatten(), &mut dumplog);
    let printed = keep(printed.map(breakdown::read), Part::Score, &mut dumplog);
    let is_fourk = rows.iter().any(|row| row.text.starts_with("Major goal: "));
    // FIQHack's spells have a cost where the others' have a failure rate.
    let spells = titled.get(TITLES[1]).and_then(<[_]>::first);
    dumplog.variant = Some(Named::Known(match spells {
        _ if is_fourk => Variant::Fourk,
        Some(heads) if heads.text.contains(" Cost ") => Variant::FiqHack,
        _ => Variant::NetHack4,
    }));
    if let Some(mut breakdown) = printed {
        read_witnesses(&titled, &mut breakdown, &mut dumplog);
        dumplog.scoresheet = Some(Box::new(Scoresheet::Breakdown(breakdown)));
    }
    Ok(dumplog)
}

fn read_top(top: &[Row<'_>], dumplog: &mut Dumplog) {
    for row in top {
        let Some((label, value)) = row.text.split_once(": ") else { continue };
        let fact = match label {
            "Gold" => Fact::Gold,
            "Moves" => Fact::Turns,
            "Experience level" => Fact::Level,
            "Game ID" => {
                dumplog.starttime = value.rsplit_once('_').and_then(|(_, time)| time.parse().ok());
                continue;
            }
            _ => continue,
        };
        if let Ok(figure) = value.parse::<i64>() {
            dumplog.state(fact, Witness::Status, figure, row.line);
        }
    }
}

/// An artifact, gem or amulet in the final lines.
fn read_listed(row: &Row<'_>, dumplog: &mut Dumplog) -> Option<()> {
    let listed = |name: &str, count: i64, worth: i64| Listed {
        name: name.to_owned(),
        count,
        worth,
        points: worth,
        line: row.line,
    };
    if let Some((count, name, worth)) = whole(closing::valuable, row.text) {
        dumplog.closing.valuables.push(listed(name, count, worth));
    } else {
        let (name, worth) = row.text.strip_suffix(')')?.rsplit_once(" (worth ")?;
        dumplog.closing.artifacts.push(listed(name, 1, leading_number(worth)?.0));
    }
    Some(())
}

fn read_witnesses(titled: &Titled<'_>, breakdown: &mut Breakdown, dumplog: &mut Dumplog) {
    read_inventory(titled, breakdown);
    let overview = titled.get("Dungeon overview:").map(|rows| read_overview(rows, breakdown));
    keep(overview, Part::Overview, dumplog);
    if breakdown.entry(Category::Goal).is_none() {
        return;
    }
    breakdown.history = titled.get("History has recorded:").map(|rows| {
        let is_told = |phrase: &str| rows.iter().any(|row| row.text.contains(phrase));
        PHRASES.iter().filter(|(_, phrase)| is_told(phrase)).map(|(one, _)| one.bit()).sum()
    });
    if dumplog.closing.ending == Some(Ending::Ascended) {
        let conduct = titled.get("Voluntary challenges:").map(conduct::read);
        breakdown.conduct = keep(conduct, Part::Conduct, dumplog);
    }
}

fn read_inventory(titled: &Titled<'_>, breakdown: &mut Breakdown) {
    let Some(pack) = titled.get(INVENTORY) else { return };
    let mut named = Vec::new();
    let mut add = |text: &str, is_contained: bool, is_certain: bool| {
        let is_common =
            text.starts_with("a ") || text.starts_with("an ") || leading_number(text).is_some();
        if !is_common || text.contains(|c: char| c.is_ascii_uppercase()) {
            let text = text.to_owned();
            named.push(scoresheet::Named { text, is_common, is_contained, is_certain });
        }
    };
    let mut class = "";
    for row in pack {
        match row.text.get(1..).and_then(|rest| rest.strip_prefix(" - ")) {
            Some(stack) => add(stack, false, class != "Comestibles"),
            None if row.text.contains(' ') => add(row.text, false, false),
            None => class = row.text,
        }
    }
    let containers = titled.0.iter().filter(|section| section.0.starts_with("Contents of "));
    for row in containers.flat_map(|section| section.1) {
        add(row.text, true, false);
        breakdown.contained += 1;
    }
    breakdown.named = Some(named);
}

fn is_branch(name: &str) -> bool {
    Branch::is_vanilla(name) || name == "Advent Calendar"
}

/// Whether a row of the overview tells neither of a branch nor of a depth.
fn is_detail(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
        || ["Plane ", "Astral Plane", "Unsolved", "Solved"]
            .iter()
            .any(|start| text.starts_with(start))
}

fn read_overview(rows: &[Row<'_>], breakdown: &mut Breakdown) -> Certain<()> {
    let (mut branch, mut deepest) = ("", Span::exactly(1));
    for row in rows {
        if let Some(level) = row.text.strip_prefix("Level ") {
            let (level, _) = leading_number(level).ok_or(row.line)?;
            match branch {
                Branch::QUEST => breakdown.quest_levels = level.max(breakdown.quest_levels),
                Branch::LUDIOS => {}
                _ => deepest.max = level.max(deepest.max),
            }
        } else if !is_detail(row.text) {
            let heading = row.text.split_once(':').filter(|(name, _)| is_branch(name));
            let (name, levels) = heading.ok_or(row.line)?;
            let reached = match levels.strip_prefix(" levels ") {
                Some(levels) => deepest_of(levels).ok_or(row.line)?,
                None => 1,
            };
            branch = name;
            breakdown.lists_ludios |= branch == Branch::LUDIOS;
            match branch {
                Branch::QUEST => breakdown.quest_levels = reached,
                Branch::DOOM => deepest = Span::exactly(reached),
                _ => deepest.max = reached.max(deepest.max),
            }
        }
    }
    breakdown.deepest_listed = Some(deepest);
    Ok(())
}
