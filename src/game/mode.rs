use strum::{EnumString, IntoStaticStr};

/// How a game was played. Variants have more modes, which only a tournament's rules care for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// An ordinary game.
    Normal,
    /// Debug mode, which can skip any level.
    #[strum(to_string = "wizard", serialize = "debug")]
    Wizard,
    /// The hero can refuse to die.
    #[strum(to_string = "explore", serialize = "discover")]
    Explore,
    /// The hero began as a monster.
    Polyinit,
    /// The player chose the dungeon's seed.
    SetSeed,
    /// Fourk's harder game, which scores double.
    Challenge,
    /// GnollHack's game in which a dead hero revives.
    Modern,
    /// GnollHack's modern game with saves that can be loaded again.
    Casual,
    /// GnollHack's classic game with such saves.
    Reloadable,
    /// Any other game that GnollHack logs with `scoring=no`.
    #[strum(to_string = "non-scoring")]
    NonScoring,
}

impl Mode {
    /// Whether the game itself keeps such a game off its high-score list.
    pub(crate) fn is_unscored(self) -> bool {
        use Mode::*;
        matches!(self, Wizard | Explore | Casual | Reloadable | NonScoring)
    }
}
