use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The conducts that every build keeps in bits 0 to 11 of `conduct`. Higher bits vary by server.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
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
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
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
