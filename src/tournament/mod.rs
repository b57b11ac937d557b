//! Which games count, what an admin has decided, and who wins.

mod acknowledge;
mod rules;
pub(crate) mod standings;

pub use acknowledge::Acknowledgements;
pub(crate) use rules::PRESETS;
pub use rules::Tournament;
