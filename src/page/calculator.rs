//! The calculator's form, and a rulebook's tables.

use std::str::FromStr;

use askama::Template;
use serde::Deserialize;
use serde_json::json;
use strum::VariantArray;

use crate::columns::{Cell, Table};
use crate::explain::Play;
use crate::explain::calculator::Form;
use crate::game::{Devotion, Ending, Ruleset};
use crate::report::html::{Grid, Places, Slip, cut};
use crate::report::tables::Which;
use crate::score::{FinalState, Item, Rules, whole_number};

/// The game keeps a depth in a signed byte.
const DEEPEST: i64 = 127;
const LONGEST_QUOTE: usize = 40;

/// The fields as they were typed.
#[derive(Deserialize)]
struct Fields {
    ruleset: String,
    ending: String,
    depth: String,
    alignment: String,
    role: String,
    in_play: String,
    gold: String,
    start_gold: String,
    pet_hp: String,
    items: String,
    events: String,
    /// A box is sent only if it is ticked.
    future_lost: Option<String>,
}

#[derive(Template)]
#[template(path = "calculation.html")]
struct CalculationView<'a> {
    warnings: &'a [String],
    receipt: Slip<'a>,
    events: Option<Grid>,
}

#[derive(Template)]
#[template(path = "tables.html")]
struct TablesView {
    game: &'static str,
    tables: Vec<(&'static str, Result<Grid, String>)>,
}

/// The entries of the form's menus for one ruleset, as JSON: a list of values and labels for each.
/// `judged` has the games that can be checked.
pub fn choices(ruleset: &str) -> Result<String, String> {
    let rules = Rules::new(choice(ruleset)?);
    let same = |name: &'static str| [name, name];
    let entry = |&ruleset: &Ruleset| [ruleset.into(), ruleset.title()];
    // The form has only the fields of NetHack's own formula.
    let rulesets = Ruleset::VARIANTS.iter().filter(|&&one| Rules::new(one).classic().is_some());
    let endings = [Ending::Ascended, Ending::Escaped, Ending::Quit, Ending::Died, Ending::Trickery];
    let alignments: [[&str; 2]; 3] = [
        [Devotion::Original.into(), "the starting one"],
        [Devotion::Restored.into(), "converted, helmed back"],
        [Devotion::Changed.into(), "another"],
    ];
    let roles = [["", "any"]].into_iter().chain(rules.role_names().into_iter().map(same));
    let menus = json!({
        "judged": Ruleset::VARIANTS.iter().map(entry).collect::<Vec<_>>(),
        "ruleset": rulesets.map(entry).collect::<Vec<_>>(),
        "ending": endings.map(|ending| same(ending.into())),
        "alignment": alignments,
        "role": roles.collect::<Vec<_>>(),
        "item": Item::all(&rules).map(|item| same(item.name)).collect::<Vec<_>>(),
    });
    Ok(menus.to_string())
}

/// The receipt for a form, which is a JSON object of texts named as the flags of `score` are.
pub fn calculate(form: &str) -> Result<String, String> {
    let fields: Fields = super::form(form)?;
    let ruleset = choice(&fields.ruleset)?;
    let role = Some(fields.role.as_str()).filter(|role| !role.is_empty());
    let items = fields.items.lines().map(str::trim).filter(|item| !item.is_empty());
    let play = match fields.events.trim() {
        "" => Ok(Play::default()),
        _ => Play::from_toml(&fields.events, &Rules::new(ruleset), role),
    };
    let form = Form {
        ruleset,
        role,
        ending: choice(&fields.ending)?,
        depth: optional("Deepest level", &fields.depth, DEEPEST)?,
        in_play: number("Points earned in play", &fields.in_play, i64::MAX)?,
        play: play.map_err(|fault| format!("Events: {fault}"))?,
        gold: number("Gold at the end", &fields.gold, i64::MAX)?,
        start_gold: optional("Gold at the start", &fields.start_gold, i64::MAX)?,
        devotion: choice(&fields.alignment)?,
        future_lost: fields.future_lost.is_some(),
        items: &items.map(str::to_owned).collect::<Vec<_>>(),
        pet_hp: number("Pets' hit points", &fields.pet_hp, i64::MAX)?,
        state: FinalState::default(),
    };
    let (calculation, places) = (form.calculate()?, Places::default());
    let events = calculation.sum.events.iter();
    let events = events.map(|award| vec![Cell::text(&award.what), Cell::Int(award.points)]);
    let events = Table::new(&["event", "points"], events);
    let view = CalculationView {
        warnings: &calculation.sum.warnings,
        receipt: Slip::new(&calculation.receipt, &places),
        events: (!events.rows.is_empty()).then(|| Grid::new("events", &events)),
    };
    Ok(view.to_string())
}

/// The tables of minimums, items, awards and monsters for one ruleset.
pub fn tables(ruleset: &str) -> Result<String, String> {
    let ruleset: Ruleset = choice(ruleset)?;
    let headings = [
        (Which::Minimums, "Minimums: the least that a win scores, by depth and alignment"),
        (Which::Items, "Items: gems, amulets and artifacts"),
        (Which::Awards, "Awards: the sources of points in play"),
        (Which::Monsters, "Monsters: what each kill scores"),
    ];
    let grid = |which: Which| which.of(ruleset).map(|table| Grid::new(which, &table));
    let tables = headings.into_iter().map(|(which, heading)| (heading, grid(which))).collect();
    Ok(TablesView { game: ruleset.title(), tables }.to_string())
}

/// The value of a menu.
pub(super) fn choice<T: FromStr>(value: &str) -> Result<T, String> {
    value.parse().map_err(|_| format!("`{}` is not on the menu.", cut(value, LONGEST_QUOTE)))
}

/// An empty field is left to the formula, which takes a value that is possible.
fn optional(label: &str, typed: &str, most: i64) -> Result<Option<i64>, String> {
    (!typed.trim().is_empty()).then(|| number(label, typed, most)).transpose()
}

/// An empty field is 0.
fn number(label: &str, typed: &str, most: i64) -> Result<i64, String> {
    let typed = Some(typed.trim()).filter(|typed| !typed.is_empty()).unwrap_or("0");
    whole_number(typed).filter(|value| (0..=most).contains(value)).ok_or_else(|| {
        let typed = cut(typed, LONGEST_QUOTE);
        let range = if most < i64::MAX { &format!("from 0 to {most}") } else { "of 0 or more" };
        format!("{label}: `{typed}` is no whole number {range}.")
    })
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn a_number_is_read_as_people_type_it_or_refused() {
        for (typed, value) in [("", 0), (" 1500 ", 1500), ("1,500", 1500), ("1 500", 1500)] {
            assert_eq!(number("Gold", typed, 2000), Ok(value));
        }
        for typed in ["1,5", "1.500", "-1", "2001", "lots"] {
            assert!(number("Gold", typed, 2000).is_err_and(|why| why.contains(typed)));
        }
    }
}
