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
mod bestiary;
mod books;
mod changes;
mod engine;
mod experience;
mod items;
mod multiplier;
mod release;
pub(crate) mod rulebook;
mod rules;
mod species;
mod tsv;

pub(crate) use changes::Change;
pub(crate) use engine::{Doubling, Formula, Terms, gold_points, is_overflowed};
pub use engine::{Score, Tally, depth_bonus};
pub use experience::Kill;
pub(crate) use experience::{LaterKills, MOST_DEATHS, POINTS_PER_XP};
pub use items::{Item, ItemKind};
pub use multiplier::Multiplier;
pub(crate) use multiplier::Multipliers;
pub(crate) use release::Release;
pub use rules::Rules;
pub use species::Species;
pub(crate) use species::Trait;
