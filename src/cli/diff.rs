use std::io::{self, Write};

use anyhow::{Result, bail};

use super::inputs::Inputs;
use super::output::Output;
use super::{Status, note, print};
use crate::columns::{Cell, Table};
use crate::report::terminal;
use crate::saved::diff::{COLUMNS, Change, Comparison, Difference};
use crate::text::wording::{commas, counted};

const EXAMPLES: &str = "\
The exit status is 1 if a line was edited or has vanished, or a game is newly flagged. With --quiet,
only those games are shown.

Examples:
  nhaudit diff yesterday.parquet today.parquet
  nhaudit diff yesterday.parquet xlogfile --dumplogs dumplogs/ --format csv";

/// The most games of each kind that a terminal is shown: those that need attention, and the others.
const SHOWN: [usize; 2] = [1000, 50];

/// List the games that were added, removed or changed between two audits or logs
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    override_usage = "nhaudit diff [OPTIONS] <OLD> <NEW>",
    mut_arg("paths", |paths| paths.num_args(2).value_names(["OLD", "NEW"]).help(
        "Each a saved audit or a log, which may be a folder or a URL; - is standard input"
    )),
    mut_arg("servers", |servers| servers.hide(true)),
)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let Args { inputs, output } = args;
    let ([old, new], None) = (&inputs.paths[..], &inputs.servers) else {
        bail!("diff takes two paths, OLD and NEW; save an audit of --servers with -o first")
    };
    let options = inputs.options()?;
    let sink = output.for_table(&inputs.files())?;
    let (comparison, coverage) =
        inputs.with_bar(&options, || Comparison::of(old, new, &options))?;
    inputs.report(&coverage);
    let Some(comparison) = comparison else {
        bail!("nothing was compared, since the games that could not be read would seem to differ")
    };
    let mut changes = Changes { games: comparison.games(), ..Changes::default() };
    if sink.is_for_people() {
        for difference in comparison.differences()? {
            let difference = difference?;
            changes.count(&difference);
            changes.keep(difference, inputs.quiet);
        }
        print(|out| changes.print(out, inputs.quiet))?;
    } else {
        let mut fault = None;
        let read =
            comparison.differences()?.map_while(|one| one.map_err(|why| fault = Some(why)).ok());
        sink.write_rows(&COLUMNS, read.inspect(|one| changes.count(one)).map(|one| one.row()))?;
        fault.map_or(Ok(()), Err)?;
        if !inputs.quiet {
            note(changes.summary());
        }
    }
    Ok(Status::flagged_if(changes.needs_attention))
}

#[derive(Default)]
struct Changes {
    /// In the old side and in the new.
    games: [usize; 2],
    /// By [`Change`].
    changes: [usize; 3],
    newly_flagged: usize,
    needs_attention: bool,
    shown: [Vec<Difference>; 2],
    left_out: usize,
}

impl Changes {
    fn count(&mut self, difference: &Difference) {
        self.changes[difference.change as usize] += 1;
        self.newly_flagged += usize::from(difference.is_newly_flagged());
        self.needs_attention |= difference.needs_attention();
    }

    fn keep(&mut self, difference: Difference, quiet: bool) {
        match usize::from(!difference.needs_attention()) {
            1 if quiet => {}
            kind if self.shown[kind].len() < SHOWN[kind] => self.shown[kind].push(difference),
            _ => self.left_out += 1,
        }
    }

    fn summary(&self) -> String {
        let [added, removed, changed] = [Change::Added, Change::Removed, Change::Changed]
            .map(|change| commas(self.changes[change as usize]));
        format!(
            "{} before and {} now: {added} added, {removed} removed, {changed} changed; {} newly flagged.",
            counted(self.games[0], "game"),
            commas(self.games[1]),
            commas(self.newly_flagged),
        )
    }

    fn print(&self, out: &mut impl Write, quiet: bool) -> io::Result<()> {
        let row = |difference: &Difference| {
            let (game, text) =
                (&difference.game, |text: Option<&str>| Cell::from(text.map(str::to_owned)));
            let line = game.line().map(|line| format!(":{line}")).unwrap_or_default();
            vec![
                text(Some(difference.change.into())),
                text(game.name()),
                game.points().into(),
                text(game.verdict()),
                Cell::text(format!("{}{line}", game.source().unwrap_or_default())),
                text(difference.details().as_deref().or(game.findings())),
            ]
        };
        let names = ["change", "name", "points", "verdict", "where", "details"];
        let table = Table::new(&names, self.shown.iter().flatten().map(row));
        if !table.rows.is_empty() {
            terminal::table(out, &table, true)?;
            writeln!(out)?;
        }
        if self.left_out > 0 {
            terminal::wrapped(
                out,
                "",
                &format!("{} more: --format csv lists all.", commas(self.left_out)),
            )?;
        }
        if quiet { Ok(()) } else { terminal::wrapped(out, "", &self.summary()) }
    }
}
