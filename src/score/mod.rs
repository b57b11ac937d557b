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

mod bestiary;
mod books;
mod changes;
pub(crate) mod classic;
pub(crate) mod depth;
mod formula;
mod fourk;
mod gnollhack;
mod items;
mod nethack4;
mod release;
pub(crate) mod rulebook;
mod rules;
mod species;
mod tsv;

use strum::VariantArray;

pub(crate) use changes::Change;
pub use classic::{Kill, Multiplier, Score, Tally, depth_bonus};
pub(crate) use classic::{LaterKills, MOST_DEATHS, POINTS_PER_XP, awards, is_overflowed};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use formula::{
    Account, Case, FinalState, Form, Formula, Itemised, Listing, Reckoning, Saving, Share, Sum,
    Tables, limits, whole_number,
};
pub use formula::{Citation, Figures, KillWorth, LowScore, Term};
pub use items::{Item, ItemKind};
pub(crate) use release::Release;
pub use rules::Rules;
pub use species::Species;
pub(crate) use species::Trait;

use crate::game::{Check, Ruleset};

/// The checks of every formula, each once.
pub(crate) fn checks() -> impl Iterator<Item = &'static Check> {
    let books = Ruleset::VARIANTS.iter().flat_map(|&ruleset| books::of(ruleset));
    let own = books.filter_map(|book| book.formula).flat_map(|formula| formula.checks());
    let mut seen = foldhash::HashSet::default();
    limits::ALL.iter().chain(own).filter(move |check| seen.insert(check.code))
}
