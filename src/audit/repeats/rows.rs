//! Numbers the rows, so that four bytes can name an earlier one.

use std::sync::Arc;

use crate::audit::Game;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Row(u32);

/// Rows that came from consecutive lines of one file.
struct Run {
    first: u32,
    source: Arc<str>,
    line: Option<i64>,
}

#[derive(Default)]
pub(super) struct Rows {
    runs: Vec<Run>,
    count: u32,
}

impl Run {
    fn line_of(&self, row: u32) -> Option<i64> {
        self.line.map(|line| line.saturating_add((row - self.first).into()))
    }
}

impl Rows {
    #[inline]
    pub(super) fn number(&mut self, game: &Game<&str>) -> Row {
        let row = self.count;
        self.count = row.saturating_add(1);
        let last = self.runs.last().filter(|run| *run.source == *game.source);
        if last.is_none_or(|run| run.line_of(row) != game.line) {
            let source = last.map_or_else(|| game.source.into(), |run| Arc::clone(&run.source));
            self.runs.push(Run { first: row, source, line: game.line });
        }
        Row(row)
    }

    /// Where the row is, as seen from a later game.
    pub(super) fn place(&self, Row(row): Row, from: &Game<&str>) -> String {
        let run = &self.runs[self.runs.partition_point(|run| run.first <= row) - 1];
        match run.line_of(row) {
            Some(line) if *run.source == *from.source => format!("line {line}"),
            Some(line) => format!("{}:{line}", run.source),
            None => run.source.to_string(),
        }
    }
}
