//! Aligned tables, wrapped text and colours. All text from a log passes through `printable`.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::audit::{Game, Verdict};
use crate::table::{Cell, Table};
use crate::text::printable;
use crate::text::wording::commas;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Narrow enough for a forum post.
pub(crate) const WIDTH: usize = 88;

/// One long value is not allowed to push the other columns off the screen.
const WIDEST_PADDING: usize = 60;

pub(crate) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Exact | Verdict::Consistent => GOOD,
        Verdict::Unchecked => BOLD,
        Verdict::Suspicious => DOUBTFUL,
        Verdict::Impossible | Verdict::Unreadable => BAD,
    }
}

/// `amounts` puts thousands separators in the integers, which suits points but not dates.
pub(crate) fn table(out: &mut impl Write, table: &Table, amounts: bool) -> io::Result<()> {
    let show = |cell: &Cell<'_>| match cell {
        Cell::Null => "-".to_owned(),
        Cell::Int(value) if amounts => commas(*value),
        Cell::Bool(value) if amounts => if *value { "yes" } else { "no" }.to_owned(),
        Cell::Float(value) => ((value * 1e4).round() / 1e4).to_string(),
        other => printable(&other.plain()).into_owned(),
    };
    let header: Vec<String> = table.names.iter().map(|name| printable(name).into_owned()).collect();
    let rows: Vec<Vec<String>> =
        table.rows.iter().map(|row| row.iter().map(show).collect()).collect();
    let layout = (0..header.len()).map(|column| {
        let width = rows
            .iter()
            .chain([&header])
            .map(|row| row[column].width())
            .filter(|&width| width <= WIDEST_PADDING)
            .max();
        let is_number = table
            .rows
            .iter()
            .any(|row| matches!(row[column], Cell::Int(_) | Cell::Bits(_) | Cell::Float(_)));
        (width.unwrap_or(0), is_number)
    });
    let layout: Vec<(usize, bool)> = layout.collect();
    let line = |row: &[String]| {
        let pad = |(text, &(width, is_number)): (&String, &(usize, bool))| {
            let gap = " ".repeat(width.saturating_sub(text.width()));
            if is_number { format!("{gap}{text}") } else { format!("{text}{gap}") }
        };
        row.iter().zip(&layout).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", line(&header))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}

/// Writes `lead`, and `text` wrapped so that its later lines stand under its first.
pub(crate) fn wrapped(out: &mut impl Write, lead: &str, text: &str) -> io::Result<()> {
    let (indent, mut line, mut used) = (lead.width(), lead.to_owned(), 0);
    for word in printable(text).split_whitespace() {
        if used > 0 && indent + used + 1 + word.width() > WIDTH {
            writeln!(out, "{line}")?;
            (line, used) = (" ".repeat(indent), 0);
        }
        if used > 0 {
            line.push(' ');
            used += 1;
        }
        line.push_str(word);
        used += word.width();
    }
    writeln!(out, "{}", line.trim_end())
}

/// A game on one line, and each finding under it.
pub(crate) fn game(out: &mut impl Write, game: &Game<&str>) -> io::Result<()> {
    let (style, line) = (style_of(game.verdict), &game.fields);
    let ending = line.death.or(game.ending.map(<&str>::from)).map(str::to_owned);
    let excluded = game.excluded.map(|reason| format!("not ranked: {reason}"));
    let about = [
        line.name.map(str::to_owned),
        line.points.map(|points| crate::text::wording::counted(points, "point")),
        ending,
        excluded,
    ];
    let about: Vec<String> = about.into_iter().flatten().collect();
    let (place, about) = (game.place(), about.join(", "));
    let text =
        format!("{}  {style}{}{style:#}  {}", printable(&place), game.verdict, printable(&about));
    writeln!(out, "{}", text.trim_end())?;
    for finding in &game.findings {
        wrapped(out, "    ", &format!("{}: {}", finding.code, finding.message))?;
    }
    game.acknowledged
        .map_or(Ok(()), |reason| wrapped(out, "    ", &format!("acknowledged: {reason}")))
}
