//! Tells what one file, pipe or URL holds.

use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::{Pending, Supply};
use crate::audit::{Log, Options};
use crate::input::archive::Members;
use crate::input::decompress::Compression;
use crate::input::open::{peek, raw, unpack};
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
            self.web.fetch(name)?
        } else if path != Path::new("-") && path.metadata()?.is_file() {
            Place::File(path.to_owned())
        } else {
            // UTF-16 takes twice the room.
            let (head, pipe) = peek(raw(path)?, 2 * Layout::HEAD + 2);
            let is_plain = Compression::of(&head).is_none();
            // A log is read twice to reach its checksum, or to choose the dumplogs to download.
            match is_plain.then(|| sniff(unpack(Box::new(io::Cursor::new(head)))?)).transpose()? {
                Some(Content::Log(layout, _)) if !self.downloads_dumplogs() => {
                    return Ok(log(name, layout, Supply::Pipe(pipe)));
                }
                None | Some(Content::Log(..) | Content::Archive(..)) => self.spool.keep(pipe)?,
                // Enough to show that it is over the limit.
                Some(_) => self.spool.keep(pipe.take(2 * DUMPLOG_LIMIT as u64 + 4))?,
            }
        };
        self.examine(place, name, given, Depth::Loose)
    }

    fn downloads_dumplogs(&self) -> bool {
        let of_servers = self.options.servers.iter().flat_map(|server| &server.dumplogs);
        of_servers.chain(&self.options.dumplogs).any(|place| is_url(place))
    }

    fn examine(&self, place: Place, name: &str, given: bool, depth: Depth) -> io::Result<Holding> {
        Ok(match sniff(place.open()?)? {
            Content::Empty => Holding::Nothing,
            Content::NoGames(why) => Holding::NoGames(why),
            Content::Log(layout, _) => log(name, layout, Supply::Place(place)),
            Content::Dumplog(read) => {
                Holding::Dumplog(Entry::new(name.to_owned(), place, given, read.as_deref().ok()))
            }
            Content::Archive(format, reader) if depth == Depth::Loose => {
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
