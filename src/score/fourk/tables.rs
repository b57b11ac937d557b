//! Fourk's rules as tables.

use serde_json::json;

use super::conducts::NAMES;
use super::{CAP, Fourk, GOALS, MOST_ARTIFACTS, speed};
use crate::game::Ending;
use crate::score::nethack4::breakdown::{Inputs, Scale, prices};
use crate::score::{Listing, Rules, Tables};

pub(super) fn of(formula: &Fourk, rules: &Rules) -> Tables {
    let least = |(mode, challenge): (&str, bool)| {
        let mut win = Inputs::any(formula, Ending::Ascended, rules);
        win.challenge = Some(challenge);
        json!([mode, formula.minimum(&win)])
    };
    let categories = [
        json!(["gold", CAP, "a tenth of the gold gained"]),
        json!(["experience", CAP, "100 x (level - 1)"]),
        json!(["exploration", CAP, "30 x (depth - 1), or the most for the Sanctum"]),
        json!(["discoveries", CAP, "50 for each object type identified"]),
        json!(["variety", CAP, "50 for each species of which one died"]),
        json!(["valuables", CAP, "in a win, a tenth of the price of gems and amulets"]),
        json!(["artifacts", 1000 * MOST_ARTIFACTS, "in a win, 1,000 each"]),
        json!([
            "turns",
            speed(1),
            "in a win, 1 for each short of 20,000, and 1 for every 20 short of 100,000"
        ]),
        json!([
            "survival",
            null,
            "the sum x 10 for ascending, 5 for escaping, else 3; twice that in challenge mode"
        ]),
    ];
    let goal = |&(name, milestones, points): &(&str, &[_], i64)| {
        let milestones: Vec<&str> = milestones.iter().map(<&str>::from).collect();
        json!([
            format!("goal: {}", milestones.join(" + ")),
            points,
            format!("{name}, if it is the best goal")
        ])
    };
    let conducts = formula.conducts;
    let each = NAMES.iter().zip(conducts.each).filter(|(_, points)| **points > 0);
    let each = each.map(|(name, points)| json!([format!("conduct: {name}"), points, "in a win"]));
    let sets = conducts.sets.iter().map(|(bits, points)| {
        let names: Vec<&str> = bits.iter().map(|&bit| NAMES[bit]).collect();
        json!([
            format!("conduct: {}", names.join(" + ")),
            points,
            "in a win, besides each one's own"
        ])
    });
    let by_number = [
        json!(["conduct: any", 1000, "in a win, for each one kept, and twice from the eleventh"]),
        json!(["conduct: all", conducts.for_all, "in a win"]),
    ];
    let awards = categories
        .into_iter()
        .chain(GOALS.iter().map(goal))
        .chain(each)
        .chain(sets)
        .chain(by_number);
    Tables {
        minimums: Some(Listing::new(
            &["mode", "minimum"],
            [("normal", false), ("challenge", true)].map(least),
        )),
        items: Some(prices(rules)),
        monsters: None,
        awards: Some(Listing::new(&["term", "most", "rule"], awards)),
    }
}
