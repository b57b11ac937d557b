//! A pool of threads whose jobs share a state, and hand over their results, in the order issued.
//!
//! It is written by hand because rayon has no ordered stream. `par_bridge` loses the order, and
//! `collect` keeps it only by holding every result: at some 800 bytes a game, 800 MB for a million.
//! Here a thread reads, audits and encodes one chunk in its own buffers, and no game outlives it.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::lock;

/// `S` is the shared state, `P` a job's result, and `T` what takes those.
pub(crate) struct Pool<S, P, T> {
    threads: usize,
    issued: AtomicU64,
    turns: Turns<S>,
    output: Mutex<Output<P, T>>,
}

struct Turns<S> {
    /// The number of the job whose turn it is, and the state that the jobs before it left.
    current: Mutex<(u64, S)>,
    passed: Condvar,
    stopped: AtomicBool,
}

struct Output<P, T> {
    take: T,
    next: u64,
    /// Results that were finished before their turn.
    early: BTreeMap<u64, Option<P>>,
    result: io::Result<()>,
}

/// A job's place in the order. The job ends its use of the state with [`Ticket::last_turn`].
pub(crate) struct Ticket<'a, S> {
    turns: &'a Turns<S>,
    number: u64,
}

impl<S> Ticket<'_, S> {
    /// Waits until every earlier job has had its last turn. Later jobs go on waiting.
    pub(crate) fn turn<R>(&self, work: impl FnOnce(&mut S) -> R) -> R {
        work(&mut self.wait().1)
    }

    pub(crate) fn last_turn(self, work: impl FnOnce(&mut S)) {
        let mut current = self.wait();
        work(&mut current.1);
        current.0 += 1;
        drop(current);
        self.turns.passed.notify_all();
    }

    fn wait(&self) -> MutexGuard<'_, (u64, S)> {
        let Turns { current, passed, stopped } = self.turns;
        let is_early =
            |(turn, _): &mut (u64, S)| *turn != self.number && !stopped.load(Ordering::Relaxed);
        passed.wait_while(lock(current), is_early).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S> Turns<S> {
    fn stop(&self) {
        let _while_locked = lock(&self.current);
        self.stopped.store(true, Ordering::Relaxed);
        self.passed.notify_all();
    }
}

impl<S: Send, P: Send, T: FnMut(P) -> io::Result<()> + Send> Pool<S, P, T> {
    pub(crate) fn new(threads: usize, state: S, take: T) -> Pool<S, P, T> {
        Pool {
            threads,
            issued: AtomicU64::new(0),
            turns: Turns {
                current: Mutex::new((0, state)),
                passed: Condvar::new(),
                stopped: AtomicBool::new(false),
            },
            output: Mutex::new(Output { take, next: 0, early: BTreeMap::new(), result: Ok(()) }),
        }
    }

    /// Does jobs until there is no next one, or a result is refused. `B` is a thread's own buffers.
    pub(crate) fn work<B: Default, J>(
        &self,
        next_job: impl FnMut(&mut B) -> Option<J> + Send,
        do_job: impl Fn(J, &mut B, Ticket<'_, S>) -> Option<P> + Sync,
    ) {
        let next_job = Mutex::new(next_job);
        let worker = || {
            let _wake_others = OnPanic(|| self.turns.stop());
            let mut buffers = B::default();
            while !self.turns.stopped.load(Ordering::Relaxed) {
                let mut next_job = lock(&next_job);
                let Some(job) = next_job(&mut buffers) else { break };
                let number = self.issued.fetch_add(1, Ordering::Relaxed);
                drop(next_job);
                let ticket = Ticket { turns: &self.turns, number };
                self.hand_over(number, do_job(job, &mut buffers, ticket));
            }
        };
        std::thread::scope(|scope| {
            // A thread that cannot be had only makes the run slower.
            (1..self.threads)
                .for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
            worker();
        });
    }

    fn hand_over(&self, number: u64, part: Option<P>) {
        let output = &mut *lock(&self.output);
        output.early.insert(number, part);
        while output.result.is_ok()
            && let Some(part) = output.early.remove(&output.next)
        {
            output.result = part.map_or(Ok(()), &mut output.take);
            output.next += 1;
        }
        if output.result.is_err() {
            self.turns.stop();
        }
    }

    /// The state that the last job left, and the error that stopped the work, if one did.
    pub(crate) fn finish(self) -> (S, io::Result<()>) {
        let (_, state) = self.turns.current.into_inner().unwrap_or_else(PoisonError::into_inner);
        (state, self.output.into_inner().unwrap_or_else(PoisonError::into_inner).result)
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_and_results_come_in_the_order_issued() {
        let (mut taken, mut jobs) = (Vec::new(), 0..500);
        let pool = Pool::new(4, Vec::new(), |job| {
            taken.push(job);
            Ok(())
        });
        pool.work(
            |(): &mut ()| jobs.next(),
            |job, (), ticket| {
                std::thread::yield_now();
                ticket.last_turn(|turns| turns.push(job));
                std::thread::yield_now();
                Some(job)
            },
        );
        let (turns, _) = pool.finish();
        assert_eq!([turns, taken], [Vec::from_iter(0..500), Vec::from_iter(0..500)]);
    }
}
