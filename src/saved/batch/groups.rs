//! Turns batches of any size into the row groups of a columnar file.
//!
//! A batch is small enough to stay in the processor's cache, and a group has to be far larger. Only
//! one thread at a time can write, so nothing is encoded then: batches wait until they make a group,
//! and whichever thread comes next encodes it. The groups depend only on the order of the batches.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Batch;
use crate::audit::Game;
use crate::columns::{COLUMNS, Column, Values};
use crate::saved::Account;

/// A group is full with this many games. Small ones are slow to read.
const FULL_ROWS: usize = 1 << 14;
/// Or with this many batches, since even a batch of one game takes some 20 KiB.
const FULL_BATCHES: usize = 1 << 10;

/// The columns of one group, in order.
pub(crate) trait Columns: Iterator<Item = (&'static Column, Values)> {}
impl<T: Iterator<Item = (&'static Column, Values)>> Columns for T {}

/// A file of games in groups of rows.
pub(crate) trait GroupWriter: Send {
    type Group: Send;
    type Out;

    fn encode(rows: usize, columns: impl Columns) -> io::Result<Self::Group>;
    fn write(&mut self, group: Self::Group) -> io::Result<()>;
    fn finish(self, account: &Account) -> io::Result<Self::Out>;
}

pub(crate) struct Groups<W: GroupWriter> {
    file: Mutex<W>,
    queue: Mutex<Queue<W::Group>>,
}

/// The groups that are not written yet, by their place in the file.
struct Queue<G> {
    /// The batches of the next group.
    waiting: Vec<Batch>,
    unencoded: BTreeMap<usize, Vec<Batch>>,
    encoded: BTreeMap<usize, G>,
    placed: usize,
    written: usize,
}

impl<W: GroupWriter> Groups<W> {
    pub(crate) fn new(file: W) -> Groups<W> {
        let queue = Queue {
            waiting: Vec::new(),
            unencoded: BTreeMap::new(),
            encoded: BTreeMap::new(),
            placed: 0,
            written: 0,
        };
        Groups { file: Mutex::new(file), queue: Mutex::new(queue) }
    }

    /// Does all the encoding, on any thread and in any order.
    pub(crate) fn prepare(&self, games: &[&Game<&str>]) -> io::Result<Batch> {
        let batch = Batch::new(games, COLUMNS.iter());
        self.encode_gathered().map(|()| batch)
    }

    /// Takes the batches in the order of their games.
    pub(crate) fn write(&self, batch: Batch) -> io::Result<()> {
        lock(&self.queue).push(batch);
        self.write_encoded()
    }

    pub(crate) fn finish(self, account: &Account) -> io::Result<W::Out> {
        lock(&self.queue).close_group();
        self.encode_gathered()?;
        self.write_encoded()?;
        self.file.into_inner().unwrap_or_else(PoisonError::into_inner).finish(account)
    }

    /// Takes one group at a time, so that the other threads help with a backlog and do not add to it.
    fn encode_gathered(&self) -> io::Result<()> {
        for (place, batches) in std::iter::from_fn(|| lock(&self.queue).unencoded.pop_first()) {
            let rows = batches.iter().map(|batch| batch.rows).sum();
            let group = W::encode(rows, Batch::joined(&batches))?;
            lock(&self.queue).encoded.insert(place, group);
        }
        Ok(())
    }

    fn write_encoded(&self) -> io::Result<()> {
        let mut file = lock(&self.file);
        std::iter::from_fn(|| lock(&self.queue).pop()).try_for_each(|group| file.write(group))
    }
}

impl<G> Queue<G> {
    fn push(&mut self, batch: Batch) {
        self.waiting.extend((batch.rows > 0).then_some(batch));
        let rows: usize = self.waiting.iter().map(|batch| batch.rows).sum();
        if rows >= FULL_ROWS || self.waiting.len() >= FULL_BATCHES {
            self.close_group();
        }
    }

    fn close_group(&mut self) {
        if !self.waiting.is_empty() {
            self.unencoded.insert(self.placed, std::mem::take(&mut self.waiting));
            self.placed += 1;
        }
    }

    /// The next group of the file, if it is encoded.
    fn pop(&mut self) -> Option<G> {
        self.encoded.remove(&self.written).inspect(|_| self.written += 1)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
