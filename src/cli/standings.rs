use anyhow::Result;

use super::console::print_long;
use super::inputs::Inputs;
use super::output::Output;
use super::{Status, note, warn};
use crate::report::standings::{self, Award, COLUMNS};
use crate::text::wording::counted;
use crate::tournament::Season;

const EXAMPLES: &str = "\
Examples:
  nhaudit standings us.xlog eu.xlog au.xlog --rules tnnt --year 2024
  nhaudit standings xlogfile --rules club.toml --format csv";

/// Award a tournament's score trophies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Show this many ranks of each trophy, and at most this many entries that are not ranked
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
    let take = |later| {
        season.absorb(later, rules, args.top);
        has_games = true;
        Ok(())
    };
    let status = args.inputs.stream(&options, |games| Season::of(games, rules, args.top), take)?;
    if status == Status::Trouble && !has_games {
        return Ok(status);
    }
    let unmatched = options.acknowledgements.unmatched_rulings();
    unmatched.iter().filter(|_| !args.inputs.quiet).for_each(note);
    if let Some((games, window)) = season.all_outside().zip(rules.window()) {
        warn(format!("no game counts: {} lay outside {window}", counted(games, "game")));
    }
    let awards = standings::awards(&season, rules, args.top);
    if sink.is_for_people() {
        print_long(|out| standings::print(out, awards))?;
    } else {
        sink.write_rows(&COLUMNS, awards.flat_map(Award::into_rows))?;
    }
    Ok(status)
}
