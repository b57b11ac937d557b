//! A batch of games, column by column.

use crate::audit::Game;
use crate::table::{BLOCK, Column, Values};

pub(crate) struct Batch {
    pub(super) rows: usize,
    pub(super) columns: Vec<(&'static Column, Values)>,
}

impl Batch {
    pub(crate) fn new(
        games: &[&Game<&str>],
        columns: impl IntoIterator<Item = &'static Column>,
    ) -> Batch {
        let mut columns: Vec<_> = columns
            .into_iter()
            .map(|column| (column, Values::for_rows(games.len(), column.kind)))
            .collect();
        for block in games.chunks(BLOCK) {
            for (column, values) in &mut columns {
                column.fill(block, values);
            }
        }
        Batch { rows: games.len(), columns }
    }
}
