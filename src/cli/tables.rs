use anyhow::Result;

use super::Status;
use super::inputs::ruleset;
use super::output::Output;
use crate::game::{Devotion, Ending, Ruleset};
use crate::score::{Item, Kill, Rules, SANCTUM, Species, Tally, Trait};
use crate::table::{Cell, Table};

const EXAMPLES: &str = "\
Examples:
  nhaudit tables minimums --ruleset 3.4.3
  nhaudit tables monsters --ruleset 5.0 -o monsters.csv";

/// A hundred gold pieces weigh one unit, and a usual ascension doubles them.
const GOLD_POINTS_PER_WEIGHT: f64 = 200.0;

/// Print the rules as tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Which table
    table: Which,
    /// 3.4.3, 3.6, 3.7 or 5.0
    #[arg(long, value_name = "R", value_parser = ruleset, default_value = "3.6")]
    ruleset: Ruleset,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Which {
    /// The least ascension score at each Sanctum depth, and with each alignment
    Minimums,
    /// What each gem, amulet and artifact scores, and whether that beats its weight in gold (200 a unit)
    Items,
    /// What each kill scores, unarmoured: at the base level, and at the lowest and highest
    Monsters,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let rules = Rules::new(args.ruleset);
    let table = match args.table {
        Which::Minimums => minimums(&rules),
        Which::Items => items(&rules),
        Which::Monsters => monsters(&rules),
    };
    args.output.for_table(&[])?.write_plain(&table)?;
    Ok(Status::Clean)
}

fn minimums(rules: &Rules) -> Table {
    let rows = (SANCTUM.min..=SANCTUM.max).map(|depth| {
        let with = |devotion: Devotion| {
            Tally { devotion, ..Tally::new(Ending::Ascended, depth) }.score(rules).points
        };
        [
            depth,
            rules.minimum(depth),
            with(Devotion::Changed),
            with(Devotion::Restored),
            with(Devotion::Original),
        ]
        .map(Cell::Int)
        .to_vec()
    });
    Table::new(&["depth", "minimum", "changed", "restored", "original"], rows)
}

fn items(rules: &Rules) -> Table {
    let rows = Item::all(rules).map(|item| {
        let per_weight = item.points() as f64 / item.weight as f64;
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
    let rows = Species::all(rules.ruleset()).iter().filter(can_be_killed).map(|species| {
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
