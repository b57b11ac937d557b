//! What an events file says that can be scored, but cannot happen.

use toml::Spanned;

use super::file::{Event, File, Kind};
use super::names::Names;
use crate::score::awards::{Class, Use};
use crate::text::wording::misspelt;

const HERO_LEVELS: std::ops::RangeInclusive<u8> = 1..=30;
/// Only a species that starts higher is ever above it.
const TOP_MONSTER_LEVEL: i64 = 50;

/// Variants have races of their own, so only a slip of the one that matters is doubted.
pub(super) fn of_race(file: &File) -> Option<String> {
    misspelt("race", file.race.as_ref()?, &["orc", "orcish"])
}

pub(super) fn of_event(names: Names<'_>, spanned: &Spanned<Event>) -> Option<String> {
    let event = spanned.get_ref();
    let doubt = match names.kind(&event.kind).ok()? {
        Kind::Kill | Kind::Photo => {
            let (species, level) = (names.species(event.species.as_ref()?).ok()?, event.level?);
            let is_too_high = i64::from(level) > species.levels().max.max(TOP_MONSTER_LEVEL);
            is_too_high.then(|| format!("no {} has level {level}", species.name()))
        }
        Kind::MajorConsultation => {
            let level = event.level.filter(|level| !HERO_LEVELS.contains(level))?;
            Some(format!("no hero has level {level}"))
        }
        Kind::MinorConsultation => {
            event.underpaid.then(|| "only a major consultation can be underpaid".to_owned())
        }
        Kind::Identify => {
            let (class, _) = names.item(event.item.as_ref()?).ok()?;
            let how = names.way(event.by.as_ref()?).ok()?;
            (!is_for(how, class))
                .then(|| format!("`{}` is no use for a {class}", <&str>::from(how)))
        }
        _ => None,
    };
    Some(names.fault(spanned.span(), doubt?).to_string())
}

fn is_for(how: Use, class: Class) -> bool {
    match how {
        Use::Watch | Use::Identify => true,
        Use::Read => class == Class::Scroll,
        Use::Quaff | Use::Dip | Use::Light => class == Class::Potion,
        Use::Zap | Use::ZapDown | Use::ZapSelf | Use::ZapEngulfer | Use::Engrave | Use::Break => {
            class == Class::Wand
        }
    }
}
