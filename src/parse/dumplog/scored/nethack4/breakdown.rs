//! The rows under `Score breakdown:`, such as `Exploration:  12 levels  ( 26.09%) (14832 points)`.

use super::{Certain, Row, leading_number};
use crate::game::scoresheet::{Breakdown, Category, Entry, Milestone};

/// The rows that hold no figure.
const REMARKS: [&str; 2] =
    ["Ascension bonuses", "Valuables value: (no points given unless you survive)"];

/// Every release has these.
const ALWAYS: [Category; 5] = [
    Category::Gold,
    Category::Experience,
    Category::Exploration,
    Category::Discoveries,
    Category::Variety,
];

pub(super) fn read(rows: &[Row<'_>]) -> Certain<Breakdown> {
    let mut breakdown = Breakdown::default();
    for row in rows.iter().filter(|row| !REMARKS.contains(&row.text)) {
        read_row(row, &mut breakdown).ok_or(row.line)?;
    }
    let is_whole = breakdown.multiplier.line != 0
        && breakdown.total.line != 0
        && ALWAYS.iter().all(|&category| breakdown.entry(category).is_some());
    if is_whole { Ok(breakdown) } else { Err(rows.last().map_or(0, |row| row.line)) }
}

fn read_row(row: &Row<'_>, breakdown: &mut Breakdown) -> Option<()> {
    let (label, figures) = row.text.split_once(':')?;
    let category = match label {
        "Gold" => Category::Gold,
        "Experience" => Category::Experience,
        "Exploration" => Category::Exploration,
        "Discoveries" => Category::Discoveries,
        "Variety of kills" => Category::Variety,
        "Major goal" => Category::Goal,
        "Valuables value" => Category::Valuables,
        "Artifact value" | "Artifacts" => Category::Artifacts,
        "Turncount" | "Time penalty" | "Speed bonus" => Category::Turns,
        "Conduct bonus" => Category::Conducts,
        "Survival" => {
            let factor = figures.split_once("(score multiplied by")?.1.strip_suffix(')')?;
            breakdown.multiplier = row.seen(factor.trim().trim_end_matches('%').parse().ok()?);
            return Some(());
        }
        "Total score" => {
            breakdown.total = row.seen(figures.trim().parse().ok()?);
            return Some(());
        }
        _ => return None,
    };
    let (stated, points) = figures.strip_suffix(" points)")?.rsplit_once('(')?;
    let (stated, points) = (stated.trim(), points.trim().parse().ok()?);
    let (input, share) = match category {
        Category::Goal => (goal(stated)?.cast_signed(), None),
        _ => figure(stated)?,
    };
    let is_new = breakdown.entry(category).is_none();
    is_new.then(|| breakdown.entries.push(row.seen(Entry { category, input, share, points })))
}

/// `12 levels ( 26.09%)` as 12 and 2609.
fn figure(text: &str) -> Option<(i64, Option<i64>)> {
    let (input, rest) = leading_number(text).filter(|&(input, _)| input >= 0)?;
    let (unit, share) =
        rest.split_once('(').map_or((rest, None), |(unit, share)| (unit, Some(share)));
    let units = ["", "level", "item", "monster", "turn", "conduct"];
    units.contains(&unit.trim().trim_end_matches('s')).then_some(())?;
    let Some(share) = share else { return Some((input, None)) };
    let (percent, hundredths) = share.trim().strip_suffix("%)")?.split_once('.')?;
    let share: u32 =
        [percent, hundredths].concat().parse().ok().filter(|_| hundredths.len() == 2)?;
    Some((input, Some(share.into())))
}

fn goal(label: &str) -> Option<u64> {
    use Milestone::*;
    let reached: &[Milestone] = match label {
        "(nothing yet)" => &[],
        "reached Minetown" => &[Minetown],
        "reached Mine's End" => &[MinesEnd],
        "finished Sokoban" => &[Sokoban],
        "Sokoban/Mines" => &[Sokoban, MinesEnd],
        "finished the Quest" => &[Quest],
        "killed Vlad the Impaler" => &[Vlad],
        "killed Wizard of Yendor" => &[Wizard],
        "ready for invocation" => &[Quest, Vlad, Wizard],
        "performed the invocation" => &[Invocation],
        "found the Amulet" => &[Amulet],
        "ascended" => &[Ascension],
        _ => return None,
    };
    Some(reached.iter().map(|one| one.bit()).sum())
}
