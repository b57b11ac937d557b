/// How a game was played, as far as the rules care. The `mode` column has the game's own word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Mode {
    Normal,
    /// Debug mode, which can skip any level.
    Wizard,
    Explore,
    /// A variant's own, such as `polyinit`.
    Other,
}

impl Mode {
    /// Reads the word that a line or a dumplog uses.
    #[inline]
    pub(crate) fn named(name: &str) -> Mode {
        match name {
            "normal" => Mode::Normal,
            "wizard" | "debug" => Mode::Wizard,
            "explore" | "discover" => Mode::Explore,
            _ => Mode::Other,
        }
    }
}
