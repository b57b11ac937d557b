//! A rulebook as tables.

mod awards;

use std::io::{self, Write};

use serde_json::Value;

use super::terminal;
use crate::columns::{Cell, Table};
use crate::game::{Devotion, Ending, Ruleset, Span};
use crate::score::classic::Scoring;
use crate::score::{Item, Kill, Listing, Rules, Species, Tables, Tally, Trait};

/// A hundred gold pieces weigh one unit, and a usual ascension doubles them.
const GOLD_POINTS_PER_WEIGHT: f64 = 200.0;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Which {
    /// The least ascension score at each Sanctum depth, and with each alignment
    Minimums,
    /// What each gem, amulet and artifact scores, and whether that beats its weight in gold (200 a unit)
    Items,
    /// What each kill scores, unarmoured: at the base level, and at the lowest and highest
    Monsters,
    /// Every source of in-play points, and which uses of each scroll, potion and wand pay
    Awards,
}

impl Which {
    /// The error says that the rulebook lacks this part.
    pub(crate) fn of(self, ruleset: Ruleset) -> Result<Table, String> {
        let rules = Rules::new(ruleset);
        let book = rules.book();
        if let Some(formula) = book.formula.filter(|formula| formula.classic().is_none()) {
            let Tables { minimums, items, monsters, awards } = formula.tables(&rules);
            let listing = match self {
                Which::Minimums => minimums,
                Which::Items => items,
                Which::Monsters => monsters,
                Which::Awards => awards,
            };
            let is_unused = || format!("{} has no table of {self}: see its awards", book.title);
            return listing.map(listed).ok_or_else(is_unused);
        }
        let table = match self {
            Which::Minimums => (rules.classic().zip(book.dungeon))
                .map(|(rules, dungeon)| minimums(&rules, dungeon.of_wins())),
            Which::Items => book.items.map(|_| items(&rules)),
            Which::Monsters => book.species.map(|_| monsters(&rules)),
            Which::Awards => book.awards.map(|own| awards::table(&rules, &own)),
        };
        table.ok_or_else(|| format!("the {self} of {} are not known", book.title))
    }

    pub(crate) fn print(self, out: &mut impl Write, table: &Table) -> io::Result<()> {
        match self {
            // NetHack's own are too long for a grid.
            Which::Awards if table.names.first().is_some_and(|name| name == "source") => {
                awards::print(out, table)
            }
            _ => terminal::table(out, table, true),
        }
    }
}

fn listed(listing: Listing) -> Table {
    let cell = |value: &Value| match value {
        Value::String(text) => Cell::text(text),
        _ => value.as_i64().map_or(Cell::Null, Cell::Int),
    };
    let row = |row: &Value| row.as_array().into_iter().flatten().map(cell).collect();
    Table::new(listing.columns, listing.rows.iter().map(row))
}

fn minimums(rules: &Scoring, depths: Span) -> Table {
    let rows = (depths.min..=depths.max).map(|depth| {
        let with = |devotion: Devotion| {
            Tally { devotion, ..Tally::new(Ending::Ascended, depth) }.score(rules).points
        };
        let least = rules
            .book()
            .heroes
            .iter()
            .map(|hero| rules.for_role(hero.code).minimum(depth))
            .fold(rules.minimum(depth), i64::min);
        [depth, least, with(Devotion::Changed), with(Devotion::Restored), with(Devotion::Original)]
            .map(Cell::Int)
            .to_vec()
    });
    Table::new(&["depth", "minimum", "changed", "restored", "original"], rows)
}

fn items(rules: &Rules) -> Table {
    let rows = Item::all(rules).map(|item| {
        let per_weight = item.points() as f64 / item.weight.max(1) as f64;
        let beats_gold = Cell::Bool(per_weight > GOLD_POINTS_PER_WEIGHT);
        vec![
            Cell::text(item.name),
            Cell::text(<&str>::from(item.kind)),
            item.points().into(),
            item.weight.into(),
            Cell::Float(per_weight),
            beats_gold,
        ]
    });
    Table::new(&["name", "kind", "points", "weight", "points_per_weight", "beats_gold"], rows)
}

fn monsters(rules: &Rules) -> Table {
    let can_be_killed = |species: &&Species| !species.is(Trait::Unkillable);
    let rows = Species::all(rules).iter().filter(can_be_killed).map(|species| {
        let (level, levels) = (species.level(), species.levels());
        let points = |level: i64| Kill::new(species, level).points(rules);
        let figures = [
            level,
            Kill::new(species, level).experience(rules),
            points(level),
            levels.min,
            points(levels.min),
            levels.max,
            points(levels.max),
        ];
        [Cell::text(species.name())].into_iter().chain(figures.map(Cell::Int)).collect()
    });
    Table::new(
        &[
            "name",
            "level",
            "experience",
            "points",
            "min_level",
            "min_points",
            "max_level",
            "max_points",
        ],
        rows,
    )
}
