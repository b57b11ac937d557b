//! Settles a low-score claim.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::Serialize;

use super::Receipt;
use super::remainder::simplest_awards;
use crate::audit::facts::Facts;
use crate::audit::{Game, Verdict, possessions};
use crate::game::{Ending, Role, Span};
use crate::score::{Change, Item, ItemKind, Multiplier, Multipliers, awards};
use crate::text::wording::{commas, counted, range};

/// What a player says that a win scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The least that any ascension scores in its dungeon.
    Minimum,
    /// Exactly this.
    Points(i64),
}

impl FromStr for Claim {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Claim, Self::Err> {
        if text.eq_ignore_ascii_case("minimum") {
            return Ok(Claim::Minimum);
        }
        let points = text.replace([',', '_'], "").parse().ok().filter(|&points| points >= 0);
        points.map(Claim::Points).ok_or("a claim is `minimum` or a number of points")
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Claim::Minimum => f.write_str("minimum"),
            Claim::Points(points) => write!(f, "{points}"),
        }
    }
}

/// Whether a claim stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The logs bear it out.
    Upheld,
    /// The logs contradict it.
    Refuted,
    /// The logs leave it open.
    #[serde(rename = "cannot tell")]
    #[strum(serialize = "cannot tell")]
    CannotTell,
}

/// The decision on a low-score claim, and what it rests on. It serialises as `verify` prints it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The claim, as a user would type it.
    pub claim: String,
    /// Whether it stands.
    pub outcome: Outcome,
    /// Why.
    pub reason: String,
    /// The logs that were at hand.
    pub evidence: &'static str,
    /// The final score.
    pub points: Option<i64>,
    /// The least that any ascension scores in this dungeon.
    pub minimum: Option<i64>,
    /// The score less `minimum`.
    pub excess: Option<i64>,
    /// Where the points above the minimum came from.
    pub(crate) account: Vec<Share>,
    /// The simplest sets of awards that make a small in-play remainder.
    pub(crate) awards: Vec<String>,
    pub(crate) savings: Vec<Saving>,
    pub(crate) remarks: Vec<String>,
    /// The game's score, term by term.
    pub receipt: Receipt,
}

#[derive(Debug, Serialize)]
pub(crate) struct Share {
    pub name: &'static str,
    pub min: i64,
    pub max: i64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Saving {
    pub advice: String,
    pub min: i64,
    pub max: i64,
}

/// Remainders above this have too many explanations to list.
const SMALL_REMAINDER: i64 = 1000;

impl Ruling {
    /// Judges a claim about an audited game.
    pub fn on(owned: &Game, claim: Claim) -> Ruling {
        let game = owned.borrowed();
        let facts = Facts::of_judged(&game);
        let (outcome, reason) = decide(&game, facts.as_ref(), claim);
        let mut ruling = Ruling {
            claim: claim.to_string(),
            outcome,
            reason,
            evidence: match (game.line, game.dumplog()) {
                (Some(_), Some(_)) => "an xlogfile line and its dumplog",
                (Some(_), None) => "an xlogfile line, with no dumplog",
                (None, _) => "a dumplog, with no xlogfile line",
            },
            points: game.fields.points,
            minimum: game.figures.minimum,
            excess: game.figures.excess,
            account: Vec::new(),
            awards: Vec::new(),
            savings: Vec::new(),
            remarks: Vec::new(),
            receipt: Receipt::of(owned),
        };
        if let (Some(facts), Some(in_play), Some(points)) =
        (facts, game.figures.in_play, game.fields.points)
        && game.is_ascension()
        && game.verdict != Verdict::Impossible
        // A known bug can leave a score below the sum of its terms.
        && in_play.max >= 0
        {
            ruling.itemise(&game, &facts, in_play, points);
        }
        ruling
    }
}

fn decide(game: &Game<&str>, facts: Option<&Facts>, claim: Claim) -> (Outcome, String) {
    let (Some(points), Some(ending)) = (game.fields.points, game.ending) else {
        return (Outcome::CannotTell, game.reasons());
    };
    let scored = counted(points, "point");
    let refuted = |reason: String| (Outcome::Refuted, reason);
    match (claim, game.figures.minimum, facts) {
        _ if ending != Ending::Ascended => {
            refuted(format!("the game is no ascension: its ending is `{ending}`"))
        }
        _ if matches!(game.mode, Some("wizard" | "explore")) => {
            refuted(format!("the game was played in {} mode", game.mode.unwrap_or_default()))
        }
        _ if game.verdict == Verdict::Impossible => {
            refuted(format!("the score is impossible: {}", game.reasons()))
        }
        _ if game.verdict == Verdict::Unchecked => (Outcome::CannotTell, game.reasons()),
        (Claim::Points(claimed), ..) if claimed != points => {
            refuted(format!("the game scored {scored}, not {}", commas(claimed)))
        }
        (Claim::Minimum, Some(minimum), _) if points != minimum => refuted(format!(
            "{scored} is {} above this dungeon's minimum of {}",
            commas(points - minimum),
            commas(minimum)
        )),
        (Claim::Minimum, None, Some(facts)) if !may_be_minimum(facts, points) => refuted(format!(
            "{scored} is more than the minimum at every Sanctum depth that it allows"
        )),
        (Claim::Minimum, None, _) => {
            let missing = if game.line.is_some() {
                "the line gives no Sanctum depth"
            } else {
                "this dumplog does not show the deepest level, on which the minimum depends; --xlogfile supplies it"
            };
            (Outcome::CannotTell, missing.to_owned())
        }
        _ if game.verdict == Verdict::Suspicious => {
            (Outcome::CannotTell, format!("the score is suspicious: {}", game.reasons()))
        }
        (Claim::Minimum, ..) => {
            let depth = game.figures.depth.unwrap_or_default();
            (
                Outcome::Upheld,
                format!(
                    "{scored} is the least that any ascension scores with the Sanctum at depth {depth}"
                ),
            )
        }
        (Claim::Points(_), ..) => (
            Outcome::Upheld,
            format!("the game ascended with {scored}, and every check that could run passed"),
        ),
    }
}

fn may_be_minimum(facts: &Facts, points: i64) -> bool {
    let carries_nothing = facts.possessions.total().min == 0 && facts.gold_points().min == 0;
    let is_least = facts.multipliers.least == facts.rules.least_multiplier();
    let depths = facts.rules.book().dungeon.map_or(facts.depth, |dungeon| dungeon.of_wins());
    carries_nothing
        && is_least
        && (depths.min..=depths.max).any(|depth| facts.rules.minimum(depth) == points)
}

impl Ruling {
    fn itemise(&mut self, game: &Game<&str>, facts: &Facts, in_play: Span, points: i64) {
        let Multipliers { least, most } = facts.multipliers;
        let lowest = facts.rules.least_multiplier();
        let depth = facts.terms().depth_points;
        let excess = points.saturating_sub(lowest.apply(depth.min)).max(0);
        let multiplied = |span: Span| facts.multipliers.apply(span);
        let by_multiplier = Span::new(
            least.apply(depth.min) - lowest.apply(depth.min),
            most.apply(depth.max) - lowest.apply(depth.max),
        );
        let possessions = &facts.possessions;
        let amulets = amulet_points(game, facts).map_or(possessions.valuables, Span::exactly);
        let gems = match amulets.known() {
            Some(amulets) => Span::new(
                (possessions.valuables.min - amulets).max(0),
                possessions.valuables.max - amulets,
            ),
            None => possessions.valuables,
        };
        // A small excess has no room for even the cheapest item of a kind.
        let room = excess.saturating_sub(by_multiplier.min);
        let if_room = |kind: ItemKind, span: Span| {
            let prices = Item::all(&facts.rules).filter(|item| item.kind == kind && item.cost > 0);
            let fits = prices.map(|item| item.points()).any(|points| points <= room);
            if fits || span.min > 0 { span } else { Span::ZERO }
        };
        let shares = [
            ("multiplier", by_multiplier, None),
            ("in play", multiplied(in_play), Some("earn nothing in play")),
            ("gold", multiplied(facts.gold_points()), Some("drop the gold")),
            ("gems", if_room(ItemKind::Gem, gems), Some("drop the gems")),
            ("amulets", if_room(ItemKind::Amulet, amulets), Some("drop the amulets")),
            (
                "artifacts",
                if_room(ItemKind::Artifact, possessions.artifacts),
                Some("drop the artifacts and invocation items"),
            ),
            ("pets", possessions.pet_hp, Some("leave the pets a step away")),
        ];
        let sums = shares
            .iter()
            .fold(Span::ZERO, |sum, (_, span, _)| sum + Span::new(span.min, span.max.min(excess)));
        for (name, span, advice) in shares {
            // Each share is what the others leave of the excess.
            let max = span.max.min(excess - (sums.min - span.min)).max(span.min);
            let others_at_most = sums.max - span.max.min(excess);
            let min = if depth.known().is_some() {
                span.min.max(excess - others_at_most).min(max)
            } else {
                span.min
            };
            if max > 0 {
                self.account.push(Share { name, min, max });
                let advice = advice.map(|advice| with_items(advice, name, game));
                self.savings.extend(advice.map(|advice| Saving { advice, min, max }));
            }
        }
        if most > lowest {
            let base = in_play + facts.gold_points() + depth;
            let (min, max) = (
                least.apply(base.min) - base.min,
                most.apply(base.max.min(points)) - base.max.min(points),
            );
            let advice = "offer the Amulet in another alignment, by helm or conversion".to_owned();
            self.savings.push(Saving {
                advice,
                min,
                max: max.min(points / 2).min(excess).max(min),
            });
        }
        self.explain_remainder(game, facts, in_play);
        self.remark(game, facts, in_play, least);
    }

    fn explain_remainder(&mut self, game: &Game<&str>, facts: &Facts, in_play: Span) {
        if !(1..=SMALL_REMAINDER).contains(&in_play.max) {
            return;
        }
        let whole = if in_play.known().is_some() { "" } else { ", if all of it came from play," };
        let level = game.dumplog().map_or(30, |dumplog| dumplog.closing.level.clamp(1, 30));
        let sets = simplest_awards(in_play.max, facts, level);
        self.awards =
            sets.into_iter().map(|set| format!("{}{whole} is {set}", in_play.max)).collect();
    }

    fn remark(&mut self, game: &Game<&str>, facts: &Facts, in_play: Span, least: Multiplier) {
        if facts.role == Some(Role::Tourist) && facts.rules.has(Change::TouristExperience) {
            let forced = awards::tourist_ascension(facts.depth.min);
            let who = if facts.rules.surely_has(Change::TouristExperience) {
                "A 5.0 Tourist"
            } else {
                "A Tourist in a build since 2024-12-06"
            };
            self.remarks.push(format!(
                "{who} cannot reach the table's minimum: each new level pays, and the Sanctum and the Planes alone pay {} or more.",
                commas(least.apply(forced))
            ));
        }
        if let Some(due) = facts.unpaid_to_tourist(in_play)
            && self.outcome != Outcome::Refuted
        {
            self.outcome = Outcome::Refuted;
            self.reason = format!(
                "a 5.0 Tourist earns at least {} in play, but the score leaves less",
                commas(due)
            );
        }
        if game.mode.is_none() {
            self.remarks.push(
                "These logs do not record the mode, so explore mode is not ruled out.".to_owned(),
            );
        }
        if facts.depth.known().is_none() {
            self.remarks.push(format!(
                "The Sanctum lies at depth {}; --xlogfile supplies the figure.",
                range(facts.depth)
            ));
        }
    }
}

/// The amulets' part of the valuables, where a dumplog shows it.
fn amulet_points(game: &Game<&str>, facts: &Facts) -> Option<i64> {
    let dumplog = game.dumplog()?;
    let listed = &dumplog.closing.valuables;
    let points = if listed.is_empty() {
        dumplog.inventory.as_ref()?;
        let held = possessions::held(dumplog, &facts.rules)
            .filter(|(_, item)| item.kind == ItemKind::Amulet);
        held.map(|(held, item)| held.count.saturating_mul(item.points()))
            .fold(0, i64::saturating_add)
    } else {
        listed
            .iter()
            .filter(|item| item.name.to_lowercase().contains("amulet"))
            .map(|item| item.points)
            .fold(0, i64::saturating_add)
    };
    Some(points.clamp(0, facts.possessions.valuables.max))
}

/// Names the things to leave behind.
fn with_items(advice: &str, share: &str, game: &Game<&str>) -> String {
    let Some(closing) = game.dumplog().map(|dumplog| &dumplog.closing) else {
        return advice.to_owned();
    };
    let valuables = |amulets: bool| -> Vec<&str> {
        let scoring = closing.valuables.iter().filter(|item| item.points > 0);
        scoring
            .filter(|item| item.name.to_lowercase().contains("amulet") == amulets)
            .map(|item| item.name.as_str())
            .collect()
    };
    let names = match share {
        "gems" => valuables(false),
        "amulets" => valuables(true),
        "artifacts" => closing.artifacts.iter().map(|item| item.name.as_str()).collect(),
        "pets" => closing.pets.value.iter().map(String::as_str).collect(),
        _ => Vec::new(),
    };
    if names.is_empty() { advice.to_owned() } else { format!("{advice} ({})", names.join(", ")) }
}
