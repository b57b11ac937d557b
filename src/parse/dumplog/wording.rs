//! What a dumplog's wording shows of the game that wrote it.

use crate::game::Ruleset;

/// Which generation's headings a dumplog has.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Unknown,
    V343,
    Later,
    /// Both, as when colons were lost.
    Mixed,
}

/// What the readers noticed beside the facts. None of it is text that a player chose.
#[derive(Default)]
pub(crate) struct Wording {
    pub style: Style,
    /// The variant that alone, with its forks, has some of the wording.
    pub mark: Option<Ruleset>,
    /// Whether it has the headings or the farewell of another family of games.
    pub is_foreign: bool,
    /// Whether it has some other heading that is not known here.
    pub has_strange_heading: bool,
    /// The role in the line that introduces the hero.
    pub role: Option<String>,
    /// Without that line, the words that may be the role's name, the likeliest first.
    pub titles: Vec<String>,
    /// "Your alignment was 12", which 3.4.3 always says and SLASH'EM does not.
    pub states_alignment_record: bool,
    /// A `Killer:` line, as in 3.4.3 and its forks.
    pub names_killer: bool,
    /// Whether the last line tells of an ending that NetHack lacks.
    pub has_variant_ending: bool,
    /// Whether some row may be what is left of a lost section.
    pub has_stray_rows: bool,
}

impl Wording {
    pub(super) fn note_style(&mut self, style: Style) {
        self.style = match (self.style, style) {
            (own, Style::Unknown) => own,
            (own, _) if own == Style::Unknown || own == style => style,
            _ => Style::Mixed,
        };
    }
}
