//! One side of a comparison: its games' hashes and records, in temporary files.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use super::record::{Hashes, Layout, RECORD_END, Record};
use crate::audit::Game;
use crate::input::no_temporary_room;

/// The records that are compressed together: few, so that any one is quick to get back.
const BLOCK: usize = 64;

/// A batch of games, made ready on any thread.
#[derive(Default)]
pub(super) struct Part {
    hashes: Vec<Hashes>,
    bytes: Vec<u8>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy)]
struct Block {
    first_row: usize,
    offset: u64,
    stored: usize,
}

impl Part {
    pub(super) fn of(games: &[Game<&str>], layout: &Layout) -> io::Result<Part> {
        let (mut part, mut plain) = (Part::default(), Vec::new());
        let mut compressor = snap::raw::Encoder::new();
        for games in games.chunks(BLOCK) {
            let (first_row, offset) = (part.hashes.len(), part.bytes.len() as u64);
            plain.clear();
            part.hashes.extend(games.iter().map(|game| layout.write(game, &mut plain)));
            let stored = compressor.compress_vec(&plain)?;
            part.blocks.push(Block { first_row, offset, stored: stored.len() });
            part.bytes.extend(stored);
        }
        Ok(part)
    }
}

pub(super) struct Side {
    games: usize,
    /// Out of memory while the logs are read, which takes much of it.
    hashes: File,
    file: File,
    blocks: Vec<Block>,
    /// The block last read, and its records.
    open: Option<(usize, Vec<Vec<u8>>)>,
}

impl Side {
    pub(super) fn new() -> io::Result<Side> {
        Ok(Side {
            games: 0,
            hashes: tempfile::tempfile().map_err(no_temporary_room)?,
            file: tempfile::tempfile().map_err(no_temporary_room)?,
            blocks: Vec::new(),
            open: None,
        })
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(super) fn games(&self) -> usize {
        self.games
    }

    pub(super) fn push(&mut self, part: Part) -> io::Result<()> {
        let (rows, end) = (self.games, self.file.stream_position()?);
        let placed = |block: &Block| Block {
            first_row: block.first_row + rows,
            offset: block.offset + end,
            ..*block
        };
        self.blocks.extend(part.blocks.iter().map(placed));
        self.games += part.hashes.len();
        let words = part.hashes.iter().flat_map(|hashes| [hashes.identity, hashes.content]);
        let words: Vec<_> = words.map(u64::to_le_bytes).collect();
        let written = self.hashes.write_all(words.as_flattened());
        written.and_then(|()| self.file.write_all(&part.bytes)).map_err(no_temporary_room)
    }

    pub(super) fn hashes(&mut self) -> io::Result<Vec<Hashes>> {
        self.hashes.rewind()?;
        let (mut file, mut all) = (BufReader::new(&self.hashes), Vec::with_capacity(self.games));
        for _ in 0..self.games {
            let mut words = [[0; 8]; 2];
            file.read_exact(words.as_flattened_mut())?;
            let [identity, content] = words.map(u64::from_le_bytes);
            all.push(Hashes { identity, content });
        }
        Ok(all)
    }

    pub(super) fn record(&mut self, row: u32) -> io::Result<Record> {
        let index = self.blocks.partition_point(|block| block.first_row <= row as usize) - 1;
        let block = self.blocks[index];
        let records = match &mut self.open {
            Some((open, records)) if *open == index => records,
            other => {
                let mut stored = vec![0; block.stored];
                self.file.seek(SeekFrom::Start(block.offset))?;
                self.file.read_exact(&mut stored)?;
                let plain = snap::raw::Decoder::new().decompress_vec(&stored)?;
                &mut other
                    .insert((
                        index,
                        plain.split(|&byte| byte == RECORD_END).map(<[u8]>::to_vec).collect(),
                    ))
                    .1
            }
        };
        // No record is asked for twice.
        Ok(Record(std::mem::take(&mut records[row as usize - block.first_row])))
    }
}
