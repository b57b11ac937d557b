//! Who wins a tournament, and which of its games need a person.

mod entry;
mod highest;
mod notes;
mod ranking;
mod review;
mod rulings;
mod season;
mod streaks;
mod trophy;

pub(crate) use entry::{Entries, Entry};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use highest::HighScores;
pub(crate) use notes::tells_of_another_row;
pub(crate) use ranking::{Award, Standing, Value};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use review::{Docket, Matter, Review, Stake};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use rulings::{Ruled, Rulings};
pub(crate) use season::Season;
pub(crate) use trophy::Trophy;
