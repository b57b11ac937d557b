//! Who wins a tournament.

mod entry;
mod season;
mod standings;
mod streaks;

pub use crate::settings::acknowledgements::Acknowledgements;
pub(crate) use crate::settings::tournament::PRESETS;
pub use crate::settings::tournament::Tournament;
pub(crate) use entry::{Entries, Entry};
pub(crate) use season::Season;
pub(crate) use standings::{Standing, Trophy, Value};
