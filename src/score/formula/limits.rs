//! The checks that every formula shares.

use super::{Case, Formula, Reckoning};
use crate::game::{Check, Finding, Severity, Span};
use crate::text::wording::{commas, range};

pub(in crate::score) static ALL: [Check; 4] =
    [BELOW_FLOOR, ABOVE_CEILING, UNREACHABLE_REMAINDER, OVERFLOWED];

pub(crate) const BELOW_FLOOR: Check = Check {
    code: "below-floor",
    severity: Severity::Impossible,
    tests: "The score is at least what the logged facts are worth. In NetHack those are depth, gold, multiplier and items, with no points earned in play.",
    why: "Each unknown takes the value that scores least, so this is a proof.",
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
    tests: "Some choice of what the logs leave open gives exactly this score.",
    why: "Scores move in steps. In NetHack every award is a sum of 4s, 9s and 10s, which cannot make 1, 2, 3, 5, 6, 7, 11 or 15. A doubled score is even, and one multiplied by 1.5 never leaves 2 when divided by 3. The check runs only where pets and unlogged gold cannot fill the gap. In GnollHack each role scores in steps of its own, and in Fourk the score is a multiple of the multiplier.",
    innocent: "A server that added an award of its own.",
};

pub(crate) const OVERFLOWED: Check = Check {
    code: "overflowed",
    severity: Severity::Unchecked,
    tests: "The score is not negative, 2,147,483,647 or 9,223,372,036,854,775,807, nor what a running score comes to by wrapping.",
    why: "Older games' counters wrap, and later ones stick at the top of a 32-bit or 64-bit integer. The true score is lost.",
    innocent: "The game bug itself, usually after farming.",
};

pub(crate) const INPUTS_DISAGREE: Check = Check {
    code: "inputs-disagree",
    severity: Severity::Impossible,
    tests: "Where a score follows from the final state, each of its inputs is the same in every place that tells it, and the points printed for it are those that the rules give.",
    why: "The game writes the line and every part of the dumplog from one state. A part that was not wholly understood is left out.",
    innocent: "A dumplog that was edited by hand, or filed under the wrong game; a server that changed the formula.",
};

/// The inputs of a score on which two places contradict each other.
#[derive(Default)]
pub(crate) struct Differences(Vec<String>);

impl Differences {
    /// Each witness is a place, and the figure or range that it gives.
    pub(crate) fn hold(
        &mut self,
        what: &str,
        one: (&str, impl Into<Span>),
        other: (&str, impl Into<Span>),
    ) {
        let (first, second) = (one.1.into(), other.1.into());
        if first.overlap(second).is_none() {
            self.note(format!(
                "{what}: {} by {}, {} by {}",
                range(first),
                one.0,
                range(second),
                other.0
            ));
        }
    }

    pub(crate) fn hold_true(&mut self, what: &str, one: (&str, bool), other: (&str, bool)) {
        let [yes, no] = if one.1 { [one.0, other.0] } else { [other.0, one.0] };
        if one.1 != other.1 {
            self.note(format!("{what}: yes by {yes}, no by {no}"));
        }
    }

    pub(crate) fn note(&mut self, words: String) {
        /// A dumplog can have any number of rows.
        const MOST_TOLD: usize = 12;
        if self.0.len() < MOST_TOLD {
            self.0.push(words);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn into_findings(self) -> Vec<Finding> {
        if self.is_empty() { Vec::new() } else { vec![INPUTS_DISAGREE.finds(self.0.join("; "))] }
    }
}

impl From<i64> for Span {
    fn from(figure: i64) -> Span {
        Span::exactly(figure)
    }
}

/// `unknowns` are what the logs leave open.
pub(crate) fn unreachable(points: i64, unknowns: &str) -> Finding {
    UNREACHABLE_REMAINDER.finds(format!("no choice of {unknowns} gives {} points", commas(points)))
}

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
    let sum = |end: fn(Span) -> i64| {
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
