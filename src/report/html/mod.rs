//! One self-contained page to publish, and the parts that the checker page shares with it.

mod bars;
mod digest;
mod grid;
mod links;
mod list;
mod places;
mod plots;
mod receipt;
mod roster;
mod rulings;
mod sections;
mod trophies;
mod wording;

use std::io::{self, Write};

use askama::Template;
use chrono::{DateTime, Utc};

#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use digest::{Digest, deserves_receipt};
pub(crate) use grid::Grid;
pub(crate) use links::Links;
pub(crate) use list::GameList;
pub(crate) use places::Places;
pub(crate) use receipt::Slip;
pub(crate) use roster::Roster;
pub(crate) use sections::{Sections, Totals};
pub(crate) use wording::without_flags;

use crate::audit::{Game, Options};
use crate::settings::tournament::Tournament;
use crate::text::printable;
use crate::tournament::{Docket, Ruled, Season};
use digest::List;
use list::Honours;
use trophies::{Cabinet, Leaders};

/// How many ranks of each trophy are shown.
const TOP: usize = 10;
/// How many of the highest scores are ranked. Every other trophy ranks all its entries.
const RANKED: usize = 100;
/// More games than the page has room for.
const LISTED: usize = 30_000;
const LONGEST_TITLE: usize = 200;
const MOST_FAULTS: usize = 20;

/// What is gathered for the page.
#[derive(Default)]
pub(crate) struct Report {
    digest: Digest,
    season: Season,
    roster: Roster,
    leaders: Leaders,
    docket: Docket,
    /// What could not be read, which the page must own up to.
    faults: Vec<String>,
}

/// What the page says that the games do not.
pub(crate) struct Occasion<'a> {
    pub options: &'a Options,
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
    games: GameList<'a>,
    cabinets: Vec<Cabinet>,
    has_unusual: bool,
    sections: Sections,
}

impl Report {
    pub(crate) fn of(games: &[Game<&str>], tournament: &Tournament) -> Report {
        let season = Season::of(games, tournament, RANKED);
        Report {
            digest: Digest::of(games),
            roster: Roster::of(games, LISTED),
            leaders: Leaders::of(games, &season, tournament),
            docket: Docket::of(games, &season, tournament),
            season,
            faults: Vec::new(),
        }
    }

    pub(crate) fn absorb(&mut self, later: Report, tournament: &Tournament) {
        self.digest.absorb(later.digest);
        self.season.absorb(later.season, tournament, RANKED);
        self.roster.absorb(later.roster, LISTED);
        self.leaders.absorb(later.leaders, tournament);
        self.docket.absorb(later.docket, &self.season, tournament, TOP);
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
            let fault = cut(&places::without_folders(&without_flags(&fault)), 2 * LONGEST_TITLE);
            if self.faults.len() < MOST_FAULTS && !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
        self.digest.summary.lines_without_game += lines_without_game;
    }

    pub(crate) fn write(&self, out: &mut impl Write, occasion: &Occasion<'_>) -> io::Result<()> {
        let (Report { digest, season, .. }, rules) = (self, &occasion.options.tournament);
        let ruled = digest.summary.rulings.one_by_one(&occasion.options.acknowledgements);
        let (review, leaders) =
            (self.docket.review(season, rules, TOP), self.leaders.sorted_out(rules));
        let of_rulings = ruled.iter().take(rulings::MOST_RULINGS);
        let named: Vec<&Game> = (review.matters.iter().take(sections::MOST_ROWS))
            .map(|matter| &matter.game)
            .chain(of_rulings.flat_map(|one| one.games.iter().take(rulings::NAMED)))
            .chain(&leaders.games)
            .chain(digest.named())
            .collect();
        let games = GameList::written(
            (&self.roster, LISTED),
            (&named, &digest.list(List::Weightiest).games),
            &digest.places,
            occasion.links,
            self.honours(rules, &ruled),
        );
        let own = [rulings::review(&review, &games), rulings::rulings(&ruled, &games)];
        let page = Page {
            name: rules.title().map(|title| cut(&title, LONGEST_TITLE)),
            occasion,
            faults: &self.faults,
            totals: Totals::of(digest),
            cabinets: Cabinet::all(&super::standings::trophies(season, rules, TOP), &games),
            has_unusual: digest.list(List::Unusual).count > 0,
            sections: Sections::for_report(digest, &games, own),
            games,
        };
        page.write_into(out)
    }

    fn honours(&self, rules: &Tournament, ruled: &[Ruled<'_>]) -> Honours {
        let wins = self.season.ranked_wins(rules, RANKED).into_iter();
        let idle = ruled.iter().filter(|one| !one.has_effect).flat_map(|one| one.games);
        Honours {
            ranks: wins.map(|(win, ranks)| (win.game().row(), ranks)).collect(),
            idle: idle.map(|game| game.borrowed().row()).collect(),
        }
    }
}

/// A text with its control characters spelled out, but for line breaks, and an end if it has none.
pub(crate) fn cut(text: &str, most: usize) -> String {
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    let end = text.floor_char_boundary(most);
    format!("{}{}", &text[..end], if end < text.len() { "..." } else { "" })
}
