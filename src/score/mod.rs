//! The score engine: pure arithmetic and the game's tables.
//!
//! ```
//! use nhaudit::game::{Ending, Ruleset};
//! use nhaudit::score::{Rules, Tally};
//!
//! let mut tally = Tally::new(Ending::Died, 22);
//! tally.in_play = 1234;
//! tally.gold = 1001;
//! let score = tally.score(&Rules::new(Ruleset::V36));
//! assert_eq!((score.gold_points, score.depth_points, score.points), (901, 3050, 5185));
//! ```

pub(crate) mod awards;
mod engine;
mod experience;
mod items;
mod rules;
mod species;

pub use engine::{Multiplier, Score, Tally, depth_bonus};
pub(crate) use engine::{SANCTUM, gold_points, is_overflowed};
pub use experience::Kill;
pub(crate) use experience::{POINTS_PER_XP, experience_for_level, level_for_experience};
pub use items::{Item, ItemKind};
pub(crate) use rules::Change;
pub use rules::Rules;
pub use species::Species;
pub(crate) use species::Trait;
