//! Runs a plan on all cores, and hands the results over in input order.
//!
//! Each thread reads a chunk, audits it, takes its turn at the table of games seen, and makes its
//! part of the output.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::chunks::Chunk;
use super::coverage::Remarks;
use super::discover::{Plan, Supply};
use super::feeder::{Feeder, Reading};
use super::pool::{Pool, Ticket};
use super::siblings::Sieve;
use super::stores::{Copies, Fate, Leftover, Miss, Order, Period, Site, leftovers};
use super::{Coverage, lock, thread_count};
use crate::audit::{Auditor, Options};
use crate::audit::{Game, Repeats, Verdict, reading};
use crate::settings::is_url;

const DUMPLOGS_PER_JOB: usize = 64;
/// A job holds all of its dumplogs at once, so it ends early at this much text.
const TEXT_PER_JOB: u64 = 4 << 20;

impl Plan {
    /// Calls `make` on each batch of games, on any thread, and then `take` on its results, in order.
    /// If `take` fails, what there was to say until then is returned too.
    pub(crate) fn run<P: Send>(
        self,
        options: &Options,
        make: impl Fn(&[Game<&str>]) -> P + Sync,
        take: impl FnMut(P) -> io::Result<()> + Send,
    ) -> (Coverage, io::Result<()>) {
        self.progress.read.expect_more(self.size().unwrap_or(0));
        let Plan { logs, sites, mut coverage, skipped, progress, small_batches, marks_repeats } =
            self;
        let has_logs = !logs.is_empty();
        let site_of_log: Vec<usize> = logs.iter().map(|log| log.site).collect();
        let run = Run::new(options, make, skipped, &sites.list);
        let seen = Seen { repeats: marks_repeats.then(Repeats::default), ..Seen::default() };
        let pool = Pool::new(thread_count(options), seen, take);
        let mut feeder = Feeder {
            logs: logs.into_iter().enumerate(),
            current: None,
            options,
            sites: &sites.list,
            small_batches,
            progress: &progress,
            problems: &mut coverage.problems,
        };
        pool.work(
            |buffers: &mut Buffers| feeder.next(&mut buffers.chunk),
            |reading, buffers, ticket| run.lines(&reading, buffers, ticket),
        );
        // Only now is it known which dumplogs no line has claimed.
        let mut periods = std::mem::take(&mut *lock(&run.periods));
        if !coverage.problems.is_empty() {
            // The lines that seem to be missing may be in what could not be read.
            periods.clear();
        }
        let periods: Vec<_> = periods.iter().map(|(&log, own)| (site_of_log[log], own)).collect();
        let leftovers = leftovers(&sites.list, &periods, &mut lock(&run.skipped));
        let (copies, mut unclaimed) = (Copies::among(&sites.list, &leftovers), leftovers.iter());
        let next_job = |(): &mut ()| {
            let job = next_dumplogs(&mut unclaimed).filter(|_| progress.check().is_ok())?;
            if !has_logs {
                progress.read.advance(job.iter().map(|own| own.entry.place.size()).sum());
            }
            Some(job)
        };
        pool.work(next_job, |job, (), ticket| run.dumplogs(&job, &copies, has_logs, ticket));
        let (seen, result) = pool.finish();
        sites.stores.iter().for_each(|store| store.report(&mut coverage));
        run.report(seen.sieve, &mut coverage);
        (coverage, result.and_then(|()| progress.check()))
    }

    /// The bytes to read, unless a pipe hides that.
    fn size(&self) -> Option<u64> {
        if self.logs.is_empty() {
            let given = self.sites.list.iter().flat_map(|site| site.shelf.unclaimed());
            return Some(given.map(|entry| entry.place.size()).sum());
        }
        let sizes = self.logs.iter().map(|log| match &log.supply {
            Supply::Place(place) => Some(place.size()),
            Supply::Pipe(_) => None,
        });
        sizes.sum()
    }
}

fn next_dumplogs<'a>(
    leftovers: &mut impl Iterator<Item = &'a Leftover<'a>>,
) -> Option<Vec<&'a Leftover<'a>>> {
    let (mut job, mut text) = (Vec::new(), 0);
    while job.len() < DUMPLOGS_PER_JOB
        && text < TEXT_PER_JOB
        && let Some(leftover) = leftovers.next()
    {
        text += leftover.entry.weight;
        job.push(leftover);
    }
    Some(job).filter(|job| !job.is_empty())
}

/// What the earlier jobs have seen.
#[derive(Default)]
struct Seen {
    repeats: Option<Repeats>,
    sieve: Sieve,
}

impl Seen {
    fn mark_repeats<'a>(&mut self, auditor: Auditor<'a>, games: &mut [Game<&'a str>]) {
        if let Some(repeats) = &mut self.repeats {
            auditor.mark_repeats(repeats, games);
        }
    }
}

/// A thread's own memory, which it uses again for each chunk.
#[derive(Default)]
struct Buffers {
    chunk: Chunk,
    spare: Vec<Game<&'static str>>,
}

struct Run<'a, M> {
    auditor: Auditor<'a>,
    make: M,
    sites: &'a [Site],
    /// By the number of the log, for those that have dumplogs on a shelf.
    periods: Mutex<BTreeMap<usize, Period>>,
    lines_without_game: AtomicU64,
    skipped: Mutex<Remarks>,
    /// The dumplogs that could not be read or fetched.
    failures: Mutex<Remarks>,
}

impl<'a, P, M: Fn(&[Game<&str>]) -> P> Run<'a, M> {
    fn new(options: &'a Options, make: M, skipped: Remarks, sites: &'a [Site]) -> Run<'a, M> {
        Run {
            auditor: Auditor::new(options),
            make,
            sites,
            periods: Mutex::default(),
            lines_without_game: AtomicU64::new(0),
            skipped: Mutex::new(skipped),
            failures: Mutex::default(),
        }
    }

    fn lines(
        &self,
        reading: &Reading<'_>,
        buffers: &mut Buffers,
        ticket: Ticket<'_, Seen>,
    ) -> Option<P> {
        let (Reading { log, number, site, sibling, downloads, .. }, chunk) =
            (reading, &mut buffers.chunk);
        let dropped = sibling.filter(|sibling| sibling.is_lesser()).map_or(0, |sibling| {
            ticket.turn(|seen| seen.sieve.sift(*number, &log.label, sibling, chunk))
        });
        let wait = || ticket.turn(|_| {});
        let order = Order { untimed_log: (!log.layout.keyed).then_some(*number), wait: &wait };
        let auditor = self.auditor.for_variant(site.variant.as_ref());
        let pair = |game: &mut Game<&str>| {
            site.pair(game, downloads.has(game.line), Some(order), &self.failures);
        };
        let (text, mut games) =
            (log.text(chunk.bytes()), recycle(std::mem::take(&mut buffers.spare)));
        let empty =
            log.audit(&text, chunk.first_line, chunk.tail.as_ref(), auditor, &pair, &mut games);
        self.lines_without_game.fetch_add(empty.saturating_sub(dropped), Ordering::Relaxed);
        if chunk.tail.as_ref().is_some_and(|tail| !tail.cut) && is_url(&log.label) {
            self.hold_back_torn(&mut games);
        }
        let shelves = [&site.shelf, &self.sites[0].shelf];
        let has_shelf = shelves.iter().any(|shelf| !shelf.is_empty());
        if has_shelf {
            for line in damaged_lines(&text, chunk.first_line, &games) {
                shelves.iter().for_each(|shelf| shelf.set_aside_for(line));
            }
        }
        ticket.last_turn(|seen| {
            if has_shelf {
                lock(&self.periods).entry(*number).or_default().extend(&games);
            }
            seen.mark_repeats(auditor, &mut games);
            sibling.inspect(|&sibling| seen.sieve.siblings.remember(*number, sibling, &mut games));
        });
        if reading.is_compressed() && games.iter().any(is_accused) && reading.is_corrupt() {
            games.iter_mut().filter(|game| is_accused(game)).for_each(distrust);
        }
        let part = self.part(&games);
        buffers.spare = recycle(games);
        part
    }

    /// A server's last line may be half written, and whole by the next run.
    fn hold_back_torn(&self, games: &mut Vec<Game<&str>>) {
        if let Some(torn) = games.pop_if(|game| game.verdict == Verdict::Unreadable) {
            let why = "the last line is half written, and waits for the next run";
            lock(&self.skipped).add(&torn.place(), why);
        }
    }

    fn dumplogs(
        &self,
        leftovers: &[&Leftover<'_>],
        copies: &Copies<'_>,
        has_logs: bool,
        ticket: Ticket<'_, Seen>,
    ) -> Option<P> {
        let why = |miss| match miss {
            Miss::Failed(problem) => {
                lock(&self.failures).add(&problem.path, &problem.cause);
                problem.cause
            }
            Miss::Unusable(problem) => problem.cause,
            Miss::Missing | Miss::Spared => "the file is gone".to_owned(),
        };
        let mut lone = Vec::new();
        for &leftover in leftovers {
            match leftover.fate(copies, has_logs) {
                Fate::Row(loaded) => lone.push((leftover, loaded.map_err(why), None)),
                Fate::NoLine(source, times) => lone.push((leftover, Ok(source), Some(times))),
                Fate::Skipped(why) => lock(&self.skipped).add(&leftover.entry.label, why),
                Fate::Ignored => {}
            }
        }
        let mut games = Vec::new();
        for (Leftover { entry, site, .. }, loaded, times) in &lone {
            let auditor = self.auditor.for_variant(site.variant.as_ref());
            let mut game = auditor.lone_dumplog(&entry.label, loaded);
            game.origin.clone_from(&site.origin);
            if let Some(times) = times.filter(|_| game.should_have_line()) {
                auditor.miss_line(&mut game, times.start, times.end);
            }
            games.extend((entry.given || game.has_no_line()).then_some(game));
        }
        ticket.last_turn(|seen| seen.mark_repeats(self.auditor, &mut games));
        self.part(&games)
    }

    fn part(&self, games: &[Game<&str>]) -> Option<P> {
        (!games.is_empty()).then(|| (self.make)(games))
    }

    fn report(self, sieve: Sieve, coverage: &mut Coverage) {
        let mut skipped = std::mem::take(&mut *lock(&self.skipped));
        sieve.report(&mut skipped, &mut coverage.notes);
        coverage.notes.extend(skipped.into_skipped());
        coverage.problems.extend(std::mem::take(&mut *lock(&self.failures)).into_problems());
        coverage.lines_without_game = self.lines_without_game.into_inner();
    }
}

fn damaged_lines<'a>(
    text: &'a str,
    first_line: i64,
    games: &[Game<&str>],
) -> impl Iterator<Item = &'a str> {
    let damaged = games.iter().filter(|game| game.verdict == Verdict::Unreadable);
    let numbers: Vec<i64> = damaged.filter_map(|game| game.line).collect();
    let lines = if numbers.is_empty() { "" } else { text }.lines().zip(first_line..);
    lines.filter(move |(_, number)| numbers.binary_search(number).is_ok()).map(|(line, _)| line)
}

fn is_accused(game: &Game<&str>) -> bool {
    matches!(game.verdict, Verdict::Suspicious | Verdict::Impossible)
}

/// Makes a game of a corrupt file an `unreadable` row.
fn distrust(game: &mut Game<&str>) {
    *game = Game { source: game.source, line: game.line, ..Game::default() };
    game.add(reading::unreadable("the line does not add up, but its file is truncated or corrupt"));
}

/// Empties a vector and gives its memory to games that borrow from another chunk.
fn recycle<'new>(mut games: Vec<Game<&str>>) -> Vec<Game<&'new str>> {
    games.clear();
    games.into_iter().map(|_| Game::default()).collect()
}
