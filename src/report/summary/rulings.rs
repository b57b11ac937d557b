//! The disqualifications and reinstatements in a summary.

use std::io::{self, Write};

use crate::report::terminal::{self, BOLD};
use crate::settings::acknowledgements::Sanction;
use crate::text::wording::{commas, counted};
use crate::tournament::Rulings;

/// How many of a ruling's games are named.
const NAMED: usize = 3;

/// "3 games disqualified, 1 game reinstated"
pub(super) fn totals(rulings: &Rulings) -> String {
    let told = [Sanction::Disqualified, Sanction::Reinstated].into_iter().filter_map(|sanction| {
        let groups = rulings.grouped().into_iter().filter(|group| group.sanction == sanction);
        let games: usize = groups.map(|group| group.count).sum();
        (games > 0).then(|| format!("{} {sanction}", counted(games, "game")))
    });
    told.collect::<Vec<_>>().join(", ")
}

pub(super) fn print(out: &mut impl Write, rulings: &Rulings) -> io::Result<()> {
    let mut groups = rulings.grouped();
    groups.retain(|group| group.sanction != Sanction::Acknowledged);
    if !groups.is_empty() {
        writeln!(out, "\n{BOLD}Rulings{BOLD:#}")?;
    }
    groups.iter().try_for_each(|group| {
        let places = group.games.iter().take(NAMED).map(|game| game.borrowed().place());
        let more =
            (group.count > NAMED).then(|| format!("and {} more", commas(group.count - NAMED)));
        let places = places.chain(more).collect::<Vec<_>>().join(", ");
        let text = format!("{} ({places}): {}", group.name, group.reason);
        terminal::wrapped(out, &format!("{:<14}", group.sanction), &text)
    })
}
