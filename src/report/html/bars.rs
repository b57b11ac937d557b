//! A receipt's two bars: where the score lies, and what it is made of.

use crate::audit::Figures;
use crate::explain::Term;
use crate::text::wording::commas;

/// How much of a gauge lies beyond its outermost marks, in percent at each end.
const MARGIN: f64 = 10.0;
/// A score that is out of bounds, by however little, is drawn at least this far from the green.
const CLEARANCE: f64 = 5.0;

/// The claimed score against its bounds, on a scale that just holds them. Positions are percentages.
pub(super) struct Gauge {
    pub claimed: f64,
    pub floor: f64,
    pub ceiling: f64,
    pub expected: Option<f64>,
    pub typical: Option<f64>,
}

impl Gauge {
    pub(super) fn of(points: i64, figures: &Figures) -> Option<Gauge> {
        let Figures { floor, ceiling, expected, typical, .. } = *figures;
        // A statistic far from the game's own bounds would squeeze them together.
        let marks = [Some(points), floor, expected, ceiling.or(typical)];
        let (low, high) = (*marks.iter().flatten().min()?, *marks.iter().flatten().max()?);
        let at = |value: i64| match high.saturating_sub(low) {
            0 => 50.0,
            span => {
                MARGIN + percent(value.saturating_sub(low), span as f64 / (1.0 - MARGIN / 50.0))
            }
        };
        let claimed = match (floor, ceiling) {
            (Some(floor), _) if points < floor => at(points).min(at(floor) - CLEARANCE),
            (_, Some(ceiling)) if points > ceiling => at(points).max(at(ceiling) + CLEARANCE),
            _ => at(points),
        };
        (floor.is_some() || typical.is_some()).then(|| Gauge {
            claimed,
            floor: floor.map_or(0.0, at),
            ceiling: ceiling.map_or(100.0, at),
            expected: expected.map(at),
            typical: typical.filter(|typical| (low..=high).contains(typical)).map(at),
        })
    }
}

/// Each term at its least, and the rest of the score, which the logs give to no one term.
pub(super) struct Makeup {
    pub slices: Vec<Slice>,
    /// The places of the terms that may hold the rest, whose colours it is striped with.
    pub open: Vec<usize>,
    pub caption: Option<String>,
}

pub(super) struct Slice {
    /// The term's place in the receipt, which gives its colour; `None` for the rest.
    pub term: Option<usize>,
    pub width: f64,
    pub label: String,
}

impl Makeup {
    pub(super) fn of(points: i64, terms: &[Term]) -> Option<Makeup> {
        let least = terms.iter().map(|term| term.min.max(0)).fold(0, i64::saturating_add);
        let (whole, rest) = (points.max(least), points.saturating_sub(least));
        let slice = |term: Option<usize>, name: &str, amount: i64| {
            let label = format!("{name}: {}", commas(amount));
            (amount > 0).then(|| Slice { term, width: percent(amount, whole as f64), label })
        };
        let settled =
            terms.iter().enumerate().map(|(at, term)| slice(Some(at), &term.name, term.min));
        let slices = settled.chain([slice(None, "not settled", rest)]).flatten().collect();
        let open = terms.iter().enumerate().filter(|(_, term)| term.max != Some(term.min));
        let (open, names): (Vec<usize>, Vec<&str>) =
            open.map(|(at, term)| (at, &*term.name)).unzip();
        let caption = match rest {
            1.. if !open.is_empty() => Some(format!(
                "Striped: {} that the logs do not divide among these terms: {}.",
                commas(rest),
                names.join(", ")
            )),
            1.. => Some(format!("Striped: {} that no term accounts for.", commas(rest))),
            0 => None,
            _ if terms.iter().any(|term| term.min < 0) => {
                Some("The bar leaves out the terms that are below zero.".to_owned())
            }
            _ => Some("These terms alone come to more than the score.".to_owned()),
        };
        (whole > 0 && !terms.is_empty()).then_some(Makeup { slices, open, caption })
    }
}

fn percent(value: i64, whole: f64) -> f64 {
    (value.max(0) as f64 / whole * 1e4).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gauge_spans_the_score_and_its_bounds() {
        let bounds = Figures {
            floor: Some(100),
            ceiling: Some(300),
            typical: Some(9000),
            ..Figures::default()
        };
        let gauge = Gauge::of(500, &bounds).unwrap();
        assert_eq!((gauge.floor, gauge.ceiling, gauge.claimed), (10.0, 50.0, 90.0));
        assert_eq!(gauge.typical, None);
        let exact = Gauge::of(100, &Figures { ceiling: Some(100), ..bounds }).unwrap();
        assert_eq!((exact.floor, exact.ceiling, exact.claimed), (50.0, 50.0, 50.0));
        let low = Gauge::of(99, &Figures { ceiling: Some(1_000_000), ..bounds }).unwrap();
        assert_eq!((low.floor, low.claimed), (10.0, 5.0));
    }
}
