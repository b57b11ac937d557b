//! A score as an itemised receipt.

use serde::{Deserialize, Serialize};

use crate::audit::{Exclusion, Figures, Finding, Game, Verdict};
use crate::game::Ruleset;
use crate::score::rulebook::Evidence;
use crate::score::{Itemised, KillWorth, Term};

/// One game's score, term by term.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Receipt {
    /// Who played, and how it ended.
    pub title: String,
    /// The logs that were read.
    pub sources: Vec<String>,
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
}

impl Receipt {
    /// The receipt for an audited game.
    pub fn of(game: &Game) -> Receipt {
        let game = game.borrowed();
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
            ruleset: game.ruleset,
            points: line.points,
            figures: Some(game.figures),
            verdict: Some(game.verdict),
            findings: game.findings.clone(),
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
