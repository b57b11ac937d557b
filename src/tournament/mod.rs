//! Which games count, what an admin has decided, and who wins.

mod acknowledge;
mod entry;
mod rules;
mod season;
mod standings;
mod streaks;

pub use acknowledge::Acknowledgements;
pub(crate) use entry::{Entries, Entry};
pub(crate) use rules::PRESETS;
pub use rules::Tournament;
pub(crate) use season::Season;
pub(crate) use standings::{Standing, Trophy, Value};
