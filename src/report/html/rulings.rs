//! What the admins decided, and why.

use std::collections::BTreeMap;

use super::{Grid, Links, Places};
use crate::audit::Game;
use crate::columns::{Cell, Table};

/// The page's room for them.
const BYTES: usize = 200_000;

/// The decision, the player and the reason. A ruling on a player covers many games.
type Key = (&'static str, Option<String>, String);

/// Each ruling's first game, and how many it covers.
#[derive(Default)]
pub(super) struct Rulings(BTreeMap<Key, (Game, i64)>);

impl Rulings {
    pub(super) fn of(games: &[Game<&str>]) -> Rulings {
        let mut rulings = Rulings::default();
        for game in games {
            if let Some((decision, reason)) = game.decision() {
                let key = (decision, game.fields.name.map(str::to_owned), reason.to_owned());
                rulings.0.entry(key).or_insert_with(|| (game.owned(), 0)).1 += 1;
            }
        }
        rulings
    }

    pub(super) fn absorb(&mut self, later: Rulings) {
        for (key, (game, count)) in later.0 {
            self.0.entry(key).or_insert((game, 0)).1 += count;
        }
    }

    /// The table, and how many rulings it had no room for.
    pub(super) fn grid(&self, places: &Places, links: &Links) -> (Grid, usize) {
        let mut rulings: Vec<_> = self.0.iter().collect();
        rulings.sort_by_key(|((decision, ..), _)| *decision == "acknowledged");
        let rows = rulings.iter().map(|((decision, name, reason), (game, count))| {
            let only = (*count == 1).then_some(game);
            vec![
                name.clone().into(),
                Cell::text(decision),
                Cell::Int(*count),
                only.and_then(|game| game.fields.points).into(),
                Cell::text(reason),
                only.map(|game| places.of_game(&game.borrowed())).into(),
            ]
        });
        let names = ["name", "ruling", "games", "points", "reason", "where"];
        let mut grid = Grid::new("rulings", &Table::new(&names, rows));
        grid.complete(BYTES, |index, row| {
            let (game, count) = rulings[index].1;
            row.link = links.to(&game.borrowed()).filter(|_| *count == 1);
        });
        let unlisted = rulings.len() - grid.rows.len();
        (grid, unlisted)
    }
}
