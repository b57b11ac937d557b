//! The ranking of low-score ascensions.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use strum::VariantArray;

use super::terminal;
use crate::audit::{Game, Verdict};
use crate::columns::{Cell, Kind, Table};
use crate::game::{Conduct, Variant};
use crate::score::{Rules, is_overflowed};
use crate::text::wording::{commas, counted};
use crate::tournament::{Entries, Entry};

pub(crate) const COLUMNS: [(&str, Kind); 14] = [
    ("rank", Kind::Int64),
    ("name", Kind::String),
    ("points", Kind::Int64),
    ("depth", Kind::Int64),
    ("multiplier", Kind::Float64),
    ("minimum", Kind::Int64),
    ("excess", Kind::Int64),
    ("low_score", Kind::String),
    ("verdict", Kind::String),
    ("dumplog", Kind::Boolean),
    ("where", Kind::String),
    ("conducts", Kind::String),
    ("variant", Kind::String),
    ("ruling", Kind::String),
];

/// What low-score ascensions are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// The score itself, with each variant ranked apart
    Points,
    /// The score less that dungeon's minimum
    Excess,
}

pub(crate) fn is_candidate(game: &Game<&str>) -> bool {
    game.low_score.is_some() && left_out(game, Order::Points).is_none()
}

/// The games that a score is ranked among: `None` for NetHack and TNNT, which score alike, or else
/// the variant, whose minimums are its own.
pub(super) fn field<S: AsRef<str>>(game: &Game<S>) -> Option<&str> {
    field_of(game.variant.as_deref())
}

fn field_of(variant: Option<&str>) -> Option<&str> {
    variant.filter(|variant| !variant.parse().is_ok_and(Variant::is_vanilla))
}

fn left_out(game: &Game<&str>, order: Order) -> Option<&'static str> {
    match game.excluded {
        Some(_) if game.ruling() == Some("disqualified") => game.ruling(),
        Some(reason) => Some(reason.into()),
        None if game.fields.points.is_some_and(is_overflowed) => Some("overflowed"),
        None if game.verdict == Verdict::Impossible && !game.reinstated => Some("impossible"),
        None if game.low_score.is_none() && game.rules().is_some_and(is_not_classic) => {
            Some("scored in another way")
        }
        None if game.low_score.is_none() && !game.reinstated => Some("under unknown rules"),
        None if order == Order::Excess && game.figures.excess.is_none() => {
            Some("with no known Sanctum depth")
        }
        None => None,
    }
}

fn is_not_classic(rules: Rules) -> bool {
    rules.book().formula.is_some() && rules.classic().is_none()
}

/// The low ascensions, and how many were left out for each reason.
#[derive(Default)]
pub(crate) struct Candidates {
    entries: Vec<Arc<Entry>>,
    left_out: BTreeMap<&'static str, usize>,
}

impl Candidates {
    pub(crate) fn of(games: &[Game<&str>], threshold: i64, order: Order) -> Candidates {
        let is_low = |points: i64| points < threshold || is_overflowed(points);
        let (mut candidates, mut entries) = (Candidates::default(), Entries::default());
        for game in games.iter().filter(|game| game.is_ascension()) {
            if game.low_score.is_some() || game.fields.points.is_some_and(is_low) {
                match left_out(game, order) {
                    Some(reason) => *candidates.left_out.entry(reason).or_default() += 1,
                    None => candidates.entries.push(entries.of(game)),
                }
            }
        }
        candidates
    }

    pub(crate) fn absorb(&mut self, later: Candidates) {
        self.entries.extend(later.entries);
        for (reason, count) in later.left_out {
            *self.left_out.entry(reason).or_default() += count;
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.left_out.is_empty()
    }

    /// A sentence about the games that are not ranked.
    pub(crate) fn left_out(&self) -> Option<String> {
        let parts: Vec<String> =
            self.left_out.iter().map(|(why, &count)| format!("{} {why}", commas(count))).collect();
        let all = counted(self.left_out.values().sum::<usize>(), "ascension");
        (!parts.is_empty()).then(|| format!("Left out {all}: {}.", parts.join(", ")))
    }

    pub(crate) fn ranking(&self, order: Order, top: usize) -> Ranking<'_> {
        Ranking::new(&self.entries, order, top)
    }
}

pub(crate) struct Ranking<'a> {
    entries: &'a [Arc<Entry>],
    /// Each row's rank, and its place in `entries`.
    ranks: Vec<(usize, usize)>,
}

impl<'a> Ranking<'a> {
    /// A tie at `top` is kept whole.
    fn new(entries: &'a [Arc<Entry>], order: Order, top: usize) -> Ranking<'a> {
        let merit = |entry: &'a Entry| match order {
            Order::Points => (field_of(entry.variant()), entry.points.get()),
            Order::Excess => (None, entry.excess.get()),
        };
        let mut sorted: Vec<usize> = (0..entries.len()).collect();
        sorted.sort_by_cached_key(|&at| (merit(&entries[at]), entries[at].endtime.get()));
        let (mut ranks, mut above, mut field) = (Vec::new(), 0, None);
        for tied in sorted.chunk_by(|&a, &b| merit(&entries[a]) == merit(&entries[b])) {
            let (own_field, _) = merit(&entries[tied[0]]);
            if own_field != field {
                (above, field) = (0, own_field);
            }
            if above < top {
                ranks.extend(tied.iter().map(|&at| (above + 1, at)));
            }
            above += tied.len();
        }
        Ranking { entries, ranks }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ranks.is_empty()
    }

    fn ranked(&self) -> impl Iterator<Item = (usize, &'a Entry)> + Clone {
        self.ranks.iter().map(|&(rank, at)| (rank, &*self.entries[at]))
    }

    /// The rows of `COLUMNS`.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Vec<Cell<'static>>> + Clone {
        self.ranked().map(|(rank, entry)| row(rank, entry, Conduct::names))
    }

    /// The columns that tell a reader something, of those that `is_wanted` accepts.
    fn for_people(
        &self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> (Vec<&'static str>, impl Iterator<Item = Vec<Cell<'static>>> + Clone) {
        let shown = COLUMNS.map(|(name, _)| match name {
            _ if !is_wanted(name) => false,
            "variant" => self.ranked().any(|(_, entry)| field_of(entry.variant()).is_some()),
            "ruling" => self.ranked().any(|(_, entry)| entry.reinstated),
            _ => true,
        });
        let names = COLUMNS.iter().zip(shown).filter_map(|(&(name, _), is)| is.then_some(name));
        let rows = self.ranked().map(move |(rank, entry)| {
            let cells = row(rank, entry, strictest).into_iter().zip(shown);
            cells.filter_map(|(cell, is_shown)| is_shown.then_some(cell)).collect()
        });
        (names.collect(), rows)
    }

    pub(crate) fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let (names, rows) = self.for_people(|name| name != "low_score");
        terminal::rows(out, &names, rows, true)
    }
}

fn row(rank: usize, entry: &Entry, conducts: fn(u64) -> String) -> Vec<Cell<'static>> {
    vec![
        Cell::Int(rank as i64),
        entry.name.as_deref().map(Cell::text).into(),
        entry.points.get().into(),
        entry.depth.map(i64::from).into(),
        entry.multiplier.map(|multiplier| Cell::Float(multiplier.into())).into(),
        entry.minimum().into(),
        entry.excess.get().into(),
        entry.low_score.map(Cell::text).into(),
        Cell::text(entry.verdict),
        Cell::Bool(entry.has_dumplog),
        entry.game().place().into(),
        entry.conduct.map(|bits| conducts(bits.into())).into(),
        entry.variant().map(Cell::text).into(),
        entry.reinstated.then(|| Cell::text("reinstated")).into(),
    ]
}

/// The conducts for a reader: one that a stricter one implies is left unsaid.
fn strictest(bits: u64) -> String {
    const IMPLIED: [(&str, &str); 3] =
        [("foodless", "vegan"), ("vegan", "vegetarian"), ("wishless", "artiwishless")];
    let names = Conduct::names(bits);
    let kept: Vec<&str> = names.split(',').collect();
    if kept.len() == Conduct::VARIANTS.len() {
        return format!("all {}", kept.len());
    }
    let is_implied =
        |name: &str| IMPLIED.iter().any(|(by, implied)| *implied == name && kept.contains(by));
    kept.iter().copied().filter(|name| !is_implied(name)).collect::<Vec<_>>().join(", ")
}

/// A few candidates ranked by points, and the games in the order of the rows.
pub(crate) fn ranked_games(games: &[Game]) -> (Table, Vec<&Game>) {
    table_of(games, |name| name != "low_score")
}

/// The few columns that a summary has room for.
pub(super) fn brief(games: &[Game]) -> Table {
    let kept = ["name", "points", "depth", "minimum", "excess", "low_score", "where", "variant"];
    table_of(games, |name| kept.contains(&name)).0
}

fn table_of(games: &[Game], is_wanted: impl Fn(&str) -> bool) -> (Table, Vec<&Game>) {
    let mut entries = Entries::default();
    let entries: Vec<_> = games.iter().map(|game| entries.of(&game.borrowed())).collect();
    let ranking = Ranking::new(&entries, Order::Points, usize::MAX);
    let (names, rows) = ranking.for_people(is_wanted);
    (Table::new(&names, rows), ranking.ranks.iter().map(|&(_, at)| &games[at]).collect())
}
