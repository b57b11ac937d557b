//! Which uses of an unknown scroll, potion or wand pay, and which identify it for nothing.

use super::IDENTIFICATION;
use crate::game::Role;
use crate::score::{Change, Rules};

/// A class of item that pays for being identified by use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Class {
    Scroll,
    Potion,
    Wand,
}

/// How an unidentified item was used.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Use {
    Read,
    Quaff,
    /// Sideways.
    Zap,
    /// Up or down, or at a steed, with a telling result.
    #[strum(to_string = "zap-down", serialize = "zap-up")]
    ZapDown,
    ZapSelf,
    /// At a monster that has swallowed the hero.
    ZapEngulfer,
    Engrave,
    Break,
    Dip,
    /// A potion of oil.
    Light,
    /// Seen in a monster's hands.
    Watch,
    /// By scroll, spell or throne.
    Identify,
}

/// What a use of an unknown type does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lesson {
    /// Identifies it, for 10 points.
    Pays,
    /// Identifies it for nothing.
    Free,
    /// Leaves it unknown, so it can still pay later.
    None,
}

/// The hero's state at the time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Circumstances {
    pub confused: bool,
    /// Blind, with an item that was never seen.
    pub unseen: bool,
    /// Wearing no armour.
    pub naked: bool,
    /// Wearing only dragon scales.
    pub in_scales: bool,
}

#[rustfmt::skip]
const SCROLLS: [&str; 23] = [
    "amnesia", "blank paper", "charging", "confuse monster", "create monster", "destroy armor",
    "earth", "enchant armor", "enchant weapon", "fire", "food detection", "genocide",
    "gold detection", "identify", "light", "magic mapping", "mail", "punishment", "remove curse",
    "scare monster", "stinking cloud", "taming", "teleportation",
];

#[rustfmt::skip]
const POTIONS: [&str; 26] = [
    "acid", "blindness", "booze", "confusion", "enlightenment", "extra healing", "fruit juice",
    "full healing", "gain ability", "gain energy", "gain level", "hallucination", "healing",
    "invisibility", "levitation", "monster detection", "object detection", "oil", "paralysis",
    "polymorph", "restore ability", "see invisible", "sickness", "sleeping", "speed", "water",
];

const UNDIRECTED_WANDS: [&str; 5] =
    ["create monster", "enlightenment", "light", "secret door detection", "wishing"];
const RAY_WANDS: [&str; 7] =
    ["cold", "death", "digging", "fire", "lightning", "magic missile", "sleep"];

#[rustfmt::skip]
const BEAM_WANDS: [&str; 12] = [
    "cancellation", "locking", "make invisible", "nothing", "opening", "polymorph", "probing",
    "slow monster", "speed monster", "striking", "teleportation", "undead turning",
];

/// The types that a monster's use gives away.
#[rustfmt::skip]
const USED_BY_MONSTERS: [&str; 26] = [
    "create monster", "earth", "teleportation", "acid", "blindness", "confusion", "extra healing",
    "full healing", "gain level", "healing", "invisibility", "paralysis", "polymorph", "sleeping",
    "speed", "cold", "death", "digging", "fire", "lightning", "magic missile", "make invisible",
    "sleep", "speed monster", "striking", "undead turning",
];

/// The beams that show what they are by their effect on a creature.
#[rustfmt::skip]
const TELLING_BEAMS: [&str; 7] = [
    "make invisible", "polymorph", "probing", "slow monster", "speed monster", "striking",
    "teleportation",
];

/// The types that a role always knows. A Wizard's and a Monk's random kit is known too.
pub(crate) fn known_at_start(role: Role) -> &'static [(Class, &'static str)] {
    use Class::{Potion, Scroll, Wand};
    match role {
        Role::Healer => &[
            (Potion, "healing"),
            (Potion, "extra healing"),
            (Potion, "full healing"),
            (Wand, "sleep"),
        ],
        Role::Monk => &[(Potion, "healing")],
        Role::Priest => &[(Potion, "water")],
        Role::Rogue => &[(Potion, "sickness")],
        Role::Tourist => &[(Potion, "extra healing"), (Scroll, "magic mapping")],
        _ => &[],
    }
}

impl Class {
    pub(crate) const ALL: [Class; 3] = [Class::Scroll, Class::Potion, Class::Wand];

    pub(crate) fn types(self, rules: &Rules) -> Vec<&'static str> {
        match self {
            Class::Scroll => SCROLLS.to_vec(),
            Class::Potion => POTIONS.to_vec(),
            Class::Wand => {
                let stasis = rules.has(Change::ItemsRevised).then_some("stasis");
                let usual = UNDIRECTED_WANDS.into_iter().chain(RAY_WANDS).chain(BEAM_WANDS);
                usual.chain(stasis).collect()
            }
        }
    }

    pub(crate) fn usual_use(self) -> Use {
        match self {
            Class::Scroll => Use::Read,
            Class::Potion => Use::Quaff,
            Class::Wand => Use::Zap,
        }
    }

    /// What comes of using an unknown item of this type, where the use has its usual effect.
    pub(crate) fn lesson(
        self,
        name: &str,
        how: Use,
        state: Circumstances,
        rules: &Rules,
    ) -> Lesson {
        match (self, how) {
            (_, Use::Identify) => Lesson::Free,
            (Class::Scroll, Use::Watch) if name == "fire" => Lesson::None,
            (_, Use::Watch) if USED_BY_MONSTERS.contains(&name) => Lesson::Free,
            (Class::Scroll, Use::Read) => reading(name, state, rules),
            (Class::Potion, Use::Quaff) => match name {
                "restore ability" | "booze" | "fruit juice" | "acid" => Lesson::None,
                _ => Lesson::Pays,
            },
            (Class::Potion, Use::Dip) if matches!(name, "polymorph" | "oil") => Lesson::Free,
            (Class::Potion, Use::Light) if name == "oil" => Lesson::Free,
            (Class::Wand, _) => zapping(name, how, state, rules),
            _ => Lesson::None,
        }
    }

    /// The points for identifying every type of this class once.
    pub(crate) fn full_round(self, rules: &Rules) -> i64 {
        let how = if self == Class::Wand { Use::ZapDown } else { self.usual_use() };
        let pays =
            |name: &&str| self.lesson(name, how, Circumstances::default(), rules) == Lesson::Pays;
        IDENTIFICATION * self.types(rules).into_iter().filter(pays).count() as i64
    }
}

fn reading(name: &str, state: Circumstances, rules: &Rules) -> Lesson {
    let Circumstances { confused, naked, in_scales, .. } = state;
    let pays = match name {
        // The weapon's glow names the scroll, on a path that has no award.
        "enchant weapon" if !confused => return Lesson::Free,
        "confuse monster" | "scare monster" | "enchant weapon" => false,
        "enchant armor" => !(confused || naked || in_scales),
        "destroy armor" => !(confused || naked),
        "charging" | "gold detection" => !confused,
        "teleportation" => !confused || rules.has(Change::ConfusedTeleportIdentifies),
        "taming" => rules.has(Change::NovelsAndTaming),
        "remove curse" => !confused && rules.has(Change::RemoveCurseIdentifies),
        _ => true,
    };
    if pays { Lesson::Pays } else { Lesson::None }
}

fn zapping(name: &str, how: Use, state: Circumstances, rules: &Rules) -> Lesson {
    let (is_undirected, is_ray) = (UNDIRECTED_WANDS.contains(&name), RAY_WANDS.contains(&name));
    let needs_sight = matches!(name, "light" | "create monster" | "secret door detection")
        || is_undirected && rules.has(Change::UndirectedWandsMustBeSeen);
    match how {
        _ if state.unseen && needs_sight => Lesson::None,
        Use::Zap | Use::ZapEngulfer if is_undirected || is_ray => Lesson::Pays,
        Use::ZapDown if !matches!(name, "stasis" | "nothing") => Lesson::Pays,
        Use::ZapSelf | Use::Engrave if is_undirected => Lesson::Pays,
        Use::Engrave if matches!(name, "digging" | "fire" | "lightning") => Lesson::Pays,
        Use::ZapSelf if is_ray && name != "digging" => Lesson::Free,
        Use::ZapSelf | Use::ZapEngulfer if TELLING_BEAMS.contains(&name) => Lesson::Free,
        _ => Lesson::None,
    }
}
