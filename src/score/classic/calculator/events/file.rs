//! The events file as it is written.

use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantArray};
use toml::Spanned;

use crate::game::Role;
use crate::score::Change;
use crate::score::awards::Circumstances;

pub(super) type Name = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    pub role: Option<Name>,
    pub race: Option<String>,
    /// The types known from the start, besides the role's usual ones.
    #[serde(default)]
    pub known: Vec<Name>,
    #[serde(default, alias = "events")]
    pub event: Vec<Spanned<Event>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Event {
    #[serde(alias = "type")]
    pub kind: Name,
    count: Option<u32>,
    pub species: Option<Name>,
    pub level: Option<u8>,
    pub ac: Option<i8>,
    #[serde(default)]
    pub revived: bool,
    #[serde(default)]
    pub amphibious: bool,
    pub item: Option<Name>,
    pub by: Option<Name>,
    #[serde(default)]
    unseen: bool,
    #[serde(default)]
    confused: bool,
    wearing: Option<Wearing>,
    /// The use had no effect that the hero could notice.
    #[serde(default)]
    pub no_effect: bool,
    pub form: Option<Form>,
    #[serde(default)]
    pub underpaid: bool,
    pub forgets: Option<Vec<Name>>,
    pub difficulty: Option<u8>,
    pub hp: Option<u16>,
}

impl Event {
    pub(super) fn count(&self) -> i64 {
        self.count.unwrap_or(1).into()
    }

    pub(super) fn circumstances(&self) -> Circumstances {
        Circumstances {
            confused: self.confused,
            unseen: self.unseen,
            naked: self.wearing == Some(Wearing::Nothing),
            in_scales: self.wearing == Some(Wearing::Scales),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wearing {
    #[serde(alias = "armour")]
    Armor,
    Nothing,
    Scales,
}

/// The body that eats a tripe ration.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Form {
    Orc,
    /// One that is not humanoid.
    Carnivore,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Kind {
    Kill,
    Identify,
    Amnesia,
    MindFlayer,
    SqueakyBoard,
    Tripe,
    Sink,
    Novel,
    MinorConsultation,
    MajorConsultation,
    Disarm,
    NewLevel,
    Photo,
    HealPet,
    DeadCat,
    LiveCat,
    GainLevel,
}

impl Kind {
    /// The rule without which it pays nothing, and the only role that it pays.
    pub(super) fn requires(self) -> (Option<Change>, Option<Role>) {
        match self {
            Kind::Novel => (Some(Change::NovelsAndTaming), None),
            Kind::Disarm => (Some(Change::DisarmingPays), None),
            Kind::NewLevel | Kind::Photo => (Some(Change::TouristExperience), Some(Role::Tourist)),
            Kind::HealPet => (Some(Change::HealerExperience), Some(Role::Healer)),
            Kind::DeadCat => (Some(Change::DeadCatPays), None),
            Kind::LiveCat => (Some(Change::LiveCatPays), None),
            _ => (None, None),
        }
    }
}
