//! A table that a page can sort and, on a phone, stack.

use askama::Template;

use super::cut;
use super::list::Mention;
use crate::columns::{Cell, Table};
use crate::text::wording::commas;

/// More columns than this do not fit side by side on a phone.
const NARROW: usize = 4;
/// In a table with more columns than this, the wordy ones go under the row.
const CROWDED: usize = 8;
const WORDY: [&str; 2] = ["conducts", "where"];
const LONGEST_NAME: usize = 100;
const LONGEST_TEXT: usize = 2000;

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
    /// The games to name under `where`. The `name` leads to an only one, or else to a search.
    pub games: Vec<Mention>,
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
            cells: cells.iter().zip(&table.names).map(|(cell, name)| text(cell, name)).collect(),
            ..Row::default()
        };
        Grid {
            id: id.to_string(),
            columns: table.names.iter().enumerate().map(column).collect(),
            rows: table.rows.iter().map(row).collect(),
        }
    }

    /// How many columns a cell under a row spans.
    fn span(&self) -> usize {
        self.columns.iter().filter(|column| !column.is_aside).count()
    }

    fn has_asides(&self) -> bool {
        self.columns.iter().any(|column| column.is_aside)
    }

    fn is_wide(&self) -> bool {
        self.columns.len() > NARROW
    }

    /// A rulebook's tables have names too, which are no players'.
    fn is_of_players(&self) -> bool {
        self.columns.iter().any(|column| matches!(&*column.name, "rank" | "where" | "games"))
    }
}

impl Row {
    fn address(&self) -> Option<&str> {
        self.games.first().filter(|_| self.games.len() == 1)?.address.as_deref()
    }
}

fn text(cell: &Cell<'_>, column: &str) -> String {
    match cell {
        Cell::Int(value) => commas(*value),
        Cell::Float(value) if value.abs() >= 1e3 => commas(value.round() as i64),
        Cell::Float(value) => ((value * 1e4).round() / 1e4).to_string(),
        Cell::Bool(value) => if *value { "yes" } else { "no" }.to_owned(),
        other if column == "name" => cut(&other.plain(), LONGEST_NAME),
        other => cut(&other.plain(), LONGEST_TEXT),
    }
}
