//! The model of one version of one game.

use serde::Deserialize;

use super::factors::{Curve, Factor, Heroes, Traits};
use super::profile::Profile;
use crate::audit::Game;
use crate::game::{Ruleset, Variant};
use crate::text::wording::counted;

/// A shorter game usually earns nothing. Most lines of a log are such quits.
pub(super) const FEWEST_TURNS: i64 = 20;
/// The factors give the points earned plus this, since no product comes to 0.
pub(super) const OFFSET: f64 = 50.0;
/// One pile of gold is many times a tiny score, so a smaller lead is never unusual.
const LEAST_LEAD: i64 = 2_000;
/// How much wider the margin is for a version that the games were not of.
const LENDING_MARGIN: f64 = 1.25;

/// Games that score alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group<'a> {
    Vanilla(Ruleset),
    /// A variant, and its version up to the second dot.
    Other(&'a str, &'a str),
}

impl<'a> Group<'a> {
    #[inline]
    pub(super) fn of(game: &Game<&'a str>) -> Option<Group<'a>> {
        match game.ruleset {
            Some(ruleset) if ruleset.is_vanilla() => Some(Group::Vanilla(ruleset)),
            _ => Some(Group::Other(game.variant?.text(), series(game.fields.version?))),
        }
    }

    /// Its variant and version, as a model file gives them.
    #[cfg(feature = "calibrate")]
    pub(super) fn names(self) -> (&'a str, &'a str) {
        match self {
            Group::Vanilla(ruleset) => (Variant::NetHack.into(), ruleset.into()),
            Group::Other(variant, version) => (variant, version),
        }
    }
}

fn series(version: &str) -> &str {
    let mut dots = version.bytes().enumerate().filter(|&(_, byte)| byte == b'.');
    dots.nth(1).map_or(version, |(second, _)| &version[..second])
}

/// What was learnt from one group's games: a `[[fit]]` table of a model file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fit {
    pub variant: String,
    pub version: String,
    pub games: u32,
    /// Whether the game pays NetHack's depth bonus, gold and multiplier. If not, the factors give
    /// the whole score.
    pub depth_bonus: bool,
    pub base: Factor,
    pub turns: Curve,
    pub depth: Curve,
    pub maxhp: Curve,
    pub exp: Option<Curve>,
    #[serde(default)]
    pub role: Heroes,
    #[serde(default)]
    pub race: Heroes,
    #[serde(default)]
    pub when: Traits,
    /// How many times the typical score is unusual, by the points usually earned.
    pub margin: Curve,
    /// The version of NetHack that it is used for.
    #[serde(skip)]
    pub ruleset: Option<Ruleset>,
    #[serde(skip)]
    pub built_in: bool,
}

/// What a fit makes of one line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    pub typical: i64,
    /// The part that the line does not state, before the multiplier.
    pub earned: i64,
}

impl Fit {
    /// The ruleset that a fit's variant and version name, if they are vanilla's.
    pub(super) fn ruleset_of(variant: &str, version: &str) -> Option<Ruleset> {
        Ruleset::of_version(version).filter(|_| variant.parse() == Ok(Variant::NetHack))
    }

    pub(super) fn group(&self) -> Group<'_> {
        self.ruleset.map_or(Group::Other(&self.variant, &self.version), Group::Vanilla)
    }

    #[inline]
    pub(super) fn covers(&self, group: Group<'_>) -> bool {
        match group {
            Group::Vanilla(ruleset) => self.ruleset == Some(ruleset),
            Group::Other(..) => self.group() == group,
        }
    }

    /// The same fit for another version, where it deserves less trust.
    pub(super) fn lent_to(&self, ruleset: Ruleset) -> Fit {
        let mut lent = Fit { ruleset: Some(ruleset), ..self.clone() };
        lent.margin.0.times.iter_mut().for_each(|margin| margin.0 *= LENDING_MARGIN);
        lent
    }

    /// `None` if the fit rests on `exp` and the line has none.
    #[inline]
    pub(super) fn forecast(&self, profile: &Profile) -> Option<Forecast> {
        let earned = if profile.turns < FEWEST_TURNS { 0 } else { self.earned(profile)? };
        let score = match self.depth_bonus {
            true => profile.multiplier.apply(profile.stated.saturating_add(earned)),
            false => earned,
        };
        Some(Forecast { typical: score.max(profile.floor), earned })
    }

    fn earned(&self, profile: &Profile) -> Option<i64> {
        let length = profile.length();
        let exp = match &self.exp {
            Some(curve) => curve.at(profile.exp?),
            None => 1.0,
        };
        let product = self.base.0
            * self.turns.at(profile.turns)
            * self.depth.at(profile.depth)
            * self.maxhp.at(profile.maxhp)
            * exp
            * self.role.of(profile.role, length)
            * self.race.of(profile.race, length)
            * profile.traits().map(|bit| self.when.0[bit].0).product::<f64>();
        Some(((product - OFFSET) as i64).max(0))
    }

    #[inline]
    pub(super) fn finds_unusual(&self, points: i64, forecast: Forecast) -> bool {
        points.saturating_sub(forecast.typical) >= LEAST_LEAD
            && points as f64 > forecast.typical as f64 * self.margin.at(forecast.earned)
    }

    /// What a game was compared with.
    pub(super) fn evidence(&self) -> String {
        let variant =
            if self.variant.parse() == Ok(Variant::NetHack) { "NetHack" } else { &self.variant };
        let model = if self.built_in { "built-in" } else { "calibrated" };
        format!(
            "{} of {variant} {} in the {model} model",
            counted(self.games, "game"),
            self.version
        )
    }
}
