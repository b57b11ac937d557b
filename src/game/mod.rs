//! The vocabulary: what a log says about a game, in the game's own words.

mod conduct;
mod day;
mod dumplog;
mod ending;
mod finding;
mod hero;
mod line;
mod mode;
mod named;
mod ruleset;
pub(crate) mod scoresheet;
mod span;
pub(crate) mod statement;
mod variant;

pub use conduct::{Achievement, Conduct};
pub(crate) use day::{Day, Days, day_number};
pub(crate) use dumplog::QUARTER_HOUR;
pub use dumplog::{
    Branch, Clock, Closing, Dumplog, Held, Inventory, Listed, Overview, Part, Seen, Slain,
    Vanquished,
};
pub use ending::Ending;
pub use finding::{Check, Code, Finding, Severity};
pub use hero::{Alignment, Devotion, Role};
pub use line::Line;
pub use mode::Mode;
pub use named::Named;
pub use ruleset::Ruleset;
pub use span::Span;
pub use variant::Variant;
