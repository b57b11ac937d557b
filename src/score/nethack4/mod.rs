//! NetHack4's formula, which FIQHack keeps: each category is worth up to 30,000 points, by a
//! logarithm or by the square root of a share.

pub(super) mod breakdown;
mod curves;
mod tables;

pub(super) use breakdown::Categorised;
use breakdown::{Factor, Inputs, Scale};

use super::{Case, ItemKind, Rules, Tables};
use crate::game::scoresheet::{Breakdown, Category, Entry};
use crate::game::{Ending, Span};
use crate::text::wording::range;

/// The most that a category is worth.
const CAP: i64 = 30_000;
const TOP_LEVEL: i64 = 30;
/// Only the turns beyond these cost points.
const FREE_TURNS: i64 = 2000;
/// More types of object than any release has.
const MOST_DISCOVERABLE: i64 = 459;

#[derive(Debug)]
pub(super) struct NetHack4 {
    /// How many species there are.
    pub species: Span,
    /// Until May 2014 the game used floating point, and 1,000 points a doubling.
    pub is_integer: bool,
}

impl NetHack4 {
    fn doubling(&self) -> &'static str {
        if self.is_integer { "1,024" } else { "1,000" }
    }

    /// The total of which the printed share is the input's, and of several the one that was scored.
    fn whole_of(&self, entry: &Entry, wholes: Span, from: i64) -> Option<Span> {
        let share = entry.share?;
        // The game rounds to the nearest hundredth of a per cent.
        let fits = |&whole: &i64| {
            let off = i128::from(entry.input) * 10_000 - i128::from(share) * i128::from(whole);
            entry.input <= whole && 2 * off.abs() <= i128::from(whole)
        };
        let mut fitting = (wholes.min..=wholes.max).filter(fits);
        let scores_so = |whole: &i64| self.root(entry.input - from, whole - from) == entry.points;
        fitting.clone().find(scores_so).or_else(|| fitting.next()).map(Span::exactly)
    }
}

impl Scale for NetHack4 {
    fn worth(&self, category: Category, inputs: &Inputs) -> Option<Span> {
        let input = inputs[category];
        let each = |worth: &dyn Fn(i64) -> i64| Span::new(worth(input.min), worth(input.max));
        let share = |whole: Span, from: i64| {
            let root = |part: i64, whole: i64| self.root(part - from, whole - from);
            Span::new(root(input.min, whole.max), root(input.max, whole.min))
        };
        Some(match category {
            Category::Gold => each(&|gold| self.log(gold).min(CAP)),
            Category::Experience => share(Span::exactly(TOP_LEVEL), 1),
            Category::Exploration if inputs.reached_sanctum => Span::exactly(CAP),
            Category::Exploration => share(inputs.sanctum, 1),
            Category::Discoveries => share(inputs.discoverable, 0),
            Category::Variety => share(inputs.all_species.unwrap_or(self.species), 0),
            Category::Valuables if inputs.ending.scores_possessions() => {
                each(&|worth| self.log(worth).min(if self.is_integer { CAP } else { i64::MAX }))
            }
            Category::Artifacts => each(&|worth| self.log(worth)),
            Category::Turns => Span::new(-self.penalty(input.max), -self.penalty(input.min)),
            Category::Valuables | Category::Goal | Category::Conducts => return None,
        })
    }

    fn arithmetic(&self, category: Category, inputs: &Inputs) -> String {
        let (input, doubling) = (range(inputs[category]), self.doubling());
        let log = |what: &str| format!("{doubling} x log2({input} {what} + 1)");
        let root = |what: &str, whole: Span| {
            format!("30,000 x the root of {input} {what} / {}", range(whole))
        };
        match category {
            Category::Gold => log("gained"),
            Category::Experience => format!("30,000 x the root of (level {input} - 1) / 29"),
            Category::Exploration => {
                format!(
                    "30,000 x the root of (depth {input} - 1) / (the Sanctum's {} - 1)",
                    range(inputs.sanctum)
                )
            }
            Category::Discoveries if inputs[category] == Span::ZERO => "none".to_owned(),
            Category::Discoveries => root("types of object", inputs.discoverable),
            Category::Variety => root("species", inputs.all_species.unwrap_or(self.species)),
            Category::Valuables => log("in gems and amulets"),
            Category::Artifacts => log("outside containers"),
            _ if inputs[category].max <= FREE_TURNS => format!("{input}, and 2,000 are free"),
            _ => format!("-{doubling} x log2({input} / 2,000)"),
        }
    }

    fn factor(&self, inputs: &Inputs) -> Factor {
        let percent = match inputs.ending {
            Ending::Ascended => 200,
            Ending::Escaped => 100,
            Ending::Quit => 90,
            _ => 80,
        };
        Factor { times: Span::exactly(percent), per: 100 }
    }

    fn artifact_input(&self, cost: i64, is_contained: bool) -> Span {
        Span::exactly(if is_contained { 0 } else { cost })
    }

    fn most_artifacts(&self, rules: &Rules) -> i64 {
        let artifacts = super::Item::all(rules).filter(|item| item.kind == ItemKind::Artifact);
        // Where the prices are not known, twice NetHack4's total.
        Some(artifacts.map(|item| item.cost).sum()).filter(|&sum| sum > 0).unwrap_or(230_000)
    }

    fn adopt(&self, entry: &Entry, _: &Breakdown, inputs: &mut Inputs) -> Option<()> {
        match entry.category {
            Category::Exploration => inputs.sanctum = self.whole_of(entry, inputs.sanctum, 1)?,
            Category::Variety => {
                inputs.all_species = Some(self.whole_of(entry, self.species, 0)?)
            }
            Category::Discoveries => {
                inputs.discoverable = self.whole_of(entry, Span::new(1, MOST_DISCOVERABLE), 0)?;
            }
            _ => {}
        }
        Some(())
    }

    /// A negative score is worked out again for the line, after bones have taken the pack.
    fn others(&self, case: &Case<'_>, _: &Breakdown, printed: &Inputs) -> Vec<Inputs> {
        let mut bare = *printed;
        (bare[Category::Gold], bare[Category::Artifacts]) = (Span::ZERO, Span::ZERO);
        let may_differ =
            case.place.is_some() && case.ending == Ending::Died && self.total(printed).max < 0;
        may_differ.then_some(bare).into_iter().collect()
    }

    /// The first gold piece, discovery or species is worth a doubling or more.
    fn can_reach(&self, points: i64, inputs: &Inputs) -> bool {
        let least = Span::exactly(self.sum(inputs).min + self.log(1));
        if inputs[Category::Variety].min > 0
            || points >= self.factor(inputs).apply(least).min
            || [Category::Experience, Category::Turns]
                .iter()
                .any(|&one| inputs[one].known().is_none())
        {
            return true;
        }
        let (depth, sanctum) = (inputs[Category::Exploration], inputs.sanctum);
        let mut pairs = (depth.min..=depth.max)
            .flat_map(|one| (sanctum.min..=sanctum.max).map(move |other| (one, other)));
        pairs.any(|(depth, sanctum)| {
            let mut chosen = *inputs;
            (chosen[Category::Exploration], chosen.sanctum) = (depth.into(), sanctum.into());
            self.total(&chosen).min == points
        })
    }

    fn flags(&self) -> &'static [&'static str] {
        &["discoverable"]
    }

    fn tables(&self, rules: &Rules) -> Tables {
        tables::of(self, rules)
    }
}
