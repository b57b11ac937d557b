//! The trophies as tables.

use std::io::{self, Write};
use std::rc::Rc;

use strum::VariantArray;

use super::listing::Listing;
use super::terminal::{self, BOLD};
use crate::columns::{Cell, Kind, Table};
use crate::text::wording::commas;
use crate::tournament::{Season, Standing, Tournament, Trophy, Value};

pub(crate) const COLUMNS: [(&str, Kind); 14] = [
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
        "The rules require a dumplog: a score without one is shown but not ranked.",
    ),
    (
        |_, standing| standing.unusual().is_some(),
        "Under unusual is how many times the typical score a game behind the entry claims. \
         It accuses nobody.",
    ),
];

/// One trophy, and who holds its ranks.
pub(crate) struct Award<'a> {
    trophy: Trophy,
    rules: &'a Tournament,
    standings: Vec<Standing<'a>>,
}

/// Each is worked out only when it is reached, so that one at a time is held.
pub(crate) fn awards<'a>(
    season: &'a Season,
    rules: &'a Tournament,
    top: usize,
) -> impl Iterator<Item = Award<'a>> + Clone {
    let award =
        move |&trophy| Award { trophy, rules, standings: season.standings(trophy, rules, top) };
    Trophy::VARIANTS.iter().map(award)
}

impl<'a> Award<'a> {
    /// Its heading, and what its value is.
    fn words(&self) -> (&'static str, &'static str) {
        match self.trophy {
            Trophy::LowestWin => ("Lowest-scoring win", "points"),
            Trophy::LowestExcess => ("Lowest-scoring win, modulo depth", "excess"),
            Trophy::HighestScore => ("Highest score", "points"),
            Trophy::Streak => ("Longest streak", "wins"),
            Trophy::ZScore => ("Z-score", "z-score"),
        }
    }

    /// The rows of `COLUMNS`.
    pub(crate) fn into_rows(self) -> impl Iterator<Item = Vec<Cell<'static>>> + Clone + use<'a> {
        let award = Rc::new(self);
        (0..award.standings.len()).map(move |index| {
            COLUMNS.iter().map(|(name, _)| award.cell(&award.standings[index], name)).collect()
        })
    }

    fn cell(&self, standing: &Standing<'_>, column: &str) -> Cell<'static> {
        let (trophy, game) = (self.trophy, standing.last());
        let text = |text: Option<&str>| text.map(Cell::text).into();
        match (column, standing.value) {
            ("trophy", _) => Cell::text(<&str>::from(trophy)),
            ("rank", _) => standing.rank.map(|rank| rank as i64).into(),
            ("name", _) => Cell::text(game.player().unwrap_or_default()),
            ("value", Value::Whole(value)) => Cell::Int(value),
            ("z_score", Value::Fraction(value)) => Cell::Float(value),
            ("games", _) => Cell::Int(standing.games.len() as i64),
            ("verdict", _) => Cell::text(standing.verdict()),
            ("variant", _) if trophy.is_for_score() => text(game.variant()),
            ("variant", _) => text(trophy.division(game, self.rules).variant),
            ("version", _) => text(trophy.division(game, self.rules).release),
            ("server", _) => text(trophy.server(game, self.rules)),
            ("where", _) if trophy != Trophy::ZScore => {
                let places: Vec<_> =
                    standing.games.iter().map(|game| game.game().place()).collect();
                places.join(", ").into()
            }
            ("places", _) if trophy != Trophy::ZScore => places(standing).into(),
            ("dumplog", _) if trophy.is_for_score() => Cell::Bool(game.has_dumplog),
            ("unusual", _) => standing.unusual().map(super::ratio).into(),
            ("ruling", _) => {
                text(standing.games.iter().any(|game| game.reinstated).then_some("reinstated"))
            }
            _ => Cell::Null,
        }
    }

    /// The columns that tell a reader something.
    fn telling(&self) -> Vec<&'static str> {
        let is_telling = |column: &&str| {
            let mut cells = self.standings.iter().map(|standing| self.cell(standing, column));
            match *column {
                "games" => self.trophy == Trophy::ZScore,
                "variant" | "version" | "server" => {
                    cells.next().is_some_and(|first| cells.any(|cell| cell != first))
                }
                _ => cells.any(|cell| cell != Cell::Null),
            }
        };
        FOR_PEOPLE.into_iter().filter(is_telling).collect()
    }

    /// The headings and rows of these columns.
    fn for_people<'b>(
        &'b self,
        columns: &'b [&'static str],
    ) -> (Vec<&'static str>, impl Iterator<Item = Vec<Cell<'static>>> + Clone) {
        let heading = |&name| match name {
            "value" | "z_score" => self.words().1,
            "places" => "where",
            name => name,
        };
        let row = |standing| columns.iter().map(|column| self.cell(standing, column)).collect();
        (columns.iter().map(heading).collect(), self.standings.iter().map(row))
    }

    fn footnotes(&self) -> impl Iterator<Item = &'static str> {
        FOOTNOTES.into_iter().filter_map(|(is_marked, footnote)| {
            self.standings.iter().any(|standing| is_marked(self, standing)).then_some(footnote)
        })
    }

    fn into_listing(mut self) -> Listing {
        let rest = self.standings.len().saturating_sub(MOST_LISTED);
        self.standings.truncate(MOST_LISTED);
        let mut columns = self.telling();
        columns.retain(|column| !matches!(*column, "server" | "places"));
        let (names, rows) = self.for_people(&columns);
        let rest = (rest > 0)
            .then(|| format!("... and {} more, which `nhaudit standings` lists.", commas(rest)));
        let notes = rest.into_iter().chain(self.footnotes().map(str::to_owned));
        let games = |standing: &Standing<'_>| standing.games.iter().copied().cloned().collect();
        Listing {
            heading: self.words().0,
            table: Table::new(&names, rows),
            games: self.standings.iter().map(games).collect(),
            note: notes.reduce(|first, second| format!("{first} {second}")),
        }
    }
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
    awards(season, rules, top).map(Award::into_listing).collect()
}

pub(crate) fn print<'a>(
    out: &mut impl Write,
    awards: impl Iterator<Item = Award<'a>>,
) -> io::Result<()> {
    let mut footnotes = Vec::new();
    for (index, award) in awards.enumerate() {
        writeln!(out, "{}{BOLD}{}{BOLD:#}", if index > 0 { "\n" } else { "" }, award.words().0)?;
        if award.standings.is_empty() {
            writeln!(out, "Nobody qualifies.")?;
        } else {
            let columns = award.telling();
            let (names, rows) = award.for_people(&columns);
            terminal::rows(out, &names, rows, true)?;
        }
        footnotes.extend(award.footnotes());
    }
    for (_, footnote) in FOOTNOTES.iter().filter(|(_, footnote)| footnotes.contains(footnote)) {
        writeln!(out)?;
        terminal::wrapped(out, "", footnote)?;
    }
    Ok(())
}
