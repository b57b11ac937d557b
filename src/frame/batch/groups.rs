//! Turns batches of any size into the row groups of a columnar file.
//!
//! Only one thread at a time can write, so nothing is encoded then. A large batch is a group of its
//! own, encoded by the thread that made it. Small ones wait until together they make a group, and
//! whichever thread comes next encodes that. The groups depend only on the order of the batches.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Batch;
use crate::audit::Game;
use crate::table::COLUMNS;

/// Fewer games than this wait for company, since small groups are slow to read.
const SMALLEST_GROUP: usize = 2048;

/// A file of games in groups of rows.
pub(crate) trait GroupWriter: Send {
    type Group: Send;
    type Out;

    fn encode(batch: Batch) -> io::Result<Self::Group>;
    fn write(&mut self, group: Self::Group) -> io::Result<()>;
    fn finish(self) -> io::Result<Self::Out>;
}

/// A batch on its way into a file.
pub(crate) enum Part<G> {
    Group(G),
    Small(Batch),
}

pub(crate) struct Groups<W: GroupWriter> {
    file: Mutex<W>,
    queue: Mutex<Queue<W::Group>>,
}

/// The groups that are not written yet, by their place in the file.
struct Queue<G> {
    /// The small batches of the next group.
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
    pub(crate) fn prepare(&self, games: &[&Game<&str>]) -> io::Result<Part<W::Group>> {
        let batch = Batch::new(games, COLUMNS.iter());
        let part = match batch.rows {
            ..SMALLEST_GROUP => Part::Small(batch),
            _ => Part::Group(W::encode(batch)?),
        };
        self.encode_gathered().map(|()| part)
    }

    /// Takes the parts in the order of their games.
    pub(crate) fn write(&self, part: Part<W::Group>) -> io::Result<()> {
        lock(&self.queue).push(part);
        self.write_encoded()
    }

    pub(crate) fn finish(self) -> io::Result<W::Out> {
        lock(&self.queue).close_group();
        self.encode_gathered()?;
        self.write_encoded()?;
        self.file.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
    }

    fn encode_gathered(&self) -> io::Result<()> {
        let unencoded = std::mem::take(&mut lock(&self.queue).unencoded);
        for (place, batches) in unencoded {
            let group = W::encode(Batch::joined(&batches))?;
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
    fn push(&mut self, part: Part<G>) {
        match part {
            Part::Group(group) => {
                self.close_group();
                self.encoded.insert(self.placed, group);
                self.placed += 1;
            }
            Part::Small(batch) if batch.rows == 0 => {}
            Part::Small(batch) => {
                self.waiting.push(batch);
                let rows: usize = self.waiting.iter().map(|batch| batch.rows).sum();
                if rows >= SMALLEST_GROUP {
                    self.close_group();
                }
            }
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
