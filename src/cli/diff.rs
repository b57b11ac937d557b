use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::inputs::Inputs;
use super::output::{Output, write_answer};
use super::{Status, note, print};
use crate::audit::Options;
use crate::columns::{Cell, Table};
use crate::report::terminal;
use crate::saved::diff::{Change, Difference, Layout, Part, Side, compare};
use crate::text::wording::{commas, counted};

const EXAMPLES: &str = "\
The exit status is 1 if a line was edited or has vanished, or a game is newly flagged. With --quiet,
only those games are shown.

Examples:
  nhaudit diff yesterday.parquet today.parquet
  nhaudit diff yesterday.parquet xlogfile --dumplogs dumplogs/ --format csv";

/// The most games of each kind that a terminal is shown: those that need attention, and the others.
const SHOWN: [usize; 2] = [1000, 50];
/// The differences that are written at once.
const BATCH: usize = 16_384;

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
    let ([old, new], None) = (&args.inputs.paths[..], &args.inputs.servers) else {
        bail!("diff takes two paths, OLD and NEW; save an audit of --servers with -o first")
    };
    if old == new && old.as_os_str() == "-" {
        bail!("only one of OLD and NEW can be standard input");
    }
    let options = args.inputs.options()?;
    let sink = args.output.for_table(&args.inputs.files())?;
    let layout = Layout::new(args.inputs.split(&options)?.0.iter());
    let read = |path: &Path| read_side(&args.inputs.only(vec![path.to_owned()]), &options, &layout);
    let (Some(old), Some(new)) = (read(old)?, read(new)?) else {
        bail!("nothing was compared, since the games that could not be read would seem to differ")
    };
    let mut changes = Changes { games: [old.games(), new.games()], ..Changes::default() };
    if sink.is_for_people() {
        compare(&layout, old, new, |difference| {
            changes.count(&difference);
            changes.keep(difference, args.inputs.quiet);
            Ok(())
        })?;
        print(|out| changes.print(out, args.inputs.quiet))?;
    } else {
        write_answer(sink, |answer| {
            let mut batch = Vec::new();
            compare(&layout, old, new, |difference| {
                changes.count(&difference);
                batch.push(difference);
                if batch.len() < BATCH {
                    Ok(())
                } else {
                    answer.write(Difference::frame(&std::mem::take(&mut batch))?)
                }
            })?;
            answer.write(Difference::frame(&batch)?)
        })?;
        if !args.inputs.quiet {
            note(changes.summary());
        }
    }
    Ok(Status::flagged_if(changes.needs_attention))
}

/// `None` if some of it could not be read.
fn read_side(inputs: &Inputs, options: &Options, layout: &Layout) -> Result<Option<Side>> {
    let mut side = Side::new().context("a temporary file")?;
    let status =
        inputs.stream(options, |games| Part::of(games, layout), |part| side.push(part?))?;
    Ok((status != Status::Trouble).then_some(side))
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
