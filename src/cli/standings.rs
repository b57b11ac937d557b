use std::io::{self, Write};

use anyhow::Result;

use super::Status;
use super::inputs::Inputs;
use super::output::Output;
use crate::audit::{Game, Verdict};
use crate::report::terminal::{self, BOLD};
use crate::table::{Cell, Table};
use crate::tournament::standings::{Season, Standing};

const EXAMPLES: &str = "\
Examples:
  nhaudit standings us.xlog eu.xlog au.xlog --rules tnnt --year 2024
  nhaudit standings xlogfile --rules club.toml --format csv";

/// Each trophy's code and heading, and what its value is.
const TROPHIES: [(&str, &str, &str); 5] = [
    ("lowest-win", "Lowest-scoring win", "points"),
    ("lowest-excess", "Lowest-scoring win, modulo depth", "excess"),
    ("highest-score", "Highest score", "points"),
    ("streak", "Longest streak", "wins"),
    ("z-score", "Z-score", "z-score"),
];

/// Award a tournament's score trophies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Show this many ranks of each trophy
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let sink = args.output.for_table(&args.inputs.files())?;
    let (rules, mut season, mut has_games) = (&options.tournament, Season::default(), false);
    let make = |games: &[Game<&str>]| {
        let mut part = Season::default();
        games.iter().for_each(|game| part.add(game, rules, args.top));
        part
    };
    let take = |part: Season| {
        season.absorb(part, args.top);
        has_games = true;
        Ok(())
    };
    let status = args.inputs.stream(&options, make, take)?;
    if status == Status::Trouble && !has_games {
        return Ok(status);
    }
    let standings = season.standings(rules, args.top);
    let rows = standings.iter().map(|standing| {
        let (points, z_score) =
            standing.whole.map_or((Cell::Null, Cell::Float(standing.value)), |whole| {
                (Cell::Int(whole), Cell::Null)
            });
        [vec![Cell::text(standing.trophy)], row(standing, points), vec![z_score]].concat()
    });
    let names =
        ["trophy", "rank", "name", "value", "games", "verdict", "variant", "where", "z_score"];
    sink.write(&Table::new(&names, rows), |out| print(out, &standings))?;
    Ok(status)
}

fn row(standing: &Standing, value: Cell<'static>) -> Vec<Cell<'static>> {
    vec![
        standing.rank.map(|rank| rank as i64).into(),
        Cell::text(&standing.name),
        value,
        Cell::Int(standing.games as i64),
        Cell::text(standing.verdict),
        standing.variant.clone().into(),
        standing.place.clone().into(),
    ]
}

fn print(out: &mut impl Write, standings: &[Standing]) -> io::Result<()> {
    for (index, (trophy, heading, measure)) in TROPHIES.into_iter().enumerate() {
        writeln!(out, "{}{BOLD}{heading}{BOLD:#}", if index > 0 { "\n" } else { "" })?;
        let own = standings.iter().filter(|standing| standing.trophy == trophy);
        let rows = own.map(|standing| {
            row(standing, standing.whole.map_or(Cell::Float(standing.value), Cell::Int))
        });
        let table =
            Table::new(&["rank", "name", measure, "games", "verdict", "variant", "where"], rows);
        let is_telling = |name: &str, column: usize| match name {
            "games" => trophy == "z-score",
            "variant" => table.rows.iter().any(|row| row[column] != table.rows[0][column]),
            _ => table.rows.iter().any(|row| row[column] != Cell::Null),
        };
        if table.rows.is_empty() {
            writeln!(out, "Nobody qualifies.")?;
        } else {
            terminal::table(out, &table.select(is_telling), true)?;
        }
    }
    if standings.iter().any(|standing| standing.verdict == Verdict::Impossible) {
        writeln!(out, "\nAn entry with an impossible game behind it is shown but not ranked.")?;
    }
    Ok(())
}
