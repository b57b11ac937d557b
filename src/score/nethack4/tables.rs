//! NetHack4's rules as tables.

use serde_json::json;

use super::breakdown::{Inputs, Scale, prices};
use super::{CAP, NetHack4};
use crate::game::scoresheet::Category;
use crate::game::{Ending, Span};
use crate::score::{Listing, Rules, Tables};

pub(super) fn of(formula: &NetHack4, rules: &Rules) -> Tables {
    let least = |turns: i64| {
        let mut inputs = Inputs::any(formula, Ending::Ascended, rules);
        (inputs[Category::Turns], inputs.reached_sanctum) = (Span::exactly(turns), true);
        json!([turns, formula.total(&inputs).min])
    };
    let turns = [2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000];
    let log = |what: &str| format!("{} x log2({what} + 1)", formula.doubling());
    let root = |share: &str| format!("30,000 x the square root of {share}");
    let awards = [
        json!(["gold", CAP, log("gold gained")]),
        json!(["experience", CAP, root("(level - 1) / 29")]),
        json!(["exploration", CAP, root("(depth - 1) / (the Sanctum's depth - 1)")]),
        json!(["discoveries", CAP, root("the share of unknown object types that were identified")]),
        json!(["variety", CAP, root("the share of species of which one died")]),
        json!([
            "valuables",
            CAP,
            log("the price of gems and amulets") + ", on escaping or ascending"
        ]),
        json!([
            "artifacts",
            formula.log(formula.most_artifacts(rules)),
            log("their price") + ", outside containers"
        ]),
        json!(["turns", 0, format!("-{} x log2(turns / 2,000), beyond 2,000", formula.doubling())]),
        json!([
            "survival",
            null,
            "the sum x 200% for ascending, 100% for escaping, 90% for quitting, else 80%"
        ]),
    ];
    Tables {
        minimums: Some(Listing::new(&["turns", "minimum"], turns.map(least))),
        items: Some(prices(rules)),
        monsters: None,
        awards: Some(Listing::new(&["term", "most", "rule"], awards)),
    }
}
