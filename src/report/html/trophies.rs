//! The standings, with the games behind each entry.

use super::{Grid, Links, Places, cut};
use crate::audit::Game;
use crate::columns::Cell;
use crate::report::listing::Listing;
use crate::text::wording::commas;

/// The page's room for one trophy.
const BYTES: usize = 80_000;
const MOST_GAMES: usize = 50;
const LONGEST_PLACE: usize = 100;

pub(super) struct Trophy {
    pub heading: String,
    pub grid: Grid,
    pub notes: Vec<String>,
}

impl Trophy {
    pub(super) fn of(listing: Listing, places: &Places, links: &Links) -> Trophy {
        let Listing { heading, division, mut table, games, note, .. } = listing;
        let division = division.map(|name| format!(": {}", cut(&name, LONGEST_PLACE)));
        let heading = format!("{heading}{}", division.unwrap_or_default());
        // A table that counts an entry's games has too many to name.
        let names_games = !table.names.iter().any(|name| name == "games");
        if names_games {
            table.names.push("where".to_owned());
            table.rows.iter_mut().for_each(|row| row.push(Cell::Null));
        }
        let id: String = heading.to_lowercase().replace([',', ':'], "").replace(' ', "-");
        let mut grid = Grid::new(id, &table);
        grid.complete(BYTES, |index, row| {
            let games = games[index].iter().filter(|_| names_games).map(|entry| entry.game());
            let named = games.clone().take(MOST_GAMES);
            let mut log = None;
            let place = |game: Game<&str>| {
                let is_same_log =
                    log.replace(game.source.to_owned()).as_deref() == Some(game.source);
                let line = game.line.filter(|_| is_same_log).map(|line| line.to_string());
                (
                    line.unwrap_or_else(|| cut(&places.of_game(&game), LONGEST_PLACE)),
                    links.to(&game),
                )
            };
            row.games = named.map(place).collect();
            if let Some(more @ 1..) = games.count().checked_sub(MOST_GAMES) {
                row.games.push((format!("and {} more", commas(more)), None));
            }
            if let [(_, link)] = &mut row.games[..] {
                row.link = link.take();
            }
        });
        let unlisted = table.rows.len() - grid.rows.len();
        let unlisted =
            (unlisted > 0).then(|| format!("This page has no room for {} more.", commas(unlisted)));
        Trophy { heading, grid, notes: unlisted.into_iter().chain(note).collect() }
    }
}
