//! What the calculator asks for, what a formula makes of it, and a formula's tables.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Term;
use crate::game::{Devotion, Ending, Ruleset};
use crate::score::classic::{Award, Play};
use crate::score::{Item, Rules};
use crate::text::wording::{commas, unknown};

/// The facts, as a player types them. For what is `None`, the formula takes a value that is
/// possible, and says so.
pub(crate) struct Form<'a> {
    pub ruleset: Ruleset,
    /// A name or three letters.
    pub role: Option<&'a str>,
    pub ending: Ending,
    pub depth: Option<i64>,
    /// Besides the points of `play`.
    pub in_play: i64,
    pub play: Play,
    pub gold: i64,
    pub start_gold: Option<i64>,
    pub devotion: Devotion,
    pub future_lost: bool,
    /// Each `NAME` or `NAME=COUNT`.
    pub items: &'a [String],
    pub pet_hp: i64,
    pub state: FinalState,
}

/// The further facts of a game that scores the final state.
#[derive(Clone, Default)]
pub(crate) struct FinalState {
    pub level: Option<i64>,
    pub turns: Option<i64>,
    pub sanctum: Option<i64>,
    pub discoveries: Option<i64>,
    pub discoverable: Option<i64>,
    pub species: Option<i64>,
    pub achievement: Vec<String>,
    pub conduct: Vec<String>,
    pub challenge: bool,
    pub difficulty: Option<String>,
    pub modern: bool,
    pub deaths: Option<i64>,
    pub converted: bool,
    pub role_points: Option<i64>,
}

impl Form<'_> {
    /// Refuses a fact that the game does not score, lest it seem to have counted.
    pub(in crate::score) fn refuse_all_but(
        &self,
        scored: &[&str],
        rules: &Rules,
    ) -> Result<(), String> {
        let state = &self.state;
        let given = [
            ("in-play", self.in_play != 0),
            ("events", !self.play.awards.is_empty()),
            ("gold", self.gold != 0),
            ("start-gold", self.start_gold.is_some()),
            ("alignment", self.devotion != Devotion::Original),
            ("future-lost", self.future_lost),
            ("item", !self.items.is_empty()),
            ("pet-hp", self.pet_hp != 0),
            ("level", state.level.is_some()),
            ("turns", state.turns.is_some()),
            ("sanctum", state.sanctum.is_some()),
            ("discoveries", state.discoveries.is_some()),
            ("discoverable", state.discoverable.is_some()),
            ("species", state.species.is_some()),
            ("achievement", !state.achievement.is_empty()),
            ("conduct", !state.conduct.is_empty()),
            ("challenge", state.challenge),
            ("difficulty", state.difficulty.is_some()),
            ("modern", state.modern),
            ("deaths", state.deaths.is_some()),
            ("converted", state.converted),
            ("role-points", state.role_points.is_some()),
        ];
        match given.iter().find(|(flag, is_given)| *is_given && !scored.contains(flag)) {
            Some((flag, _)) => {
                Err(format!("`{flag}` has no part in the score of {}", rules.book().title))
            }
            None => Ok(()),
        }
    }

    pub(in crate::score) fn role_code(
        &self,
        rules: &Rules,
    ) -> Result<Option<&'static str>, String> {
        let code =
            |name| rules.role_code(name).ok_or_else(|| unknown("role", name, rules.role_names()));
        self.role.map(code).transpose()
    }

    /// The least depth that the ending takes.
    pub(in crate::score) fn default_depth(&self, rules: &Rules, remarks: &mut Vec<String>) -> i64 {
        let Some(dungeon) = rules.book().dungeon.filter(|_| self.ending == Ending::Ascended) else {
            return 1;
        };
        let depth = dungeon.sanctum.min;
        remarks.push(format!(
            "The depth is taken to be {depth}, the shallowest that the Sanctum can lie."
        ));
        depth
    }

    /// `rules` are those of the hero's role, if that is known.
    pub(in crate::score) fn start_gold(&self, rules: &Rules, remarks: &mut Vec<String>) -> i64 {
        let least = rules.hero().map_or(0, |hero| hero.start_gold.min);
        if self.start_gold.is_none() && least > 0 {
            remarks.push(format!(
                "The gold at the start is taken to be {}, the least for this role.",
                commas(least)
            ));
        }
        self.start_gold.unwrap_or(least)
    }

    pub(in crate::score) fn turns(&self, remarks: &mut Vec<String>) -> i64 {
        /// A round figure for a win.
        const USUAL: i64 = 50_000;
        self.state.turns.unwrap_or_else(|| {
            let turns = if self.ending == Ending::Ascended { USUAL } else { 1 };
            remarks.push(format!("The game is taken to end on turn {}.", commas(turns)));
            turns
        })
    }

    /// The items, and how many there are of each.
    pub(in crate::score) fn pack(&self, rules: &Rules) -> Result<Vec<(Item, i64)>, String> {
        self.items.iter().map(|text| item(text, rules)).collect()
    }

    /// The bits of these names, where `known` has each bit's name or an empty one.
    pub(in crate::score) fn bits(
        what: &str,
        names: &[String],
        known: &[&str],
    ) -> Result<u64, String> {
        names.iter().try_fold(0, |bits, name| {
            let is_named = |one: &&str| !one.is_empty() && one.eq_ignore_ascii_case(name.trim());
            let unknown =
                || unknown(what, name, known.iter().copied().filter(|one| !one.is_empty()));
            Ok(bits | 1 << known.iter().position(is_named).ok_or_else(unknown)?)
        })
    }
}

fn item(text: &str, rules: &Rules) -> Result<(Item, i64), String> {
    let (name, count) = text.rsplit_once('=').unwrap_or((text, "1"));
    let Some(count @ 0..) = whole_number(count) else {
        return Err(format!("item `{text}`: the count must be a whole number, 0 or more"));
    };
    match Item::find(name, rules) {
        Some(item) => Ok((item, count)),
        None if rules.book().items.is_none() => {
            Err(format!("the items of {} are not known", rules.book().title))
        }
        None => {
            let unknown = unknown("item", name, Item::all(rules).map(|item| item.name));
            Err(format!("{unknown} (only gems, amulets and artifacts score)"))
        }
    }
}

/// A number as people type it. Separators count only between threes, since `1,5` may mean a fraction.
pub(crate) fn whole_number(typed: &str) -> Option<i64> {
    let grouped = typed.trim().replace([' ', '_'], ",");
    let value = grouped.replace(',', "").parse().ok()?;
    (!grouped.contains(',') || commas(value) == grouped).then_some(value)
}

/// It serialises as `score` prints it.
#[derive(Default, Serialize)]
pub(crate) struct Sum {
    pub points: i64,
    /// Figures that only this formula has.
    #[serde(flatten)]
    pub own: Map<String, Value>,
    pub terms: Vec<Term>,
    pub events: Vec<Award>,
    /// Why no game can go so.
    pub warnings: Vec<String>,
    /// The values that were taken for granted, and anything else that helps.
    pub remarks: Vec<String>,
}

/// A formula's rules as tables. `None` is one that the game has no use for.
#[derive(Default)]
pub(crate) struct Tables {
    pub minimums: Option<Listing>,
    pub items: Option<Listing>,
    pub monsters: Option<Listing>,
    pub awards: Option<Listing>,
}

pub(crate) struct Listing {
    pub columns: &'static [&'static str],
    /// Each is an array of whole numbers, texts and nulls.
    pub rows: Vec<Value>,
}

impl Listing {
    pub(in crate::score) fn new(
        columns: &'static [&'static str],
        rows: impl IntoIterator<Item = Value>,
    ) -> Listing {
        Listing { columns, rows: rows.into_iter().collect() }
    }
}
