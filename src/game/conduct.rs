use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Line, Ruleset, Variant};

/// The conducts that every build keeps in bits 0 to 11 of `conduct`. Higher bits vary by server.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Conduct {
    Foodless,
    Vegan,
    Vegetarian,
    Atheist,
    Weaponless,
    Pacifist,
    Illiterate,
    Polyless,
    Polyselfless,
    Wishless,
    Artiwishless,
    Genocideless,
}

/// The achievements in `achieve`, named as 3.7's `achieveX` names them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Achievement {
    ObtainedTheBellOfOpening,
    EnteredGehennom,
    ObtainedTheCandelabrumOfInvocation,
    ObtainedTheBookOfTheDead,
    PerformedTheInvocationRitual,
    ObtainedTheAmuletOfYendor,
    EnteredElementalPlanes,
    EnteredAstralPlane,
    Ascended,
    ObtainedTheLuckstoneFromTheMines,
    ObtainedTheSokobanPrize,
    DefeatedMedusa,
    /// Since 3.7.
    ConsultedTheOracle = 18,
    /// Since 3.7.
    ReadADiscworldNovel,
}

/// The bits of `conduct` and `achieve` that mean the same in every build.
const COMMON_BITS: u64 = 0xfff;

impl Conduct {
    /// This conduct's bit, which is set while it is kept.
    pub fn bit(self) -> u64 {
        1 << self as u32
    }

    pub(crate) fn names(bits: u64) -> String {
        names(Conduct::VARIANTS, |conduct| bits & conduct.bit() != 0)
    }

    /// The conducts that a tournament counts: the twelve, and in TNNT its own as well.
    pub(crate) fn kept(line: &Line<&str>, variant: Option<Variant>) -> Vec<&'static str> {
        let bits = line.conduct.unwrap_or(0);
        let common = Conduct::VARIANTS.iter().filter(|conduct| bits & conduct.bit() != 0);
        let own = ServerConduct::of_tnnt(line).filter(|_| variant == Some(Variant::Tnnt));
        common.map(<&str>::from).chain(own.map(<&str>::from)).collect()
    }
}

impl Achievement {
    /// This achievement's bit.
    pub fn bit(self) -> u64 {
        1 << self as u32
    }

    pub(crate) fn names(bits: u64) -> String {
        names(Achievement::VARIANTS, |achievement| bits & COMMON_BITS & achievement.bit() != 0)
    }
}

fn names<T: Copy + Into<&'static str>>(all: &[T], is_set: impl Fn(T) -> bool) -> String {
    let set: Vec<&str> = all.iter().filter(|&&one| is_set(one)).map(|&one| one.into()).collect();
    set.join(",")
}

/// A conduct that only some builds keep, named as `conductX` names it where that has it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ServerConduct {
    Elberethless,
    Survivor,
    Swapchestless,
    SparedNemesis,
    SparedVlad,
    SparedWizard,
    SparedHighPriest,
    SparedRiders,
    Artifactless,
    Petless,
    Deaf,
    Hallucinating,
    Bonesless,
    Containerless,
    Zapless,
    Potionless,
    Sokoban,
    Blind,
    Nudist,
}

impl ServerConduct {
    /// Those that a TNNT line claims. Each year only added bits, until the move to 5.0.
    pub(crate) fn of_tnnt(line: &Line<&str>) -> impl Iterator<Item = ServerConduct> + use<> {
        use ServerConduct::*;
        #[rustfmt::skip]
        let from_bit_12: &[ServerConduct] = match line.version.and_then(Ruleset::of_version) {
            Some(Ruleset::V36) => &[
                Elberethless, Survivor, Swapchestless, SparedNemesis, SparedVlad, SparedWizard,
                SparedHighPriest, SparedRiders, Artifactless, Petless, Deaf, Hallucinating,
                Bonesless, Containerless, Zapless, Potionless,
            ],
            Some(Ruleset::V50) => &[
                Sokoban, Petless, Elberethless, Survivor, Swapchestless, SparedNemesis, SparedVlad,
                SparedWizard, SparedHighPriest, SparedRiders, Artifactless, Deaf, Hallucinating,
                Bonesless, Containerless, Zapless, Potionless,
            ],
            _ => &[],
        };
        let set = |bits: Option<u64>, all: &'static [ServerConduct]| {
            let bits = bits.unwrap_or(0);
            (12..).zip(all).filter(move |(bit, _)| bits >> bit & 1 != 0).map(|(_, &one)| one)
        };
        set(line.conduct, from_bit_12).chain(set(line.achieve, &[Blind, Nudist]))
    }
}
