//! Settles a low-score claim.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::Serialize;

use super::Receipt;
use crate::audit::{Game, Verdict, reading};
use crate::game::{Ending, Mode, Ruleset, Span};
use crate::score::{Account, Rules, Saving, Share};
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

/// The answer to a low-score claim, and what it rests on. It serialises as `verify` prints it.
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

const LINE_ALONE: &str = "an xlogfile line, with no dumplog";
const DUMPLOG_ALONE: &str = "a dumplog, with no xlogfile line";

impl Ruling {
    /// Judges a claim about an audited game.
    pub fn on(owned: &Game, claim: Claim) -> Ruling {
        let game = super::receipt::at_hand(owned);
        let (outcome, reason) = decide(&game, claim);
        let mut answer = Ruling {
            claim: claim.to_string(),
            outcome,
            reason,
            evidence: match (game.line, game.dumplog()) {
                (Some(_), Some(_)) => "an xlogfile line and its dumplog",
                (Some(_), None) => LINE_ALONE,
                (None, _) => DUMPLOG_ALONE,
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
        let is_tried = game.figures.discrepancy.is_some() && game.verdict != Verdict::Impossible;
        if let Some((formula, case)) = game.judged().filter(|_| game.is_ascension() && is_tried) {
            let Account { shares, awards, savings, remarks, refutation } =
                formula.account(&case, &game.figures);
            (answer.account, answer.awards, answer.savings) = (shares, awards, savings);
            answer.remarks = remarks;
            if let Some(reason) = refutation.filter(|_| outcome != Outcome::Refuted) {
                (answer.outcome, answer.reason) = (Outcome::Refuted, reason);
            }
            answer.note_gaps(&game, game.figures.depth.map_or(case.depth, Span::exactly));
        }
        if let Some(("disqualified", reason)) = game.decision() {
            answer
                .remarks
                .insert(0, format!("Whatever its score, the game is disqualified: {reason}"));
        }
        answer
    }

    /// The answer for a dumplog whose line is not in the xlogfile that was to hold it.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn without_its_line(self) -> Ruling {
        if self.outcome == Outcome::Refuted {
            return self;
        }
        let reason = "this dumplog's game is missing from the xlogfile: no line there matches it";
        Ruling { outcome: Outcome::CannotTell, reason: reason.to_owned(), ..self }
    }

    /// What it rests on, in a few words.
    pub(crate) fn basis(&self) -> &'static str {
        match self.evidence {
            LINE_ALONE => "an xlogfile line alone",
            DUMPLOG_ALONE => "a dumplog alone",
            both => both,
        }
    }

    /// What the missing log would have shown.
    pub(crate) fn unseen(&self) -> Option<&'static str> {
        match self.evidence {
            LINE_ALONE => Some("It shows no items, pets or kills, and nothing backs its figures."),
            DUMPLOG_ALONE => Some("Nothing shows that a server logged this game."),
            _ => None,
        }
    }

    fn note_gaps(&mut self, game: &Game<&str>, depth: Span) {
        if game.mode.is_none() {
            self.remarks.push(
                "These logs do not record the mode, so explore mode is not ruled out.".to_owned(),
            );
        }
        if depth.known().is_none() && game.line.is_none() {
            self.remarks.push(format!(
                "The Sanctum lies at depth {}; the game's xlogfile line (--xlogfile) gives the figure.",
                range(depth)
            ));
        }
    }
}

fn decide(game: &Game<&str>, claim: Claim) -> (Outcome, String) {
    let (Some(points), Some(ending)) = (game.fields.points, game.ending) else {
        return (Outcome::CannotTell, game.reasons());
    };
    let scored = counted(points, "point");
    let refuted = |reason: String| (Outcome::Refuted, reason);
    match (claim, game.figures.minimum, game.judged()) {
        _ if ending != Ending::Ascended => {
            refuted(format!("the game is no ascension: its ending is `{ending}`"))
        }
        _ if game.played_in().is_some_and(Mode::is_unscored) => refuted(format!(
            "the game was played in {} mode",
            game.mode.as_deref().unwrap_or_default()
        )),
        _ if game.played_in() == Some(Mode::Polyinit) => {
            refuted("the game was played in polyinit mode".to_owned())
        }
        _ if game.verdict == Verdict::Impossible => {
            refuted(format!("the score is impossible: {}", game.reasons()))
        }
        _ if game.verdict == Verdict::Unchecked => (Outcome::CannotTell, game.reasons()),
        (Claim::Points(claimed), ..) if claimed != points => {
            refuted(format!("the game scored {scored}, not {}", commas(claimed)))
        }
        (Claim::Minimum, ..) if let Some(other) = minimum_of_other_game(game) => (
            Outcome::CannotTell,
            format!("the dumplog does not name its game, and {scored} can be a minimum in {other}"),
        ),
        (Claim::Minimum, Some(minimum), _) if points != minimum => refuted(format!(
            "{scored} is {} above this dungeon's minimum of {}",
            commas(points - minimum),
            commas(minimum)
        )),
        (Claim::Minimum, None, Some((formula, _))) if formula.classic().is_none() => (
            Outcome::CannotTell,
            "these logs give no fixed least win for this game, so claim a number of points"
                .to_owned(),
        ),
        (Claim::Minimum, None, Some((formula, case))) if !formula.may_be_minimum(&case) => refuted(
            format!("{scored} is more than the minimum at every Sanctum depth that it allows"),
        ),
        (Claim::Minimum, None, _) => {
            let missing = if game.line.is_some() {
                "the line gives no depth at which this game's Sanctum is known to lie"
            } else {
                "this dumplog does not show the deepest level, on which the minimum depends; its xlogfile line (--xlogfile) supplies it"
            };
            (Outcome::CannotTell, missing.to_owned())
        }
        _ if game.verdict == Verdict::Suspicious => {
            (Outcome::CannotTell, format!("the score is suspicious: {}", game.reasons()))
        }
        _ if game.dumplog().is_none() => {
            let unused = if game.findings.is_empty() {
                String::new()
            } else {
                format!(" ({})", game.reasons())
            };
            let missing = "the line fits the claim, but only the game's dumplog can bear it out";
            (Outcome::CannotTell, format!("{missing}, and that is missing{unused}"))
        }
        (Claim::Minimum, _, judged) => {
            let depth = judged
                .map(|(_, case)| range(game.figures.depth.map_or(case.depth, Span::exactly)))
                .unwrap_or_default();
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

/// The title of another game that can have written the dumplog, and in which a win scores so little.
fn minimum_of_other_game(game: &Game<&str>) -> Option<&'static str> {
    let dumplog =
        game.dumplog().filter(|_| reading::is_unnamed(game) && game.figures.excess != Some(0))?;
    let judged_as = game.ruleset?.variant();
    let is_minimum = |other: &&Ruleset| {
        let rules = Rules::new(**other);
        rules
            .book()
            .formula
            .zip(game.case(rules))
            .is_some_and(|(formula, case)| formula.may_be_minimum(&case))
    };
    let mut others = dumplog.rulesets.iter().filter(|other| other.variant() != judged_as);
    others.find(is_minimum).map(|other| other.title())
}
