//! A digest as HTML: the totals, the plots and the lists of games.

use askama::Template;

use super::digest::{Digest, List};
use super::grid::Grid;
use super::plots::{Figure, Marked};
use super::receipt::Slip;
use super::{Links, Places};
use crate::audit::Game;
use crate::explain::Receipt;
use crate::report::{lowscore, ratio};
use crate::table::{Cell, Table};
use crate::text::wording::{commas, counted};

/// Where the lists' receipts come from.
#[derive(Clone, Copy)]
pub(crate) enum Receipts<'a> {
    /// They are written into the page, and names lead to dumplogs.
    Written(&'a Links),
    /// The page's script asks for each as it is opened.
    OnRequest,
}

#[derive(Template)]
#[template(path = "totals.html")]
pub(crate) struct Totals {
    tiles: [(&'static str, String); 4],
    sentences: Vec<(&'static str, String)>,
}

impl Totals {
    pub(crate) fn of(digest: &Digest) -> Totals {
        let tiles = [
            ("games", digest.games),
            ("ascensions", digest.ascensions),
            ("flagged", digest.list(List::Flagged).count),
            ("unusual", digest.list(List::Unusual).count),
        ];
        Totals {
            tiles: tiles.map(|(name, count)| (name, commas(count))),
            sentences: digest.summary.totals(),
        }
    }
}

#[derive(Template)]
#[template(path = "sections.html")]
pub(crate) struct Sections {
    pub(super) figures: Vec<Figure>,
    flagged: Grid,
    pub(super) unusual: Grid,
    low_scores: Grid,
    findings: Grid,
    more_findings: Option<String>,
    left_out: Vec<String>,
}

impl Sections {
    pub(crate) fn of(digest: &Digest, receipts: Receipts<'_>) -> Sections {
        let [flagged, unusual, low_scores] = [List::Flagged, List::Unusual, List::LowScores]
            .map(|list| grid(digest, list, receipts));
        let marked = |list: List, grid: &Grid| -> Vec<Marked<'_>> {
            let anchors = grid.rows.iter().map(|row| row.anchor.clone());
            digest.list(list).games.iter().zip(anchors).collect()
        };
        let unlisted = |list: List, grid: &Grid| digest.list(list).count - grid.rows.len();
        let all = match receipts {
            Receipts::Written(_) => "--flagged -o flagged.csv lists all",
            Receipts::OnRequest => "the CSV has all",
        };
        let left_out = [
            (unlisted(List::Flagged, &flagged), "flagged game", &*format!(": the gravest are shown, and {all}")),
            (unlisted(List::Unusual, &unusual), "unusual game", " nearer to the typical score"),
            (unlisted(List::LowScores, &low_scores), "low-score candidate", " with higher scores"),
            (digest.plots.unplotted as usize, "game", " with unknown rules, an unknown depth or an overflowed score, from the plot of depths"),
        ]
        .into_iter()
        .filter(|&(count, ..)| count > 0)
        .map(|(count, noun, rest)| format!("{}{rest}.", counted(count, noun)))
        .collect();
        let (findings, more_findings) = digest.summary.findings();
        Sections {
            figures: digest
                .plots
                .figures(&marked(List::Flagged, &flagged), &marked(List::Unusual, &unusual)),
            flagged,
            unusual,
            low_scores,
            findings: Grid::new("findings", &findings),
            more_findings,
            left_out,
        }
    }
}

fn grid(digest: &Digest, list: List, receipts: Receipts<'_>) -> Grid {
    let games = &digest.list(list).games;
    // The bytes keep the page under 5 MB, however long the texts in the logs.
    let ((table, games), bytes) = match list {
        List::Flagged => ((flagged(games), games.iter().collect()), 2_300_000),
        List::Unusual => ((unusual(games), games.iter().collect()), 250_000),
        List::LowScores => (lowscore::ranked_games(games), 700_000),
    };
    let mut grid = Grid::new(list, &placed(&table, &games, &digest.places));
    grid.complete(bytes, |index, row| {
        let game = games[index];
        row.anchor = digest.anchor(list, game);
        row.receipt = Some(String::new());
        if let Receipts::Written(links) = receipts {
            row.link = links.to(&game.borrowed());
            row.receipt = Some(Slip::new(&Receipt::of(game), &digest.places).to_string());
        }
    });
    grid
}

/// Ends each row with where its game is from, and takes out the columns that tell nothing.
fn placed(table: &Table, games: &[&Game], places: &Places) -> Table {
    let has_variants = games.iter().any(|game| game.variant != games[0].variant);
    let mut table = table.select(|name, _| !matches!(name, "variant" | "where"));
    table.names.extend(["variant", "where"].map(String::from));
    for (row, game) in table.rows.iter_mut().zip(games) {
        row.push(game.variant.clone().filter(|_| has_variants).into());
        row.push(places.of_game(&game.borrowed()).into());
    }
    table.select(|_, column| table.rows.iter().any(|row| row[column] != Cell::Null))
}

fn name(game: &Game) -> Cell<'static> {
    Cell::text(game.fields.name.as_deref().unwrap_or("(no name)"))
}

fn flagged(games: &[Game]) -> Table {
    let rows = games.iter().map(|game| {
        let codes: Vec<&str> = game.findings.iter().map(|finding| finding.code.as_ref()).collect();
        vec![
            name(game),
            Cell::text(game.verdict),
            game.fields.points.into(),
            game.figures.discrepancy.into(),
            codes.join(", ").into(),
            game.decision().map(|(decision, _)| Cell::text(decision)).into(),
        ]
    });
    Table::new(&["name", "verdict", "points", "discrepancy", "findings", "ruling"], rows)
}

fn unusual(games: &[Game]) -> Table {
    let rows = games.iter().zip(1..).map(|(game, rank)| {
        vec![
            Cell::Int(rank),
            name(game),
            game.fields.points.into(),
            game.figures.typical.into(),
            game.unusual_ratio().map(ratio).into(),
            game.fields.turns.into(),
            game.fields.death.clone().into(),
            game.excluded.map(Cell::text).into(),
        ]
    });
    Table::new(&["rank", "name", "points", "typical", "ratio", "turns", "ending", "excluded"], rows)
}
