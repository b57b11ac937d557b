use std::path::Path;

use std::ffi::OsString;

use anyhow::Result;

use super::Status;
use super::console::print_long;
use super::inputs::Inputs;
use super::output::Output;
use crate::audit::Game;
use crate::library::review::listed;
use crate::report::review;
use crate::settings::without_secrets;

const EXAMPLES: &str = "\
Examples:
  nhaudit review xlogfile --dumplogs dumplogs/ --rules tnnt --year 2024 --acknowledge rulings.toml
  nhaudit review audit.parquet --rules tnnt --top 3 --format csv

The status is 1 while any game is listed.";

/// List the games that need a person before prizes go out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Look at the games behind this many ranks of each trophy
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(Args { top, inputs, output }: &Args, arguments: &[OsString]) -> Result<Status> {
    let options = inputs.options()?;
    let sink = output.for_table(&inputs.files())?;
    let (list, coverage) = inputs.with_bar(&options, || listed(&inputs.paths, &options, *top))?;
    let status = inputs.report(&coverage).max(Status::flagged_if(!list.is_clear()));
    if !sink.is_for_people() {
        sink.write_rows(&review::columns(), review::rows(&list))?;
    // An empty list must not pass for a clean one where an input is missing.
    } else if status != Status::Trouble || !list.is_clear() {
        let (reading, file) = (reading(arguments), inputs.acknowledge.as_deref());
        let commands = |game: &Game<&str>| [explain(game, &reading), rule(game, file)];
        print_long(|out| review::print(out, &list, commands))?;
    }
    Ok(status)
}

/// This run's own arguments, as far as `explain` should have them too.
fn reading(arguments: &[OsString]) -> Vec<String> {
    let all = arguments.iter().map(|word| word.to_string_lossy().into_owned());
    let (mut words, mut kept) = (all.skip(1).skip_while(|word| word != "review").skip(1), vec![]);
    while let Some(word) = words.next() {
        if word == "--top" {
            words.next();
        } else if !word.starts_with("--top=") && word != "--refresh" {
            kept.push(without_secrets(&word).into_owned());
        }
    }
    kept
}

fn explain(game: &Game<&str>, reading: &[String]) -> Vec<String> {
    let choice = match game.line {
        Some(_) => flag("--line", game.place()),
        None if game.fields.starttime.is_none() && Path::new(game.source).is_file() => {
            return ["nhaudit", "explain", game.source].map(String::from).into();
        }
        None => {
            // A lone dumplog's start may be only in its file's name.
            let file = game.source.rsplit(['/', '\\']).next().unwrap_or_default();
            let digits = file.split(|c: char| !c.is_ascii_digit()).max_by_key(|run| run.len());
            let start = game.fields.starttime.or_else(|| digits?.parse().ok());
            let start = start.map(|start| format!(":{start}")).unwrap_or_default();
            flag("--game", format!("{}{start}", game.fields.name.unwrap_or_default()))
        }
    };
    let (flags, paths) = reading.split_at(reading.iter().take_while(|word| *word != "--").count());
    [&["nhaudit", "explain"].map(String::from), flags, &choice, paths].concat()
}

fn rule(game: &Game<&str>, file: Option<&Path>) -> Vec<String> {
    let file = file.unwrap_or(Path::new("rulings.toml")).display().to_string();
    let subject = match (game.fields.name.filter(|name| !name.is_empty()), game.fields.starttime) {
        (Some(name), Some(start)) => flag("--game", format!("{name}:{start}")),
        _ => flag("--line", game.place()),
    };
    let points = game.fields.points.map(|points| flag("--points", points.to_string()));
    let command = vec!["nhaudit".to_owned(), "rule".to_owned(), file];
    [command, subject, points.unwrap_or_default(), flag("--reason", "TEXT".to_owned())].concat()
}

/// By itself, a value that starts with a hyphen would be taken for a flag.
fn flag(name: &str, value: String) -> Vec<String> {
    if value.starts_with('-') {
        vec![format!("{name}={value}")]
    } else {
        vec![name.to_owned(), value]
    }
}
