//! One self-contained page to publish.

mod plots;

use std::io::{self, Write};

use askama::Template as _;

use super::lowscore::{self, Order};
use super::receipt;
use super::summary::Summary;
use crate::audit::{Game, Verdict};
use crate::explain::Receipt;
use crate::settings::Template;
use crate::table::{Cell, Table};
use crate::text::printable;
use crate::text::wording::{commas, counted};
use plots::Plots;

/// The limits that keep the page under 5 MB, however long the logs and the texts in them.
const MOST_FLAGGED: usize = 1000;
const MOST_LOW_SCORES: usize = 100;
const FLAGGED_BYTES: usize = 3_000_000;
const LONGEST_CELL: usize = 200;
const LONGEST_RECEIPT: usize = 8000;

/// What the page needs beyond the summary.
#[derive(Default)]
pub(crate) struct Report {
    plots: Plots,
    flagged: Vec<Game>,
    low_scores: Vec<Game>,
    low_score_count: usize,
}

impl Report {
    pub(crate) fn of(games: &[Game<&str>]) -> Report {
        let mut report = Report::default();
        games.iter().for_each(|game| report.plots.add(game));
        let mut flagged: Vec<&Game<&str>> =
            games.iter().filter(|game| game.verdict.is_flagged()).collect();
        flagged.sort_by_key(|game| urgency(game));
        report.flagged = flagged.into_iter().take(MOST_FLAGGED).map(Game::owned).collect();
        report.low_scores =
            games.iter().filter(|game| lowscore::is_candidate(game)).map(Game::owned).collect();
        report.low_score_count = report.low_scores.len();
        report
    }

    pub(crate) fn absorb(&mut self, later: Report) {
        self.plots.absorb(later.plots);
        self.flagged.extend(later.flagged);
        self.flagged.sort_by_key(urgency);
        self.flagged.truncate(MOST_FLAGGED);
        self.low_scores.extend(later.low_scores);
        self.low_scores.sort_by_key(|game| (game.fields.points, game.fields.endtime));
        self.low_scores.truncate(MOST_LOW_SCORES);
        self.low_score_count += later.low_score_count;
    }

    pub(crate) fn write(
        &self,
        out: &mut impl Write,
        summary: &Summary,
        rules: Option<&str>,
        urls: Option<&Template>,
    ) -> io::Result<()> {
        let link = |game: &Game| {
            urls?.url(&game.borrowed().fields).filter(|url| url.len() < 4 * LONGEST_CELL)
        };
        let mut room = FLAGGED_BYTES;
        let flagged: Vec<Flagged> =
            (self.flagged.iter().map(|game| Flagged::new(game, link(game))))
                .take_while(|row| room.checked_sub(row.bytes()).map(|left| room = left).is_some())
                .collect();
        let unlisted = summary.flagged_count() - flagged.len() as u64;
        let (findings, more_findings) = summary.findings();
        let left_out = [
            (unlisted > 0).then(|| format!("{}: the gravest are shown, and --flagged -o flagged.csv lists all.", counted(unlisted, "flagged game"))),
            Some(self.low_score_count - self.low_scores.len()).filter(|&rest| rest > 0).map(|rest| format!("{} with higher scores.", counted(rest, "low-score candidate"))),
            (self.plots.unplotted > 0).then(|| format!("From the plots, {} with unknown rules, an unknown depth or an overflowed score.", counted(self.plots.unplotted, "game"))),
        ];
        let page = Page {
            version: env!("CARGO_PKG_VERSION"),
            rules: rules.map(|name| cut(name, LONGEST_CELL)),
            totals: summary.totals(),
            findings: Grid::new(&findings, Vec::new()),
            more_findings,
            depth_plot: self.plots.score_against_depth(),
            ascension_plot: self.plots.ascension_scores(),
            low_scores: Grid::new(
                &lowscore::narrowed(
                    &lowscore::ranking(&self.low_scores, Order::Points, usize::MAX).0,
                )
                .select(|name, _| name != "where"),
                self.low_scores.iter().map(link).collect(),
            ),
            flagged,
            left_out: left_out.into_iter().flatten().collect(),
        };
        page.write_into(out)
    }
}

/// Sorts the games that most need a look to the front.
fn urgency<S>(game: &Game<S>) -> (bool, bool, bool) {
    (
        game.acknowledged.is_some(),
        game.verdict == Verdict::Unreadable,
        game.verdict == Verdict::Suspicious,
    )
}

fn cut(text: &str, most: usize) -> String {
    let text = printable(text);
    let end = text.floor_char_boundary(most);
    format!("{}{}", &text[..end], if end < text.len() { "..." } else { "" })
}

#[derive(askama::Template)]
#[template(path = "report.html")]
struct Page {
    version: &'static str,
    rules: Option<String>,
    totals: Vec<(&'static str, String)>,
    findings: Grid,
    more_findings: Option<String>,
    depth_plot: String,
    ascension_plot: Option<String>,
    low_scores: Grid,
    flagged: Vec<Flagged>,
    left_out: Vec<String>,
}

struct Grid {
    head: Vec<GridCell>,
    rows: Vec<Vec<GridCell>>,
}

struct GridCell {
    text: String,
    is_number: bool,
    link: Option<String>,
}

impl Grid {
    /// `links` has a link for each row's `name`.
    fn new(table: &Table, links: Vec<Option<String>>) -> Grid {
        let is_number = |column: usize| {
            table.rows.iter().any(|row| matches!(row[column], Cell::Int(_) | Cell::Float(_)))
        };
        let text = |cell: &Cell<'_>| match cell {
            Cell::Int(value) => commas(*value),
            Cell::Float(value) => value.to_string(),
            Cell::Bool(value) => if *value { "yes" } else { "no" }.to_owned(),
            other => cut(&other.plain(), LONGEST_CELL),
        };
        let row = |(number, row): (usize, &Vec<Cell<'_>>)| {
            let link = |column: usize| {
                links.get(number).filter(|_| table.names[column] == "name")?.clone()
            };
            row.iter()
                .enumerate()
                .map(|(column, cell)| GridCell {
                    text: text(cell),
                    is_number: is_number(column),
                    link: link(column),
                })
                .collect()
        };
        let head = table.names.iter().enumerate().map(|(column, name)| GridCell {
            text: name.replace('_', " "),
            is_number: is_number(column),
            link: None,
        });
        Grid { head: head.collect(), rows: table.rows.iter().enumerate().map(row).collect() }
    }
}

struct Flagged {
    name: String,
    verdict: Verdict,
    acknowledged: bool,
    points: String,
    discrepancy: String,
    findings: String,
    place: String,
    link: Option<String>,
    receipt: String,
}

impl Flagged {
    fn new(game: &Game, link: Option<String>) -> Flagged {
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        let _ = receipt::print(&mut text, &Receipt::of(game));
        let text = anstream::adapter::strip_str(&String::from_utf8_lossy(&text)).to_string();
        let end = text.floor_char_boundary(LONGEST_RECEIPT);
        let codes: Vec<&str> = game.findings.iter().map(|finding| finding.code.as_ref()).collect();
        Flagged {
            name: cut(game.fields.name.as_deref().unwrap_or("(unreadable)"), LONGEST_CELL),
            verdict: game.verdict,
            acknowledged: game.acknowledged.is_some(),
            points: game.fields.points.map(commas).unwrap_or_default(),
            discrepancy: game.figures.discrepancy.map(commas).unwrap_or_default(),
            findings: codes.join(", "),
            place: cut(&game.borrowed().place(), LONGEST_CELL),
            link,
            receipt: format!(
                "{}{}",
                &text[..end],
                if end < text.len() { "\n... (cut short)" } else { "" }
            ),
        }
    }

    /// At least its size on the page.
    fn bytes(&self) -> usize {
        let escaped = |text: &String| {
            text.len() + 5 * text.bytes().filter(|byte| b"<>&\"'".contains(byte)).count()
        };
        600 + [&self.name, &self.findings, &self.place, &self.receipt]
            .into_iter()
            .chain(&self.link)
            .map(escaped)
            .sum::<usize>()
    }
}
