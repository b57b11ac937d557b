//! NetHack's own formula, which most variants keep: points earned in play, gold and depth, a
//! multiplier for ascending, and then what the hero carried out.
//!
//! `bounds` holds what the rules prove, and `estimate` what is only likely.

pub(crate) mod awards;
mod bounds;
mod calculator;
mod checks;
mod claim;
mod engine;
mod estimate;
mod experience;
mod facts;
mod forecast;
mod multiplier;
pub(crate) mod possessions;
mod reckon;
mod remarks;
mod scoring;
mod terms;

pub(crate) use bounds::CarriedGold;
pub(crate) use calculator::events::Award;
pub use calculator::events::Play;
pub(crate) use engine::{Classic, gold_points, is_overflowed};
use engine::{Doubling, Terms};
pub use engine::{Score, Tally, depth_bonus};
pub use experience::Kill;
pub(crate) use experience::{KillRules, LaterKills, MOST_DEATHS, POINTS_PER_XP};
use facts::Facts;
pub(crate) use facts::devotion;
pub use multiplier::Multiplier;
use multiplier::Multipliers;
pub(crate) use scoring::Scoring;

use super::{Account, Case, Figures, Form, Formula, Itemised, Reckoning, Rules, Sum};
use crate::game::Check;

impl Formula for Classic {
    fn reckon(&self, case: &Case<'_>) -> Reckoning {
        reckon::reckon(case, &Facts::of(case, *self))
    }

    fn itemise(&self, case: &Case<'_>, figures: &Figures) -> Itemised {
        let Some(in_play) = figures.in_play else { return Itemised::default() };
        let facts = Facts::of(case, *self);
        let on_kills = case.dumplog.and_then(|dumplog| remarks::on_kills(&facts, dumplog, in_play));
        Itemised { terms: terms::terms(case, &facts, in_play), ..on_kills.unwrap_or_default() }
    }

    fn calculate(&self, form: Form<'_>, rules: Rules) -> Result<Sum, String> {
        calculator::calculate(form, Scoring { rules, formula: *self })
    }

    fn checks(&self) -> &'static [Check] {
        &checks::ALL
    }

    fn account(&self, case: &Case<'_>, figures: &Figures) -> Account {
        // A known bug can leave a score below the sum of its terms.
        let in_play = figures.in_play.filter(|in_play| in_play.max >= 0);
        in_play
            .map(|in_play| claim::account(case, &Facts::of(case, *self), in_play))
            .unwrap_or_default()
    }

    fn may_be_minimum(&self, case: &Case<'_>) -> bool {
        claim::may_be_minimum(&Facts::of(case, *self), case.points)
    }

    fn classic(&self) -> Option<Classic> {
        Some(*self)
    }
}
