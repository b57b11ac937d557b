//! Cuts a stream into runs of whole lines, in bounded memory.

use std::io::{self, Read};

use memchr::{memchr_iter, memrchr};

use super::open::Reader;
use crate::audit::{LINE_LIMIT, Tail};
use crate::parse::Layout;
use crate::text::ends_lines_with_returns;

/// A reusable buffer holding a run of lines.
#[derive(Default)]
pub(super) struct Chunk {
    buffer: Vec<u8>,
    length: usize,
    /// The number of its first line.
    pub first_line: i64,
    /// Set when the chunk is a last line with no line break.
    pub tail: Option<Tail>,
}

impl Chunk {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// Empties the lines that `is_known` accepts, which keeps the others' numbers, and counts them.
    pub(super) fn drop_lines(&mut self, mut is_known: impl FnMut(&[u8]) -> bool) -> u64 {
        let (mut kept, mut dropped) = (Vec::with_capacity(self.length), 0);
        for line in self.bytes().split_inclusive(|&byte| byte == b'\n') {
            if is_known(line) {
                kept.push(b'\n');
                dropped += 1;
            } else {
                kept.extend_from_slice(line);
            }
        }
        self.length = 0;
        self.append(&kept);
        dropped
    }

    fn append(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }

    fn room(&mut self, count: usize) -> &mut [u8] {
        if self.buffer.len() < self.length + count {
            self.buffer.resize(self.length + count, 0);
        }
        &mut self.buffer[self.length..self.length + count]
    }
}

pub(super) struct Chunker {
    reader: Reader,
    size: usize,
    /// Whether carriage returns end the lines, as the first line has shown.
    returns_only: bool,
    /// The longest line that is kept whole.
    limit: usize,
    /// The start of a line whose end has not come yet. It stops growing just past the limit.
    carry: Vec<u8>,
    previous: Vec<u8>,
    next_line: i64,
    pub fault: Option<io::Error>,
}

/// How much is asked of the reader at once, so that the copy is still in cache when it is scanned.
const READ: usize = 256 << 10;

/// A game takes some 800 bytes however short its line, so a flood of tiny lines is cut shorter.
const MOST_LINES: usize = 20_000;

impl Chunker {
    pub(super) fn new(reader: Reader, size: usize, layout: Layout) -> Chunker {
        Chunker {
            reader,
            size,
            returns_only: false,
            limit: if layout.page { Layout::PAGE_LINE } else { LINE_LIMIT },
            carry: Vec::new(),
            previous: Vec::new(),
            next_line: 1,
            fault: None,
        }
    }

    /// Fills `chunk` with the whole lines that have come. False if there are none for now.
    pub(super) fn next(&mut self, chunk: &mut Chunk) -> bool {
        (chunk.length, chunk.first_line, chunk.tail) = (0, self.next_line, None);
        chunk.append(&self.carry);
        let (mut whole, mut lines) = (0, 0);
        while whole < self.size && lines < MOST_LINES {
            let start = chunk.length;
            // Until the lines prove long, a read could hold very many.
            let wanted =
                if whole > 64 * lines { READ.min(self.size) } else { (16 << 10).min(self.size) };
            let (read, is_pause) = self.fill(chunk.room(wanted));
            chunk.length += read;
            if self.next_line == 1 && lines == 0 {
                // A return in the last byte may have its line feed to come.
                let bytes = chunk.bytes().strip_suffix(b"\r").unwrap_or(chunk.bytes());
                self.returns_only = ends_lines_with_returns(bytes);
            }
            let start = if self.returns_only { whole } else { start };
            let fresh = &mut chunk.buffer[start..chunk.length];
            if self.returns_only {
                fresh.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
            }
            lines += memchr_iter(b'\n', fresh).count();
            whole = memrchr(b'\n', fresh).map_or(whole, |last| start + last + 1);
            chunk.length = chunk.length.min(whole + self.limit + 1);
            if read < wanted && (whole > 0 || !is_pause) {
                break;
            }
        }
        self.carry.clear();
        self.carry.extend_from_slice(&chunk.buffer[whole..chunk.length]);
        chunk.length = whole;
        self.next_line += lines as i64;
        if let Some(last) = chunk
            .bytes()
            .trim_ascii_end()
            .rsplit(|&byte| byte == b'\n')
            .next()
            .filter(|last| !last.is_empty())
        {
            self.previous = last.to_vec();
        }
        whole > 0
    }

    /// At the end of the stream, gives a last line that has no line break.
    pub(super) fn tail(&mut self, chunk: &mut Chunk) -> bool {
        (chunk.length, chunk.first_line) = (0, self.next_line);
        chunk.append(&std::mem::take(&mut self.carry));
        chunk.tail =
            Some(Tail { previous: std::mem::take(&mut self.previous), cut: self.fault.is_some() });
        chunk.length > 0
    }

    /// Reads until `room` is full, the stream ends or a pipe's writer pauses, and tells the last.
    fn fill(&mut self, room: &mut [u8]) -> (usize, bool) {
        let mut filled = 0;
        while filled < room.len() && self.fault.is_none() {
            match self.reader.read(&mut room[filled..]) {
                Ok(0) => break,
                Ok(read) => filled += read,
                Err(fault) if fault.kind() == io::ErrorKind::Interrupted => {}
                Err(fault) if fault.kind() == io::ErrorKind::WouldBlock => return (filled, true),
                Err(fault) => self.fault = Some(fault),
            }
        }
        (filled, false)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn chunk_boundaries_change_nothing(text in "([a-z=\t]{0,40}\n){0,30}[a-z]{0,9}", size in 1usize..200, end in "\n|\r\n|\r") {
            let mut chunker = Chunker::new(Box::new(io::Cursor::new(text.replace('\n', &end))), size, Layout::default());
            let (mut chunk, mut lines) = (Chunk::default(), Vec::new());
            while chunker.next(&mut chunk) || chunker.tail(&mut chunk) {
                let own = crate::text::decode_lines(chunk.bytes());
                lines.extend((chunk.first_line..).zip(own.lines().map(str::to_owned)));
            }
            prop_assert_eq!(lines, (1..).zip(text.lines().map(str::to_owned)).collect::<Vec<_>>());
        }
    }
}
