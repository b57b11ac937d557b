//! One checksum over all the bytes of a saved audit, kept as text in its footer.
//!
//! Parquet's own checksums leave out the headers and the footer, and Arrow has none. This one lies
//! in a field that a program drops when it saves the rows again, so it never outlives its bytes.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use crc32fast::Hasher;

use super::Binary;

/// What a writer puts into the footer. The zeros give way to the CRC-32 of the file with the zeros.
pub(super) const BLANK: &str = "nhaudit-crc32:00000000";
const DIGITS: usize = 8;
/// What follows a footer is its length and the format's magic bytes, which come to less than this.
const SHORTEST_FOOTER: usize = 16;

fn digits_in(footer: &[u8]) -> Option<Range<usize>> {
    let end =
        memchr::memmem::rfind(footer, &BLANK.as_bytes()[..BLANK.len() - DIGITS])? + BLANK.len();
    (end <= footer.len()).then_some(end - DIGITS..end)
}

/// Sums what is written. It holds back the last long write, which in the end is the footer.
pub(super) struct Summing<W> {
    out: W,
    sum: Hasher,
    held: Vec<u8>,
}

impl<W: Write> Summing<W> {
    pub(super) fn new(out: W) -> Summing<W> {
        Summing { out, sum: Hasher::new(), held: Vec::new() }
    }

    pub(super) fn finish(mut self) -> io::Result<W> {
        let digits = digits_in(&self.held).ok_or_else(|| io::Error::other("there is no footer"))?;
        self.held[digits].copy_from_slice(format!("{:08x}", self.sum.finalize()).as_bytes());
        self.out.write_all(&self.held).map(|()| self.out)
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() >= SHORTEST_FOOTER {
            self.out.write_all(&self.held)?;
            self.held.clear();
        }
        self.sum.update(bytes);
        self.held.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The file's end, from the start of its footer.
pub(super) fn tail(file: &mut File, format: Binary) -> Result<Vec<u8>> {
    const CUT: &str = "it is cut short, or its end is damaged";
    let magic: &[u8] = match format {
        Binary::Parquet => b"PAR1",
        Binary::Arrow => b"ARROW1",
    };
    let mut last = |count: i64| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::End(-count)).context(CUT)?;
        anyhow::Ok(file.read_to_end(&mut bytes).map(|_| bytes)?)
    };
    let end = last(4 + magic.len() as i64)?;
    let length = end.strip_suffix(magic).and_then(<[u8]>::first_chunk).context(CUT)?;
    last(i64::from(u32::from_le_bytes(*length)) + end.len() as i64)
}

/// Whether the file has a checksum. One that does not match is an error.
pub(super) fn verify(file: &mut File, tail: &[u8]) -> Result<bool> {
    let Some(digits) = digits_in(tail) else { return Ok(false) };
    let before = file.metadata()?.len().saturating_sub(tail.len() as u64);
    file.rewind()?;
    let mut all = BufReader::with_capacity(1 << 18, file.take(before))
        .chain(&tail[..digits.start])
        .chain(&[b'0'; DIGITS][..])
        .chain(&tail[digits.end..]);
    let mut sum = Hasher::new();
    while let bytes @ [_, ..] = io::BufRead::fill_buf(&mut all)? {
        sum.update(bytes);
        let read = bytes.len();
        io::BufRead::consume(&mut all, read);
    }
    let found = format!("{:08x}", sum.finalize());
    ensure!(found.as_bytes() == &tail[digits], "its checksum does not match");
    Ok(true)
}
