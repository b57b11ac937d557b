//! What a kill is worth.

use super::species::Attack;
use super::{Change, Rules, Species, Trait};
use crate::game::Role;

/// Every experience point earned adds this much to the score.
pub(crate) const POINTS_PER_XP: i64 = 4;

const ATTACK_SLOTS: i64 = 6;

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
}

impl<'a> Kill<'a> {
    /// An ordinary, unarmoured monster of this level.
    pub fn new(species: &'a Species, level: i64) -> Kill<'a> {
        Kill { species, level, ac: species.ac, repeat: None, amphibious: false, role: None }
    }

    /// The in-play points: four for each experience point.
    pub fn points(&self, rules: &Rules) -> i64 {
        POINTS_PER_XP * self.experience(rules)
    }

    /// The experience points.
    pub fn experience(&self, rules: &Rules) -> i64 {
        let species = self.species;
        if species.name() == "mail daemon" {
            return 1;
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
        let for_plain = if rules.has(Change::PlainAttacksFree) { 0 } else { level };
        let for_attacks: i64 =
            species.attacks.iter().map(|attack| self.for_attack(attack, level, for_plain)).sum();
        let for_empty_slots = for_plain * (ATTACK_SLOTS - species.attacks.len() as i64);
        // The game marks the hero's own nemesis nasty; every other nemesis is so already.
        let is_nasty = species.is(Trait::Nasty)
            || self.role == Some(Role::Tourist) && species.name() == "Master of Thieves";
        let for_danger = 7 * level * i64::from(is_nasty) + 50 * i64::from(level > 8);
        let full =
            1 + level * level + for_armour + for_speed + for_attacks + for_empty_slots + for_danger;
        match self.repeat {
            Some(deaths) if rules.has(Change::RepeatReduction) => reduced(full, deaths),
            _ => full,
        }
    }

    fn for_attack(&self, attack: &Attack, level: i64, for_plain: i64) -> i64 {
        let for_means = match attack.how {
            "passive" | "claw" | "bite" | "kick" | "butt" => 0,
            "weapon" => 5,
            "spell" => 10,
            _ => 3,
        };
        let for_damage = match attack.damage {
            "physical" => for_plain,
            "missile" | "fire" | "cold" | "sleep" | "disintegrate" | "shock" | "poison"
            | "acid" => 2 * level,
            "drain" | "stone" | "slime" => 50,
            "wrap" if self.species.is(Trait::Eel) && !self.amphibious => level + 1000,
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

/// The experience points at which a hero reaches `level`.
pub(crate) fn experience_for_level(level: i64) -> i64 {
    match level.min(31) {
        ..=1 => 0,
        level @ 2..=10 => 10 << (level - 1),
        level @ 11..=20 => 10_000 << (level - 11),
        level => 10_000_000 * (level - 20),
    }
}

pub(crate) fn level_for_experience(experience: i64) -> i64 {
    (1..=30).rfind(|&level| experience_for_level(level) <= experience).unwrap_or(1)
}
