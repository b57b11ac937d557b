//! The standings, with the games behind each entry.

use foldhash::HashSet;

use super::list::{GameList, Mention};
use super::sections::cut_short;
use super::{Grid, TOP, cut};
use crate::audit::Game;
use crate::columns::Cell;
use crate::report::listing::Listing;
use crate::settings::tournament::Tournament;
use crate::text::wording::commas;
use crate::tournament::{Season, Trophy};

/// A log can name any number of variants, and a streak or a tie can be of any length.
const MOST_TABLES: usize = 40;
const MOST_GAMES: usize = 50;
const LONGEST_DIVISION: usize = 100;

/// The whole games behind the first ranks, for their receipts. The standings keep less of them.
#[derive(Default)]
pub(super) struct Leaders {
    pub games: Vec<Game>,
    /// How many were left when they were last sorted out.
    kept: usize,
}

impl Leaders {
    /// `season` is that of the same games.
    pub(super) fn of(games: &[Game<&str>], season: &Season, rules: &Tournament) -> Leaders {
        let mut rows = HashSet::default();
        let mut scores = HashSet::default();
        for award in season.awards(rules, TOP).filter(|award| award.trophy.is_for_game()) {
            let tables = award.tables.iter().take(MOST_TABLES);
            for standing in tables.flat_map(|table| table.standings.iter().take(MOST_GAMES)) {
                rows.insert(standing.last().game().row());
                scores.insert(standing.last().points.get());
            }
        }
        let leads =
            |game: &&Game<&str>| scores.contains(&game.fields.points) && rows.contains(&game.row());
        let games: Vec<Game> = games.iter().filter(leads).map(Game::owned).collect();
        Leaders { kept: games.len(), games }
    }

    pub(super) fn absorb(&mut self, later: Leaders, rules: &Tournament) {
        self.games.extend(later.games);
        if self.games.len() > 2 * self.kept {
            *self = self.sorted_out(rules);
        }
    }

    pub(super) fn sorted_out(&self, rules: &Tournament) -> Leaders {
        let games: Vec<Game<&str>> = self.games.iter().map(Game::borrowed).collect();
        Leaders::of(&games, &Season::of(&games, rules, TOP), rules)
    }
}

/// One trophy's tables.
pub(super) struct Cabinet {
    pub id: String,
    pub heading: &'static str,
    pub about: &'static str,
    pub shelves: Vec<Shelf>,
    pub note: Option<String>,
}

/// The table of one variant, or of all.
pub(super) struct Shelf {
    pub division: Option<String>,
    pub grid: Grid,
    pub note: Option<String>,
}

impl Cabinet {
    pub(super) fn all(listings: &[Listing], list: &GameList<'_>) -> Vec<Cabinet> {
        let cabinet = |listings: &[Listing]| {
            let trophy = listings[0].trophy;
            let (heading, shown) = (trophy.words().0, listings.iter().take(MOST_TABLES));
            let id = slug(heading);
            Cabinet {
                heading,
                about: about(trophy),
                note: cut_short(shown.len(), listings.len(), " tables."),
                shelves: shown.map(|listing| Shelf::of(&id, listing, list)).collect(),
                id,
            }
        };
        listings.chunk_by(|a, b| a.trophy == b.trophy).map(cabinet).collect()
    }
}

impl Shelf {
    fn of(trophy: &str, listing: &Listing, list: &GameList<'_>) -> Shelf {
        let (mut table, games) = (listing.table.select(|_, _| true), &listing.games);
        let column = |wanted: &str| listing.table.names.iter().position(|name| name == wanted);
        if let Some(ruling) = column("ruling") {
            for (row, games) in table.rows.iter_mut().zip(games) {
                if !games.iter().any(|one| one.reinstated && !list.is_idle(&one.game())) {
                    row[ruling] = Cell::Null;
                }
            }
        }
        let mut table = table.select(|_, at| table.rows.iter().any(|row| row[at] != Cell::Null));
        if let Some(name) = table.names.iter_mut().find(|name| *name == "unusual") {
            *name = "times_usual".to_owned();
        }
        // A z-score has too many games to name.
        let names_games = listing.trophy != Trophy::ZScore;
        if names_games {
            table.names.push("where".to_owned());
            for (row, games) in table.rows.iter_mut().zip(games) {
                let more = games.len().saturating_sub(MOST_GAMES);
                row.push((more > 0).then(|| format!(" and {} more", commas(more))).into());
            }
        }
        let division = listing.division.as_deref().map(|name| cut(name, LONGEST_DIVISION));
        let id = division.as_ref().map_or(trophy.into(), |name| format!("{trophy}-{}", slug(name)));
        let mut grid = Grid::new(id, &table);
        for (row, games) in grid.rows.iter_mut().zip(games).filter(|_| names_games) {
            let mut log = None;
            let mentions = games.iter().take(MOST_GAMES).map(|entry| {
                let (game, mention) = (entry.game(), list.mention(&entry.game()));
                let is_same_log = log.replace(game.source) == Some(game.source);
                let line = game.line.filter(|_| is_same_log).map(|line| line.to_string());
                Mention { place: line.unwrap_or(mention.place), ..mention }
            });
            row.games = mentions.collect();
        }
        let is_ranked =
            |row: &&Vec<Cell<'_>>| column("rank").is_some_and(|at| row[at] != Cell::Null);
        let ranked = listing.table.rows.iter().filter(is_ranked).count();
        let unranked = (ranked < games.len()).then(|| {
            "An entry with no rank is impossible, or lacks a required dumplog.".to_owned()
        });
        let notes = cut_short(ranked, listing.entries, ".").into_iter().chain(unranked);
        Shelf { division, grid, note: notes.reduce(|first, second| format!("{first} {second}")) }
    }
}

fn about(trophy: Trophy) -> &'static str {
    match trophy {
        Trophy::LowestExcess => {
            "Dungeons differ in depth, and a deeper one forces a higher score. This ranks the \
             excess: the points above the least that a win can score in that game's own dungeon."
        }
        Trophy::ZScore => {
            "It rewards winning with many roles. A player's first win in a role is worth 1, the \
             second 1/2, the third 1/3, and so on."
        }
        Trophy::Streak => "Wins in a row by one player.",
        Trophy::Fastest => "From a game's start to its end, by the clock.",
        _ => "",
    }
}

fn slug(words: &str) -> String {
    words.to_lowercase().replace(',', "").replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}
