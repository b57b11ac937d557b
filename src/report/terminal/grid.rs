//! Aligned tables.
//!
//! On a screen that is too narrow, text wraps inside its column. If that is not enough, so do the
//! headings, and then the last columns move to a line under each row. Nothing is left out.

use std::io::{self, Write};

use textwrap::core::Word;
use unicode_width::UnicodeWidthStr;

use super::BOLD;
use super::wrap::{filled, fitted, longest_word, screen};
use crate::columns::{Cell, Table};
use crate::text::printable;
use crate::text::wording::commas;

const GAP: &str = "  ";
/// Off the screen, one long value is not allowed to push the other columns far to the right.
const WIDEST_PADDING: usize = 60;
/// Text that is wrapped any narrower is hard to read.
const NARROWEST_TEXT: usize = 20;
const UNDER_ROW: usize = 6;

/// `amounts` puts thousands separators in the integers, which suits points but not dates.
pub(crate) fn table(out: &mut impl Write, table: &Table, amounts: bool) -> io::Result<()> {
    let names: Vec<&str> = table.names.iter().map(String::as_str).collect();
    rows(out, &names, table.rows.iter(), amounts)
}

/// As `table`, for rows that are made as they are needed. It goes through them twice.
pub(crate) fn rows<R: AsRef<[Cell<'static>]>>(
    out: &mut impl Write,
    names: &[&str],
    rows: impl Iterator<Item = R> + Clone,
    amounts: bool,
) -> io::Result<()> {
    let mut columns: Vec<Column> = names.iter().map(|name| Column::new(name)).collect();
    for row in rows.clone() {
        for (column, cell) in columns.iter_mut().zip(row.as_ref()) {
            column.measure(cell, &show(cell, amounts));
        }
    }
    let widths = match screen() {
        Some(room) => fit(&columns, room),
        None => columns.iter().map(|column| column.padded).collect(),
    };
    let headings = columns.iter().zip(&widths).map(|(column, &width)| column.heading(width));
    for line in side_by_side(&headings.collect::<Vec<_>>(), &columns, &widths) {
        writeln!(out, "{BOLD}{line}{BOLD:#}")?;
    }
    for row in rows {
        let (beside, under) = row.as_ref().split_at(widths.len());
        let cells = beside.iter().zip(&widths).map(|(cell, &width)| match show(cell, amounts) {
            text if screen().is_some() && text.width() > width => cell_lines(&text, width),
            text => vec![text],
        });
        for line in side_by_side(&cells.collect::<Vec<_>>(), &columns, &widths) {
            writeln!(out, "{line}")?;
        }
        write_under(out, &columns[widths.len()..], under, amounts)?;
    }
    Ok(())
}

fn show(cell: &Cell<'_>, amounts: bool) -> String {
    match cell {
        Cell::Null => "-".to_owned(),
        Cell::Int(value) if amounts => commas(*value),
        Cell::Bool(value) if amounts => if *value { "yes" } else { "no" }.to_owned(),
        Cell::Float(value) if amounts && value.abs() >= 1e4 => commas(value.round() as i64),
        Cell::Float(value) => ((value * 1e4).round() / 1e4).to_string(),
        other => printable(&other.plain()).into_owned(),
    }
}

/// The lines that a cell runs on to are set in, so that they do not read as rows.
fn cell_lines(text: &str, width: usize) -> Vec<String> {
    let indent = if longest_word(text) + GAP.len() <= width { GAP.len() } else { 0 };
    fitted(text, indent, width).lines().map(str::to_owned).collect()
}

struct Column {
    name: String,
    is_number: bool,
    /// The width of its widest value, and of its widest word.
    widest: usize,
    widest_word: usize,
    /// Its width off the screen.
    padded: usize,
}

impl Column {
    fn new(name: &str) -> Column {
        let name = printable(name).into_owned();
        let padded = Some(name.width()).filter(|&width| width <= WIDEST_PADDING).unwrap_or(0);
        Column { name, is_number: false, widest: 0, widest_word: 0, padded }
    }

    fn measure(&mut self, cell: &Cell<'_>, text: &str) {
        let width = text.width();
        self.is_number |=
            matches!(cell, Cell::Int(_) | Cell::Bits(_) | Cell::Wide(_) | Cell::Float(_));
        self.widest = self.widest.max(width);
        if width > self.widest_word {
            self.widest_word = self.widest_word.max(longest_word(text));
        }
        if width <= WIDEST_PADDING {
            self.padded = self.padded.max(width);
        }
    }

    fn full_width(&self) -> usize {
        self.widest.max(self.name.width())
    }

    fn least_width(&self, wraps_heading: bool) -> usize {
        let heading = match wraps_heading {
            true => self.heading_words().map(|word| word.width).max().unwrap_or(0),
            false => self.name.width(),
        };
        self.widest.min(NARROWEST_TEXT).max(self.widest_word).max(heading)
    }

    fn heading_words(&self) -> impl Iterator<Item = Word<'_>> {
        self.name.split_inclusive([' ', '_']).map(Word::from)
    }

    fn heading(&self, width: usize) -> Vec<String> {
        if screen().is_none() {
            return vec![self.name.clone()];
        }
        filled(&self.heading_words().collect::<Vec<_>>(), [width; 2])
    }
}

/// The widths of the columns that have room side by side. The first always has.
fn fit(columns: &[Column], room: usize) -> Vec<usize> {
    let least = |wraps_heading: bool| -> Vec<usize> {
        columns.iter().map(|column| column.least_width(wraps_heading)).collect()
    };
    let total = |widths: &[usize]| {
        widths.iter().sum::<usize>() + GAP.len() * widths.len().saturating_sub(1)
    };
    let mut widths = least(total(&least(false)) > room && total(&least(true)) <= room);
    while widths.len() > 1 && total(&widths) > room {
        widths.pop();
    }
    // What is left goes to the narrowest of the columns that want more.
    for _ in total(&widths)..room {
        let wanting =
            widths.iter_mut().zip(columns).filter(|(width, column)| **width < column.full_width());
        let Some(width) = wanting.map(|(width, _)| width).min() else { break };
        *width += 1;
    }
    widths.iter().map(|&width| width.min(room)).collect()
}

/// One row's lines, from each of its cells' lines.
fn side_by_side(cells: &[Vec<String>], columns: &[Column], widths: &[usize]) -> Vec<String> {
    let line = |index: usize| {
        let mut line = String::new();
        for ((cell, column), width) in cells.iter().zip(columns).zip(widths) {
            let text = cell.get(index).map_or("", String::as_str);
            let gap = " ".repeat(width.saturating_sub(text.width()));
            line.extend(if column.is_number { [&gap, text, GAP] } else { [text, &gap, GAP] });
        }
        line.truncate(line.trim_end().len());
        line
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(1)).map(line).collect()
}

/// The cells that had no room beside the others, each with its column's name.
fn write_under(
    out: &mut impl Write,
    columns: &[Column],
    cells: &[Cell<'_>],
    amounts: bool,
) -> io::Result<()> {
    let told = columns.iter().zip(cells).filter(|(_, cell)| !cell.plain().is_empty());
    let told: Vec<String> = told
        .map(|(column, cell)| format!("{}: {}{GAP}", column.name, show(cell, amounts)))
        .collect();
    let Some(room) = screen().filter(|_| !told.is_empty()) else { return Ok(()) };
    let pairs: Vec<Word<'_>> = told.iter().map(|pair| Word::from(pair)).collect();
    filled(&pairs, [room.saturating_sub(UNDER_ROW); 2]).iter().try_for_each(|line| {
        let line = format!("{:UNDER_ROW$}{line}", "");
        writeln!(out, "{}", fitted(&line, UNDER_ROW + GAP.len(), room))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::terminal::on_screen;

    fn shown(columns: Option<usize>) -> Vec<String> {
        let card = Cell::text("The Platinum Yendorian Express Card");
        let rows = [vec![card, Cell::Int(17_500), Cell::Bool(true)]];
        let (mut out, items) = (Vec::new(), Table::new(&["name", "all_points", "gold"], rows));
        on_screen(columns, || table(&mut out, &items, true)).unwrap();
        let text = anstream::adapter::strip_str(str::from_utf8(&out).unwrap()).to_string();
        text.lines().map(str::to_owned).collect()
    }

    #[test]
    fn a_table_that_fits_is_as_it_is_in_a_pipe() {
        assert_eq!(shown(Some(53)), shown(None));
        assert_eq!(shown(None)[1], "The Platinum Yendorian Express Card      17,500  yes");
    }

    #[test]
    fn text_wraps_first_then_headings_and_then_columns_move_under_the_row() {
        assert_eq!(
            shown(Some(40)),
            [
                "name                    all_points  gold",
                "The Platinum Yendorian      17,500  yes",
                "  Express Card",
            ]
        );
        assert_eq!(
            shown(Some(34)),
            [
                "name                    all_  gold",
                "                      points",
                "The Platinum          17,500  yes",
                "  Yendorian Express",
                "  Card",
            ]
        );
        assert_eq!(
            shown(Some(30))[1..],
            [
                "The Platinum Yendorian Express",
                "  Card",
                "      all_points: 17,500",
                "      gold: yes"
            ]
        );
    }
}
