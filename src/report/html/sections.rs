//! A digest as HTML: the totals, the plots and the lists of games.

use askama::Template;

use super::digest::{Digest, List};
use super::grid::Grid;
use super::plots::{Figure, Marked};
use super::receipt::Slip;
use super::{Links, Places};
use crate::audit::Game;
use crate::columns::{Cell, Table};
use crate::explain::Receipt;
use crate::report::{lowscore, ratio};
use crate::text::wording::{commas, counted};

/// More marks from one list would only cover each other.
const MOST_MARKS: usize = 300;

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
            let anchors = grid.rows.iter().take(MOST_MARKS).map(|row| row.anchor.clone());
            digest.list(list).games.iter().zip(anchors).collect()
        };
        let left_out = left_out(digest, [&flagged, &unusual, &low_scores], receipts);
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

fn left_out(digest: &Digest, grids: [&Grid; 3], receipts: Receipts<'_>) -> Vec<String> {
    let unlisted = |list: List| digest.list(list).count - grids[list as usize].rows.len();
    let rows = grids.iter().flat_map(|grid| &grid.rows);
    let gravest = match receipts {
        Receipts::Written(_) => ": the gravest are shown, and --flagged -o flagged.csv lists all",
        Receipts::OnRequest => ": the gravest are shown, and the CSV has all",
    };
    let unplotted = " with unknown rules or depth or an overflowed score, from the plot of depths";
    let counts = [
        (unlisted(List::Flagged), "flagged game", gravest),
        (unlisted(List::Unusual), "unusual game", " nearer to the typical score"),
        (unlisted(List::LowScores), "low-score candidate", " with higher scores"),
        (rows.filter(|row| row.receipt.is_none()).count(), "receipt", ", for want of room"),
        (digest.plots.unplotted as usize, "game", unplotted),
    ];
    let told = counts.into_iter().filter(|&(count, ..)| count > 0);
    told.map(|(count, noun, rest)| format!("{}{rest}.", counted(count, noun))).collect()
}

fn grid(digest: &Digest, list: List, receipts: Receipts<'_>) -> Grid {
    let games = &digest.list(list).games;
    // The bytes keep the page under 5 MB, however long the texts in the logs. The last quarter
    // is kept for rows without receipts.
    let ((table, games), bytes) = match list {
        List::Flagged => ((flagged(games), games.iter().collect()), 2_900_000),
        List::Unusual => ((unusual(games), games.iter().collect()), 250_000),
        List::LowScores => (lowscore::ranked_games(games), 700_000),
    };
    let mut grid = Grid::new(list, &placed(&table, &games, &digest.places));
    let mut for_receipts = bytes / 4 * 3;
    grid.complete(bytes, |index, row| {
        let game = games[index];
        row.anchor = digest.anchor(list, game);
        row.receipt = Some(String::new());
        if let Receipts::Written(links) = receipts {
            row.link = links.to(&game.borrowed());
            let slip = || Slip::new(&Receipt::of(game), &digest.places).to_string();
            row.receipt = (for_receipts > 0).then(slip);
            for_receipts = for_receipts.saturating_sub(row.bytes());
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
        row.push(game.variant.as_deref().map(str::to_owned).filter(|_| has_variants).into());
        row.push(places.of_game(&game.borrowed()).into());
    }
    table.select(|_, column| table.rows.iter().any(|row| row[column] != Cell::Null))
}

fn name(game: &Game) -> Cell<'static> {
    Cell::text(game.fields.name.as_deref().unwrap_or("(no name)"))
}

fn flagged(games: &[Game]) -> Table {
    let rows = games.iter().map(|game| {
        let codes: Vec<&str> = game.findings.iter().map(|finding| &*finding.code).collect();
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
