//! Keeps a copy of a server's log, and fetches only its new end.
//!
//! The copy is only ever added to, or replaced by a rename, and only under a lock. So whenever a run
//! is killed, the copy is the start of a file that the server had, and the next run goes on from it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ureq::http::{StatusCode, header};

use super::client::{Answer, Fault, Limits};
use super::{Web, cache};
use crate::audit::Caching;
use crate::input::lock;
use crate::input::place::Place;
use crate::input::sniff::{Content, sniff};
use crate::text::wording::counted;

const LIMITS: Limits = Limits { bytes: 4 << 30, bytes_in_words: "4 GiB", patience: 180 };
/// How much of the copy's end is fetched again and compared: a dozen games.
const OVERLAP: u64 = 4 << 10;

pub(super) fn fetch(web: &Web, url: &str) -> io::Result<Place> {
    let path = web.cache.log(url)?;
    let explained = |fault| io::Error::other(cache::explain(&path, &fault));
    if web.caching == Caching::Offline {
        // A cache that another user keeps may allow no lock.
        let _state =
            File::open(path.with_extension("state")).inspect(|state| _ = state.lock_shared());
        return File::open(&path).and_then(Place::snapshot).map_err(|fault| match fault.kind() {
            ErrorKind::NotFound => io::Error::other("it is not in the cache, and --offline is set"),
            _ => explained(fault),
        });
    }
    let copy = Cached::lock(web, url, path.clone()).map_err(explained)?;
    let updated = copy.update();
    let _ = fs::remove_file(&copy.part);
    updated.map_err(io::Error::other)?;
    File::open(&path).and_then(Place::snapshot).map_err(explained)
}

/// A log's files in the cache, while this run has the lock.
struct Cached<'a> {
    web: &'a Web,
    url: &'a str,
    path: PathBuf,
    /// Takes a download until it is whole.
    part: PathBuf,
    /// Bears the lock, and holds the server's last ETag or date for the file.
    state: File,
}

/// What came in answer to a request, beside the body.
struct Download {
    status: StatusCode,
    length: u64,
    /// From `Content-Range`: the body's first byte, and the file's length if that is stated.
    range: Option<(u64, Option<u64>)>,
    validator: String,
}

impl<'a> Cached<'a> {
    fn lock(web: &'a Web, url: &'a str, path: PathBuf) -> io::Result<Cached<'a>> {
        cache::make_room(&path)?;
        let mut options = File::options();
        let state = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.with_extension("state"))?;
        state.lock()?;
        Ok(Cached { web, url, part: path.with_extension("part"), path, state })
    }

    fn on_disk<T>(&self, result: io::Result<T>) -> Result<T, Fault> {
        result.map_err(|fault| Fault::Lasting(cache::explain(&self.path, &fault)))
    }

    fn length(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    fn update(&self) -> Result<(), Fault> {
        let cached = self.length();
        if self.web.caching == Caching::Update && cached > OVERLAP {
            let download = self.download(cached - OVERLAP)?;
            match self.on_disk(self.relation(&download, cached - OVERLAP))? {
                Relation::Continues => return self.on_disk(self.append(&download)),
                Relation::Whole => return self.replace(&download),
                Relation::Unknown => {}
            }
        }
        self.replace(&self.download(0)?)
    }

    fn download(&self, start: u64) -> Result<Download, Fault> {
        self.web.client.get(self.url, start, &LIMITS, |answer: Answer<'_>| {
            let validator = answer.header(header::ETAG).or(answer.header(header::LAST_MODIFIED));
            let validator = validator.unwrap_or_default().to_owned();
            let (status, range) =
                (answer.status(), answer.header(header::CONTENT_RANGE).and_then(content_range));
            let meter = &self.web.progress.downloaded;
            meter.expect_more(answer.length().unwrap_or(0));
            let mut part = self.on_disk(File::create(&self.part))?;
            let length = self.on_disk(answer.save(&mut part, |bytes| meter.advance(bytes))?)?;
            Ok(Download { status, length, range, validator })
        })
    }

    /// Goes by the bytes, since a server may answer 200 with the whole file or with its end.
    fn relation(&self, download: &Download, start: u64) -> io::Result<Relation> {
        let received = stretch(&self.part, 0)?;
        let is_end = received == stretch(&self.path, start)?;
        let is_beginning = received == stretch(&self.path, 0)?;
        let is_all_there = |(first, total): (u64, Option<u64>)| {
            first == start && total.is_none_or(|total| total == start + download.length)
        };
        let continues = match download.status {
            StatusCode::PARTIAL_CONTENT => is_end && download.range.is_some_and(is_all_there),
            StatusCode::OK if is_beginning && !is_end => return Ok(Relation::Whole),
            StatusCode::OK => is_end && !is_beginning,
            _ => false,
        };
        // A file that changed and did not grow was edited.
        let was_edited = download.length == OVERLAP && download.validator != self.validator()?;
        Ok(if continues && !was_edited { Relation::Continues } else { Relation::Unknown })
    }

    fn append(&self, download: &Download) -> io::Result<()> {
        let mut part = File::open(&self.part)?;
        part.seek(SeekFrom::Start(OVERLAP))?;
        io::copy(&mut part, &mut File::options().append(true).open(&self.path)?)?;
        self.set_validator(&download.validator)
    }

    fn replace(&self, download: &Download) -> Result<(), Fault> {
        match Place::File(self.part.clone()).open().and_then(sniff) {
            Ok(Content::Other(_)) => {
                let why = "the server sent something that is no NetHack log, such as an error page";
                return Err(Fault::Lasting(why.to_owned()));
            }
            Err(fault) => return Err(Fault::Lasting(fault.to_string())),
            Ok(_) => {}
        }
        // A failed backend's empty answer, or one with no stated length that was cut off, looks so too.
        if let Some(lost @ 1..) = self.length().checked_sub(download.length) {
            let lost = counted(lost, "byte");
            let url = self.url;
            lock(&self.web.warnings)
                .push(format!("{url} is {lost} shorter than when it was last fetched"));
        }
        let written =
            File::options().append(true).open(&self.part).and_then(|part| part.sync_all());
        let renamed = written.and_then(|()| fs::rename(&self.part, &self.path));
        self.on_disk(renamed.and_then(|()| self.set_validator(&download.validator)))
    }

    fn validator(&self) -> io::Result<String> {
        let (mut state, mut bytes) = (&self.state, Vec::new());
        state.rewind().and_then(|()| state.read_to_end(&mut bytes))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn set_validator(&self, validator: &str) -> io::Result<()> {
        let mut state = &self.state;
        state.set_len(0).and_then(|()| state.rewind())?;
        state.write_all(validator.as_bytes())
    }
}

/// How a download stands to the copy.
enum Relation {
    /// It starts with the copy's last bytes.
    Continues,
    /// The server ignored the range, and sent the file from its start.
    Whole,
    /// The file was rotated, cut or replaced, or the answer is an error page.
    Unknown,
}

/// Up to [`OVERLAP`] bytes of a file, from `start` on.
fn stretch(path: &Path, start: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(OVERLAP).read_to_end(&mut bytes).map(|_| bytes)
}

/// The first byte and the total in `bytes 100-199/200`.
fn content_range(value: &str) -> Option<(u64, Option<u64>)> {
    let (first, rest) = value.strip_prefix("bytes ")?.split_once('-')?;
    Some((first.trim().parse().ok()?, rest.split_once('/')?.1.trim().parse().ok()))
}
