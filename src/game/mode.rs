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
}

impl Mode {
    /// Whether the game itself keeps such a game off its high-score list.
    pub(crate) fn is_unscored(self) -> bool {
        matches!(self, Mode::Wizard | Mode::Explore)
    }
}
