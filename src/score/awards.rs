//! The in-play points that do not come from kills.

use super::{Change, POINTS_PER_XP, Rules};

pub(crate) const IDENTIFICATION: i64 = 10;
pub(crate) const TRIPE: i64 = 4;
pub(crate) const SINK: i64 = 4;
pub(crate) const SQUEAKY_BOARD: i64 = 9;
pub(crate) const NOVEL: i64 = 80;
pub(crate) const DISARM: i64 = 32;
pub(crate) const DEAD_CAT: i64 = 90;
pub(crate) const LIVE_CAT: i64 = 60;

/// The Oracle's award for a first minor consultation.
pub(crate) fn minor_consultation(after_major: bool) -> i64 {
    if after_major { 9 } else { 21 }
}

/// The Oracle's award for a first major consultation, paid in full.
pub(crate) fn major_consultation(hero_level: i64, after_minor: bool) -> i64 {
    (10 + hero_level) * if after_minor { 9 } else { 21 }
}

/// The least that a later Tourist earns by entering the Sanctum at this depth, and the five Planes.
pub(crate) fn tourist_ascension(sanctum: i64) -> i64 {
    6 * POINTS_PER_XP * sanctum.clamp(0, 50)
}

/// Whether some awards add up to `points`. All are sums of 4, 9 and 10.
pub(crate) fn is_reachable(points: i64) -> bool {
    points >= 0 && !matches!(points, 1 | 2 | 3 | 5 | 6 | 7 | 11 | 15)
}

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
    Engrave,
    Break,
    Dip,
    /// Seen in a monster's hands.
    Watch,
    /// By scroll, spell or throne.
    Identify,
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

impl Class {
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

    /// Whether using an unknown item of this type in this way can pay.
    pub(crate) fn pays(self, name: &str, how: Use, rules: &Rules) -> bool {
        let undirected = UNDIRECTED_WANDS.contains(&name);
        match (self, how) {
            (Class::Scroll, Use::Read) => match name {
                "confuse monster" | "scare monster" | "enchant weapon" => false,
                "taming" => rules.has(Change::NovelsAndTaming),
                "remove curse" => rules.has(Change::RemoveCurseIdentifies),
                _ => true,
            },
            (Class::Potion, Use::Quaff) => {
                !matches!(name, "restore ability" | "booze" | "fruit juice" | "acid")
            }
            (Class::Wand, Use::Zap) => undirected || RAY_WANDS.contains(&name),
            (Class::Wand, Use::ZapDown) => !matches!(name, "stasis" | "nothing"),
            (Class::Wand, Use::ZapSelf) => undirected,
            (Class::Wand, Use::Engrave) => {
                undirected || matches!(name, "digging" | "fire" | "lightning")
            }
            _ => false,
        }
    }

    /// Whether a type that pays does so for a blind hero too.
    pub(crate) fn pays_unseen(self, name: &str, rules: &Rules) -> bool {
        let must_be_seen =
            rules.has(Change::UndirectedWandsMustBeSeen) && UNDIRECTED_WANDS.contains(&name);
        self != Class::Wand || name != "light" && !must_be_seen
    }

    /// The points for identifying every type of this class once.
    pub(crate) fn full_round(self, rules: &Rules) -> i64 {
        let how = if self == Class::Wand { Use::ZapDown } else { self.usual_use() };
        let paying = self.types(rules).into_iter().filter(|name| self.pays(name, how, rules));
        IDENTIFICATION * paying.count() as i64
    }
}
