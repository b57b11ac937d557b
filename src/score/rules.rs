//! What differs between versions, as data.

use super::{Multiplier, depth_bonus};
use crate::game::{Devotion, Ending, Role, Ruleset, Span};

/// A scoring rule that some versions have and earlier ones lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The ascension multiplier depends on alignment, and is not always 2.
    AlignedMultiplier,
    /// Physical and empty attack slots no longer add to a kill's experience.
    PlainAttacksFree,
    /// Revived and cloned monsters pay less and less.
    RepeatReduction,
    /// There are novels, and a scroll of taming can identify itself.
    NovelsAndTaming,
    /// Levels in branches that go up get harder on the way.
    ClimbingDifficulty,
    /// The xlogfile and the dumplog record the Oracle and novels.
    MoreAchievements,
    /// Amnesia and mind flayers no longer erase discoveries or maps.
    DiscoveriesKept,
    RemoveCurseIdentifies,
    DisarmingPays,
    TouristExperience,
    HealerExperience,
    /// Grimtooth costs 1,200, and not 300; some items weigh differently.
    ItemsRevised,
    DeadCatPays,
    LiveCatPays,
}

impl Change {
    /// The first ruleset with the change and, within 3.7, the day it entered the source.
    fn arrival(self) -> (Ruleset, i64) {
        match self {
            Change::AlignedMultiplier
            | Change::PlainAttacksFree
            | Change::RepeatReduction
            | Change::NovelsAndTaming
            | Change::ClimbingDifficulty => (Ruleset::V36, 0),
            Change::MoreAchievements => (Ruleset::V37, 2020_04_24),
            Change::DiscoveriesKept => (Ruleset::V37, 2020_03_15),
            Change::RemoveCurseIdentifies => (Ruleset::V37, 2020_04_05),
            Change::DisarmingPays => (Ruleset::V37, 2024_05_08),
            Change::TouristExperience => (Ruleset::V37, 2024_12_06),
            Change::HealerExperience => (Ruleset::V37, 2024_12_07),
            Change::ItemsRevised => (Ruleset::V37, 2025_04_12),
            Change::DeadCatPays => (Ruleset::V37, 2026_03_12),
            Change::LiveCatPays => (Ruleset::V37, 2026_03_31),
        }
    }
}

/// The scoring rules in force for one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    ruleset: Ruleset,
    /// As YYYYMMDD.
    day: i64,
}

impl Rules {
    /// A ruleset in its latest form.
    pub fn new(ruleset: Ruleset) -> Rules {
        Rules { ruleset, day: i64::MAX }
    }

    /// The rules as of a day, written YYYYMMDD. Only 3.7's changed over time.
    pub fn on(self, day: i64) -> Rules {
        Rules { day, ..self }
    }

    /// The ruleset.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// Whether the source had the change by this day. A server may still lack it.
    pub(crate) fn has(&self, change: Change) -> bool {
        let (first, day) = change.arrival();
        // A server's date can be a day behind the source's.
        self.ruleset > first || self.ruleset == first && self.day >= day - 1
    }

    /// Whether every build has the change. A 3.7 server can lag by any time, so no date settles it.
    pub(crate) fn surely_has(&self, change: Change) -> bool {
        let (first, day) = change.arrival();
        self.ruleset > first || self.ruleset == first && day == 0
    }

    /// The multiplier that an ending earns.
    pub fn multiplier(&self, ending: Ending, devotion: Devotion) -> Multiplier {
        match devotion {
            _ if ending != Ending::Ascended => Multiplier::One,
            Devotion::Restored if self.has(Change::AlignedMultiplier) => Multiplier::OneAndAHalf,
            Devotion::Changed if self.has(Change::AlignedMultiplier) => Multiplier::One,
            _ => Multiplier::Two,
        }
    }

    /// The least that any ascension scores with the Sanctum at this depth.
    pub fn minimum(&self, sanctum: i64) -> i64 {
        self.multiplier(Ending::Ascended, Devotion::Changed).apply(depth_bonus(sanctum))
    }

    /// The gold that a role can start with. No log records it.
    pub fn start_gold(&self, role: Option<Role>) -> Span {
        match role {
            Some(Role::Healer) => Span::new(1001, 2000),
            Some(Role::Tourist) => Span::new(1, 1000),
            Some(_) => Span::ZERO,
            None => Span::new(0, 2000),
        }
    }

    /// Whether a hero with these in-play points still gets a beginner's vague messages.
    pub fn is_beginner(&self, role: Option<Role>, in_play: i64) -> bool {
        in_play < if role == Some(Role::Wizard) { 1000 } else { 2000 }
    }
}
