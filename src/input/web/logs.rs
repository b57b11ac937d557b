//! Keeps a copy of a server's log up to date.
//!
//! The copy is only ever added to, or replaced by a rename, and only under a lock. So whenever a run
//! is killed, the copy is the start of a file that the server had, and the next run goes on from it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ureq::http::{StatusCode, header};

use super::answer::Answer;
use super::client::{Ask, Fault, Limits};
use super::{Web, cache};
use crate::audit::Caching;
use crate::input::place::Place;
use crate::input::sniff::{Content, sniff};
use crate::input::{TICK, lock};
use crate::settings::Address;
use crate::text::wording::counted;

const LIMITS: Limits = Limits { bytes: 4 << 30, bytes_in_words: "4 GiB", patience: 180 };
/// How much of the copy's end is fetched again and compared: a dozen games.
const OVERLAP: u64 = 4 << 10;
/// Goes before the validator of a copy that came in one piece. One that was added to, as by release
/// 0.2.0, may lack an edit that the server's file had by then.
const WHOLE: &str = "whole ";

pub(super) fn fetch(
    web: &Web,
    address: &Address,
    caching: Caching,
    may_start_empty: bool,
) -> io::Result<Place> {
    web.cache.make_private(caching)?;
    let path = web.cache.log(address)?;
    let explained = |fault| io::Error::other(cache::explain(&path, &fault));
    if caching == Caching::Offline {
        // A cache that another user keeps may allow no lock.
        let _state =
            File::open(path.with_extension("state")).inspect(|state| _ = state.lock_shared());
        return File::open(&path).and_then(Place::snapshot).map_err(|fault| match fault.kind() {
            ErrorKind::NotFound => io::Error::other("it is not in the cache, and --offline is set"),
            _ => explained(fault),
        });
    }
    let state = lock_state(web, &path).map_err(explained)?;
    let part = path.with_extension("part");
    let copy = Cached { web, address, caching, may_start_empty, path: &path, part, state };
    let updated = copy.update();
    let _ = fs::remove_file(&copy.part);
    updated.map_err(io::Error::other)?;
    File::open(&path).and_then(Place::snapshot).map_err(explained)
}

/// Waits for any other run that is fetching the log.
fn lock_state(web: &Web, path: &Path) -> io::Result<File> {
    cache::make_room(path)?;
    let state = cache::open(&path.with_extension("state"), false)?;
    loop {
        match state.try_lock() {
            Ok(()) => return Ok(state),
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(TICK),
            Err(fs::TryLockError::Error(fault)) => return Err(fault),
        }
        web.progress.check()?;
    }
}

/// A log's files in the cache, while this run has the lock.
struct Cached<'a> {
    web: &'a Web,
    address: &'a Address,
    caching: Caching,
    may_start_empty: bool,
    path: &'a Path,
    /// Takes a download until it is whole.
    part: PathBuf,
    /// Bears the lock, and holds the server's last ETag or date for the file.
    state: File,
}

/// What came in answer to a request, beside the body.
struct Download {
    status: StatusCode,
    length: u64,
    is_framed: bool,
    /// From `Content-Range`: the body's first byte and the file's length, if both are stated.
    range: Option<(u64, u64)>,
    validator: String,
}

impl Cached<'_> {
    fn on_disk<T>(&self, result: io::Result<T>) -> Result<T, Fault> {
        result.map_err(|fault| Fault::Lasting(cache::explain(self.path, &fault)))
    }

    fn length(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    fn update(&self) -> Result<(), Fault> {
        let (cached, state) = (self.length(), self.on_disk(self.read_state())?);
        let last = state.strip_prefix(WHOLE).unwrap_or(&state);
        let is_known = match self.caching {
            Caching::Update => state.starts_with(WHOLE),
            caching => caching == Caching::Incremental,
        };
        let unless = Some(last).filter(|last| is_known && cached > 0 && !last.is_empty());
        let is_added_to = self.caching == Caching::Incremental;
        let start = if is_added_to { cached.saturating_sub(OVERLAP) } else { 0 };
        let download = self.download(start, unless)?;
        if download.status == StatusCode::NOT_MODIFIED {
            // Asked by date, a server also answers so when an older file has taken the log's place.
            if httpdate::parse_http_date(last).is_err()
                || [last, ""].contains(&&*download.validator)
            {
                return Ok(());
            }
        } else if start == 0 {
            return self.replace(&download);
        } else {
            match self.on_disk(self.relation(&download, start, last))? {
                Relation::Continues => return self.on_disk(self.append(&download)),
                Relation::Whole => return self.replace(&download),
                Relation::Unknown => {}
            }
        }
        self.replace(&self.download(0, None)?)
    }

    fn download(&self, start: u64, unless: Option<&str>) -> Result<Download, Fault> {
        // A compressed answer can have another ETag than the parts that will follow it.
        let may_compress = self.caching != Caching::Incremental;
        let is_refresh = self.caching == Caching::Refresh;
        let ask = Ask { limits: &LIMITS, start, unless, may_compress, is_refresh };
        self.web.client.get(self.address, &ask, |answer: Answer<'_>| {
            let validator = answer.validator().unwrap_or_default().to_owned();
            let (status, is_framed) = (answer.status(), answer.is_framed());
            let range = answer.header(header::CONTENT_RANGE).and_then(content_range);
            let meter = &self.web.progress.downloaded;
            meter.expect_more(answer.length().unwrap_or(0));
            let mut part = self.on_disk(cache::open(&self.part, true))?;
            let length = self.on_disk(answer.save(&mut part, |bytes| meter.advance(bytes))?)?;
            Ok(Download { status, length, is_framed, range, validator })
        })
    }

    /// Goes by the bytes, since a server may answer 200 with the whole file or with its end.
    fn relation(&self, download: &Download, start: u64, last: &str) -> io::Result<Relation> {
        let received = stretch(&self.part, 0)?;
        let is_end = received == stretch(self.path, start)?;
        let is_beginning = received == stretch(self.path, 0)?;
        let is_all_there = download.range == Some((start, start + download.length));
        let continues = match download.status {
            StatusCode::PARTIAL_CONTENT => is_end && is_all_there,
            StatusCode::OK if is_beginning && !is_end => return Ok(Relation::Whole),
            StatusCode::OK => is_end && !is_beginning,
            _ => false,
        };
        // A file that changed and did not grow was edited.
        let was_edited = download.length == OVERLAP && download.validator != last;
        Ok(if continues && !was_edited { Relation::Continues } else { Relation::Unknown })
    }

    fn append(&self, download: &Download) -> io::Result<()> {
        let mut part = File::open(&self.part)?;
        part.seek(SeekFrom::Start(OVERLAP))?;
        io::copy(&mut part, &mut File::options().append(true).open(self.path)?)?;
        self.write_state(&download.validator)
    }

    fn replace(&self, download: &Download) -> Result<(), Fault> {
        match Place::File(self.part.clone()).open().and_then(sniff) {
            Ok(Content::Other(_)) => {
                let why = "the server sent something that is no NetHack log, such as an error page";
                return Err(Fault::Lasting(why.to_owned()));
            }
            Ok(Content::Empty) if self.length() > 0 || !self.may_start_empty => {
                return Err(Fault::lasting("the server sent an empty answer"));
            }
            Err(fault) => return Err(Fault::lasting(fault)),
            Ok(_) => {}
        }
        if let Some(lost @ 1..) = self.length().checked_sub(download.length) {
            let end = |path| self.on_disk(stretch(path, download.length.saturating_sub(OVERLAP)));
            if !download.is_framed && end(self.path)?.starts_with(&end(&self.part)?) {
                return Err(Fault::lasting("the download was cut off, short of the cached copy"));
            }
            let (address, lost) = (self.address, counted(lost, "byte"));
            lock(&self.web.warnings)
                .push(format!("{address} is {lost} shorter than when it was last fetched"));
        }
        // A run that is killed in between must not leave the old validator beside the new copy. With
        // no length stated, the copy may be cut, so the next run fetches it again.
        let state =
            if download.is_framed { [WHOLE, &download.validator].concat() } else { String::new() };
        let written = cache::open(&self.part, false).and_then(|part| part.sync_all());
        let renamed = written
            .and_then(|()| self.write_state(""))
            .and_then(|()| fs::rename(&self.part, self.path));
        self.on_disk(renamed.and_then(|()| self.write_state(&state)))
    }

    fn read_state(&self) -> io::Result<String> {
        let (mut state, mut bytes) = (&self.state, Vec::new());
        state.rewind().and_then(|()| state.read_to_end(&mut bytes))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn write_state(&self, text: &str) -> io::Result<()> {
        let mut state = &self.state;
        state.set_len(0).and_then(|()| state.rewind())?;
        state.write_all(text.as_bytes())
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
fn content_range(value: &str) -> Option<(u64, u64)> {
    let (first, rest) = value.strip_prefix("bytes ")?.split_once('-')?;
    Some((first.trim().parse().ok()?, rest.split_once('/')?.1.trim().parse().ok()?))
}
