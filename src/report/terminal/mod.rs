//! Aligned tables, wrapped text and colours. All text from a log passes through `printable`.

mod grid;
mod wrap;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

pub(crate) use grid::{rows, table};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use wrap::{command, fitted, on_screen, wrapped};

use crate::audit::{Game, Verdict};
use crate::text::printable;
use crate::text::wording::counted;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

pub(crate) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Exact | Verdict::Consistent => GOOD,
        Verdict::Unchecked => BOLD,
        Verdict::Suspicious => DOUBTFUL,
        Verdict::Impossible | Verdict::Unreadable => BAD,
    }
}

/// A game on one line.
pub(super) fn headline(out: &mut impl Write, game: &Game<&str>) -> io::Result<()> {
    let (style, line) = (style_of(game.verdict), &game.fields);
    let ending = line.death.or(game.ending.map(<&str>::from)).map(str::to_owned);
    let excluded = game.excluded.map(|reason| format!("not ranked: {reason}"));
    let about = [
        line.name.map(str::to_owned),
        line.points.map(|points| counted(points, "point")),
        ending,
        excluded,
    ];
    let about: Vec<String> = about.into_iter().flatten().collect();
    let (place, about) = (game.place(), about.join(", "));
    let text =
        format!("{}  {style}{}{style:#}  {}", printable(&place), game.verdict, printable(&about));
    writeln!(out, "{}", text.trim_end())
}

/// A game on one line, and each finding under it.
pub(crate) fn game(out: &mut impl Write, game: &Game<&str>) -> io::Result<()> {
    headline(out, game)?;
    for finding in &game.findings {
        wrapped(out, "    ", &format!("{}: {}", finding.code, finding.message))?;
    }
    match game.decision() {
        Some((decision, reason)) => wrapped(out, "    ", &format!("{decision}: {reason}")),
        None => Ok(()),
    }
}
