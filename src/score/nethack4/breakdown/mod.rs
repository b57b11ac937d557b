//! What NetHack4 and its forks share: a sum of categories, each with one input, times a factor for
//! the ending. A dumplog prints every input under `Score breakdown:`.

mod calculator;
mod inputs;
mod witnesses;

use std::fmt::Debug;

pub(in crate::score) use calculator::prices;
pub(in crate::score) use inputs::Inputs;
use strum::VariantArray;

use crate::game::scoresheet::{Breakdown, Category, Entry, Scoresheet};
use crate::game::{Check, Dumplog, Span};
use crate::score::limits::{self, Differences};
use crate::score::{Case, Figures, Form, Formula, Itemised, Reckoning, Rules, Sum, Tables, Term};
use crate::text::wording::{commas, range};

/// What each category is worth in one game.
pub(in crate::score) trait Scale: Debug + Sync {
    /// `None` for a category that this game, or this ending, does not score.
    fn worth(&self, category: Category, inputs: &Inputs) -> Option<Span>;

    fn arithmetic(&self, category: Category, inputs: &Inputs) -> String;

    fn factor(&self, inputs: &Inputs) -> Factor;

    /// What one artifact adds to its category's input.
    fn artifact_input(&self, cost: i64, is_contained: bool) -> Span;

    /// The most that this input can be.
    fn most_artifacts(&self, rules: &Rules) -> i64;

    /// Takes what a row tells besides its input. `None` if no game prints such a row.
    fn adopt(&self, entry: &Entry, breakdown: &Breakdown, inputs: &mut Inputs) -> Option<()>;

    /// The other inputs that can have been scored, where the game lets the breakdown's differ.
    fn others(&self, case: &Case<'_>, breakdown: &Breakdown, printed: &Inputs) -> Vec<Inputs>;

    /// Whether some choice of the open inputs gives a score that is in range and on the step.
    fn can_reach(&self, _points: i64, _: &Inputs) -> bool {
        true
    }

    /// The least that a win scores, in a game where that is fixed.
    fn minimum(&self, _: &Inputs) -> Option<i64> {
        None
    }

    /// The calculator's flags that the forks do not share.
    fn flags(&self) -> &'static [&'static str];

    /// The names of the conducts that score, by their bit.
    fn conducts(&self) -> &'static [&'static str] {
        &[]
    }

    fn tables(&self, rules: &Rules) -> Tables;

    fn sum(&self, inputs: &Inputs) -> Span {
        let worths = Category::VARIANTS.iter().filter_map(|&one| self.worth(one, inputs));
        worths.fold(Span::ZERO, |sum, worth| sum + worth)
    }

    fn total(&self, inputs: &Inputs) -> Span {
        self.factor(inputs).apply(self.sum(inputs))
    }
}

/// A fraction, whose numerator the logs may leave open.
#[derive(Clone, Copy)]
pub(in crate::score) struct Factor {
    pub times: Span,
    pub per: i64,
}

impl Factor {
    /// Rounds towards zero.
    pub(in crate::score) fn apply(self, sum: Span) -> Span {
        Span::new(sum.min * self.times.min / self.per, sum.max * self.times.max / self.per)
    }
}

/// The formula that a scale makes.
#[derive(Debug)]
pub(in crate::score) struct Categorised<S>(pub S);

/// One game on one scale.
struct Trial {
    /// Those that come nearest to its score.
    inputs: Inputs,
    proven: Span,
    found: Differences,
}

fn breakdown_of<'a>(case: &Case<'a>) -> Option<(&'a Dumplog, &'a Breakdown)> {
    let dumplog = case.dumplog?;
    match dumplog.scoresheet.as_deref()? {
        Scoresheet::Breakdown(breakdown) => Some((dumplog, breakdown)),
        Scoresheet::Deeds(_) => None,
    }
}

impl<S: Scale> Categorised<S> {
    fn trial(&self, case: &Case<'_>) -> Trial {
        let (scale, mut found) = (&self.0, Differences::default());
        let mut inputs = Inputs::of_line(scale, case);
        let Some((dumplog, breakdown)) = breakdown_of(case) else {
            return Trial { inputs, proven: scale.total(&inputs), found };
        };
        witnesses::hold(scale, case, dumplog, breakdown, &inputs, &mut found);
        inputs.adopt(scale, breakdown, &mut found);
        witnesses::recompute(scale, breakdown, &inputs, &mut found);
        let (printed, last) = (scale.total(&inputs), dumplog.closing.points.value);
        if last > case.points {
            found.hold("points", ("the final lines", last), ("the rules", printed));
        }
        let others = scale.others(case, breakdown, &inputs);
        let proven = others.iter().map(|other| scale.total(other)).fold(printed, Span::hull);
        let is_nearer =
            |other: &Inputs| case.points < printed.min && scale.total(other).max >= case.points;
        // The others come from the lowest up.
        Trial { inputs: others.into_iter().find(is_nearer).unwrap_or(inputs), proven, found }
    }

    fn terms(&self, inputs: &Inputs, cite: impl Fn(Option<Category>, Term) -> Term) -> Vec<Term> {
        let term = |&category: &Category| {
            let worth = self.0.worth(category, inputs)?;
            let is_hidden =
                inputs[category].known().is_none() && Inputs::HIDDEN.contains(&category);
            let arithmetic = if is_hidden {
                "only a dumplog shows it".to_owned()
            } else {
                self.0.arithmetic(category, inputs)
            };
            Some(cite(Some(category), Term::new(category.into(), worth, arithmetic)))
        };
        let (sum, total, factor) =
            (self.0.sum(inputs), self.0.total(inputs), self.0.factor(inputs));
        let ends = [total.min - sum.min, total.max - sum.max];
        let added = Span::new(ends[0].min(ends[1]), ends[0].max(ends[1]));
        let (times, ending) = (range(factor.times), inputs.ending);
        let unit = if factor.per == 1 { "" } else { "%" };
        let mode = if inputs.challenge == Some(true) { " in challenge mode" } else { "" };
        let arithmetic =
            format!("x{times}{unit} for the ending `{ending}`{mode}, on {}", range(sum));
        let survival = cite(None, Term::new("survival", added, arithmetic));
        Category::VARIANTS.iter().filter_map(term).chain([survival]).collect()
    }

    /// The arithmetic of the floor or the ceiling.
    fn limit(&self, inputs: &Inputs, end: fn(Span) -> i64) -> String {
        let part = |&category: &Category| {
            Some(format!(
                "{} {}",
                commas(end(self.0.worth(category, inputs)?)),
                <&str>::from(category)
            ))
        };
        let parts: Vec<String> = Category::VARIANTS.iter().filter_map(part).collect();
        let Factor { times, per } = self.0.factor(inputs);
        format!("({}) x {}", parts.join(" + "), end(times) as f64 / per as f64)
    }
}

impl<S: Scale> Formula for Categorised<S> {
    fn reckon(&self, case: &Case<'_>) -> Reckoning {
        let (Trial { inputs, proven, found }, scale, points) =
            (self.trial(case), &self.0, case.points);
        let factor = scale.factor(&inputs);
        let expected = breakdown_of(case).and_then(|_| scale.total(&inputs).known());
        let known = |category: Category| scale.worth(category, &inputs)?.known();
        let step =
            if factor.times.min % factor.per == 0 { factor.times.min / factor.per } else { 1 };
        let fault = if points < proven.min {
            Some(limits::below_floor(points, proven.min, &self.limit(&inputs, |span| span.min)))
        } else if points > proven.max {
            Some(limits::above_ceiling(points, proven.max, &self.limit(&inputs, |span| span.max)))
        } else {
            let is_reached =
                expected.map_or_else(|| scale.can_reach(points, &inputs), |due| due == points);
            (!is_reached).then(|| limits::unreachable(points, "gold, discoveries, kills and items"))
        };
        let figures = Figures {
            depth: inputs[Category::Exploration].known(),
            gold: case.dumplog.map(|dumplog| dumplog.closing.gold.value),
            multiplier: factor.times.known().map(|times| times as f64 / factor.per as f64),
            valuables_points: known(Category::Valuables),
            artifact_points: known(Category::Artifacts),
            expected,
            minimum: scale.minimum(&inputs),
            ..Figures::default()
        };
        let (is_exact, findings) = (expected == Some(points), found.into_findings());
        Reckoning { step, figures, is_exact, fault, findings, ..Reckoning::within(proven) }
    }

    fn itemise(&self, case: &Case<'_>, _: &Figures) -> Itemised {
        let (inputs, breakdown) = (self.trial(case).inputs, breakdown_of(case).map(|both| both.1));
        let terms = self.terms(&inputs, |category, term| {
            let line = case.line;
            let field = match category {
                Some(Category::Experience) => ("xplevel", inputs::number(line, "xplevel")),
                Some(Category::Exploration) => ("maxlvl", line.maxlvl),
                Some(Category::Turns) => ("turns", line.turns),
                Some(Category::Conducts) => ("conduct", line.conduct.map(u64::cast_signed)),
                _ => ("", None),
            };
            let row = breakdown.and_then(|breakdown| match category {
                Some(category) => Some(breakdown.entry(category)?.line),
                None => Some(breakdown.multiplier.line),
            });
            case.cited(term, [field], row)
        });
        let remarks = breakdown.map(|breakdown| {
            let mut remarks = vec![
                "Nothing else in a dumplog tells the discoveries, so they are taken on trust."
                    .to_owned(),
            ];
            if self.0.total(&inputs).known().is_some_and(|total| total != breakdown.total.value) {
                remarks.push(format!(
                    "The breakdown's total of {} was worked out at another moment than the score.",
                    commas(breakdown.total.value)
                ));
            }
            remarks
        });
        Itemised { terms, remarks: remarks.unwrap_or_default(), ..Itemised::default() }
    }

    fn calculate(&self, form: Form<'_>, rules: Rules) -> Result<Sum, String> {
        let (inputs, sum) = calculator::inputs(&self.0, &form, &rules)?;
        Ok(Sum {
            points: self.0.total(&inputs).min,
            terms: self.terms(&inputs, |_, term| term),
            ..sum
        })
    }

    fn tables(&self, rules: &Rules) -> Tables {
        self.0.tables(rules)
    }

    fn checks(&self) -> &'static [Check] {
        &[limits::INPUTS_DISAGREE]
    }
}
