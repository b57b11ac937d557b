//! One self-contained page to publish, and the parts that the checker page shares with it.

mod bars;
mod digest;
mod grid;
mod links;
mod places;
mod plots;
mod receipt;
mod rulings;
mod sections;
mod trophies;
mod wording;

use std::io::{self, Write};

use askama::Template;
use chrono::{DateTime, Utc};

pub(crate) use digest::Digest;
pub(crate) use grid::Grid;
pub(crate) use links::Links;
pub(crate) use places::Places;
pub(crate) use receipt::Slip;
pub(crate) use sections::{Receipts, Sections, Totals};

use crate::audit::Game;
use crate::text::printable;
use crate::tournament::{Season, Tournament};
use rulings::Rulings;
use trophies::Trophy;

/// How many ranks of each trophy are shown.
const TOP: usize = 10;
const LONGEST_TITLE: usize = 200;
const MOST_FAULTS: usize = 20;

/// What is gathered for the page.
#[derive(Default)]
pub(crate) struct Report {
    digest: Digest,
    season: Season,
    rulings: Rulings,
    /// What could not be read, which the page must own up to.
    faults: Vec<String>,
}

/// What the page says that the games do not.
pub(crate) struct Occasion<'a> {
    pub tournament: &'a Tournament,
    pub links: &'a Links,
    pub made: DateTime<Utc>,
    /// Whether the page is rewritten as games end.
    pub is_live: bool,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    name: Option<String>,
    occasion: &'a Occasion<'a>,
    faults: &'a [String],
    totals: Totals,
    trophies: Vec<Trophy>,
    rulings: (Grid, usize),
    sections: Sections,
}

impl Report {
    pub(crate) fn of(games: &[Game<&str>], tournament: &Tournament) -> Report {
        Report {
            digest: Digest::of(games),
            season: Season::of(games, tournament, TOP),
            rulings: Rulings::of(games),
            faults: Vec::new(),
        }
    }

    pub(crate) fn absorb(&mut self, later: Report, tournament: &Tournament) {
        self.digest.absorb(later.digest);
        self.season.absorb(later.season, tournament, TOP);
        self.rulings.absorb(later.rulings);
    }

    /// Notes the inputs that could not be read, and the slips that may have left some unread.
    pub(crate) fn admit<'a>(
        &mut self,
        paths_and_causes: impl Iterator<Item = (&'a str, &'a str)>,
        warnings: &[String],
        lines_without_game: u64,
    ) {
        let problems =
            paths_and_causes.map(|(path, cause)| format!("{}: {cause}", Places::of_unread(path)));
        for fault in problems.chain(warnings.iter().cloned()) {
            let fault = cut(&places::without_folders(&fault), 2 * LONGEST_TITLE);
            if self.faults.len() < MOST_FAULTS && !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
        self.digest.summary.lines_without_game += lines_without_game;
    }

    pub(crate) fn write(&self, out: &mut impl Write, occasion: &Occasion<'_>) -> io::Result<()> {
        let (Occasion { tournament, links, .. }, places) = (occasion, &self.digest.places);
        let listings = super::standings::trophies(&self.season, tournament, TOP);
        let page = Page {
            name: tournament.name().map(|name| cut(name, LONGEST_TITLE)),
            occasion,
            faults: &self.faults,
            totals: Totals::of(&self.digest),
            trophies: listings
                .into_iter()
                .map(|listing| Trophy::of(listing, places, links))
                .collect(),
            rulings: self.rulings.grid(places, links),
            sections: Sections::of(&self.digest, Receipts::Written(links)),
        };
        page.write_into(out)
    }
}

/// A player's text with its control characters spelled out, and an end if it has none.
pub(crate) fn cut(text: &str, most: usize) -> String {
    let text = printable(text);
    let end = text.floor_char_boundary(most);
    format!("{}{}", &text[..end], if end < text.len() { "..." } else { "" })
}
