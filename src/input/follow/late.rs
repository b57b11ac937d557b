//! The games whose dumplogs may yet come, as they do when another job copies them over.

use std::time::{Duration, Instant};

use crate::audit::{Exclusion, Finding, Game, Search, Verdict};

/// The pause before the second look. Each later one is twice as long.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// This many looks take 17 minutes.
const LOOKS: u32 = 10;

pub(super) struct Awaited {
    pub line: Vec<u8>,
    pub number: i64,
    pub verdict: Verdict,
    /// What came of holding it against earlier games, which can be done only once.
    pub repeat_findings: Vec<Finding>,
    looks: u32,
    due: Instant,
}

impl Awaited {
    /// Whether a dumplog could still change anything for the game.
    pub(super) fn suits(game: &Game<&str>) -> bool {
        game.search == Search::Made
            && game.paired.is_none()
            && game.verdict != Verdict::Unreadable
            && game.excluded != Some(Exclusion::Duplicate)
    }

    /// The game had `own_findings` before it was held against earlier ones.
    pub(super) fn new(game: &Game<&str>, line: &[u8], own_findings: usize) -> Awaited {
        Awaited {
            line: line.to_vec(),
            number: game.line.unwrap_or_default(),
            verdict: game.verdict,
            repeat_findings: game.findings.iter().skip(own_findings).cloned().collect(),
            looks: 0,
            due: Instant::now() + FIRST_PAUSE,
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.due <= Instant::now()
    }

    /// After a look in vain. `None` if that was the last.
    pub(super) fn put_off(self) -> Option<Awaited> {
        let looks = self.looks + 1;
        (looks < LOOKS).then(|| Awaited {
            looks,
            due: Instant::now() + FIRST_PAUSE * (1 << looks),
            ..self
        })
    }
}
