//! The trophies as tables.

use std::io::{self, Write};
use std::rc::Rc;

use super::listing::Listing;
use super::terminal::{self, BOLD};
use crate::columns::{Cell, Kind, Table};
use crate::settings::tournament::Tournament;
use crate::tournament::{Award, Season, Standing, Trophy, Value};

pub(crate) const COLUMNS: [(&str, Kind); 15] = [
    ("trophy", Kind::String),
    ("rank", Kind::Int64),
    ("name", Kind::String),
    ("value", Kind::Int64),
    ("games", Kind::Int64),
    ("verdict", Kind::String),
    ("variant", Kind::String),
    ("where", Kind::String),
    ("z_score", Kind::Float64),
    ("dumplog", Kind::Boolean),
    ("unusual", Kind::Float64),
    ("ruling", Kind::String),
    ("version", Kind::String),
    ("server", Kind::String),
    ("conducts", Kind::String),
];

/// The columns in the order that people see them.
const FOR_PEOPLE: [&str; 13] = [
    "rank", "name", "value", "z_score", "games", "verdict", "dumplog", "unusual", "ruling",
    "variant", "version", "server", "places",
];

/// A tie can run to any length, and a page cannot.
const MOST_LISTED: usize = 200;

type IsMarked = fn(&Award<'_>, &Standing<'_>) -> bool;

const FOOTNOTES: [(IsMarked, &str); 3] = [
    (
        |_, standing| standing.is_barred(),
        "An entry with an impossible game behind it is shown but not ranked.",
    ),
    (
        |award, standing| standing.lacks_required_dumplog(award.trophy, award.rules),
        "The rules require a dumplog: a game without one is shown but not ranked.",
    ),
    (
        |_, standing| standing.unusual().is_some(),
        "Under unusual is how many times the typical score a game behind the entry claims. \
         It accuses nobody.",
    ),
];

impl Trophy {
    /// Its heading, and what its value is.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Trophy::LowestWin => ("Lowest-scoring win", "points"),
            Trophy::LowestExcess => ("Lowest-scoring win, modulo depth", "excess"),
            Trophy::HighestScore => ("Highest score", "points"),
            Trophy::Streak => ("Longest streak", "wins"),
            Trophy::ZScore => ("Z-score", "z-score"),
            Trophy::FewestTurns => ("Win in fewest turns", "turns"),
            Trophy::Fastest => ("Fastest win", "time"),
            Trophy::MostConducts => ("Most conducts in a win", "kept"),
        }
    }
}

impl<'a> Award<'a> {
    /// The rows of `COLUMNS`.
    pub(crate) fn into_rows(self) -> impl Iterator<Item = Vec<Cell<'static>>> + Clone + use<'a> {
        let award = Rc::new(self);
        (0..award.tables.len()).flat_map(move |table| {
            let award = Rc::clone(&award);
            (0..award.tables[table].standings.len()).map(move |index| {
                let standing = &award.tables[table].standings[index];
                COLUMNS.iter().map(|(name, _)| award.cell(standing, name)).collect()
            })
        })
    }

    fn cell(&self, standing: &Standing<'_>, column: &str) -> Cell<'static> {
        let (trophy, game) = (self.trophy, standing.last());
        let text = |text: Option<&str>| text.map(Cell::text).into();
        match (column, standing.value) {
            ("trophy", _) => Cell::text(<&str>::from(trophy)),
            ("rank", _) => standing.rank().map(|rank| rank as i64).into(),
            ("name", _) => Cell::text(game.player().unwrap_or_default()),
            ("value", Value::Whole(value)) => Cell::Int(value),
            ("time", Value::Whole(seconds)) => duration(seconds).into(),
            ("conducts", _) if trophy == Trophy::MostConducts => {
                game.conducts().map(|kept| kept.join(",")).into()
            }
            ("z_score", Value::Fraction(value)) => Cell::Float(value),
            ("games", _) => Cell::Int(standing.games.len() as i64),
            ("verdict", _) => Cell::text(standing.verdict()),
            ("variant", _) if trophy.is_for_game() => text(game.variant()),
            ("variant", _) => text(trophy.division(game.build(), self.rules).variant),
            ("version", _) => text(trophy.division(game.build(), self.rules).release),
            ("server", _) => text(trophy.server(game, self.rules)),
            ("where", _) if trophy != Trophy::ZScore => {
                let places: Vec<_> =
                    standing.games.iter().map(|game| game.game().place()).collect();
                places.join(", ").into()
            }
            ("places", _) if trophy != Trophy::ZScore => places(standing).into(),
            ("dumplog", _) if trophy.is_for_game() => Cell::Bool(game.has_dumplog),
            ("unusual", _) => standing.unusual().map(super::ratio).into(),
            ("ruling", _) => {
                text(standing.games.iter().any(|game| game.reinstated).then_some("reinstated"))
            }
            _ => Cell::Null,
        }
    }

    /// The columns that tell a reader something about these entries.
    fn telling<'b>(&'b self, standings: impl Lines<'b>) -> Vec<&'static str> {
        let is_telling = |column: &&str| {
            let mut cells = standings.clone().map(|standing| self.cell(standing, column));
            match *column {
                "games" => self.trophy == Trophy::ZScore,
                "variant" | "version" | "server" => {
                    cells.next().is_some_and(|first| cells.any(|cell| cell != first))
                }
                _ => cells.any(|cell| cell != Cell::Null),
            }
        };
        let is_time = |column| column == "value" && self.trophy == Trophy::Fastest;
        let columns = FOR_PEOPLE.map(|column| if is_time(column) { "time" } else { column });
        columns.into_iter().filter(is_telling).collect()
    }

    /// The headings and rows of these columns.
    fn for_people<'b>(
        &'b self,
        standings: impl Lines<'b>,
        columns: &'b [&'static str],
    ) -> (Vec<&'static str>, impl Iterator<Item = Vec<Cell<'static>>> + Clone) {
        let heading = |&name| match name {
            "value" | "z_score" => self.trophy.words().1,
            "places" => "where",
            name => name,
        };
        let row = |standing| columns.iter().map(|column| self.cell(standing, column)).collect();
        (columns.iter().map(heading).collect(), standings.map(row))
    }

    fn footnotes<'b>(&'b self, standings: impl Lines<'b>) -> impl Iterator<Item = &'static str> {
        FOOTNOTES.into_iter().filter_map(move |(is_marked, footnote)| {
            standings.clone().any(|standing| is_marked(self, standing)).then_some(footnote)
        })
    }

    /// One for each of its tables, or an empty one if nobody qualifies.
    fn listings(&self) -> Vec<Listing> {
        let tables = self.tables.iter().map(|table| {
            let names = [table.division.variant, table.division.release].into_iter().flatten();
            let division = names.map(str::to_owned).reduce(|name, release| name + " " + &release);
            Listing { division, entries: table.entries, ..self.listing(&table.standings) }
        });
        tables.chain(self.tables.is_empty().then(|| self.listing(&[]))).collect()
    }

    fn listing(&self, all: &[Standing<'_>]) -> Listing {
        let standings = all.iter().take(MOST_LISTED);
        let mut columns = self.telling(standings.clone());
        columns.retain(|column| !matches!(*column, "server" | "places"));
        let (names, rows) = self.for_people(standings.clone(), &columns);
        let games = |standing: &Standing<'_>| standing.games.iter().copied().cloned().collect();
        Listing {
            trophy: self.trophy,
            division: None,
            entries: 0,
            table: Table::new(&names, rows),
            games: standings.map(games).collect(),
        }
    }
}

/// Some lines of a trophy's tables.
trait Lines<'a>: Iterator<Item = &'a Standing<'a>> + Clone {}

impl<'a, I: Iterator<Item = &'a Standing<'a>> + Clone> Lines<'a> for I {}

/// "2d 07:34:24"
fn duration(seconds: i64) -> String {
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    format!("{}d {:02}:{minutes:02}:{:02}", hours / 24, hours % 24, seconds % 60)
}

/// The games' places for a reader, with a log named once for a run of its lines.
fn places(standing: &Standing<'_>) -> String {
    let mut log = None;
    let places = standing.games.iter().map(|entry| {
        let game = entry.game();
        let is_same_log = log.replace(game.source) == Some(game.source);
        game.line.filter(|_| is_same_log).map_or_else(|| game.place(), |line| line.to_string())
    });
    places.collect::<Vec<_>>().join(", ")
}

/// The standings for the HTML report.
pub(crate) fn trophies(season: &Season, rules: &Tournament, top: usize) -> Vec<Listing> {
    season.awards(rules, top).flat_map(|award| award.listings()).collect()
}

pub(crate) fn print<'a>(
    out: &mut impl Write,
    awards: impl Iterator<Item = Award<'a>>,
) -> io::Result<()> {
    let mut footnotes = Vec::new();
    for (index, award) in awards.enumerate() {
        writeln!(
            out,
            "{}{BOLD}{}{BOLD:#}",
            if index > 0 { "\n" } else { "" },
            award.trophy.words().0
        )?;
        if award.standings().next().is_none() {
            writeln!(out, "Nobody qualifies.")?;
        } else {
            let columns = award.telling(award.standings());
            let (names, rows) = award.for_people(award.standings(), &columns);
            terminal::rows(out, &names, rows, true)?;
        }
        footnotes.extend(award.footnotes(award.standings()));
    }
    for (_, footnote) in FOOTNOTES.iter().filter(|(_, footnote)| footnotes.contains(footnote)) {
        writeln!(out)?;
        terminal::wrapped(out, "", footnote)?;
    }
    Ok(())
}
