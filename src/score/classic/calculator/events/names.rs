//! Looks up the names in an events file, and places a fault on its line.

use std::ops::Range;

use strum::VariantArray;

use super::file::{Kind, Name};
use crate::score::awards::{Class, Use};
use crate::score::{Rules, Species};
use crate::settings::SettingsError;
use crate::text::wording::unknown;

pub(super) type Read<T> = Result<T, SettingsError>;

/// A type of scroll, potion or wand.
pub(super) type ItemType = (Class, &'static str);

#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub text: &'a str,
    pub rules: &'a Rules,
}

impl Names<'_> {
    pub(super) fn fault(&self, span: Range<usize>, message: String) -> SettingsError {
        SettingsError::at(self.text, span, message)
    }

    fn unknown<'k>(
        &self,
        what: &str,
        name: &Name,
        known: impl IntoIterator<Item = &'k str>,
    ) -> SettingsError {
        self.fault(name.span(), unknown(what, name.get_ref(), known))
    }

    pub(super) fn role(&self, name: &Name) -> Read<&'static str> {
        let found = self.rules.role_code(name.get_ref());
        found.ok_or_else(|| self.unknown("role", name, self.rules.role_names()))
    }

    pub(super) fn kind(&self, name: &Name) -> Read<Kind> {
        let plain = name.get_ref().trim().to_lowercase().replace([' ', '_'], "-");
        let found = plain.parse().or_else(|_| plain.trim_end_matches('s').parse());
        found.map_err(|_| self.unknown("event", name, Kind::VARIANTS.iter().map(<&str>::from)))
    }

    pub(super) fn way(&self, name: &Name) -> Read<Use> {
        let found = name.get_ref().parse();
        found.map_err(|_| self.unknown("use", name, Use::VARIANTS.iter().map(<&str>::from)))
    }

    pub(super) fn species(&self, name: &Name) -> Read<&'static Species> {
        let rules = self.rules;
        let known = Species::all(rules).iter().map(Species::name);
        Species::find(name.get_ref(), rules).ok_or_else(|| self.unknown("species", name, known))
    }

    pub(super) fn item(&self, name: &Name) -> Read<ItemType> {
        let of_class = |class: Class| {
            class
                .types(self.rules)
                .into_iter()
                .map(move |name| (format!("{class} of {name}"), (class, name)))
        };
        let all: Vec<(String, ItemType)> = Class::ALL.into_iter().flat_map(of_class).collect();
        let wanted = name.get_ref().trim().to_lowercase().replacen("s of ", " of ", 1);
        let found = all.iter().find(|(spelling, _)| *spelling == wanted).map(|&(_, item)| item);
        found.ok_or_else(|| {
            self.unknown("item", name, all.iter().map(|(spelling, _)| spelling.as_str()))
        })
    }
}
