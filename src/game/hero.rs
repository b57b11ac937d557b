use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// One of NetHack's thirteen roles.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Role {
    Archeologist,
    Barbarian,
    Caveman,
    Healer,
    Knight,
    Monk,
    Priest,
    Ranger,
    Rogue,
    Samurai,
    Tourist,
    Valkyrie,
    Wizard,
}

impl Role {
    /// Reads an xlogfile's code (`Val`) or a role's name in either gender, in any letter case.
    pub fn from_name(name: &str) -> Option<Role> {
        let role = match &name.as_bytes().first_chunk::<3>()?.map(|b| b.to_ascii_lowercase()) {
            b"arc" => Role::Archeologist,
            b"bar" => Role::Barbarian,
            b"cav" => Role::Caveman,
            b"hea" => Role::Healer,
            b"kni" => Role::Knight,
            b"mon" => Role::Monk,
            b"pri" => Role::Priest,
            b"ran" => Role::Ranger,
            b"rog" => Role::Rogue,
            b"sam" => Role::Samurai,
            b"tou" => Role::Tourist,
            b"val" => Role::Valkyrie,
            b"wiz" => Role::Wizard,
            _ => return None,
        };
        let spelled = |full: &str| name.eq_ignore_ascii_case(full);
        (name.len() == 3 || spelled(role.into()) || spelled("Cavewoman") || spelled("Priestess"))
            .then_some(role)
    }

    /// The three letters that an xlogfile uses.
    pub fn code(self) -> &'static str {
        &<&str>::from(self)[..3]
    }
}

/// Lawful, neutral or chaotic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Alignment {
    Lawful,
    Neutral,
    Chaotic,
}

impl Alignment {
    /// The three letters that an xlogfile uses.
    pub fn code(self) -> &'static str {
        match self {
            Alignment::Lawful => "Law",
            Alignment::Neutral => "Neu",
            Alignment::Chaotic => "Cha",
        }
    }
}

/// How the hero's final alignment stands to the starting one, which sets an ascension's multiplier.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Devotion {
    /// In the starting alignment, and never converted.
    #[default]
    Original,
    /// Converted, and back in the starting alignment by a helm of opposite alignment.
    Restored,
    /// In another alignment.
    Changed,
}
