//! Runs a plan on all cores, and hands the results over in input order.
//!
//! Each thread reads a chunk, audits it, takes its turn at the table of games seen, and makes its
//! part of the output. No game outlives its chunk.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::chunks::{Chunk, Chunker};
use super::discover::{Pending, Plan};
use super::open::open;
use super::pairing::pair;
use super::shelf::{Entry, Shelf};
use super::{Options, Problem};
use crate::audit::{Game, Repeats};
use crate::auditor::{Auditor, Log};

/// About 10,000 games, which also makes a Parquet row group.
const CHUNK: usize = 4 << 20;
const SMALL_CHUNK: usize = 1 << 20;
/// With a dumplog to read for each line, a chunk is a hundred times the work.
const PAIRING_CHUNK: usize = 64 << 10;
const DUMPLOGS_PER_JOB: usize = 64;

/// What a run has to say besides its games.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    /// Blank lines, titles and markup.
    pub lines_without_game: u64,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

enum Job<'a> {
    Lines(Arc<Log>),
    Dumplogs(&'a [&'a Entry]),
}

impl Plan {
    /// Runs the plan and keeps the games that `keep` accepts.
    pub(crate) fn collect(
        self,
        options: &Options,
        keep: impl Fn(&Game<&str>) -> bool + Sync,
    ) -> io::Result<(Vec<Game>, Outcome)> {
        let mut all = Vec::new();
        let make = |games: &[Game<&str>]| {
            games.iter().filter(|game| keep(game)).map(Game::owned).collect::<Vec<_>>()
        };
        let outcome = self.run(options, make, |games| {
            all.extend(games);
            Ok(())
        })?;
        Ok((all, outcome))
    }

    /// Calls `make` on each batch of games, on any thread, and then `take` on its results, in order.
    pub(crate) fn run<P: Send>(
        self,
        options: &Options,
        make: impl Fn(&[Game<&str>]) -> P + Sync,
        take: impl FnMut(P) -> io::Result<()> + Send,
    ) -> io::Result<Outcome> {
        let Plan { logs, shelf, problems, notes, progress, small_batches } = self;
        let unpaired = if small_batches { SMALL_CHUNK } else { CHUNK };
        let size = if shelf.is_empty() { unpaired } else { PAIRING_CHUNK };
        let has_logs = !logs.is_empty();
        let mut feeder =
            Feeder { logs: logs.into_iter(), current: None, size, progress: &progress, problems };
        let run = Run {
            auditor: Auditor::new(options),
            shelf: &shelf,
            make,
            issued: AtomicU64::new(0),
            repeats: Mutex::default(),
            turn_passed: Condvar::new(),
            output: Mutex::new(Output { take, next: 0, early: BTreeMap::new(), result: Ok(()) }),
            stopped: AtomicBool::new(false),
            lines_without_game: AtomicU64::new(0),
        };
        run.work(super::thread_count(options), |chunk| feeder.next(chunk).map(Job::Lines));
        // Only now is it known which dumplogs no line has claimed.
        let unclaimed = shelf.unclaimed();
        let mut jobs = unclaimed.chunks(DUMPLOGS_PER_JOB).inspect(|entries| {
            let bytes = if has_logs { 0 } else { entries.iter().map(|entry| entry.size()).sum() };
            progress.fetch_add(bytes, Ordering::Relaxed);
        });
        run.work(super::thread_count(options), |_| jobs.next().map(Job::Dumplogs));
        run.output.into_inner().unwrap_or_else(PoisonError::into_inner).result?;
        Ok(Outcome {
            lines_without_game: run.lines_without_game.into_inner(),
            problems: feeder.problems,
            notes,
        })
    }
}

/// Reads the logs one after another.
struct Feeder<'a> {
    logs: std::vec::IntoIter<Pending>,
    current: Option<(Arc<Log>, Chunker)>,
    size: usize,
    progress: &'a Arc<AtomicU64>,
    problems: Vec<Problem>,
}

impl Feeder<'_> {
    fn next(&mut self, chunk: &mut Chunk) -> Option<Arc<Log>> {
        loop {
            if let Some((log, chunker)) = &mut self.current {
                if chunker.next(chunk) || chunker.tail(chunk) {
                    return Some(Arc::clone(log));
                }
                let kept = |fault: io::Error| {
                    Problem::new(
                        &log.label,
                        format!("{fault}; the games before the fault were audited"),
                    )
                };
                self.problems.extend(chunker.fault.take().map(kept));
                self.current = None;
            }
            let Pending { log, path, pipe } = self.logs.next()?;
            match pipe.map_or_else(|| open(&path, Some(Arc::clone(self.progress))), Ok) {
                Ok(reader) => {
                    let chunker = Chunker::new(reader, self.size, log.layout.returns_only);
                    self.current = Some((Arc::new(log), chunker));
                }
                Err(fault) => self.problems.push(Problem::new(&log.label, fault)),
            }
        }
    }
}

struct Output<P, T> {
    take: T,
    next: u64,
    /// Parts that were finished before their turn.
    early: BTreeMap<u64, P>,
    result: io::Result<()>,
}

struct Run<'a, P, M, T> {
    auditor: Auditor<'a>,
    shelf: &'a Shelf,
    make: M,
    issued: AtomicU64,
    /// The number of the job whose turn it is, and the games seen in the jobs before it.
    repeats: Mutex<(u64, Repeats)>,
    turn_passed: Condvar,
    output: Mutex<Output<P, T>>,
    stopped: AtomicBool,
    lines_without_game: AtomicU64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<P: Send, M: Fn(&[Game<&str>]) -> P + Sync, T: FnMut(P) -> io::Result<()> + Send>
    Run<'_, P, M, T>
{
    fn work<'j>(&self, threads: usize, next_job: impl FnMut(&mut Chunk) -> Option<Job<'j>> + Send) {
        let next_job = Mutex::new(next_job);
        let worker = || {
            let _wake_others = OnPanic(|| self.stop());
            let (mut chunk, mut spare) = (Chunk::default(), Vec::new());
            while !self.stopped.load(Ordering::Relaxed) {
                let mut next_job = lock(&next_job);
                let Some(job) = next_job(&mut chunk) else { break };
                let number = self.issued.fetch_add(1, Ordering::Relaxed);
                drop(next_job);
                spare = self.do_job(job, number, &chunk, spare);
            }
        };
        std::thread::scope(|scope| {
            // A thread that cannot be had only makes the run slower.
            (1..threads)
                .for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
            worker();
        });
    }

    fn do_job(
        &self,
        job: Job<'_>,
        number: u64,
        chunk: &Chunk,
        spare: Vec<Game<&'static str>>,
    ) -> Vec<Game<&'static str>> {
        match job {
            Job::Lines(log) => {
                let (text, mut games) = (log.text(chunk.bytes()), recycle(spare));
                let skipped = log.audit(
                    &text,
                    chunk.first_line,
                    chunk.tail.as_ref(),
                    self.auditor,
                    &|game| pair(game, self.shelf),
                    &mut games,
                );
                self.lines_without_game.fetch_add(skipped, Ordering::Relaxed);
                self.finish(number, &mut games);
                recycle(games)
            }
            Job::Dumplogs(entries) => {
                let loaded: Vec<_> = entries.iter().map(|entry| entry.load()).collect();
                let mut games = recycle(spare);
                let lone = entries.iter().zip(&loaded);
                games.extend(
                    lone.map(|(entry, loaded)| self.auditor.lone_dumplog(&entry.label, loaded)),
                );
                self.finish(number, &mut games);
                recycle(games)
            }
        }
    }

    fn finish<'g>(&'g self, number: u64, games: &mut [Game<&'g str>]) {
        let must_wait = |(turn, _): &mut (u64, Repeats)| {
            *turn != number && !self.stopped.load(Ordering::Relaxed)
        };
        let mut guard = self
            .turn_passed
            .wait_while(lock(&self.repeats), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        let (turn, repeats) = &mut *guard;
        self.auditor.mark_repeats(repeats, games);
        *turn += 1;
        drop(guard);
        self.turn_passed.notify_all();

        let part = (self.make)(games);
        let output = &mut *lock(&self.output);
        output.early.insert(number, part);
        while output.result.is_ok()
            && let Some(part) = output.early.remove(&output.next)
        {
            output.result = (output.take)(part);
            output.next += 1;
        }
        if output.result.is_err() {
            self.stop();
        }
    }

    fn stop(&self) {
        let _while_locked = lock(&self.repeats);
        self.stopped.store(true, Ordering::Relaxed);
        self.turn_passed.notify_all();
    }
}

/// Empties a vector and gives its memory to games that borrow from another chunk.
fn recycle<'new>(mut games: Vec<Game<&str>>) -> Vec<Game<&'new str>> {
    games.clear();
    games.into_iter().map(|_| Game::default()).collect()
}

/// Keeps a bug in one thread from hanging the others.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}
