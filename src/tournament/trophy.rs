//! The trophies, and which games compete with each other for one.

use strum::{IntoStaticStr, VariantArray};

use super::entry::{Build, Entry};
use crate::game::Variant;
use crate::settings::tournament::Tournament;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Trophy {
    LowestWin,
    LowestExcess,
    HighestScore,
    Streak,
    ZScore,
    FewestTurns,
    Fastest,
    MostConducts,
}

/// The games that compete with each other. A part that the rules do not go by is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Division<'a> {
    pub variant: Option<&'a str>,
    pub release: Option<&'a str>,
}

impl Trophy {
    /// Whether one game wins it, and not a player's record.
    pub(crate) fn is_for_game(self) -> bool {
        !matches!(self, Trophy::Streak | Trophy::ZScore)
    }

    pub(super) fn is_for_points(self) -> bool {
        matches!(self, Trophy::LowestWin | Trophy::LowestExcess | Trophy::HighestScore)
    }

    pub(super) fn is_for_least(self) -> bool {
        matches!(
            self,
            Trophy::LowestWin | Trophy::LowestExcess | Trophy::FewestTurns | Trophy::Fastest
        )
    }

    /// What the game is kept apart under, for this trophy.
    pub(crate) fn division<'a>(self, build: Build<'a>, rules: &Tournament) -> Division<'a> {
        let file = &rules.file;
        let is_apart = file.tables_per_variant
            || match self {
                Trophy::HighestScore => file.highest_per_variant,
                _ => file.per_variant || file.per_version,
            };
        // These games have formulas of their own, so their points mean nothing beside NetHack's.
        let has_own_points = matches!(
            build.variant.and_then(|variant| variant.known()),
            Some(Variant::GnollHack | Variant::NetHack4 | Variant::FiqHack | Variant::Fourk)
        );
        let names_variant = is_apart || self.is_for_points() && has_own_points;
        Division {
            variant: build.variant.filter(|_| names_variant).map(|variant| variant.text()),
            release: (is_apart && file.per_version).then(|| build.release()).flatten(),
        }
    }

    /// Which of the trophy's tables the game is in.
    pub(super) fn table<'a>(self, build: Build<'a>, rules: &Tournament) -> Division<'a> {
        let has_tables = self.is_for_game() || rules.file.tables_per_variant;
        if has_tables { self.division(build, rules) } else { Division::default() }
    }

    /// The server that a streak is kept to.
    pub(crate) fn server<'a>(self, game: &'a Entry, rules: &Tournament) -> Option<&'a str> {
        let is_kept = rules.file.streak_per_server || rules.file.streak_per_log;
        game.server().filter(|_| self == Trophy::Streak && is_kept)
    }
}
