//! The inputs to the categories, as far as the logs tell them.

use std::ops::{Index, IndexMut};

use strum::{EnumCount, VariantArray};

use super::Scale;
use crate::game::scoresheet::{Bits, Breakdown, Category, Milestone};
use crate::game::{Ending, Line, Mode, Span};
use crate::score::depth::DEEPEST;
use crate::score::limits::Differences;
use crate::score::{Case, Rules};

/// The game counts turns in 32 bits.
const LAST_TURN: i64 = u32::MAX as i64;

/// The bits of `event` that each tell of a species with a death: Croesus, Medusa, Vlad, the Wizard
/// and the high priests.
const BOSSES: u64 = 0b11111 << 11;

/// The bits of `event` that are set along with an entry in the history. Vlad's and the Wizard's are
/// set whoever killed them, and so prove nothing.
const EVENTS: [(u32, Milestone); 5] = [
    (3, Milestone::Quest),
    (7, Milestone::Invocation),
    (17, Milestone::Sokoban),
    (18, Milestone::Minetown),
    (19, Milestone::MinesEnd),
];

#[derive(Clone, Copy)]
pub(in crate::score) struct Inputs {
    /// The goal's is in `milestones`, and the conducts' is how many were kept.
    figures: [Span; Category::COUNT],
    pub ending: Ending,
    pub sanctum: Span,
    pub reached_sanctum: bool,
    pub discoverable: Span,
    /// Where a dumplog tells it.
    pub all_species: Option<Span>,
    pub milestones: Bits,
    pub conduct: Bits,
    /// `None` where the mode does not tell.
    pub challenge: Option<bool>,
}

impl Index<Category> for Inputs {
    type Output = Span;

    fn index(&self, category: Category) -> &Span {
        &self.figures[category as usize]
    }
}

impl IndexMut<Category> for Inputs {
    fn index_mut(&mut self, category: Category) -> &mut Span {
        &mut self.figures[category as usize]
    }
}

pub(super) fn number(line: &Line<&str>, key: &str) -> Option<i64> {
    line.extra_field(key)?.parse().ok()
}

impl Inputs {
    /// Those that no line tells.
    pub(super) const HIDDEN: [Category; 5] = [
        Category::Gold,
        Category::Discoveries,
        Category::Variety,
        Category::Valuables,
        Category::Artifacts,
    ];

    /// Any game with this ending.
    pub(in crate::score) fn any(scale: &dyn Scale, ending: Ending, rules: &Rules) -> Inputs {
        let sanctum = rules.book().dungeon.map_or(Span::new(2, DEEPEST), |dungeon| dungeon.sanctum);
        let won = Milestone::Ascension.bit();
        let mut inputs = Inputs {
            figures: [Span::at_least(0); Category::COUNT],
            ending,
            sanctum,
            reached_sanctum: false,
            discoverable: Span::at_least(1),
            all_species: None,
            milestones: Bits {
                set: if ending == Ending::Ascended { won } else { 0 },
                open: won - 1,
            },
            conduct: Bits { set: 0, open: u64::MAX },
            challenge: None,
        };
        inputs[Category::Experience] = Span::new(1, 30);
        inputs[Category::Exploration] = Span::new(1, sanctum.max);
        inputs[Category::Artifacts].max = scale.most_artifacts(rules);
        inputs[Category::Turns] = Span::new(1, LAST_TURN);
        inputs
    }

    pub(super) fn of_line(scale: &dyn Scale, case: &Case<'_>) -> Inputs {
        let (mut inputs, line) = (Inputs::any(scale, case.ending, &case.rules), case.line);
        let mut narrow = |category: Category, logged: Option<Span>| {
            let (any, logged) = (inputs[category], logged.unwrap_or(inputs[category]));
            let within = |figure: i64| figure.clamp(any.min, any.max);
            inputs[category] = Span::new(within(logged.min), within(logged.max));
        };
        let level = number(line, "xplevel").or(case.dumplog.map(|dumplog| dumplog.closing.level));
        let event = number(line, "event").unwrap_or(0).cast_unsigned();
        narrow(Category::Experience, level.map(Span::exactly));
        narrow(Category::Turns, line.turns.map(Span::exactly));
        narrow(Category::Exploration, Some(case.depth).filter(|_| !case.depth_assumed));
        narrow(Category::Variety, Some(Span::at_least((event & BOSSES).count_ones().into())));
        let reached = EVENTS.iter().filter(|(bit, _)| event >> bit & 1 != 0);
        inputs.milestones.set |= reached.map(|(_, milestone)| milestone.bit()).sum::<u64>();
        inputs.conduct =
            line.conduct.filter(|_| case.place.is_some()).map_or(inputs.conduct, Bits::exactly);
        // A line that names the seed or the starting form hides the challenge.
        inputs.challenge = match case.mode.and_then(|mode| mode.known()) {
            Some(Mode::Normal) => Some(false),
            Some(Mode::Challenge) => Some(true),
            _ => None,
        };
        let is_on_planes = line.deathdnum > Some(0) && line.deathlev.is_some_and(|depth| depth < 0);
        let has_amulet = number(line, "carried").is_some_and(|carried| carried & 1 != 0);
        inputs.reached_sanctum = case.mode.is_some()
            && !case.is_wizard()
            && (case.ending == Ending::Ascended || is_on_planes || has_amulet);
        let depth = inputs[Category::Exploration];
        let sanctum = if inputs.reached_sanctum { depth } else { Span::at_least(depth.min) };
        inputs.sanctum = inputs.sanctum.overlap(sanctum).unwrap_or(inputs.sanctum);
        inputs
    }

    /// Replaces each input by the breakdown's.
    pub(super) fn adopt(
        &mut self,
        scale: &dyn Scale,
        breakdown: &Breakdown,
        found: &mut Differences,
    ) {
        if self.challenge.is_none() {
            let factor = scale.factor(self).times;
            self.challenge =
                Some(factor.known().is_none() && breakdown.multiplier.value == factor.max);
        }
        for &category in Category::VARIANTS {
            let (name, printed) = (<&str>::from(category), breakdown.entry(category));
            let (Some(entry), Some(_)) = (printed, scale.worth(category, self)) else {
                if let Some(entry) = printed {
                    found.note(format!(
                        "dumplog line {}: this game or ending scores no {name}",
                        entry.line
                    ));
                }
                continue;
            };
            self[category] = Span::exactly(entry.value.input);
            if scale.adopt(&entry.value, breakdown, self).is_none() {
                found.note(format!(
                    "dumplog line {}: no game has these figures for {name}",
                    entry.line
                ));
            }
        }
    }
}
