//! What a line says about a game, apart from its score.

use strum::VariantArray;

use crate::audit::Game;
use crate::game::{Achievement, Conduct, Ending};
use crate::score::classic::gold_points;
use crate::score::{Multiplier, Rules, depth_bonus};

/// The conducts and the achievements that every build logs, of each.
const COMMON: usize = 12;
const COMMON_BITS: u64 = (1 << COMMON) - 1;
/// The conducts from polyless on, which most games keep without trying.
const IDLE_CONDUCTS: u64 = 0xf80;

/// A game's traits are bits: the conducts, the achievements, and then these.
const ESCAPED: usize = 2 * COMMON;
const QUIT: usize = ESCAPED + 1;
pub(super) const GOLD_LOGGED: usize = QUIT + 1;
pub(super) const TRAITS: usize = GOLD_LOGGED + 1;

/// The traits' names, in the order of their bits.
pub(super) fn trait_names() -> impl Iterator<Item = &'static str> {
    let conducts = Conduct::VARIANTS[..COMMON].iter().map(<&str>::from);
    let achievements = Achievement::VARIANTS[..COMMON].iter().map(<&str>::from);
    conducts.chain(achievements).chain(["escaped", "quit", "gold_logged"])
}

/// The three letters of a role or race.
pub(super) type Code = [u8; 3];

pub(super) fn code(text: &str) -> Option<Code> {
    text.as_bytes().try_into().ok()
}

/// The facts that `typical` is computed from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub turns: i64,
    pub depth: i64,
    pub maxhp: i64,
    pub exp: Option<i64>,
    pub role: Option<Code>,
    pub race: Option<Code>,
    traits: u32,
    pub multiplier: Multiplier,
    /// The depth bonus and the points for logged gold.
    pub stated: i64,
    pub floor: i64,
}

impl Profile {
    /// `None` without turns, depth, hit points and an ending that is scored. Finding `exp` takes a
    /// search of the line, so it is read only on request.
    #[inline]
    pub(super) fn of(game: &Game<&str>, with_exp: bool) -> Option<Profile> {
        let line = &game.fields;
        // The counter can wrap in a very long game.
        let turns = line.turns.filter(|&turns| turns >= 0)?;
        let ending = game.ending.filter(|&ending| ending != Ending::Panicked)?;
        let depth = line.maxlvl.or(game.figures.depth)?.max(line.deathlev.unwrap_or(1)).max(1);
        let usual = if ending == Ending::Ascended { Multiplier::Two } else { Multiplier::One };
        Some(Profile {
            turns,
            depth,
            maxhp: line.maxhp?,
            exp: if with_exp { exp(game) } else { None },
            role: line.role.and_then(code),
            race: line.race.and_then(code),
            traits: traits(game, ending),
            multiplier: game
                .figures
                .multiplier
                .and_then(|factor| factor.try_into().ok())
                .unwrap_or(usual),
            stated: depth_bonus(depth).saturating_add(logged_gold_points(game, ending)),
            floor: game.figures.floor.unwrap_or(0),
        })
    }

    /// The bits of the traits that it has.
    #[inline]
    pub(super) fn traits(&self) -> impl Iterator<Item = usize> {
        let mut left = self.traits;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(bit)
        })
    }

    /// How far it is from a short game, at 0, to a long one, at 1.
    #[inline]
    pub(super) fn length(&self) -> f64 {
        const SHORT: i64 = 1_000;
        const LONG: i64 = 16_000;
        (self.turns.clamp(SHORT, LONG) - SHORT) as f64 / (LONG - SHORT) as f64
    }
}

fn exp(game: &Game<&str>) -> Option<i64> {
    game.fields.extra_field("exp")?.parse().ok()
}

#[inline]
fn traits(game: &Game<&str>, ending: Ending) -> u32 {
    let line = &game.fields;
    let achieve = match ending {
        Ending::Ascended => line.achieve.unwrap_or(COMMON_BITS) | Achievement::Ascended.bit(),
        _ => line.achieve.unwrap_or(0),
    };
    let bits = line.conduct.unwrap_or(IDLE_CONDUCTS) & COMMON_BITS
        | (achieve & COMMON_BITS) << COMMON
        | u64::from(ending == Ending::Escaped) << ESCAPED
        | u64::from(matches!(ending, Ending::Quit | Ending::Trickery)) << QUIT
        // A death that leaves bones logs 0, whatever was carried.
        | u64::from(line.gold.is_some_and(|gold| gold > 0)) << GOLD_LOGGED;
    bits as u32
}

/// What the logged gold scores, if the hero started with the role's average.
#[inline]
fn logged_gold_points(game: &Game<&str>, ending: Ending) -> i64 {
    game.fields.gold.filter(|&gold| gold > 0).map_or(0, |gold| {
        let rules = game.rules().unwrap_or_else(|| game.adapt(Rules::inherited()));
        gold_points(ending, gold, rules.start_gold().middle())
    })
}
