//! The deepest depth reached. The score counts the Quest, but `maxlvl` leaves it out.

use crate::game::statement::{Fact, Witness};
use crate::game::{Branch, Dumplog, Ending, Line, Overview, Span};
use crate::score::Rules;
use crate::score::rulebook::Dungeon;
use crate::score::rulebook::witnesses::Says;

/// The game keeps a depth in a byte.
pub(crate) const DEEPEST: i64 = 127;

/// The depth, and whether its lower end rests on the hero having passed through the Sanctum.
pub(crate) fn deepest(
    line: &Line<&str>,
    dumplog: Option<&Dumplog>,
    ending: Ending,
    wizard: bool,
    rules: &Rules,
) -> (Span, bool) {
    let Some(dungeon) = &rules.book().dungeon else {
        // A branch that counts its own levels lies at least that deep.
        let ended_at = line.deathlev.or_else(|| dumplog?.closing.branch_level);
        let reached = line.maxlvl.max(ended_at).unwrap_or(1).max(1);
        return (Span::new(reached, reached.max(DEEPEST)), false);
    };
    let overview = dumplog.and_then(|dumplog| usable_overview(dumplog, wizard, dungeon));
    let ended_at = line.deathlev.or_else(|| closing_depth(dumplog?, dungeon)).unwrap_or(1).max(1);
    let ended_at = ended_at.min(dungeon.side_branches).max(ended_at - dungeon.tower_climb);
    let may_lack_branch =
        || rules.book().says(&Fact::DeepestLevel, Witness::Overview, line.day()) == Says::AtLeast;
    let shown = |overview| match outside_quest(overview, dungeon) {
        shown if may_lack_branch() => shown.hull(Span::new(shown.min, dungeon.of_wins().max)),
        shown => shown,
    };
    let logged = line.maxlvl.map(|maxlvl| Span::exactly(maxlvl.max(1)));
    let Some(outside) = logged.or(overview.map(shown)) else {
        let assumed = ending == Ending::Ascended && !wizard;
        return (
            if assumed {
                dungeon.of_wins()
            } else {
                Span::new(ended_at, ended_at.max(dungeon.of_wins().max))
            },
            assumed,
        );
    };
    let quest =
        match overview.filter(|one| one.branch(Branch::QUEST).is_some() || !may_lack_branch()) {
            Some(overview) => quest_depth(overview, outside.max, dungeon),
            // Wizard mode can teleport into the Quest from anywhere.
            None if wizard => Span::new(1, dungeon.side_branches),
            None if outside.max >= dungeon.portal.min => {
                Span::new(1, outside.max.min(dungeon.portal.max) + dungeon.quest_descent)
            }
            None => Span::exactly(1),
        };
    let min = outside.min.max(quest.min).max(ended_at);
    (Span::new(min, outside.max.max(quest.max).max(min)), false)
}

/// The overview, unless it is a paste's and plainly lacks a page: it stops short of the game's end.
fn usable_overview<'a>(
    dumplog: &'a Dumplog,
    wizard: bool,
    dungeon: &Dungeon,
) -> Option<&'a Overview> {
    let (overview, closing) = (dumplog.overview.as_ref()?, &dumplog.closing);
    let reaches_end = || match &closing.branch {
        Some(name) if Branch::NUMBERED_BY_DEPTH.contains(&name.as_str()) => {
            overview.branch(name).map(|branch| branch.deepest) >= closing.branch_level
        }
        None if closing.ending == Some(Ending::Ascended) && !wizard => {
            outside_quest(overview, dungeon).max >= dungeon.sanctum.min
        }
        _ => true,
    };
    (dumplog.whole || reaches_end()).then_some(overview)
}

/// What `maxlvl` should be, going by the overview.
pub(crate) fn outside_quest(overview: &Overview, dungeon: &Dungeon) -> Span {
    let (mut shown, mut hidden) = (1, 1);
    for branch in &overview.branches {
        match branch.name.as_str() {
            Branch::VLAD if dungeon.tower_climb > 0 => hidden = branch.deepest.max(hidden),
            name if Branch::NUMBERED_BY_DEPTH.contains(&name) => shown = branch.deepest.max(shown),
            Branch::QUEST | Branch::PLANES => {}
            Branch::LUDIOS => hidden = dungeon.side_branches.max(hidden),
            // The tutorial, or a server's own branch.
            _ => hidden = branch.deepest.max(dungeon.side_branches).max(hidden),
        }
    }
    Span::new(shown, shown.max(hidden))
}

fn quest_depth(overview: &Overview, outside: i64, dungeon: &Dungeon) -> Span {
    let portal = match overview.quest_portal {
        Some(portal) => Span::exactly(portal),
        // Amnesia erased the line, or wizard mode skipped the portal.
        None if outside < dungeon.portal.min => dungeon.portal,
        None => Span::new(dungeon.portal.min, outside.min(dungeon.portal.max)),
    };
    match overview.branch(Branch::QUEST) {
        Some(quest) => portal + Span::exactly(quest.deepest.max(1) - 1),
        None if overview.quest_sealed => portal + Span::new(0, dungeon.quest_descent),
        None => Span::exactly(1),
    }
}

/// The least depth of the level that the final lines name.
fn closing_depth(dumplog: &Dumplog, dungeon: &Dungeon) -> Option<i64> {
    let level = dumplog.closing.branch_level?;
    let in_quest = dumplog.closing.branch.as_deref() == Some(Branch::QUEST);
    Some(if in_quest { level.saturating_add(dungeon.portal.min - 1) } else { level })
}
