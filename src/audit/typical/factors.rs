//! The tables that a fit is made of. Each refuses values that no fit can have.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::profile::{Code, TRAITS, code, trait_names};
use crate::text::wording::unknown;

/// No table is longer, so that no model slows an audit.
pub(super) const MOST_ENTRIES: usize = 64;

/// A number to multiply by.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Factor(pub f64);

impl TryFrom<f64> for Factor {
    type Error = String;

    fn try_from(value: f64) -> Result<Factor, String> {
        let is_sound = value.is_finite() && value > 0.0;
        is_sound
            .then_some(Factor(value))
            .ok_or(format!("a factor is a number above 0, not {value}"))
    }
}

/// A factor that depends on a number: straight between its knots, and level beyond them.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Knots")]
pub(super) struct Curve(pub Knots);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Knots {
    pub at: Vec<i64>,
    pub times: Vec<Factor>,
}

impl TryFrom<Knots> for Curve {
    type Error = String;

    fn try_from(knots: Knots) -> Result<Curve, String> {
        if knots.at.len() != knots.times.len() || !(1..=MOST_ENTRIES).contains(&knots.at.len()) {
            Err(format!("`at` and `times` must be equally long, with 1 to {MOST_ENTRIES} numbers"))
        } else if knots.at[0] < 0 || !knots.at.is_sorted_by(|a, b| a < b) {
            Err("the numbers in `at` must rise, from 0 or more".to_owned())
        } else {
            Ok(Curve(knots))
        }
    }
}

impl Curve {
    #[inline]
    pub(super) fn at(&self, value: i64) -> f64 {
        let Knots { at, times } = &self.0;
        match at.partition_point(|&knot| knot <= value) {
            0 => times[0].0,
            next if next == at.len() => times[next - 1].0,
            next => {
                let share = (value - at[next - 1]) as f64 / (at[next] - at[next - 1]) as f64;
                between(times[next - 1], times[next], share)
            }
        }
    }
}

#[inline]
fn between(from: Factor, to: Factor, share: f64) -> f64 {
    from.0 + (to.0 - from.0) * share
}

/// The factors of each role, or each race, in a short game and in a long one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, [Factor; 2]>")]
pub(super) struct Heroes(pub Vec<(Code, [Factor; 2])>);

impl TryFrom<BTreeMap<String, [Factor; 2]>> for Heroes {
    type Error = String;

    fn try_from(table: BTreeMap<String, [Factor; 2]>) -> Result<Heroes, String> {
        if table.len() > MOST_ENTRIES {
            return Err(format!("there can be at most {MOST_ENTRIES} roles or races"));
        }
        let entries = table.into_iter().map(|(name, factors)| match code(&name) {
            Some(code) => Ok((code, factors)),
            None => Err("roles and races go by their three letters, such as `Val`".to_owned()),
        });
        entries.collect::<Result<_, _>>().map(Heroes)
    }
}

impl Heroes {
    #[inline]
    pub(super) fn of(&self, hero: Option<Code>, length: f64) -> f64 {
        let entry = self.0.iter().find(|&&(code, _)| Some(code) == hero);
        entry.map_or(1.0, |&(_, [short, long])| between(short, long, length))
    }
}

/// The factor of each conduct, achievement and ending.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, Factor>")]
pub(super) struct Traits(pub [Factor; TRAITS]);

impl Default for Traits {
    fn default() -> Traits {
        Traits([Factor(1.0); TRAITS])
    }
}

impl TryFrom<BTreeMap<String, Factor>> for Traits {
    type Error = String;

    fn try_from(table: BTreeMap<String, Factor>) -> Result<Traits, String> {
        let mut traits = Traits::default();
        for (name, factor) in table {
            let bit = trait_names().position(|known| known == name);
            traits.0[bit.ok_or_else(|| unknown("key", &name, trait_names()))?] = factor;
        }
        Ok(traits)
    }
}
