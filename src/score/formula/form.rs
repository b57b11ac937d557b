//! What the calculator asks for, and what a formula makes of it.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Term;
use crate::game::{Devotion, Ending, Ruleset};
use crate::score::classic::{Award, Play};

/// The facts, as a player types them.
pub(crate) struct Form<'a> {
    pub ruleset: Ruleset,
    /// A name or three letters.
    pub role: Option<&'a str>,
    pub ending: Ending,
    pub depth: i64,
    /// Besides the points of `play`.
    pub in_play: i64,
    pub play: Play,
    pub gold: i64,
    pub start_gold: i64,
    pub devotion: Devotion,
    pub future_lost: bool,
    /// Each `NAME` or `NAME=COUNT`.
    pub items: &'a [String],
    pub pet_hp: i64,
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
    #[serde(skip)]
    pub remarks: Vec<String>,
}
