//! What a kill is worth.

use crate::game::Role;
use crate::score::species::{Attack, Harm, Means};
use crate::score::{Rules, Species, Trait};

/// Every experience point earned adds this much to the score.
pub(crate) const POINTS_PER_XP: i64 = 4;
/// The game stops counting a species' deaths here.
pub(crate) const MOST_DEATHS: i64 = 255;

/// Where games' formulas for a kill differ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KillRules {
    /// How many attacks a species has room for, where each physical or empty one adds its level.
    pub paid_slots: Option<i64>,
    /// The kinds of damage that add twice the level, besides the elements.
    pub also_doubled: &'static [Harm],
    pub repeats: LaterKills,
    /// The experience points at which a hero of this level gains the next.
    pub next_level: fn(i64) -> i64,
}

/// What later kills of one species pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaterKills {
    InFull,
    /// Revived and cloned monsters give less and less experience.
    HalvedIfRevived,
    /// The experience is divided by the species' deaths before it is scored.
    Divided,
}

impl KillRules {
    /// 3.4.3's.
    pub(crate) const ORIGINAL: KillRules = KillRules {
        paid_slots: Some(6),
        also_doubled: &[],
        repeats: LaterKills::InFull,
        next_level: |level| match level {
            ..10 => 10 << level,
            10..20 => 10_000 << (level - 10),
            _ => 10_000_000 * (level - 19),
        },
    };
    /// 3.6's.
    pub(crate) const LATER: KillRules =
        KillRules { paid_slots: None, repeats: LaterKills::HalvedIfRevived, ..KillRules::ORIGINAL };
}

/// One monster killed by the hero.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Kill<'a> {
    /// What it was.
    pub species: &'a Species,
    /// Its own level.
    pub level: i64,
    /// Its armour class, with what it wore.
    pub ac: i64,
    /// For a revived or cloned monster, how many of its species have died, this one included.
    pub repeat: Option<i64>,
    /// Whether the hero could breathe under water, which makes eels worth far less.
    pub amphibious: bool,
    /// The hero's role. The Master of Thieves is worth more to a Tourist, whose nemesis he is.
    pub role: Option<Role>,
    /// How many of its species have died, this one included. UnNetHack divides the points by that.
    pub deaths: i64,
}

impl<'a> Kill<'a> {
    /// An ordinary, unarmoured monster of this level.
    pub fn new(species: &'a Species, level: i64) -> Kill<'a> {
        Kill {
            species,
            level,
            ac: species.ac_at(level),
            repeat: None,
            amphibious: false,
            role: None,
            deaths: 1,
        }
    }

    /// The in-play points: four for each experience point.
    pub fn points(&self, rules: &Rules) -> i64 {
        let experience = self.experience(rules);
        POINTS_PER_XP
            * match rules.later_kills() {
                Some(LaterKills::Divided) => {
                    (experience / self.deaths.clamp(1, MOST_DEATHS)).max(1)
                }
                _ => experience,
            }
    }

    /// The experience points; none in a game whose kills are not known to pay.
    pub fn experience(&self, rules: &Rules) -> i64 {
        let (species, Some(rules)) = (self.species, rules.book().kills) else { return 0 };
        if species.is(Trait::Mail) || species.is(Trait::Worthless) {
            return i64::from(species.is(Trait::Mail));
        }
        // The game keeps both in a byte.
        let (level, ac) = (self.level.clamp(0, 255), self.ac.clamp(-128, 127));
        let for_armour = match ac {
            3.. => 0,
            0..3 => 7 - ac,
            ..0 => 2 * (7 - ac),
        };
        let for_speed = match species.speed {
            ..=12 => 0,
            13..=18 => 3,
            19.. => 5,
        };
        let for_plain = if rules.paid_slots.is_some() { level } else { 0 };
        let for_attacks: i64 =
            species.attacks.iter().map(|attack| self.for_attack(attack, level, &rules)).sum();
        let for_empty_slots =
            for_plain * (rules.paid_slots.unwrap_or(0) - species.attacks.len() as i64);
        // The game marks the hero's own nemesis nasty; every other nemesis is so already.
        let is_nasty = species.is(Trait::Nasty)
            || self.role == Some(Role::Tourist) && species.is(Trait::TouristNemesis);
        let for_danger = 7 * level * i64::from(is_nasty) + 50 * i64::from(level > 8);
        let full =
            1 + level * level + for_armour + for_speed + for_attacks + for_empty_slots + for_danger;
        match self.repeat {
            Some(deaths) if rules.repeats == LaterKills::HalvedIfRevived => reduced(full, deaths),
            _ => full,
        }
    }

    fn for_attack(&self, attack: &Attack, level: i64, rules: &KillRules) -> i64 {
        use Harm::*;
        let for_means = match attack.means {
            Means::Passive | Means::Claw | Means::Bite | Means::Kick | Means::Butt => 0,
            Means::Weapon => 5,
            Means::Spell => 10,
            Means::Other => 3,
        };
        let for_damage = match attack.damage {
            Physical if rules.paid_slots.is_none() => 0,
            Missile | Fire | Cold | Sleep | Disintegrate | Shock | Poison | Acid => 2 * level,
            damage if rules.also_doubled.contains(&damage) => 2 * level,
            Drain | Stone | Slime => 50,
            Wrap if self.species.is(Trait::Eel) && !self.amphibious => level + 1000,
            _ => level,
        };
        for_means + for_damage + if attack.most > 23 { level } else { 0 }
    }
}

/// Halves, rounding up, once for each threshold that the species' deaths have passed.
fn reduced(full: i64, deaths: i64) -> i64 {
    let passed = [20, 40, 80, 120, 180, 240].into_iter().filter(|&threshold| deaths > threshold);
    passed.fold(full, |experience, _| (experience + 1) / 2)
}

impl Rules {
    pub(crate) fn later_kills(&self) -> Option<LaterKills> {
        Some(self.book().kills?.repeats)
    }
}

impl KillRules {
    /// The experience points at which a hero reaches `level`.
    pub(crate) fn experience_for_level(&self, level: i64) -> i64 {
        if level > 1 { (self.next_level)(level.min(31) - 1) } else { 0 }
    }

    pub(crate) fn level_for_experience(&self, experience: i64) -> i64 {
        (1..=30).rfind(|&level| self.experience_for_level(level) <= experience).unwrap_or(1)
    }
}
