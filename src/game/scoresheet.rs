//! The inputs to the score, in games that work it out from the final state and print what went in.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::{Seen, Slain, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scoresheet {
    Breakdown(Breakdown),
    Deeds(Deeds),
}

/// A bitfield of which only some bits may be known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bits {
    pub set: u64,
    /// Those that can be either.
    pub open: u64,
}

impl Bits {
    pub(crate) const fn exactly(set: u64) -> Bits {
        Bits { set, open: 0 }
    }

    pub(crate) fn most(self) -> u64 {
        self.set | self.open
    }

    pub(crate) fn allow(self, bits: u64) -> bool {
        bits & !self.open == self.set & !self.open
    }

    /// Every value, the fullest first. There must be few open bits.
    pub(crate) fn values(self) -> impl Iterator<Item = u64> + Clone {
        let next = move |&chosen: &u64| Some(chosen.checked_sub(1)? & self.open);
        std::iter::successors(Some(self.open), next).map(move |chosen| self.set | chosen)
    }
}

/// What a dumplog of NetHack4 or its forks says of the score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Breakdown {
    /// The lines under `Score breakdown:`.
    pub entries: Vec<Seen<Entry>>,
    /// NetHack4's is in per cent.
    pub multiplier: Seen<i64>,
    pub total: Seen<i64>,
    /// The `Milestone`s that the history tells of, if there is one.
    pub history: Option<u64>,
    /// As the bits of a Fourk line's `conduct`.
    pub conduct: Option<Bits>,
    /// The deepest depth outside the Quest and Fort Ludios. Levels are listed once they are made.
    pub deepest_listed: Option<Span>,
    /// How many levels of the Quest the overview lists.
    pub quest_levels: i64,
    pub lists_ludios: bool,
    /// The stacks that may be artifacts, if there is an inventory.
    pub named: Option<Vec<Named>>,
    /// How many stacks lie in containers.
    pub contained: i64,
}

impl Breakdown {
    pub(crate) fn entry(&self, category: Category) -> Option<&Seen<Entry>> {
        self.entries.iter().find(|entry| entry.value.category == category)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub category: Category,
    /// For the goal, the bits of its `Milestone`s.
    pub input: i64,
    /// The input as a share of the most that it can be, in hundredths of a per cent.
    pub share: Option<i64>,
    pub points: i64,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Category {
    Gold,
    Experience,
    Exploration,
    Discoveries,
    Variety,
    Goal,
    Valuables,
    Artifacts,
    Turns,
    Conducts,
}

/// What Fourk looks for in a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Milestone {
    Minetown,
    MinesEnd,
    Sokoban,
    Quest,
    Vlad,
    Wizard,
    Invocation,
    Amulet,
    Ascension,
}

impl Milestone {
    pub(crate) const fn bit(self) -> u64 {
        1 << self as u32
    }
}

/// A stack that has a name, or is one of a kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Named {
    pub text: String,
    /// Whether it has a number or an indefinite article.
    pub is_common: bool,
    pub is_contained: bool,
    /// Whether it stands under a class heading other than food, and so is no renamed fruit.
    pub is_certain: bool,
}

/// What a GnollHack dumplog says of the score. A part that was not understood is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deeds {
    /// The header's build number, which the xlogfile calls `edit`.
    pub edit: Option<i64>,
    pub terms_of_play: Option<Seen<TermsOfPlay>>,
    /// As the bits of a line's `achieve`.
    pub achieve: Option<Seen<u64>>,
    /// As the bits of a line's `conduct`.
    pub conduct: Option<Seen<Bits>>,
    /// Whether the hero converted at an altar.
    pub converted: Option<bool>,
    /// Those averted by life saving included.
    pub deaths: Option<Seen<i64>>,
    pub life_savings: Option<i64>,
    pub carries_codex: bool,
    pub role_score: Option<RoleScore>,
    /// The spells in the order listed, and the schools that are not restricted.
    pub spells: Vec<String>,
    pub schools: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TermsOfPlay {
    /// From -4 to 2.
    pub difficulty: i64,
    pub is_modern: bool,
    pub is_scoring: bool,
}

impl TermsOfPlay {
    /// The difficulties, from -4 up.
    pub(crate) const DIFFICULTIES: [&str; 7] =
        ["standard", "experienced", "adept", "veteran", "expert", "master", "grand master"];
    pub(crate) const EASIEST: i64 = -4;
}

/// The section `Role score:`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoleScore {
    pub counts: Vec<Seen<(Spoil, i64)>>,
    /// A Knight's slayings or a Tourist's selfies.
    pub species: Option<Vec<Slain>>,
    /// The share of the most that a role can score, in per cent and rounded down.
    pub percent: Option<Seen<i64>>,
}

/// What a role scores for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Spoil {
    Artifact,
    MummyWrapping,
    HistoricStatue,
    Sarcophagus,
    /// Counted in gold pieces' worth.
    Art,
    /// The same.
    Valuables,
    LifeSaving,
    Amulet,
    /// A weapon or other item of the kind and quality that the role prizes.
    Prize,
    Ammo,
    Spell,
    Unique,
    Monster,
    Selfie,
}
