//! The inputs to the score, as far as the logs tell them, and the arithmetic on them.

use super::edition::{ACHIEVEMENTS, CONDUCTS, Edition};
use super::spoils::Spoils;
use crate::game::scoresheet::{Bits, TermsOfPlay};
use crate::game::{Achievement, Role, Span};

pub(super) const ROLE_QUEST: u64 = 1 << 28;
pub(super) const PER_LEVEL: i64 = 1000;

/// Ten to the power of half of each difficulty.
const BY_DIFFICULTY: [f64; 7] =
    [0.01, 0.03162277660168379, 0.1, 0.31622776601683794, 1.0, 3.1622776601683795, 10.0];

/// Platforms differ in the last bit of a power, which can tip a score that ends in a half.
const SLACK: f64 = 1e-14;

/// Beyond so many choices, as after hundreds of deaths, nearly every score in range has one.
const MOST_CHOICES: i64 = 1000;

/// More than any uncapped role has scored.
const MOST_SPOILS: i64 = 1 << 40;

#[derive(Clone, Copy)]
pub(super) struct Inputs {
    pub edition: Edition,
    pub role: Role,
    pub play: TermsOfPlay,
    pub turns: i64,
    pub achieve: u64,
    pub conduct: Bits,
    pub depth: Span,
    /// One for ending in another alignment, and one for having converted.
    pub penalties: Span,
    /// 1 if the Prime Codex was carried at the end, in a release where that scores.
    pub codex: Span,
    /// Those that no life saving averted, in modern mode.
    pub deaths: Span,
    pub spoils: Spoils,
}

/// One value for each input that can be open.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub depth: i64,
    pub conduct: u64,
    pub penalties: i64,
    pub codex: i64,
    pub deaths: i64,
    pub spoils: i64,
}

/// The terms that are multiplied.
pub(super) struct Base {
    pub depth: i64,
    pub achievements: i64,
    pub conducts: i64,
    pub role: i64,
}

impl Base {
    pub(super) fn sum(&self) -> i64 {
        self.role.saturating_add(self.depth + self.achievements + self.conducts).max(0)
    }
}

impl Inputs {
    pub(super) fn is_win(&self) -> bool {
        self.achieve & Achievement::Ascended.bit() != 0
    }

    pub(super) fn role_quest(&self) -> i64 {
        if self.achieve & ROLE_QUEST == 0 { 0 } else { self.edition.role_quest(self.role) }
    }

    /// The conducts' weight.
    pub(super) fn weight(&self, choice: &Choice) -> i64 {
        if !self.is_win() {
            return 0;
        }
        self.edition.sum(&CONDUCTS, choice.conduct) - self.edition.penalty() * choice.penalties
    }

    pub(super) fn base(&self, choice: &Choice) -> Base {
        let (edition, weight) = (self.edition, self.weight(choice));
        let as_monk = if self.role == Role::Monk { weight * edition.monk_per_weight() } else { 0 };
        Base {
            depth: PER_LEVEL * (choice.depth - 1),
            achievements: edition.sum(&ACHIEVEMENTS, self.achieve)
                + choice.codex * edition.carried_codex(),
            conducts: weight * edition.per_weight(),
            role: choice.spoils.saturating_add(as_monk + self.role_quest()).min(edition.role_cap()),
        }
    }

    /// For speed, for difficulty and for modern mode.
    pub(super) fn multipliers(&self, deaths: i64) -> [f64; 3] {
        let speed =
            || (4.0 * (50_000_f64.sqrt() / (self.turns.max(1) as f64).sqrt())).clamp(2.0, 16.0);
        let rank = (self.play.difficulty - TermsOfPlay::EASIEST) as usize;
        [
            if self.is_win() { speed() } else { 1.0 },
            BY_DIFFICULTY[rank],
            if self.play.is_modern { 1.0 / self.edition.divisor(deaths) } else { 1.0 },
        ]
    }

    /// The score before it is rounded.
    fn product(&self, choice: &Choice) -> f64 {
        let base = if self.play.is_scoring { self.base(choice).sum() } else { 0 };
        self.multipliers(choice.deaths)
            .into_iter()
            .fold(base as f64, |product, factor| product * factor)
    }

    pub(super) fn score(&self, choice: &Choice) -> i64 {
        self.product(choice).round() as i64
    }

    /// The score on any platform.
    pub(super) fn scores(&self, choice: &Choice) -> Span {
        let product = self.product(choice);
        let rounded = |slack: f64| (product * (1.0 + slack)).round() as i64;
        Span::new(rounded(-SLACK), rounded(SLACK))
    }

    /// The choices that score least and most.
    pub(super) fn extremes(&self) -> [Choice; 2] {
        let Inputs { depth, conduct, penalties, codex, deaths, spoils, .. } = *self;
        let spoils = spoils.range;
        [
            Choice {
                depth: depth.min,
                conduct: conduct.set,
                penalties: penalties.max,
                codex: codex.min,
                deaths: deaths.max,
                spoils: spoils.min,
            },
            Choice {
                depth: depth.max,
                conduct: conduct.most(),
                penalties: penalties.min,
                codex: codex.max,
                deaths: deaths.min,
                spoils: spoils.max,
            },
        ]
    }

    pub(super) fn proven(&self) -> Span {
        let [least, most] = self.extremes();
        let has_no_limit = self.play.is_scoring && self.base(&most).sum() == i64::MAX;
        Span::new(
            self.scores(&least).min,
            if has_no_limit { i64::MAX } else { self.scores(&most).max },
        )
    }

    /// Every choice but that of the role's spoils, unless there are too many.
    pub(super) fn choices(&self) -> Option<impl Iterator<Item = Choice>> {
        let Inputs { depth, conduct, penalties, codex, deaths, spoils, .. } = *self;
        let spans = [depth, penalties, codex, deaths];
        let width = |span: Span| (span.max - span.min).saturating_add(1);
        let count = spans
            .map(width)
            .into_iter()
            .fold(1 << conduct.open.count_ones().min(32), i64::saturating_mul);
        let nth = move |conduct: u64, mut index: i64| {
            let [depth, penalties, codex, deaths] = spans.map(|span| {
                let value = span.min + index % width(span);
                index /= width(span);
                value
            });
            Choice { depth, conduct, penalties, codex, deaths, spoils: spoils.range.min }
        };
        let each = count >> conduct.open.count_ones().min(32);
        (count <= MOST_CHOICES).then(|| {
            conduct.values().flat_map(move |kept| (0..each).map(move |index| nth(kept, index)))
        })
    }

    /// Whether some choice gives these points. The score rises with the spoils, so they are bisected.
    pub(super) fn can_reach(&self, points: i64) -> bool {
        let Spoils { range, step, .. } = self.spoils;
        let reaches = |choice: Choice| {
            let scores =
                |steps: i64| self.scores(&Choice { spoils: range.min + steps * step, ..choice });
            if scores(0).max >= points {
                return scores(0).contains(points);
            }
            let (mut short, mut enough) =
                (0, (range.max.min(MOST_SPOILS) - range.min).max(0) / step);
            while enough - short > 1 {
                let middle = short.midpoint(enough);
                *(if scores(middle).max < points { &mut short } else { &mut enough }) = middle;
            }
            scores(enough).contains(points)
        };
        self.choices().is_none_or(|mut choices| choices.any(reaches))
    }

    /// The choice with the spoils that the dumplog lists: the one that gives these points, if any does.
    pub(super) fn likely(&self, points: i64) -> Option<Choice> {
        let spoils = self.spoils.listed.or(self.spoils.range.known())?;
        let mut choices = self.choices()?.map(|choice| Choice { spoils, ..choice }).peekable();
        let first = *choices.peek()?;
        Some(choices.find(|choice| self.scores(choice).contains(points)).unwrap_or(first))
    }
}
