//! The `calibrate` command, and the flag that uses its output.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::inputs::Inputs;
use super::replace::{Contents, Replacement};
use super::{Status, note, print};
use crate::audit::typical::Model;
use crate::audit::typical::calibrate::{
    Counts, FEWEST_GAMES, FEWEST_TURNS, History, LEAST_SCORE_TRIED, Lesson, model_file,
};
use crate::columns::{Cell, Table};
use crate::input::read_text;
use crate::report::terminal;
use crate::saved::Sources;
use crate::text::wording::{commas, counted};

const EXAMPLES: &str = "\
Examples:
  nhaudit calibrate xlogfile old/xlogfile.xz -o model.toml
  nhaudit audit xlogfile --model model.toml";

/// The flag that names a model.
#[derive(clap::Args, Clone)]
pub(super) struct ModelFlag {
    /// Take typical scores from this file, which `calibrate` wrote; the built-in model covers the
    /// versions of NetHack that it lacks
    #[arg(id = "model", long, value_name = "FILE", help_heading = "Reading")]
    pub path: Option<PathBuf>,
}

/// Fit the model of typical scores to a server's own history
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("model", |flag| flag.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The model file to write, for --model
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let options = args.inputs.options()?;
    let mut file = Replacement::new(&args.output, &args.inputs.files())?.held_back(Contents::Data);
    let is_in_use = args.output.metadata().is_ok_and(|old| old.len() > 0);
    if is_in_use && !read_text(&args.output).is_ok_and(|old| Model::from_toml(&old).is_ok()) {
        bail!(
            "-o {}: this file is no model, and a model replaces only a model",
            args.output.display()
        );
    }
    let mut history = History::default();
    let take = |later| {
        history.merge(later);
        Ok(())
    };
    // Remembering every game would take memory without bound, and the sample drops repeats itself.
    let coverage = args.inputs.with_bar(&options, || {
        let sources =
            Sources { marks_repeats: false, ..Sources::open(&args.inputs.paths, &options) };
        let (coverage, result) = sources.run(&options, History::of, take);
        result.map(|()| coverage)
    })?;
    let status = args.inputs.report(&coverage);
    if status == Status::Trouble {
        bail!("no model was written, since part of the history could not be read");
    }
    let read = account(history.counts);
    let lessons = history.lessons();
    let Some(text) = model_file(&lessons) else {
        let most = lessons.first().map(|lesson| format!(", and {}", has(lesson)));
        bail!(
            "too few games: a model needs {FEWEST_GAMES} usable games of one version{}. {read}",
            most.unwrap_or_default()
        );
    };
    file.write_all(text.as_bytes())?;
    file.commit()?;
    if !args.inputs.quiet {
        for lesson in lessons.iter().filter(|lesson| !lesson.is_learnt()) {
            note(format!("{}, and a fit needs {FEWEST_GAMES}", has(lesson)));
        }
        print(|out| report(out, &read, &lessons))?;
    }
    Ok(status)
}

fn has(Lesson { variant, version, games, .. }: &Lesson) -> String {
    format!("{variant} {version} has {}", counted(*games, "usable game"))
}

/// What became of every row.
fn account(Counts { usable, short, lacking, barred, crowded_out }: Counts) -> String {
    let parts = [
        (usable, "usable".to_owned()),
        (short, format!("under {FEWEST_TURNS} turns")),
        (lacking, "without a version, turns, depth or hit points".to_owned()),
        (barred, "flagged, overflowed or excluded".to_owned()),
        (crowded_out, "of too many different versions".to_owned()),
    ];
    let total = counted(parts.iter().map(|&(count, _)| count).sum::<u64>(), "game");
    let parts: Vec<String> = (parts.iter().enumerate())
        .filter(|&(index, &(count, _))| index == 0 || count > 0)
        .map(|(_, (count, what))| format!("{} {what}", commas(*count)))
        .collect();
    format!("Read {total} = {}", parts.join(" + "))
}

fn report(out: &mut impl Write, read: &str, lessons: &[Lesson]) -> io::Result<()> {
    let percent = |share: f64| Cell::text(format!("{:.1}%", 100.0 * share));
    let rows = lessons.iter().filter(|lesson| lesson.is_learnt()).map(|lesson| {
        let mut row = vec![
            Cell::text(&lesson.variant),
            Cell::text(&lesson.version),
            Cell::Int(lesson.games as i64),
        ];
        row.extend(lesson.marks.map_or([const { Cell::Null }; 4], |marks| {
            [
                Cell::Int(marks.games as i64),
                Cell::text(if marks.by_player { "player" } else { "game" }),
                percent(marks.error),
                percent(marks.unusual),
            ]
        }));
        row
    });
    let names = ["variant", "version", "fitted to", "held out", "by", "median error", "unusual"];
    terminal::wrapped(out, "", read)?;
    writeln!(out)?;
    terminal::table(out, &Table::new(&names, rows), true)?;
    writeln!(out)?;
    let least = commas(LEAST_SCORE_TRIED);
    let method =
        format!("Each game of {least} points or more was tried on a fit that had not seen it.");
    terminal::wrapped(out, "", &method)
}
