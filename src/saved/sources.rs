//! The games that some paths hold, be they logs or saved audits.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::recount::recount;
use super::{Saved, is_saved_audit, reunite};
use crate::audit::{Game, Options, Repeats};
use crate::columns::{COLUMNS, Column};
use crate::input::pool::Pool;
use crate::input::{Coverage, Plan, Problem, label, local, thread_count};
use crate::settings::is_url;

/// Calls `make` on each batch of games, on any thread, and then `take` on its results, in order.
/// The games of saved audits come after those of logs.
pub(crate) fn stream<P: Send>(
    paths: &[impl AsRef<Path>],
    options: &Options,
    make: impl Fn(&[Game<&str>]) -> P + Sync,
    take: impl FnMut(P) -> io::Result<()> + Send,
) -> io::Result<Coverage> {
    let (coverage, result) = Sources::open(paths, options).run(options, make, take);
    result.map(|()| coverage)
}

pub(crate) struct Sources {
    pub saved: Vec<Saved>,
    pub logs: Vec<PathBuf>,
    /// What there is to say of the saved audits.
    pub coverage: Coverage,
    /// Whether batches may be small, which suits the cache but not a data frame.
    pub small_batches: bool,
    /// Whether games are held against earlier ones, which takes memory for each.
    pub marks_repeats: bool,
    /// The saved games that get their dumplog back, if it is still where it was.
    pub gets_receipt: fn(&Game<&str>) -> bool,
    /// The columns that are read from a saved audit.
    pub columns: Vec<&'static Column>,
}

impl Sources {
    pub(crate) fn open(paths: &[impl AsRef<Path>], options: &Options) -> Sources {
        let (mut saved, mut logs, mut coverage) = (Vec::new(), Vec::new(), Coverage::default());
        for path in paths.iter().map(AsRef::as_ref) {
            let label = label(path);
            match open_saved(path, &label, options) {
                Ok(Some(audit)) => {
                    coverage.absorb(audit.account.coverage(&label));
                    saved.push(audit);
                }
                Ok(None) => logs.push(path.to_owned()),
                Err(fault) => coverage.problems.push(Problem::new(&label, format!("{fault:#}"))),
            }
        }
        let columns = COLUMNS.iter().filter(|column| column.set.is_some()).collect();
        Sources {
            saved,
            logs,
            coverage,
            small_batches: true,
            marks_repeats: true,
            gets_receipt: |_| false,
            columns,
        }
    }

    /// The columns that some of the saved games are older than.
    pub(super) fn unknown_columns(&self) -> Vec<String> {
        let names = COLUMNS.iter().map(|column| column.name);
        let unknown = names.filter(|name| !self.saved.iter().all(|audit| audit.knows(name)));
        unknown.map(str::to_owned).collect()
    }

    /// As [`stream`], but what there was to say until `take` failed is returned too.
    pub(crate) fn run<P: Send>(
        self,
        options: &Options,
        make: impl Fn(&[Game<&str>]) -> P + Sync,
        mut take: impl FnMut(P) -> io::Result<()> + Send,
    ) -> (Coverage, io::Result<()>) {
        let mut take = |part| options.progress.check().and_then(|()| take(part));
        let has_logs = !self.logs.is_empty() || !options.servers.is_empty();
        // A lone audit has its repeats marked already.
        let may_repeat = self.marks_repeats && self.saved.len() > usize::from(!has_logs);
        let mut repeats = may_repeat.then(Repeats::default);
        let (mut coverage, mut result) = (Coverage::default(), Ok(()));
        if has_logs {
            // The saved games are held against these, which have to be remembered in their order.
            let make = |games: &[Game<&str>]| {
                let copies = may_repeat.then(|| games.iter().map(Game::owned).collect());
                (make(games), copies.unwrap_or_default())
            };
            let take = |(part, copies): (P, Vec<Game>)| {
                let mut games: Vec<_> = copies.iter().map(Game::borrowed).collect();
                repeats.iter_mut().for_each(|seen| seen.mark_saved(&mut games));
                take(part)
            };
            let plan = Plan::new(&self.logs, options);
            let mut plan = if self.marks_repeats { plan } else { plan.without_repeats() };
            plan.small_batches = self.small_batches;
            (coverage, result) = plan.run(options, make, take);
        } else if !self.saved.is_empty() && judges(options) {
            coverage.notes.push(KEEPS_VERDICTS.to_owned());
        }
        for audit in &self.saved {
            let mut damage = None;
            let take_group = |group: Result<Vec<P>>| match group {
                Ok(parts) => parts.into_iter().try_for_each(&mut take),
                Err(fault) => Ok(_ = damage.get_or_insert(fault)),
            };
            let replay = Replay { audit, options, gets_receipt: self.gets_receipt };
            result = result
                .and_then(|()| replay.run(&self.columns, repeats.as_mut(), &make, take_group));
            let named = |fault: anyhow::Error| Problem::new(&audit.label, format!("{fault:#}"));
            coverage.problems.extend(damage.map(named));
        }
        coverage.absorb(self.coverage);
        (coverage, result.and_then(|()| options.progress.check()))
    }
}

const KEEPS_VERDICTS: &str =
    "a saved audit keeps its verdicts: --dumplogs, --variant and --ruleset apply only to logs";

fn judges(options: &Options) -> bool {
    !options.dumplogs.is_empty() || options.variant.is_some() || options.ruleset.is_some()
}

/// `None` for anything else. A URL is downloaded whole only if its name says that it is an audit.
fn open_saved(path: &Path, label: &str, options: &Options) -> Result<Option<Saved>> {
    let is_named = |url: &&str| {
        let extension = Path::new(url.split(['?', '#']).next().unwrap_or(url)).extension();
        let is_own = |own| extension.is_some_and(|extension| extension.eq_ignore_ascii_case(own));
        is_url(url) && ["parquet", "arrow", "feather", "ipc"].into_iter().any(is_own)
    };
    let file = match path.to_str().filter(is_named) {
        Some(_) => local(path, options).map_err(|problem| anyhow::Error::msg(problem.cause))?,
        None => path.to_owned(),
    };
    is_saved_audit(&file).map(|format| Saved::open(file, label, format)).transpose()
}

/// The reading of one saved audit, a group of rows to a thread.
struct Replay<'a> {
    audit: &'a Saved,
    options: &'a Options,
    gets_receipt: fn(&Game<&str>) -> bool,
}

impl Replay<'_> {
    fn run<P: Send>(
        &self,
        columns: &[&'static Column],
        repeats: Option<&mut Repeats>,
        make: &(impl Fn(&[Game<&str>]) -> P + Sync),
        take: impl FnMut(Result<Vec<P>>) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let Replay { audit, options, gets_receipt } = *self;
        let may_repeat = repeats.is_some();
        let lacks_gold = !audit.has("logged_gold");
        let (pool, mut groups) =
            (Pool::new(thread_count(options), repeats, take), 0..audit.groups());
        pool.work(
            |(): &mut ()| groups.next(),
            |group, (), ticket| {
                let mut parts = Vec::new();
                let read = audit.games(group, columns, |games| {
                    // Bound again, since a game may now borrow from the options too.
                    let mut games: Vec<Game<&str>> = games;
                    for game in &mut games {
                        // With no dumplog, the gold that was scored can only be the line's.
                        if lacks_gold && game.paired.is_none() {
                            game.fields.gold = game.figures.gold;
                        }
                        recount(game, options);
                        if gets_receipt(game) {
                            // One that fails stays marked as restored.
                            _ = reunite(game);
                        }
                    }
                    if may_repeat {
                        ticket.turn(|seen| {
                            seen.iter_mut().for_each(|seen| seen.mark_saved(&mut games))
                        });
                        games.iter_mut().for_each(|game| options.acknowledgements.apply(game));
                    }
                    parts.push(make(&games));
                });
                if may_repeat {
                    ticket.last_turn(|_| {});
                }
                Some(read.map(|()| parts))
            },
        );
        pool.finish().1
    }
}
