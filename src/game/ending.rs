use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// How a game ended, as far as the score cares.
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
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Ending {
    /// Offered the Amulet to the right god.
    Ascended,
    /// Left the dungeon alive.
    Escaped,
    /// Gave up.
    Quit,
    /// The game found its level files tampered with or missing.
    Trickery,
    /// Any death.
    Died,
    /// The game crashed.
    Panicked,
}

/// The ways to die, as a dumplog's last line words them.
#[rustfmt::skip]
const DEATHS: [&str; 11] = [
    "died", "choked", "were poisoned", "starved", "drowned", "burned", "dissolved in the lava",
    "were crushed", "turned to stone", "turned into slime", "were genocided",
];

#[rustfmt::skip]
const VARIANT_DEATHS: [&str; 10] = [
    "were betrayed", "were decapitated", "were disintegrated", "were incinerated",
    "were annihilated", "were overwound and exploded", "turned to gold", "turned to glass",
    "turned into a weeping angel", "got tyranosaurus rekt",
];

/// JNetHack's words.
const JAPANESE_WIN: &str = "昇天した";
const JAPANESE_ESCAPE: &str = "脱出した";
const JAPANESE_QUIT: &str = "抜けた";

impl Ending {
    /// Classifies a vanilla `death` text. Only whole words count, because a player can name a
    /// killer and `quit while already on Charon's boat` is a death.
    pub fn of_death(death: &str) -> Ending {
        let (ending, word) = match death.as_bytes().first() {
            Some(b'a') if death.starts_with("a ") => (Ending::Trickery, "a trickery"),
            Some(b'a') => (Ending::Ascended, "ascended"),
            Some(b'e') => (Ending::Escaped, "escaped"),
            Some(b'q') => (Ending::Quit, "quit"),
            Some(b't') => (Ending::Trickery, "trickery"),
            Some(b'p') => (Ending::Panicked, "panic"),
            _ => return Ending::Died,
        };
        let Some(rest) = death.strip_prefix(word) else { return Ending::Died };
        let rest = [" (with the Amulet)", " (in celestial disgrace)", " (with a fake Amulet)"]
            .iter()
            .find_map(|remark| rest.strip_prefix(remark))
            .unwrap_or(rest);
        if rest.is_empty() || rest.starts_with(", while ") { ending } else { Ending::Died }
    }

    /// Classifies a variant's `death` text, where there are more ways to win and to escape.
    pub(crate) fn of_variant_death(death: &str) -> Ending {
        if Ending::reads_as_win(death) {
            Ending::Ascended
        } else if death.starts_with("escaped") || death.starts_with(JAPANESE_ESCAPE) {
            Ending::Escaped
        } else if death.starts_with("quit (")
            || death.starts_with("quit, ")
            || death == JAPANESE_QUIT
        {
            Ending::Quit
        } else if matches!(death, "killed by trickery" | "killed by a trickery") {
            // UnNetHack's prefixes are out of step with its endings.
            Ending::Trickery
        } else {
            Ending::of_death(death)
        }
    }

    /// Classifies the words after "when you" in a dumplog's last line, in any variant.
    pub(crate) fn of_verb(verb: &str) -> Option<Ending> {
        match verb {
            "ascended" | "defied the gods and escaped" => Some(Ending::Ascended),
            "escaped" => Some(Ending::Escaped),
            "quit" => Some(Ending::Quit),
            "were tricked" => Some(Ending::Trickery),
            "panicked" => Some(Ending::Panicked),
            _ => (DEATHS.contains(&verb) || VARIANT_DEATHS.contains(&verb)).then_some(Ending::Died),
        }
    }

    /// Whether only variants end a dumplog with these words.
    pub(crate) fn is_variant_verb(verb: &str) -> bool {
        verb.starts_with("defied") || VARIANT_DEATHS.contains(&verb)
    }

    /// Whether a `death` text is a win in any variant.
    pub(crate) fn reads_as_win(death: &str) -> bool {
        death.starts_with("ascended")
            || death.starts_with("defied")
            || death.starts_with(JAPANESE_WIN)
            || death == "escaped (with amulet)"
    }

    /// Whether gems, amulets, artifacts and pets add to the score.
    pub fn scores_possessions(self) -> bool {
        matches!(self, Ending::Ascended | Ending::Escaped)
    }
}
