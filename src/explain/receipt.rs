//! A score as an itemised receipt.

use serde::{Deserialize, Serialize};

use super::terms::terms;
use crate::audit::estimate::{self, Estimate};
use crate::audit::facts::Facts;
use crate::audit::{Exclusion, Figures, Finding, Game, Verdict};
use crate::game::{Dumplog, Ruleset, Span};
use crate::score::MOST_DEATHS;
use crate::score::rulebook::Evidence;
use crate::text::wording::{commas, counted};

/// How many species a receipt lists.
const KILLS_SHOWN: usize = 8;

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

/// One term of a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// `in play`, `gold`, `depth`, `multiplier`, `gems and amulets`, `artifacts` or `pets`.
    pub name: String,
    /// The least that it adds.
    pub min: i64,
    /// The most; `None` for no limit.
    pub max: Option<i64>,
    /// How it comes about.
    pub arithmetic: String,
    /// The log lines behind it.
    pub evidence: Vec<Citation>,
}

/// A line of a log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Citation {
    /// The file.
    pub source: String,
    /// The line, counted from 1.
    pub line: i64,
    /// What it says.
    pub text: String,
}

/// What one species in the vanquished list is worth at most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KillWorth {
    /// The species.
    pub species: String,
    /// How many died.
    pub count: i64,
    /// The highest level at which this game plausibly met it.
    pub level: i64,
    /// The points for all of them, had the hero killed each at that level.
    pub points: i64,
    /// The dumplog line.
    pub line: usize,
}

impl Term {
    pub(super) fn new(name: &str, points: Span, arithmetic: String) -> Term {
        let max = (points.max < i64::MAX || points.min == i64::MAX).then_some(points.max);
        Term { name: name.to_owned(), min: points.min, max, arithmetic, evidence: Vec::new() }
    }

    pub(crate) fn points(&self) -> Span {
        Span::new(self.min, self.max.unwrap_or(i64::MAX))
    }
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
        if let (Some(facts), Some(in_play)) = (Facts::of_judged(&game), game.figures.in_play) {
            receipt.terms = terms(&game, &facts, in_play);
            if let Some(dumplog) = game.dumplog() {
                receipt.add_dumplog(&facts, dumplog, in_play);
            }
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

    fn add_dumplog(&mut self, facts: &Facts, dumplog: &Dumplog, in_play: Span) {
        let Some(mut estimate) = Estimate::of(facts, dumplog) else { return };
        let pet_hp = estimate.pet_hp_ceiling;
        let likely = in_play.max.saturating_sub(facts.multipliers.most.base_at_least(pet_hp));
        if pet_hp > 0 && likely > in_play.min && facts.gold_points().known().is_some() {
            let (pet_hp, likely) = (commas(pet_hp), commas(likely));
            self.remarks.push(format!(
                "With pets of {pet_hp} hit points or fewer, at least {likely} came from play."
            ));
        }
        estimate.kills.sort_by_key(|kill| std::cmp::Reverse(kill.points));
        if !estimate.kills.is_empty() {
            let deaths: i64 =
                estimate.kills.iter().map(|kill| kill.slain.count.clamp(0, MOST_DEATHS)).sum();
            let (deaths, worth) = (counted(deaths, "death"), commas(estimate.worth));
            self.remarks.push(format!(
                "The vanquished list has {deaths}, by any hand, worth up to about {worth}."
            ));
        }
        if let Some(capped) = estimate.kills.iter().find(|kill| kill.slain.count >= MOST_DEATHS) {
            self.remarks.push(format!(
                "The list stopped counting at {MOST_DEATHS} for {}, so more of them are allowed for, as far as the turns and the experience total go.",
                capped.species.name()
            ));
        }
        for sign in estimate::amnesia_signs(facts, dumplog) {
            self.remarks.push(format!(
                "Sign of amnesia: {sign}. A forgotten scroll, potion or wand pays 10 again."
            ));
        }
        let shown = estimate.kills.iter().take(KILLS_SHOWN).map(|kill| KillWorth {
            species: kill.species.name().to_owned(),
            count: kill.slain.count,
            level: kill.level,
            points: kill.points,
            line: kill.slain.line,
        });
        self.kills = shown.collect();
    }
}
