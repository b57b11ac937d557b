//! The checks that every formula shares.

use super::{Case, Formula, Reckoning};
use crate::game::{Check, Finding, Severity};
use crate::text::wording::commas;

pub(in crate::score) static ALL: [Check; 4] =
    [BELOW_FLOOR, ABOVE_CEILING, UNREACHABLE_REMAINDER, OVERFLOWED];

pub(crate) const BELOW_FLOOR: Check = Check {
    code: "below-floor",
    severity: Severity::Impossible,
    tests: "The score is at least what its depth, gold, multiplier and items are worth with no points earned in play.",
    why: "Nothing lowers in-play points, so this is a proof. Each unknown takes the value that scores least.",
    innocent: "A server that changed the formula. Where only an ascension's unlogged depth puts it below the floor and the mode is not logged, the finding is `suspicious`: wizard mode can skip the Sanctum.",
};

pub(crate) const ABOVE_CEILING: Check = Check {
    code: "above-ceiling",
    severity: Severity::Impossible,
    tests: "The score is no more than the rules allow or, where they set no limit, than the dumplog can plausibly account for.",
    why: "NetHack's ceiling credits the hero with every death in the vanquished list, at the highest level that the depth allows and in armour, and adds allowances for bones, the other awards and pets. A species that the list stopped counting is bounded by the turns and the experience total. That is only `suspicious`, because levels and repeatable awards have no hard limit. Where a score follows from the final state, the ceiling is a proof.",
    innocent: "Many monsters raised by gain level potions or by killing; many strong heroes risen from bones; farming of monsters, tripe, sinks, traps, photographs or healing by a hero who was then drained of most levels; a wand zapped blind, or a spell cast without its book, hundreds of times; pets with thousands of hit points each.",
};

pub(crate) const UNREACHABLE_REMAINDER: Check = Check {
    code: "unreachable-remainder",
    severity: Severity::Impossible,
    tests: "What is left for in-play points, once the known terms are taken off, is a number that awards add up to.",
    why: "Every award is a sum of 4s, 9s and 10s, which cannot make 1, 2, 3, 5, 6, 7, 11 or 15. A doubled score is even, and one multiplied by 1.5 never leaves 2 when divided by 3. The check runs only where pets and unlogged gold cannot fill the gap.",
    innocent: "A server that added an award of its own.",
};

pub(crate) const OVERFLOWED: Check = Check {
    code: "overflowed",
    severity: Severity::Unchecked,
    tests: "The score is not negative, 2,147,483,647 or 9,223,372,036,854,775,807, nor what a running score comes to by wrapping.",
    why: "Older games' counters wrap, and later ones stick at the top of a 32-bit or 64-bit integer. The true score is lost.",
    innocent: "The game bug itself, usually after farming.",
};

pub(crate) fn overflowed(points: i64) -> Finding {
    OVERFLOWED
        .finds(format!("the score counter overflowed to {}, a known game bug", commas(points)))
}

/// `sum` is the arithmetic of the floor.
pub(crate) fn below_floor(points: i64, floor: i64, sum: &str) -> Finding {
    let (points, short, floor) = (commas(points), commas(floor.abs_diff(points)), commas(floor));
    BELOW_FLOOR.finds(format!("{points} points is {short} below the floor of {floor} = {sum}"))
}

pub(crate) fn above_ceiling(points: i64, ceiling: i64, why: &str) -> Finding {
    let (points, over, ceiling) =
        (commas(points), commas(ceiling.abs_diff(points)), commas(ceiling));
    ABOVE_CEILING.finds(format!("{points} points is {over} above the ceiling of {ceiling}: {why}"))
}

/// How the score breaks what the formula proves, if it does.
#[inline]
pub(crate) fn breach(
    formula: &dyn Formula,
    case: &Case<'_>,
    reckoning: &Reckoning,
) -> Option<Finding> {
    let (points, Reckoning { proven, step, figures, .. }) = (case.points, reckoning);
    let sum = |end: fn(crate::game::Span) -> i64| {
        let terms = formula.itemise(case, figures).terms;
        let terms =
            terms.iter().map(|term| format!("{} {}", commas(end(term.points())), term.name));
        terms.collect::<Vec<_>>().join(" + ")
    };
    if points < proven.min {
        Some(below_floor(points, proven.min, &sum(|span| span.min)))
    } else if points > proven.max {
        Some(above_ceiling(points, proven.max, &sum(|span| span.max)))
    } else {
        let message = || format!("{} points is no multiple of {step}", commas(points));
        (*step > 1 && points % step != 0).then(|| UNREACHABLE_REMAINDER.finds(message()))
    }
}
