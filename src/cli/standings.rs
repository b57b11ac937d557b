use anyhow::Result;

use super::Status;
use super::inputs::Inputs;
use super::output::Output;
use crate::audit::Game;
use crate::report::standings::{print, row};
use crate::table::{Cell, Table};
use crate::tournament::standings::Season;

const EXAMPLES: &str = "\
Examples:
  nhaudit standings us.xlog eu.xlog au.xlog --rules tnnt --year 2024
  nhaudit standings xlogfile --rules club.toml --format csv";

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
