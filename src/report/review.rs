//! The games that need a person, as rows and as text.

use std::io::{self, Write};

use super::terminal::{self, BOLD};
use crate::audit::{Game, Search};
use crate::columns::{COLUMNS, Cell, Kind};
use crate::text::wording::counted;
use crate::tournament::{Matter, Review, Stake};

/// The audit's columns, and `trophies`.
pub(crate) fn columns() -> Vec<(&'static str, Kind)> {
    let own = ("trophies", Kind::String);
    COLUMNS.iter().map(|column| (column.name, column.kind)).chain([own]).collect()
}

pub(crate) fn rows(review: &Review) -> impl Iterator<Item = Vec<Cell<'static>>> + Clone {
    review.matters.iter().map(|Matter { game, stakes }| {
        let game = game.borrowed();
        let stakes = stakes.iter().map(|stake| {
            let rank = if stake.is_ranked { stake.place.to_string() } else { "unranked".into() };
            format!("{}={rank}", <&str>::from(stake.trophy))
        });
        let trophies = stakes.reduce(|first, second| format!("{first},{second}"));
        let cells = COLUMNS.iter().map(|column| column.cell(&game).into_owned());
        cells.chain([trophies.into()]).collect()
    })
}

/// "streak 3rd; if it were ranked, lowest-win 1st"
fn at_stake(stakes: &[Stake]) -> String {
    let clauses = [(true, ""), (false, "if it were ranked, ")].map(|(is_ranked, lead)| {
        let places = stakes.iter().filter(|stake| stake.is_ranked == is_ranked).map(|stake| {
            let ending = match (stake.place % 100 / 10, stake.place % 10) {
                (1, _) | (_, 0 | 4..) => "th",
                (_, 1) => "st",
                (_, 2) => "nd",
                _ => "rd",
            };
            format!("{} {}{ending}", <&str>::from(stake.trophy), stake.place)
        });
        places
            .reduce(|first, second| format!("{first}, {second}"))
            .map(|all| format!("{lead}{all}"))
    });
    let all = clauses.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"));
    all.unwrap_or_else(|| "no trophy".to_owned())
}

/// What is odd about a listed game.
fn oddities(game: &Game<&str>) -> Vec<String> {
    let findings = game.findings.iter().map(|found| format!("{}: {}", found.code, found.message));
    let is_told = game.findings.iter().any(|finding| finding.code.ends_with("-dumplog"));
    let dumplog = (game.is_without_dumplog() && !is_told).then_some(match game.search {
        Search::Spared => "its dumplog was not downloaded, which --fetch all does",
        _ => "no dumplog was found for it, so only its line was checked",
    });
    findings.chain(dumplog.map(str::to_owned)).collect()
}

/// `commands` gives the words of the commands that explain a game and that rule on it.
pub(crate) fn print(
    out: &mut impl Write,
    review: &Review,
    commands: impl Fn(&Game<&str>) -> [Vec<String>; 2],
) -> io::Result<()> {
    for Matter { game, stakes } in &review.matters {
        let game = game.borrowed();
        terminal::headline(out, &game)?;
        terminal::wrapped(out, "  At stake  ", &at_stake(stakes))?;
        for oddity in oddities(&game) {
            terminal::wrapped(out, "  Odd       ", &oddity)?;
        }
        let [explain, rule] = commands(&game);
        terminal::command(out, "  Explain   ", &explain)?;
        terminal::command(out, "  Decide    ", &rule)?;
        writeln!(out)?;
    }
    if review.matters.is_empty() {
        return writeln!(out, "No game needs a look.");
    }
    writeln!(out, "{BOLD}{} to look at.{BOLD:#}", counted(review.matters.len(), "game"))?;
    let help = "`nhaudit rule` accepts a game, unless you add --disqualify or --reinstate. Give its \
                file to --acknowledge, and the game leaves this list.";
    terminal::wrapped(out, "", help)
}
