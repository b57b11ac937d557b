//! The command line: one file for each command.

mod audit;
mod calibrate;
mod checks;
mod choice;
mod console;
mod diff;
mod explain;
mod follow;
mod game;
mod inputs;
mod lowscore;
mod manual;
mod output;
mod query;
mod reading;
mod replace;
mod review;
mod rule;
mod score;
mod signals;
mod sinks;
mod standings;
mod tables;
mod verify;

use std::ffi::OsString;
use std::io::{self, ErrorKind};

use clap::{ColorChoice, Parser, Subcommand};

use console::{complain, note, print, warn};

const EXAMPLES: &str = "\
Examples:
  nhaudit audit xlogfile --dumplogs dumplogs/
  nhaudit explain xlogfile --game Ann
  nhaudit verify dumplog.txt --xlogfile xlogfile
  nhaudit query \"SELECT death, count(*) AS n FROM games GROUP BY death ORDER BY n DESC\" xlogfile

Exit status:
  0  nothing is flagged
  1  something is flagged, or a claim is not upheld
  2  a usage error, or an input that could not be read";

/// Recomputes NetHack scores from xlogfiles and dumplogs, and flags the ones that do not add up
#[derive(Parser)]
#[command(name = "nhaudit", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Output"
    )]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Audit(audit::Args),
    Explain(explain::Args),
    Lowscore(lowscore::Args),
    Verify(verify::Args),
    Score(score::Args),
    Tables(tables::Args),
    Checks(checks::Args),
    Standings(standings::Args),
    Review(review::Args),
    Rule(rule::Args),
    Query(query::Args),
    Diff(diff::Args),
    Calibrate(calibrate::Args),
    /// Describe the columns of an audit, as a Markdown table
    Columns,
    Completions(manual::Completions),
    Man(manual::Man),
}

/// The graver of two statuses wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Flagged = 1,
    Trouble = 2,
}

impl Status {
    fn flagged_if(flagged: bool) -> Status {
        if flagged { Status::Flagged } else { Status::Clean }
    }
}

/// Runs the `nhaudit` program on these arguments, its own name first, and returns the exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let cli = Cli::try_parse_from(&arguments).unwrap_or_else(|fault| console::exit_with(&fault));
    match cli.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    // Set once, here, since the hook is the program's and not a library's to change.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::saved::is_guarded() {
            report(panic);
        }
    }));
    let result = match cli.command {
        Command::Audit(args) => audit::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Lowscore(args) => lowscore::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Score(args) => score::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Checks(args) => checks::run(&args),
        Command::Standings(args) => standings::run(&args),
        Command::Review(args) => review::run(&args, &arguments),
        Command::Rule(args) => rule::run(&args),
        Command::Query(args) => query::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Columns => manual::columns(),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::man(&args),
    };
    let is_closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    };
    replace::settle(result.as_ref().ok().map(|&status| status.max(console::status_so_far())));
    let status = match result {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => Status::Clean,
        Err(error) => complain(format!("{error:#}")),
    };
    status.max(console::status_so_far()) as u8
}
