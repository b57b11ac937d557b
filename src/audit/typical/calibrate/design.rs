//! Turns games into rows of a regression, and its coefficients into a fit. Each coefficient is the
//! logarithm of one factor.

use std::collections::BTreeMap;

use super::history::Sample;
use super::regression::{Prior, Row, Terms};
use crate::audit::typical::factors::{Curve, Factor, Heroes, Knots, MOST_ENTRIES, Traits};
use crate::audit::typical::fit::{Fit, OFFSET};
use crate::audit::typical::profile::{Code, GOLD_LOGGED, Profile, TRAITS};
use crate::game::Ruleset;
use crate::score::{Kill, Rules, Species};

#[rustfmt::skip]
const TURNS: [i64; 14] =
    [20, 60, 125, 250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 128_000, 256_000];
const DEPTH: [i64; 12] = [1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 35, 50];
const MAXHP: [i64; 13] = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 400, 600];
#[rustfmt::skip]
const EXP: [i64; 17] = [
    1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 3_000_000,
    10_000_000, 30_000_000, 100_000_000,
];

/// A rarer role or race gets no factor of its own.
const FEWEST_OF_A_HERO: usize = 5;
/// Where no line logs gold, it is assumed to make up a fifth of what a game earns.
const SHARE_BESIDES_GOLD: f64 = 0.8;

/// The weights, in games, of the beliefs that a curve does not bend and that a factor is 1.
const STRAIGHTNESS: f64 = 1.0;
const NEUTRALITY: f64 = 1.5;
/// Just enough to settle whether `base` or a curve carries a constant.
const ANCHOR: f64 = 1e-3;
/// How much more those beliefs weigh when they come from another fit.
const TRUST_IN_KIN: f64 = 8.0;

/// Which factors a fit has. The coefficients are in the order of: the base, the traits, the curves'
/// knots, the roles and the races.
pub(super) struct Design {
    pub depth_bonus: bool,
    pub exp: bool,
    roles: Vec<Code>,
    races: Vec<Code>,
}

const FIRST_TRAIT: usize = 1;
const FIRST_KNOT: usize = FIRST_TRAIT + TRAITS;

impl Design {
    pub(super) fn of(samples: &[Sample]) -> Design {
        let nearly_all = |test: fn(&Sample) -> bool| {
            samples.iter().filter(|sample| test(sample)).count() * 100 >= samples.len() * 95
        };
        Design {
            depth_bonus: nearly_all(|sample| sample.points >= sample.profile.stated),
            exp: nearly_all(|sample| sample.profile.exp.is_some()),
            roles: common(samples.iter().filter_map(|sample| sample.profile.role)),
            races: common(samples.iter().filter_map(|sample| sample.profile.race)),
        }
    }

    /// The knots of each curve, with the index of its first coefficient.
    fn curves(&self) -> impl Iterator<Item = (&'static [i64], usize)> {
        let curves = [&TURNS[..], &DEPTH, &MAXHP].into_iter().chain(self.exp.then_some(&EXP[..]));
        curves.scan(FIRST_KNOT, |next, knots| {
            Some((knots, std::mem::replace(next, *next + knots.len())))
        })
    }

    fn first_role(&self) -> usize {
        FIRST_KNOT + self.curves().map(|(knots, _)| knots.len()).sum::<usize>()
    }

    fn first_race(&self) -> usize {
        self.first_role() + 2 * self.roles.len()
    }

    fn size(&self) -> usize {
        self.first_race() + 2 * self.races.len()
    }

    pub(super) fn row(&self, &Sample { profile, points, .. }: &Sample) -> Row {
        let Profile { turns, depth, maxhp, exp, role, race, .. } = profile;
        let mut terms = vec![(0, 1.0)];
        terms.extend(profile.traits().map(|bit| (FIRST_TRAIT + bit, 1.0)));
        for ((knots, first), value) in self.curves().zip([turns, depth, maxhp, exp.unwrap_or(0)]) {
            terms.extend(shares(knots, value).map(|(knot, share)| (first + knot, share)));
        }
        let heroes =
            [(role, &self.roles, self.first_role()), (race, &self.races, self.first_race())];
        for (hero, known, first) in heroes {
            if let Some(index) = known.iter().position(|&code| Some(code) == hero) {
                let (short, length) = (first + 2 * index, profile.length());
                terms.extend([(short, 1.0 - length), (short + 1, length)]);
            }
        }
        let earned = match self.depth_bonus {
            true => {
                points as f64 * 2.0 / profile.multiplier.apply(2) as f64 - profile.stated as f64
            }
            false => points as f64,
        };
        Row { terms, target: (earned.max(0.0) + OFFSET).ln() }
    }

    /// The beliefs of a fit that starts from nothing.
    pub(super) fn plain_prior(&self) -> Prior {
        let mut centre = vec![0.0; self.size()];
        if self.depth_bonus {
            centre[FIRST_TRAIT + GOLD_LOGGED] = SHARE_BESIDES_GOLD.ln();
        }
        Prior { centre, restraints: self.restraints(1.0) }
    }

    /// The design and beliefs of a fit for NetHack that starts from another, whose depth curve is
    /// corrected by what the same kills pay under each one's rules.
    pub(super) fn after(kin: &Fit, from: Ruleset, to: Ruleset) -> (Design, Prior) {
        let codes = |heroes: &Heroes| heroes.0.iter().map(|&(code, _)| code).collect();
        let design = Design {
            depth_bonus: true,
            exp: false,
            roles: codes(&kin.role),
            races: codes(&kin.race),
        };
        let heroes = kin.role.0.iter().chain(&kin.race.0).flat_map(|&(_, factors)| factors);
        let factors = (std::iter::once(kin.base).chain(kin.when.0).map(|factor| factor.0))
            .chain(TURNS.map(|turns| kin.turns.at(turns)))
            .chain(DEPTH.map(|depth| kin.depth.at(depth) * kill_worth(from, to, depth)))
            .chain(MAXHP.map(|maxhp| kin.maxhp.at(maxhp)))
            .chain(heroes.map(|factor| factor.0));
        let centre = factors.map(f64::ln).collect();
        let prior = Prior { centre, restraints: design.restraints(TRUST_IN_KIN) };
        (design, prior)
    }

    fn restraints(&self, trust: f64) -> Vec<(Terms, f64)> {
        let knots = FIRST_KNOT..self.first_role();
        let mut restraints: Vec<(Terms, f64)> = (FIRST_TRAIT..self.size())
            .map(|index| {
                let weight = if knots.contains(&index) { ANCHOR } else { NEUTRALITY * trust };
                (vec![(index, 1.0)], weight)
            })
            .collect();
        for (knots, first) in self.curves() {
            for (index, three) in knots.windows(3).enumerate() {
                // The middle knot should lie on the line between its neighbours.
                let [(_, before), (_, after)] = shares(&[three[0], three[2]], three[1]);
                let at = first + index;
                let bend = vec![(at, 2.0 * before), (at + 1, -2.0), (at + 2, 2.0 * after)];
                restraints.push((bend, STRAIGHTNESS * trust));
            }
        }
        restraints
    }

    /// The fit that the coefficients describe, as yet with no name and no margin.
    pub(super) fn fit(&self, coefficients: &[f64]) -> Fit {
        let factors: Vec<Factor> = coefficients.iter().map(|log| rounded(log.exp())).collect();
        let curves: Vec<Curve> = (self.curves())
            .map(|(at, first)| Knots {
                at: at.to_vec(),
                times: factors[first..][..at.len()].to_vec(),
            })
            .map(Curve)
            .collect();
        let heroes = |codes: &[Code], first: usize| {
            Heroes(codes.iter().copied().zip(factors[first..].as_chunks().0.to_vec()).collect())
        };
        Fit {
            variant: String::new(),
            version: String::new(),
            games: 0,
            depth_bonus: self.depth_bonus,
            base: factors[0],
            turns: curves[0].clone(),
            depth: curves[1].clone(),
            maxhp: curves[2].clone(),
            exp: curves.get(3).cloned(),
            role: heroes(&self.roles, self.first_role()),
            race: heroes(&self.races, self.first_race()),
            when: Traits(std::array::from_fn(|bit| factors[FIRST_TRAIT + bit])),
            margin: Curve(Knots { at: vec![0], times: vec![Factor(f64::MAX)] }),
            ruleset: None,
            built_in: false,
        }
    }
}

/// The two knots around a value, and the share of each, on a logarithmic scale.
pub(super) fn shares(knots: &[i64], value: i64) -> [(usize, f64); 2] {
    let upper = knots.partition_point(|&knot| knot <= value).clamp(1, knots.len() - 1);
    let (low, high) = (knots[upper - 1] as f64, knots[upper] as f64);
    let share = ((value as f64).clamp(low, high) / low).ln() / (high / low).ln();
    [(upper - 1, 1.0 - share), (upper, share)]
}

/// To three digits, which keeps the file readable and hides platforms' differences in the last bit.
pub(super) fn rounded(value: f64) -> Factor {
    let value = value.clamp(1e-15, 1e15);
    Factor(format!("{value:.2e}").parse().unwrap_or(value))
}

/// The codes that are frequent enough for a factor, and fit to be a key of the file.
fn common(codes: impl Iterator<Item = Code>) -> Vec<Code> {
    let mut counts = BTreeMap::<Code, usize>::new();
    for code in codes.filter(|code| code.iter().all(u8::is_ascii_alphanumeric)) {
        *counts.entry(code).or_default() += 1;
    }
    counts.retain(|_, &mut count| count >= FEWEST_OF_A_HERO);
    let mut codes: Vec<Code> = counts.keys().copied().collect();
    codes.sort_by_key(|code| std::cmp::Reverse(counts[code]));
    codes.truncate(MOST_ENTRIES);
    codes.sort_unstable();
    codes
}

/// What a kill pays under `to` for each point under `from`: the median over the species whose level
/// is at most this depth.
fn kill_worth(from: Ruleset, to: Ruleset, depth: i64) -> f64 {
    let points = |species: &Species, ruleset| {
        Kill::new(species, species.level()).points(&Rules::new(ruleset)) as f64
    };
    let met = Species::all(&Rules::new(from)).iter().filter(|species| species.level() <= depth);
    let ratios = met.filter_map(|old| {
        Some(points(Species::find(old.name(), &Rules::new(to))?, to) / points(old, from))
    });
    super::quantile(ratios.collect(), 0.5).unwrap_or(1.0)
}
