//! Reads a pipe, and tells when its writer pauses, so that a line is answered as it arrives.

use std::io::{self, BufRead, Cursor, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::decompress::Compression;
use super::open::{Reader, raw, unpack};
use super::place::{Place, Spool};
use super::sniff::{Content, sniff};
use super::{DUMPLOG_LIMIT, Progress, TICK};
use crate::audit::Options;
use crate::parse::Layout;
use crate::settings::is_url;
use crate::text::UTF16_SAMPLE;

/// How long bytes that have come wait for more. A bulk writer fills many chunks in this time.
const PATIENCE: Duration = Duration::from_millis(10);
const BLOCK: usize = 128 << 10;
/// UTF-16 takes twice the room.
const HEAD: usize = 2 * Layout::HEAD + 2;

pub(super) enum Piped {
    /// A log to read as it comes. The reader fails with `WouldBlock` once at each pause.
    Log(Layout, Reader),
    /// Anything else, read to its end.
    Kept(Place),
}

/// Opens standard input, a named pipe or a device.
pub(super) fn receive(path: &Path, options: &Options, spool: &Spool) -> io::Result<Piped> {
    let mut pipe = Pipe::new(raw(path)?, &options.progress)?;
    // A command about one game needs it all, since a line may be the start of a post.
    pipe.tells_pauses = options.network.wanted.is_none();
    let (head, is_slow) = pipe.head()?;
    let content = Compression::of(&head).is_none().then(|| content(&head)).transpose()?;
    // A compressed log is read twice to reach its checksum, and a bulk one to choose the dumplogs
    // to download.
    let stream = match content {
        Some(Content::Log(layout, _)) if is_slow || !downloads_dumplogs(options) => Some(layout),
        _ => None,
    };
    pipe.tells_pauses &= stream.is_some();
    pipe.pause = Some(Instant::now());
    let pipe = Cursor::new(head).chain(pipe);
    match (stream, content) {
        (Some(layout), _) => return Ok(Piped::Log(layout, Box::new(pipe))),
        (_, None | Some(Content::Log(..) | Content::Archive(..))) => spool.keep(pipe),
        // Enough to show that it is over the limit.
        _ => spool.keep(pipe.take(2 * DUMPLOG_LIMIT as u64 + 4)),
    }
    .map(Piped::Kept)
}

fn content(head: &[u8]) -> io::Result<Content> {
    sniff(unpack(Box::new(Cursor::new(head.to_vec())))?)
}

fn downloads_dumplogs(options: &Options) -> bool {
    let of_servers = options.servers.iter().flat_map(|server| &server.dumplogs);
    of_servers.chain(&options.dumplogs).any(|place| is_url(place))
}

/// A thread does the reading, since no portable call asks a pipe whether it has more.
struct Pipe {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    tells_pauses: bool,
    /// From when on an empty pipe counts as a pause. `None` if nothing has come since the last.
    pause: Option<Instant>,
    progress: Arc<Progress>,
}

impl Pipe {
    fn new(mut source: Reader, progress: &Arc<Progress>) -> io::Result<Pipe> {
        let (send, blocks) = mpsc::sync_channel(16);
        std::thread::Builder::new().spawn(move || {
            let mut room = vec![0; BLOCK];
            loop {
                let block = match source.read(&mut room) {
                    Ok(0) => return,
                    Err(fault) if fault.kind() == ErrorKind::Interrupted => continue,
                    read => read.map(|read| room[..read].to_vec()).map_err(io::Error::other),
                };
                let has_failed = block.is_err();
                if send.send(block).is_err() || has_failed {
                    return;
                }
            }
        })?;
        let (block, progress) = (Cursor::default(), Arc::clone(progress));
        Ok(Pipe { blocks, block, tells_pauses: false, pause: None, progress })
    }

    /// Enough to tell what the pipe holds, and whether that is a log whose writer has paused.
    fn head(&mut self) -> io::Result<(Vec<u8>, bool)> {
        let mut head = Vec::new();
        loop {
            match self.take((HEAD - head.len()) as u64).read_to_end(&mut head) {
                Err(fault) if fault.kind() == ErrorKind::WouldBlock => {}
                read => return read.map(|_| (head, false)),
            }
            let lines = &head[..memchr::memrchr(b'\n', &head).map_or(0, |end| end + 1)];
            // Opening the log reads a sample, and must not meet a pause.
            if lines.len() >= UTF16_SAMPLE
                && Compression::of(&head).is_none()
                // A tar's first member may be a log.
                && !lines.contains(&0)
                && matches!(content(lines), Ok(Content::Log(..)))
            {
                return Ok((head, true));
            }
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while self.block.fill_buf()?.is_empty() {
            self.progress.check()?;
            let wait = self.pause.map_or(TICK, |at| at.saturating_duration_since(Instant::now()));
            match self.blocks.recv_timeout(wait) {
                Ok(block) => {
                    self.block = Cursor::new(block?);
                    self.pause.get_or_insert_with(|| Instant::now() + PATIENCE);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) => {
                    if self.pause.take().is_some() && self.tells_pauses {
                        return Err(ErrorKind::WouldBlock.into());
                    }
                }
            }
        }
        self.block.read(room)
    }
}
