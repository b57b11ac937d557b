//! The ranking of low-score ascensions.

use std::collections::BTreeMap;

use strum::VariantArray;

use crate::audit::{Game, Verdict};
use crate::game::Conduct;
use crate::score::is_overflowed;
use crate::table::{Cell, Table};
use crate::text::wording::{commas, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Order {
    /// The score itself
    Points,
    /// The score less that dungeon's minimum
    Excess,
}

pub(crate) fn is_candidate(game: &Game<&str>) -> bool {
    game.low_score.is_some() && game.excluded.is_none()
}

/// Whether an ascension is a candidate, or would be but for something that `left_out` names.
pub(crate) fn is_of_interest(game: &Game<&str>, threshold: i64) -> bool {
    let is_low = |points: i64| points < threshold || is_overflowed(points);
    game.is_ascension() && (game.low_score.is_some() || game.fields.points.is_some_and(is_low))
}

fn left_out(game: &Game, order: Order) -> Option<&'static str> {
    match game.excluded {
        Some(reason) => Some(reason.into()),
        None if game.fields.points.is_some_and(is_overflowed) => Some("overflowed"),
        None if game.verdict == Verdict::Impossible => Some("impossible"),
        None if game.low_score.is_none() => Some("under unknown rules"),
        None if order == Order::Excess && game.figures.excess.is_none() => {
            Some("with no known Sanctum depth")
        }
        None => None,
    }
}

/// The ranking, and a sentence about the games that are not in it. A tie at `top` is kept whole.
pub(crate) fn ranking(games: &[Game], order: Order, top: usize) -> (Table, Option<String>) {
    let key =
        |game: &Game| if order == Order::Points { game.fields.points } else { game.figures.excess };
    let (mut ranked, mut reasons) = (Vec::new(), BTreeMap::<&str, usize>::new());
    for game in games {
        match left_out(game, order) {
            Some(reason) => *reasons.entry(reason).or_default() += 1,
            None => ranked.push(game),
        }
    }
    ranked.sort_by_key(|game| (key(game), game.fields.endtime));
    let rank_of = |game: &Game| ranked.partition_point(|other| key(other) < key(game)) + 1;
    let rows = ranked.iter().take_while(|game| rank_of(game) <= top).map(|game| {
        let figures = &game.figures;
        vec![
            Cell::Int(rank_of(game) as i64),
            game.fields.name.clone().into(),
            game.fields.points.into(),
            figures.depth.into(),
            figures.multiplier.map(|multiplier| Cell::Float(multiplier.into())).into(),
            figures.minimum.into(),
            figures.excess.into(),
            game.low_score.map(Cell::text).into(),
            Cell::text(game.verdict),
            Cell::Bool(game.dumplog().is_some()),
            Cell::text(game.borrowed().place()),
            game.fields.conduct.map(Conduct::names).into(),
        ]
    });
    let names = [
        "rank",
        "name",
        "points",
        "depth",
        "multiplier",
        "minimum",
        "excess",
        "low_score",
        "verdict",
        "dumplog",
        "where",
        "conducts",
    ];
    let parts: Vec<String> =
        reasons.iter().map(|(reason, &count)| format!("{} {reason}", commas(count))).collect();
    let sentence = format!(
        "Left out {}: {}.",
        counted(reasons.values().sum::<usize>(), "ascension"),
        parts.join(", ")
    );
    (Table::new(&names, rows), (!parts.is_empty()).then_some(sentence))
}

/// A ranking narrowed for a screen: a conduct that a stricter one implies is left unsaid.
pub(crate) fn narrowed(ranking: &Table) -> Table {
    const IMPLIED: [(&str, &str); 3] =
        [("foodless", "vegan"), ("vegan", "vegetarian"), ("wishless", "artiwishless")];
    let mut table = ranking.select(|name, _| name != "low_score");
    for cell in table.rows.iter_mut().filter_map(|row| row.last_mut()) {
        let Cell::Text(text) = cell else { continue };
        let kept: Vec<&str> = text.split(',').collect();
        let is_implied =
            |name: &str| IMPLIED.iter().any(|(by, implied)| *implied == name && kept.contains(by));
        let told: Vec<&str> = kept.iter().copied().filter(|name| !is_implied(name)).collect();
        *cell = Cell::text(if kept.len() == Conduct::VARIANTS.len() {
            format!("all {}", kept.len())
        } else {
            told.join(", ")
        });
    }
    table
}

/// The few columns that a summary has room for.
pub(super) fn brief(games: &[Game]) -> Table {
    let kept = ["name", "points", "depth", "minimum", "excess", "low_score", "where"];
    ranking(games, Order::Points, usize::MAX).0.select(|name, _| kept.contains(&name))
}
