//! The formula as one rulebook has it.

use std::ops::Deref;

use super::{Classic, Doubling, Multiplier, depth_bonus};
use crate::game::{Devotion, Ending, Role};
use crate::score::Rules;
use crate::score::rulebook::Quirk;

/// Rules that have NetHack's formula.
#[derive(Clone, Copy)]
pub(crate) struct Scoring {
    pub(super) rules: Rules,
    pub(super) formula: Classic,
}

impl Deref for Scoring {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
}

impl Rules {
    /// `None` for a game that scores in another way, or in one that is not known.
    pub(crate) fn classic(self) -> Option<Scoring> {
        Some(Scoring { rules: self, formula: self.book().formula?.classic()? })
    }
}

impl Scoring {
    pub(crate) fn for_role(self, role: &str) -> Scoring {
        Scoring { rules: self.rules.for_role(role), ..self }
    }

    /// The multiplier that an ending earns.
    pub(crate) fn multiplier(&self, ending: Ending, devotion: Devotion) -> Multiplier {
        match (self.formula.doubling, devotion) {
            _ if ending != Ending::Ascended => Multiplier::One,
            (Doubling::ByAlignment, Devotion::Restored) => Multiplier::OneAndAHalf,
            (Doubling::ByAlignment, Devotion::Changed) => Multiplier::One,
            _ => Multiplier::Two,
        }
    }

    /// The least multiplier that an ascension can have.
    pub(crate) fn least_multiplier(&self) -> Multiplier {
        if self.has_quirk(Quirk::MustSaveFuture) {
            return Multiplier::One;
        }
        self.multiplier(Ending::Ascended, Devotion::Changed)
    }

    /// The depth that the final score counts.
    pub(crate) fn scored_depth(&self, depth: i64) -> i64 {
        self.formula.depth_cap.map_or(depth, |cap| depth.min(cap))
    }

    /// What the deepest depth adds to the final score.
    pub(crate) fn depth_bonus(&self, depth: i64) -> i64 {
        depth_bonus(self.scored_depth(depth))
    }

    /// The least that any ascension scores with the Sanctum at this depth.
    pub(crate) fn minimum(&self, sanctum: i64) -> i64 {
        self.least_multiplier().apply(self.depth_bonus(sanctum))
    }

    /// Whether a hero with these in-play points still gets a beginner's vague messages.
    pub(crate) fn is_beginner(&self, role: Option<Role>, in_play: i64) -> bool {
        in_play < if role == Some(Role::Wizard) { 1000 } else { 2000 }
    }
}
