//! The checks. Each holds its code, its explanation and its logic together.

mod agreement;
mod bugs;
mod items;
mod line;
mod play;
pub(crate) mod reading;
mod registry;
mod vanquished;

pub(super) use registry::run;

use super::Game;
use crate::game::{Check, Finding, Severity};
use crate::score::{self, Case};

impl Check {
    /// Every check.
    pub fn all() -> impl Iterator<Item = &'static Check> {
        (score::checks().chain(registry::checks()))
            .chain([&line::REPEATED_KEY])
            .chain(&reading::ALL)
            .chain(&super::typical::CHECKS)
    }
}

/// The checks that hold whatever the rules.
#[inline]
pub(super) fn on_any_game(game: &mut Game<&str>) {
    if let Some(finding) = line::repeated_key(&game.fields) {
        game.add(finding);
    }
    if let Some(finding) = game.dumplog().and_then(reading::unread_part) {
        game.add(finding);
    } else if game.lacks_dumplog() && game.is_ascension() {
        reading::missing_dumplog(game).into_iter().for_each(|finding| game.add(finding));
    }
}
