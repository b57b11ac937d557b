//! What NetHack's formula can say of a low win.

mod excess;
mod remainder;

use super::awards;
use super::facts::Facts;
use crate::game::{Day, Role, Span};
use crate::score::{Account, Case, Change};
use crate::text::wording::commas;
use excess::Excess;

pub(super) fn account(case: &Case<'_>, facts: &Facts, in_play: Span) -> Account {
    let (excess, rules) = (Excess::of(case, facts, in_play, case.points), &facts.rules);
    let mut account = Account {
        shares: excess.account(),
        savings: excess.savings(),
        awards: remainder::explanations(case, facts, in_play),
        ..Account::default()
    };
    if facts.role == Some(Role::Tourist) && rules.has(Change::TouristExperience) {
        let game = rules.book().title.trim_start_matches("NetHack ");
        let who = match rules.arrival(Change::TouristExperience) {
            Some(Day::FIRST) | None => format!("A {game} Tourist"),
            Some(day) => format!("A Tourist in a build since {day}"),
        };
        let forced =
            commas(facts.multipliers.least.apply(awards::tourist_ascension(facts.depth.min)));
        account.remarks.push(format!(
            "{who} cannot reach the table's minimum: each new level pays, and the Sanctum and the Planes alone pay {forced} or more."
        ));
        account.refutation = facts.unpaid_to_tourist(in_play).map(|due| {
            format!(
                "a {game} Tourist earns at least {} in play, but the score leaves less",
                commas(due)
            )
        });
    }
    account
}

pub(super) fn may_be_minimum(facts: &Facts, points: i64) -> bool {
    let carries_nothing = facts.possessions.total().min == 0 && facts.gold_points().min == 0;
    let is_least = facts.multipliers.least == facts.rules.least_multiplier();
    let depths = facts.rules.book().dungeon.map_or(facts.depth, |dungeon| dungeon.of_wins());
    carries_nothing
        && is_least
        && (depths.min..=depths.max).any(|depth| facts.rules.minimum(depth) == points)
}
