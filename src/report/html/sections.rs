//! A digest as HTML: the totals, the tables of chosen games and the plots.

use askama::Template;

use super::digest::{Digest, List};
use super::grid::Grid;
use super::list::GameList;
use super::plots::{Figure, Marked};
use super::roster::started;
use super::wording::without_flags;
use crate::audit::Game;
use crate::columns::{Cell, Table};
use crate::report::{lowscore, ratio};
use crate::text::wording::{commas, counted};

/// More marks from one list would only cover each other.
const MOST_MARKS: usize = 300;
/// The rest of a longer table is for the list of games.
pub(super) const MOST_ROWS: usize = 100;
/// How many of the lowest wins the checker shows, low or not.
const LOWEST: usize = 10;

#[derive(Template)]
#[template(path = "totals.html")]
pub(crate) struct Totals {
    tiles: [(&'static str, String); 4],
    sentences: Vec<(&'static str, String)>,
}

impl Totals {
    pub(crate) fn of(digest: &Digest) -> Totals {
        let tiles = [
            ("games", commas(digest.games)),
            ("ascensions", commas(digest.summary.ascensions)),
            ("flagged", commas(digest.list(List::Flagged).count)),
            ("unusual", commas(digest.list(List::Unusual).count)),
        ];
        // Rulings have a table, which also tells whether each had an effect.
        let totals = digest.summary.totals().into_iter().filter(|(label, _)| *label != "Rulings");
        let sentences = totals.map(|(label, text)| (label, without_flags(&text))).collect();
        Totals { tiles, sentences }
    }
}

/// A table under its heading.
pub(super) struct Part {
    pub id: &'static str,
    pub heading: &'static str,
    pub about: &'static str,
    pub grid: Grid,
    /// What the table leaves out.
    pub note: Option<String>,
}

#[derive(Template)]
#[template(path = "sections.html")]
pub(crate) struct Sections {
    pub(super) parts: Vec<Part>,
    pub(super) figures: Vec<Figure>,
    unplotted: Option<String>,
    findings: Grid,
    more_findings: Option<String>,
}

impl Sections {
    /// With no standings, the flagged games and the lowest wins need tables of their own.
    pub(crate) fn for_checker(digest: &Digest, list: &GameList<'_>) -> Sections {
        let parts = [flagged(digest, list), unusual(digest, list), low(digest, list, LOWEST)];
        Sections::new(digest, list, parts)
    }

    pub(super) fn for_report(digest: &Digest, list: &GameList<'_>, own: [Part; 2]) -> Sections {
        let shared = [unusual(digest, list), low(digest, list, 0)];
        Sections::new(digest, list, own.into_iter().chain(shared))
    }

    fn new(
        digest: &Digest,
        list: &GameList<'_>,
        parts: impl IntoIterator<Item = Part>,
    ) -> Sections {
        let marked = |kind: List| -> Vec<Marked<'_>> {
            let games = digest.list(kind).games.iter().take(MOST_MARKS);
            games.filter_map(|game| Some((game, list.address(&game.borrowed())?))).collect()
        };
        let (findings, more_findings) = digest.summary.findings();
        let unplotted = digest.plots.unplotted;
        Sections {
            parts: parts.into_iter().filter(|part| !part.grid.rows.is_empty()).collect(),
            figures: digest.plots.figures(&marked(List::Flagged), &marked(List::Unusual)),
            unplotted: (unplotted > 0).then(|| counted(unplotted, "game")),
            findings: Grid::new("findings", &findings),
            more_findings,
        }
    }
}

/// "10 of 38", and which those are, for a table that is cut.
pub(super) fn cut_short(shown: usize, all: usize, which: &str) -> Option<String> {
    (shown < all).then(|| format!("{} of {}{which}", commas(shown), commas(all)))
}

/// A table with a row for each game. It gains their starts and places, and loses empty columns.
pub(super) fn of_games(id: &str, table: &Table, games: &[&Game], list: &GameList<'_>) -> Grid {
    let has_variants = games.iter().any(|game| game.variant != games[0].variant);
    let mut table = table.select(|name, _| !matches!(name, "variant" | "where"));
    table.names.extend(["started", "variant", "where"].map(String::from));
    for (row, game) in table.rows.iter_mut().zip(games) {
        let variant = game.variant.as_deref().map(str::to_owned).filter(|_| has_variants);
        row.extend([started(&game.borrowed()).into(), variant.into(), Cell::Null]);
    }
    let is_telling = |column: usize| table.rows.iter().any(|row| row[column] != Cell::Null);
    let mut grid = Grid::new(id, &table.select(|name, at| name == "where" || is_telling(at)));
    for (row, game) in grid.rows.iter_mut().zip(games) {
        row.games = vec![list.mention(&game.borrowed())];
    }
    grid
}

pub(super) fn name(game: &Game) -> Cell<'static> {
    Cell::text(game.fields.name.as_deref().unwrap_or("(no name)"))
}

fn flagged(digest: &Digest, list: &GameList<'_>) -> Part {
    let all = digest.list(List::Flagged);
    let games: Vec<&Game> = all.games.iter().take(MOST_ROWS).collect();
    let rows = games.iter().map(|game| {
        let (points, discrepancy) = (game.fields.points.into(), game.figures.discrepancy.into());
        vec![
            name(game),
            Cell::text(game.verdict),
            points,
            discrepancy,
            game.codes().join(", ").into(),
        ]
    });
    let table = Table::new(&["name", "verdict", "points", "discrepancy", "findings"], rows);
    Part {
        id: "to-flagged",
        heading: "Flagged games",
        about: "The discrepancy is how far a score lies outside its bounds.",
        grid: of_games("flagged", &table, &games, list),
        note: cut_short(games.len(), all.count, ": the gravest are shown."),
    }
}

fn unusual(digest: &Digest, list: &GameList<'_>) -> Part {
    let all = digest.list(List::Unusual);
    let games: Vec<&Game> = all.games.iter().collect();
    let rows = games.iter().map(|game| {
        vec![
            name(game),
            game.fields.points.into(),
            game.figures.usual().into(),
            game.unusual_ratio().map(ratio).into(),
            game.fields.turns.into(),
            game.excluded.map(|_| Cell::Bool(false)).into(),
        ]
    });
    let table = Table::new(&["name", "points", "usual", "ratio", "turns", "counts"], rows);
    Part {
        id: "to-unusual",
        heading: "Unusual games",
        about: "These score far more than such games usually do, and those with the most points \
                above the usual come first. That accuses nobody: farmers and record holders are \
                here too.",
        grid: of_games("unusual", &table, &games, list),
        note: cut_short(games.len(), all.count, "."),
    }
}

/// The low-score ascensions, filled up to `least` rows with the lowest of the others.
fn low(digest: &Digest, list: &GameList<'_>, least: usize) -> Part {
    let wins = &digest.list(List::LowestWins).games;
    let low = wins.iter().filter(|win| win.low_score.is_some()).count();
    let (table, games) = lowscore::ranked_games(&wins[..low.max(least).min(wins.len())]);
    let all = if least > low { digest.list(List::LowestWins).count } else { digest.low_scores };
    Part {
        id: "to-low-scores",
        heading: if least > low { "Lowest-scoring wins" } else { "Low-score ascensions" },
        about: "The minimum is the least that a win can score in that game's dungeon, and the \
                excess is what it scored above that.",
        grid: of_games("low-scores", &table, &games, list),
        note: cut_short(games.len(), all, "."),
    }
}
