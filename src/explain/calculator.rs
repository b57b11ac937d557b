//! A score from facts that a player gives, for planning a run.

use serde::Serialize;

use super::Receipt;
use crate::game::{Ending, Ruleset};
pub(crate) use crate::score::Form;
use crate::score::{Rules, Sum};

/// It serialises as `score` prints it.
#[derive(Serialize)]
pub(crate) struct Calculation {
    ruleset: Ruleset,
    ending: Ending,
    #[serde(flatten)]
    pub sum: Sum,
    #[serde(skip)]
    pub receipt: Receipt,
}

impl Form<'_> {
    /// The error names a role or an item that the game does not have.
    pub(crate) fn calculate(self) -> Result<Calculation, String> {
        let Form { ruleset, ending, .. } = self;
        let rules = Rules::new(ruleset);
        let unknown = || format!("the formula of {} is not known", ruleset.title());
        let sum = rules.book().formula.ok_or_else(unknown)?.calculate(self, rules)?;
        let deed = if ending == Ending::Trickery { "was tricked" } else { ending.into() };
        let receipt = Receipt {
            title: format!("A hero who {deed}"),
            ruleset: Some(ruleset),
            points: Some(sum.points),
            terms: sum.terms.clone(),
            remarks: sum.remarks.clone(),
            ..Receipt::default()
        };
        Ok(Calculation { ruleset, ending, sum, receipt })
    }
}
