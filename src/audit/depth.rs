//! The deepest depth reached. The score counts the Quest, but `maxlvl` leaves it out.

use crate::game::{Branch, Dumplog, Ending, Line, Overview, Span};
use crate::score::SANCTUM;

/// The depths where the portal to the Quest can be.
const PORTAL: Span = Span::new(11, 16);
/// The Quest has up to six levels, and its first lies at the portal's depth.
const QUEST_DESCENT: i64 = 5;
/// Neither the Quest nor Fort Ludios lies deeper.
const SIDE_BRANCH_LIMIT: i64 = 21;

/// The depth, and whether its lower end rests on the hero having passed through the Sanctum.
pub(crate) fn deepest(
    line: &Line<&str>,
    dumplog: Option<&Dumplog>,
    ending: Ending,
    wizard: bool,
) -> (Span, bool) {
    let overview = dumplog.and_then(|dumplog| usable_overview(dumplog, wizard));
    let ended_at = line.deathlev.or(dumplog.and_then(closing_depth)).unwrap_or(1).max(1);
    let logged = line.maxlvl.map(|maxlvl| Span::exactly(maxlvl.max(1)));
    let Some(outside) = logged.or(overview.map(outside_quest)) else {
        let assumed = ending == Ending::Ascended && !wizard;
        return (
            if assumed { SANCTUM } else { Span::new(ended_at, ended_at.max(SANCTUM.max)) },
            assumed,
        );
    };
    let quest = match overview {
        Some(overview) => quest_depth(overview, outside.max),
        // Wizard mode can teleport into the Quest from anywhere.
        None if wizard => Span::new(1, SIDE_BRANCH_LIMIT),
        None if outside.max >= PORTAL.min => {
            Span::new(1, outside.max.min(PORTAL.max) + QUEST_DESCENT)
        }
        None => Span::exactly(1),
    };
    let min = outside.min.max(quest.min).max(ended_at);
    (Span::new(min, outside.max.max(quest.max).max(min)), false)
}

/// The overview, unless it is a paste's and plainly lacks a page: it stops short of the game's end.
fn usable_overview(dumplog: &Dumplog, wizard: bool) -> Option<&Overview> {
    let (overview, closing) = (dumplog.overview.as_ref()?, &dumplog.closing);
    let reaches_end = || match &closing.branch {
        Some(name) if Branch::NUMBERED_BY_DEPTH.contains(&name.as_str()) => {
            overview.branch(name).map(|branch| branch.deepest) >= closing.branch_level
        }
        None if closing.ending == Some(Ending::Ascended) && !wizard => {
            outside_quest(overview).max >= SANCTUM.min
        }
        _ => true,
    };
    (dumplog.whole || reaches_end()).then_some(overview)
}

/// What `maxlvl` should be, going by the overview.
pub(crate) fn outside_quest(overview: &Overview) -> Span {
    let (mut shown, mut hidden) = (1, 1);
    for branch in &overview.branches {
        match branch.name.as_str() {
            name if Branch::NUMBERED_BY_DEPTH.contains(&name) => shown = branch.deepest.max(shown),
            Branch::QUEST | Branch::PLANES => {}
            Branch::LUDIOS => hidden = SIDE_BRANCH_LIMIT.max(hidden),
            // The tutorial, or a server's own branch.
            _ => hidden = branch.deepest.max(SIDE_BRANCH_LIMIT).max(hidden),
        }
    }
    Span::new(shown, shown.max(hidden))
}

fn quest_depth(overview: &Overview, outside: i64) -> Span {
    let portal = match overview.quest_portal {
        Some(portal) => Span::exactly(portal),
        // Amnesia erased the line, or wizard mode skipped the portal.
        None if outside < PORTAL.min => PORTAL,
        None => Span::new(PORTAL.min, outside.min(PORTAL.max)),
    };
    match overview.branch(Branch::QUEST) {
        Some(quest) => portal + Span::exactly(quest.deepest.max(1) - 1),
        None if overview.quest_sealed => portal + Span::new(0, QUEST_DESCENT),
        None => Span::exactly(1),
    }
}

/// The least depth of the level that the final lines name.
fn closing_depth(dumplog: &Dumplog) -> Option<i64> {
    let level = dumplog.closing.branch_level?;
    let in_quest = dumplog.closing.branch.as_deref() == Some(Branch::QUEST);
    Some(if in_quest { level.saturating_add(PORTAL.min - 1) } else { level })
}
