//! What the admins have decided, and what they have yet to look at.

use super::Grid;
use super::list::GameList;
use super::roster::started;
use super::sections::{MOST_ROWS, Part, cut_short, name, of_games};
use crate::audit::Game;
use crate::columns::{Cell, Table};
use crate::text::wording::counted;
use crate::tournament::{Matter, Review, Ruled};

pub(super) const MOST_RULINGS: usize = 500;
/// How many of a ruling's games are named.
pub(super) const NAMED: usize = 3;

pub(super) fn rulings(all: &[Ruled<'_>], list: &GameList<'_>) -> Part {
    let shown = &all[..all.len().min(MOST_RULINGS)];
    let rows = shown.iter().map(|ruled| {
        let only = ruled.games.first().filter(|_| ruled.count == 1);
        let effect = if ruled.has_effect { "" } else { ", with no effect" };
        let games = counted(ruled.count, "game");
        vec![
            Cell::text(ruled.name),
            format!("{}{effect}", ruled.sanction).into(),
            if ruled.is_on_player { format!("the player ({games})") } else { games }.into(),
            only.and_then(|game| game.fields.points).into(),
            only.and_then(|game| started(&game.borrowed())).into(),
            Cell::text(ruled.reason),
            (ruled.count > NAMED).then(|| Cell::text(" and others")).into(),
        ]
    });
    let names = ["name", "ruling", "on", "points", "started", "reason", "where"];
    let mut grid = Grid::new("rulings", &Table::new(&names, rows));
    for (row, ruled) in grid.rows.iter_mut().zip(shown) {
        let games = ruled.games.iter().take(NAMED);
        row.games = games.map(|game| list.mention(&game.borrowed())).collect();
    }
    Part {
        id: "to-rulings",
        heading: "Rulings",
        about: "A disqualified game does not count. A reinstated one counts in spite of its \
                verdict. An acknowledged one has been looked at, and stays as it was.",
        grid,
        note: cut_short(shown.len(), all.len(), "."),
    }
}

pub(super) fn review(review: &Review, list: &GameList<'_>) -> Part {
    let shown = &review.matters[..review.matters.len().min(MOST_ROWS)];
    let rows = shown.iter().map(|Matter { game, stakes }| {
        let stakes = stakes.iter().map(|stake| {
            let condition = if stake.is_ranked { "" } else { " if it counted" };
            format!("{} #{}{condition}", stake.trophy.words().0, stake.place)
        });
        let odd = Some(game.codes().join(", ")).filter(|codes| !codes.is_empty());
        vec![
            name(game),
            Cell::text(game.verdict),
            game.fields.points.into(),
            odd.unwrap_or("no dumplog was checked".to_owned()).into(),
            stakes.reduce(|first, second| format!("{first}\n{second}")).into(),
        ]
    });
    let table = Table::new(&["name", "verdict", "points", "findings", "at_stake"], rows);
    let games: Vec<&Game> = shown.iter().map(|matter| &matter.game).collect();
    let more = if review.left_out().is_some() { " or more" } else { "" };
    let which = format!("{more}: the gravest are shown, and the list of games has the others.");
    Part {
        id: "to-review",
        heading: "Awaiting review",
        about: "An admin has yet to look at these. Each is flagged, or is behind a trophy and has \
                something odd or missing in its logs.",
        grid: of_games("review", &table, &games, list),
        note: cut_short(games.len(), review.matters.len(), &which),
    }
}
