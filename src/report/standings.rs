//! The trophies as tables.

use std::io::{self, Write};

use super::terminal::{self, BOLD};
use crate::audit::Verdict;
use crate::table::{Cell, Table};
use crate::tournament::standings::Standing;

/// Each trophy's code and heading, and what its value is.
const TROPHIES: [(&str, &str, &str); 5] = [
    ("lowest-win", "Lowest-scoring win", "points"),
    ("lowest-excess", "Lowest-scoring win, modulo depth", "excess"),
    ("highest-score", "Highest score", "points"),
    ("streak", "Longest streak", "wins"),
    ("z-score", "Z-score", "z-score"),
];

pub(crate) fn row(standing: &Standing, value: Cell<'static>) -> Vec<Cell<'static>> {
    vec![
        standing.rank.map(|rank| rank as i64).into(),
        Cell::text(&standing.name),
        value,
        Cell::Int(standing.games as i64),
        Cell::text(standing.verdict),
        standing.variant.clone().into(),
        standing.place.clone().into(),
    ]
}

pub(crate) fn print(out: &mut impl Write, standings: &[Standing]) -> io::Result<()> {
    for (index, (trophy, heading, measure)) in TROPHIES.into_iter().enumerate() {
        writeln!(out, "{}{BOLD}{heading}{BOLD:#}", if index > 0 { "\n" } else { "" })?;
        let own = standings.iter().filter(|standing| standing.trophy == trophy);
        let rows = own.map(|standing| {
            row(standing, standing.whole.map_or(Cell::Float(standing.value), Cell::Int))
        });
        let table =
            Table::new(&["rank", "name", measure, "games", "verdict", "variant", "where"], rows);
        let is_telling = |name: &str, column: usize| match name {
            "games" => trophy == "z-score",
            "variant" => table.rows.iter().any(|row| row[column] != table.rows[0][column]),
            _ => table.rows.iter().any(|row| row[column] != Cell::Null),
        };
        if table.rows.is_empty() {
            writeln!(out, "Nobody qualifies.")?;
        } else {
            terminal::table(out, &table.select(is_telling), true)?;
        }
    }
    if standings.iter().any(|standing| standing.verdict == Verdict::Impossible) {
        writeln!(out, "\nAn entry with an impossible game behind it is shown but not ranked.")?;
    }
    Ok(())
}
