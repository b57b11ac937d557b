//! Tells what one file, pipe or URL holds.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::{Pending, Supply};
use crate::audit::{Log, Options};
use crate::input::archive::Members;
use crate::input::open::cancellable;
use crate::input::pipe::{self, Piped};
use crate::input::place::{Place, Spool};
use crate::input::sniff::{Content, sniff};
use crate::input::stores::{Entry, is_named_as_dumplog};
use crate::input::web::Web;
use crate::input::{DUMPLOG_LIMIT, thread_count};
use crate::parse::Layout;
use crate::settings::is_url;

pub(super) enum Holding {
    Log(Pending),
    Dumplog(Entry),
    Archive(Box<Members>),
    Nothing,
    /// A log of something else than endings, and what it is.
    NoGames(&'static str),
    /// Something else, and why it is no log.
    Other(&'static str),
}

/// How deep a file lies. Archives in archives are not opened, since they can nest without end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Loose,
    InArchive,
}

pub(super) struct Examiner<'a> {
    pub options: &'a Options,
    pub web: &'a Web,
    spool: Spool,
    /// Started for the first folder.
    threads: OnceLock<Option<rayon::ThreadPool>>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(options: &'a Options, web: &'a Web) -> Examiner<'a> {
        Examiner { options, web, spool: Spool::new(), threads: OnceLock::new() }
    }

    /// Examines the files of a folder or an archive.
    pub(super) fn examine_all(
        &self,
        files: &[(String, Place)],
        given: bool,
        depth: Depth,
    ) -> Vec<io::Result<Holding>> {
        let examine = |(name, place): &(String, Place)| match is_named_as_dumplog(name) {
            true => Ok(Holding::Dumplog(Entry::new(name.clone(), place.clone(), given, None))),
            false => self.examine(place.clone(), name, given, depth),
        };
        let start =
            || rayon::ThreadPoolBuilder::new().num_threads(thread_count(self.options)).build().ok();
        match self.threads.get_or_init(start) {
            Some(threads) => threads.install(|| files.par_iter().map(examine).collect()),
            None => files.iter().map(examine).collect(),
        }
    }

    /// Examines what the user named.
    pub(super) fn examine_named(
        &self,
        path: &Path,
        name: &str,
        given: bool,
    ) -> io::Result<Holding> {
        let place = if is_url(name) {
            self.web.fetch(path)?
        } else if path != Path::new("-") && path.metadata()?.is_file() {
            Place::File(path.to_owned())
        } else {
            match pipe::receive(path, self.options, &self.spool)? {
                Piped::Log(layout, pipe) => return Ok(log(name, layout, Supply::Pipe(pipe))),
                Piped::Kept(place) => place,
            }
        };
        self.examine(place, name, given, Depth::Loose)
    }

    fn examine(&self, place: Place, name: &str, given: bool, depth: Depth) -> io::Result<Holding> {
        self.options.progress.check()?;
        Ok(match sniff(place.open()?)? {
            Content::Empty => Holding::Nothing,
            Content::NoGames(why) => Holding::NoGames(why),
            Content::Log(layout, _) => log(name, layout, Supply::Place(place)),
            Content::Dumplog(read) => {
                Holding::Dumplog(Entry::new(name.to_owned(), place, given, read.as_deref().ok()))
            }
            Content::Archive(format, reader) if depth == Depth::Loose => {
                let reader = cancellable(reader, &self.options.progress);
                Holding::Archive(Box::new(Members::read(format, reader, name, &self.spool)?))
            }
            Content::Archive(..) => Holding::Other("an archive inside an archive is not opened"),
            Content::Table => Holding::Other("this is a Parquet or Arrow file, and no log"),
            Content::Other(why) => {
                // Corruption can make anything of a log's first bytes.
                if place.is_compressed() {
                    place.read_through(4 * DUMPLOG_LIMIT as u64)?;
                }
                Holding::Other(why)
            }
        })
    }
}

fn log(name: &str, layout: Layout, supply: Supply) -> Holding {
    let log = Log { label: name.to_owned(), layout };
    Holding::Log(Pending { log, supply, site: 0, sibling: None })
}
