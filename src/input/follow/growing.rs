//! Reads a file that grows, and stops if it is rewritten in place.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// How much of what was last read is compared with the file.
const LANDMARK: usize = 256;

pub(super) struct Growing {
    file: File,
    position: u64,
    /// The last bytes handed out. They are never read anew, since the file may change at any time.
    landmark: Vec<u8>,
    rewritten: Arc<AtomicBool>,
}

impl Growing {
    /// Reads from the start. Once the file is truncated or overwritten, sets `rewritten` and ends.
    pub(super) fn new(file: File, rewritten: Arc<AtomicBool>) -> Growing {
        Growing { file, position: 0, landmark: Vec::new(), rewritten }
    }

    fn landmark_stands(&mut self) -> io::Result<bool> {
        let length = self.landmark.len() as u64;
        self.file.seek(SeekFrom::Start(self.position - length))?;
        let mut found = Vec::new();
        (&self.file).take(length).read_to_end(&mut found)?;
        Ok(found == self.landmark)
    }
}

impl Read for Growing {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.rewritten.load(Ordering::Relaxed) {
            return Ok(0);
        }
        self.file.seek(SeekFrom::Start(self.position))?;
        let read = self.file.read(room)?;
        // Checked after the read, so that the middle of a new file never continues the old one.
        if !self.landmark_stands()? {
            self.rewritten.store(true, Ordering::Relaxed);
            return Ok(0);
        }
        self.position += read as u64;
        self.landmark.extend_from_slice(&room[read.saturating_sub(LANDMARK)..read]);
        self.landmark.drain(..self.landmark.len().saturating_sub(LANDMARK));
        Ok(read)
    }
}
