use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A family of NetHack versions that score alike, or a variant.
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
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Ruleset {
    /// 3.4.3, with or without a server's patches.
    #[serde(rename = "3.4.3")]
    #[strum(serialize = "3.4.3")]
    V343,
    /// 3.6.0 to 3.6.7.
    #[serde(rename = "3.6")]
    #[strum(serialize = "3.6")]
    V36,
    /// The development builds of 2020 to 2026, whose rules go by date.
    #[serde(rename = "3.7")]
    #[strum(serialize = "3.7")]
    V37,
    /// 5.0.0.
    #[serde(rename = "5.0")]
    #[strum(serialize = "5.0")]
    V50,
    /// EvilHack.
    EvilHack,
    /// xNetHack.
    XNetHack,
    /// UnNetHack.
    UnNetHack,
    /// SLASH'EM.
    SlashEm,
    /// dNetHack.
    DNetHack,
    /// Hack'EM.
    HackEm,
    /// SpliceHack.
    SpliceHack,
    /// GruntHack.
    GruntHack,
    /// SporkHack.
    SporkHack,
    /// DynaHack.
    DynaHack,
    /// GnollHack.
    GnollHack,
    /// NetHack4.
    NetHack4,
    /// FIQHack.
    FiqHack,
    /// NetHack Fourk.
    Fourk,
}

impl Ruleset {
    /// The rules of a vanilla version such as `3.6.7` or `3.7.0-143`.
    pub fn of_version(version: &str) -> Option<Ruleset> {
        match version.as_bytes() {
            [b'3', b'.', b'4', b'.', b'3'] => Some(Ruleset::V343),
            [major, b'.', minor] | [major, b'.', minor, b'.', b'0'..=b'9', ..] => {
                match (major, minor) {
                    (b'3', b'6') => Some(Ruleset::V36),
                    (b'3', b'7') => Some(Ruleset::V37),
                    (b'5', b'0') => Some(Ruleset::V50),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
