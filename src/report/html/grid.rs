//! A table that a page can sort, search and, on a phone, stack.

use askama::Template;

use super::cut;
use crate::columns::{Cell, Table};
use crate::text::wording::commas;

/// More columns than this do not fit side by side on a phone.
const NARROW: usize = 4;
/// In a table with more columns than this, the wordy ones go under the row.
const CROWDED: usize = 8;
const WORDY: [&str; 2] = ["conducts", "where"];
const LONGEST_CELL: usize = 2000;

#[derive(Template)]
#[template(path = "grid.html")]
pub(crate) struct Grid {
    id: String,
    columns: Vec<Column>,
    pub(super) rows: Vec<Row>,
}

struct Column {
    name: String,
    is_number: bool,
    is_aside: bool,
}

#[derive(Default)]
pub(super) struct Row {
    cells: Vec<String>,
    /// Where the `name` leads.
    pub link: Option<String>,
    /// Games to name under `where`, each with its link.
    pub games: Vec<(String, Option<String>)>,
    pub anchor: String,
    /// What opens under the row, as HTML. If it is empty, a script fills it on request.
    pub receipt: Option<String>,
}

impl Grid {
    pub(crate) fn new(id: impl ToString, table: &Table) -> Grid {
        let column = |(index, name): (usize, &String)| Column {
            name: name.replace('_', " "),
            is_aside: table.names.len() > CROWDED && WORDY.contains(&name.as_str()),
            is_number: table
                .rows
                .iter()
                .any(|row| matches!(row[index], Cell::Int(_) | Cell::Float(_))),
        };
        let row = |cells: &Vec<Cell<'_>>| Row {
            cells: cells.iter().map(text).collect(),
            ..Row::default()
        };
        Grid {
            id: id.to_string(),
            columns: table.names.iter().enumerate().map(column).collect(),
            rows: table.rows.iter().map(row).collect(),
        }
    }

    /// Finishes each row with `finish`, and keeps as many as fit in `bytes`.
    pub(super) fn complete(&mut self, mut bytes: usize, mut finish: impl FnMut(usize, &mut Row)) {
        let fitting = self.rows.iter_mut().enumerate().map_while(|(index, row)| {
            finish(index, row);
            bytes = bytes.checked_sub(row.bytes())?;
            Some(())
        });
        let count = fitting.count();
        self.rows.truncate(count);
    }

    /// How many columns a cell under a row spans.
    fn span(&self) -> usize {
        self.columns.iter().filter(|column| !column.is_aside).count() + 1
    }

    fn has_asides(&self) -> bool {
        self.columns.iter().any(|column| column.is_aside)
    }

    fn has_receipts(&self) -> bool {
        self.rows.iter().any(|row| row.receipt.is_some())
    }

    fn is_wide(&self) -> bool {
        self.columns.len() > NARROW || self.has_receipts()
    }
}

impl Row {
    /// At least its size on the page.
    pub(super) fn bytes(&self) -> usize {
        let escaped = |text: &String| {
            60 + text.len() + 5 * text.bytes().filter(|byte| b"<>&\"'".contains(byte)).count()
        };
        let games = self.games.iter().flat_map(|(place, link)| link.iter().chain([place]));
        let texts = self.cells.iter().chain(&self.link).chain(games).map(escaped).sum::<usize>();
        200 + texts + self.receipt.as_ref().map_or(0, String::len)
    }
}

fn text(cell: &Cell<'_>) -> String {
    match cell {
        Cell::Int(value) => commas(*value),
        Cell::Float(value) if value.abs() >= 1e3 => commas(value.round() as i64),
        Cell::Float(value) => ((value * 1e4).round() / 1e4).to_string(),
        Cell::Bool(value) => if *value { "yes" } else { "no" }.to_owned(),
        other => cut(&other.plain(), LONGEST_CELL),
    }
}
