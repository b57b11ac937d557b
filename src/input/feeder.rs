//! Reads a plan's logs one after another, chunk by chunk.

use std::io;
use std::sync::{Arc, OnceLock};

use super::chunks::{Chunk, Chunker};
use super::discover::{Pending, Supply};
use super::notable::{Choice, Notable};
use super::open::{cancellable, counted, unpack};
use super::place::Place;
use super::siblings::Sibling;
use super::stores::Site;
use super::{Problem, Progress};
use crate::audit::Repeats;
use crate::audit::{Auditor, Log, Options};

/// About 10,000 games, for a data frame, which is slow in many small pieces.
const CHUNK: usize = 4 << 20;
/// For everything else, so that a chunk's games stay near the processor.
const SMALL_CHUNK: usize = 256 << 10;
/// With a dumplog to read for each line, a chunk is a hundred times the work.
const PAIRING_CHUNK: usize = 64 << 10;
/// Where dumplogs are larger than this, a chunk has fewer lines, since it holds all of theirs.
const LARGE_DUMPLOG: u64 = 128 << 10;

/// A log that is being read.
pub(super) struct Reading<'a> {
    pub log: Log,
    pub number: usize,
    pub site: &'a Site,
    pub sibling: Option<Sibling>,
    pub downloads: Choice,
    /// The file, if it is compressed.
    compressed: Option<Place>,
    is_corrupt: OnceLock<bool>,
}

impl Reading<'_> {
    pub(super) fn is_compressed(&self) -> bool {
        self.compressed.is_some()
    }

    /// A decompressor hands out garbled lines long before it meets the checksum. To find that out
    /// takes a second reading, so it is asked only once a line would be accused.
    pub(super) fn is_corrupt(&self) -> bool {
        let fails = |place: &Place| place.read_through(u64::MAX).is_err();
        *self.is_corrupt.get_or_init(|| self.compressed.as_ref().is_some_and(fails))
    }
}

pub(super) struct Current<'a> {
    reading: Arc<Reading<'a>>,
    chunker: Chunker,
    /// A pipe cannot be surveyed ahead, so its downloads are chosen among the games so far.
    survey: Option<(Notable<'a>, Repeats)>,
}

impl<'a> Current<'a> {
    fn reading_of(&mut self, chunk: &Chunk, options: &Options) -> Arc<Reading<'a>> {
        let Some((notable, repeats)) = &mut self.survey else { return Arc::clone(&self.reading) };
        let Reading { ref log, number, site, sibling, .. } = *self.reading;
        notable.survey(
            log,
            chunk,
            Auditor::new(options).for_variant(site.variant.as_ref()),
            repeats,
        );
        let log = Log { label: log.label.clone(), layout: log.layout };
        let (downloads, is_corrupt) = (notable.choice(), OnceLock::new());
        Arc::new(Reading { log, number, site, sibling, downloads, compressed: None, is_corrupt })
    }
}

pub(super) struct Feeder<'a> {
    pub logs: std::iter::Enumerate<std::vec::IntoIter<Pending>>,
    pub current: Option<Current<'a>>,
    pub options: &'a Options,
    pub sites: &'a [Site],
    pub small_batches: bool,
    pub progress: &'a Arc<Progress>,
    pub problems: &'a mut Vec<Problem>,
}

impl<'a> Feeder<'a> {
    /// Fills `chunk`, and returns the log that it is from.
    pub(super) fn next(&mut self, chunk: &mut Chunk) -> Option<Arc<Reading<'a>>> {
        loop {
            self.progress.check().ok()?;
            if let Some(current) = &mut self.current {
                let has_lines = current.chunker.next(chunk) || current.chunker.tail(chunk);
                self.progress.check().ok()?;
                if has_lines {
                    return Some(current.reading_of(chunk, self.options));
                }
                let Current { reading, chunker, .. } = current;
                if let Some(fault) = chunker.fault.take() {
                    let cause = format!("{fault}; the games before the fault have rows");
                    self.problems.push(Problem::new(&reading.log.label, cause));
                }
                self.current = None;
            }
            let (number, pending) = self.logs.next()?;
            let label = pending.log.label.clone();
            match self.open(number, pending) {
                Ok(current) => self.current = Some(current),
                Err(fault) => self.problems.push(Problem::new(&label, fault)),
            }
        }
    }

    fn open(&self, number: usize, pending: Pending) -> io::Result<Current<'a>> {
        let Pending { log, supply, site, sibling } = pending;
        let site = &self.sites[site];
        let (raw, place) = match supply {
            Supply::Place(place) => (place.raw()?, Some(place)),
            Supply::Pipe(pipe) => (pipe, None),
        };
        let downloads = match &place {
            Some(place) if site.downloads() => self.survey(&log, place, site)?,
            _ => Choice::none(),
        };
        self.progress.dumplogs.expect_more(downloads.count());
        let reader = unpack(counted(raw, self.progress))?;
        let chunker = Chunker::new(reader, self.chunk_size(site), log.layout);
        let survey = (place.is_none() && site.downloads())
            .then(|| (Notable::new(&self.options.network), Repeats::default()));
        let (compressed, is_corrupt) = (place.filter(Place::is_compressed), OnceLock::new());
        let reading = Reading { log, number, site, sibling, downloads, compressed, is_corrupt };
        Ok(Current { reading: Arc::new(reading), chunker, survey })
    }

    fn chunk_size(&self, site: &Site) -> usize {
        match site.stores.iter().map(|store| store.largest()).max() {
            Some(largest) => PAIRING_CHUNK / (1 + (largest / LARGE_DUMPLOG) as usize),
            None if self.small_batches => SMALL_CHUNK,
            None => CHUNK,
        }
    }

    /// Audits the lines alone, to choose the dumplogs to download.
    fn survey(&self, log: &Log, place: &Place, site: &Site) -> io::Result<Choice> {
        let auditor = Auditor::new(self.options).for_variant(site.variant.as_ref());
        let mut chunker =
            Chunker::new(cancellable(place.open()?, self.progress), SMALL_CHUNK, log.layout);
        let (mut chunk, mut repeats) = (Chunk::default(), Repeats::default());
        let mut notable = Notable::new(&self.options.network);
        while chunker.next(&mut chunk) || chunker.tail(&mut chunk) {
            notable.survey(log, &chunk, auditor, &mut repeats);
        }
        Ok(notable.choice())
    }
}
