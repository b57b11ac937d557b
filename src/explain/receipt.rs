//! A score as an itemised receipt.

use serde::{Deserialize, Serialize};

use crate::audit::{Exclusion, Figures, Finding, Game, Verdict, witness};
use crate::game::Ruleset;
use crate::score::rulebook::Evidence;
use crate::score::{Itemised, KillWorth, Term};
use crate::text::wording::commas;

/// One game's score, term by term.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Receipt {
    /// Who played, and how it ended.
    pub title: String,
    /// The logs that were read.
    pub sources: Vec<String>,
    /// Why the verdict says little about a raised score, if it does.
    #[serde(default)]
    pub caution: Option<String>,
    /// The rules used.
    pub ruleset: Option<Ruleset>,
    /// The final score.
    pub points: Option<i64>,
    /// The terms, in the order that the game adds them.
    pub terms: Vec<Term>,
    /// Floor, ceiling, expected score and the like.
    pub figures: Option<Figures>,
    /// The species that matter most.
    pub kills: Vec<KillWorth>,
    /// Anything else that helps to check the score.
    pub remarks: Vec<String>,
    /// The verdict; `None` from the calculator.
    pub verdict: Option<Verdict>,
    /// What the checks found.
    pub findings: Vec<Finding>,
    /// The facts that the game claims, and what bears each out.
    #[serde(default)]
    pub support: Vec<Support>,
}

/// A fact that a game claims, and the other places in its logs that state the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Support {
    /// Such as `turns`, or `pacifist` for a conduct that was kept.
    pub fact: String,
    /// Such as `the status line (dumplog line 29)`. It is empty where the claim stands alone.
    pub confirmed_by: Vec<String>,
}

/// The game without the empty dumplog that a saved audit gives it, if the real one was not found.
pub(super) fn at_hand(game: &Game) -> Game<&str> {
    let game = game.borrowed();
    if game.restored.is_some() { Game { paired: None, ..game } } else { game }
}

/// A ceiling that is this many times the score would let a gross rise through.
const LOOSE: i64 = 2;
/// Below this score, no rise is worth a caution.
const SMALL: i64 = 1000;

fn caution(game: &Game<&str>) -> Option<String> {
    let points = game.fields.points.filter(|_| game.verdict == Verdict::Consistent)?;
    match game.figures.ceiling {
        None if game.dumplog().is_none() => {
            Some("With no dumplog there is no ceiling, so a raised score would pass.".to_owned())
        }
        None => Some("These logs give no ceiling, so a raised score would pass.".to_owned()),
        Some(ceiling) => (points >= SMALL && ceiling / LOOSE >= points).then(|| {
            format!("The ceiling is loose: any score up to {} would pass.", commas(ceiling))
        }),
    }
}

impl Receipt {
    /// The facts that a second witness confirms, and those that stand alone, each under a heading.
    pub(crate) fn facts_by_support(&self) -> impl Iterator<Item = (&'static str, String)> {
        [("Confirmed by a second witness", false), ("Stated only once", true)]
            .into_iter()
            .filter_map(|(heading, alone)| {
                let facts = self.support.iter().filter(|one| one.confirmed_by.is_empty() == alone);
                let facts: Vec<&str> = facts.map(|one| one.fact.as_str()).collect();
                (!facts.is_empty()).then(|| (heading, facts.join(", ")))
            })
    }

    /// The receipt for an audited game.
    pub fn of(game: &Game) -> Receipt {
        let game = at_hand(game);
        let line = &game.fields;
        let hero: Vec<&str> =
            [line.role, line.race, line.gender, line.align].into_iter().flatten().collect();
        let ending = line.death.or(game.ending.map(<&str>::from));
        let parts = [line.name.map(str::to_owned), Some(hero.join("-")), ending.map(str::to_owned)];
        let title: Vec<String> =
            parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
        let mut receipt = Receipt {
            title: if title.is_empty() { game.place() } else { title.join(", ") },
            sources: game
                .line
                .map(|_| game.place())
                .into_iter()
                .chain(game.dumplog_path().map(str::to_owned))
                .collect(),
            caution: caution(&game),
            ruleset: game.ruleset,
            points: line.points,
            figures: Some(game.figures),
            verdict: Some(game.verdict),
            findings: game.findings.clone(),
            support: (witness::support(&game).into_iter())
                .map(|one| Support { fact: one.fact, confirmed_by: one.confirmed_by })
                .collect(),
            ..Receipt::default()
        };
        if let Some((formula, case)) = game.judged().filter(|_| game.figures.discrepancy.is_some())
        {
            let Itemised { terms, kills, remarks } = formula.itemise(&case, &game.figures);
            (receipt.terms, receipt.kills, receipt.remarks) = (terms, kills, remarks);
        }
        if let Some(book) =
            game.rules().map(|rules| rules.book()).filter(|book| book.evidence == Evidence::Read)
        {
            receipt.remarks.push(format!(
                "These rules were read from {} and never held against recorded games, so the verdict is at most suspicious.",
                book.source
            ));
        }
        receipt.remarks.extend(
            game.excluded
                .filter(|&reason| reason != Exclusion::Ruling)
                .map(|reason| format!("Not ranked: {reason}.")),
        );
        let decision = match game.excluded {
            Some(Exclusion::Ruling) => "Disqualified",
            _ if game.reinstated => "Reinstated",
            _ => "Acknowledged",
        };
        receipt.remarks.extend(game.acknowledged.map(|reason| format!("{decision}: {reason}")));
        receipt
    }
}
