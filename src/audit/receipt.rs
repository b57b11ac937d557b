//! A score as an itemised receipt.

use serde::{Deserialize, Serialize};

use super::estimate::{self, Estimate};
use super::facts::Facts;
use super::wording::{commas, counted, range};
use super::{Figures, Finding, Game, Verdict, possessions};
use crate::game::{Branch, Dumplog, Ending, Ruleset, Span};
use crate::score::{Item, ItemKind, Multiplier, Rules, Tally, depth_bonus};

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
    fn new(name: &str, points: Span, arithmetic: String) -> Term {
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
        if let (Some(facts), Some(in_play)) = (facts_of(&game), game.figures.in_play) {
            receipt.terms = terms(&game, &facts, in_play);
            if let Some(dumplog) = game.dumplog() {
                receipt.add_dumplog(&facts, dumplog, in_play);
            }
        }
        receipt.remarks.extend(game.excluded.map(|reason| format!("Not ranked: {reason}.")));
        receipt.remarks.extend(game.acknowledged.map(|reason| format!("Acknowledged: {reason}")));
        receipt
    }

    /// The calculator's receipt. `play` and `items` say what makes up those terms.
    pub(crate) fn calculated(
        tally: &Tally,
        rules: &Rules,
        play: String,
        items: &[(Item, i64)],
    ) -> Receipt {
        let score = tally.score(rules);
        let exactly = Span::exactly;
        let base =
            score.in_play.saturating_add(score.gold_points).saturating_add(score.depth_points);
        let mut terms = vec![
            Term::new("in play", exactly(score.in_play), play),
            gold_term(
                tally.ending,
                exactly(tally.gold),
                exactly(tally.start_gold),
                exactly(score.gold_points),
            ),
            depth_term(exactly(tally.depth)),
        ];
        if tally.ending == Ending::Ascended {
            terms.push(multiplier_term([score.multiplier; 2], exactly(base), rules));
        }
        let mut remarks = Vec::new();
        if tally.ending.scores_possessions() {
            let sum = |artifacts: bool| {
                let chosen =
                    items.iter().filter(|(item, _)| (item.kind == ItemKind::Artifact) == artifacts);
                item_sum(chosen.map(|(item, count)| (item.name, *count, item.points())))
            };
            terms.push(Term::new("gems and amulets", exactly(score.valuables_points), sum(false)));
            terms.push(Term::new("artifacts", exactly(score.artifact_points), sum(true)));
            terms.push(Term::new("pets", exactly(score.pet_points), "their hit points".to_owned()));
        } else if !items.is_empty() || tally.pet_hp > 0 {
            remarks.push("Items and pets score only after an escape or ascension.".to_owned());
        }
        Receipt {
            title: format!(
                "A hero who {}",
                if tally.ending == Ending::Trickery { "was tricked" } else { tally.ending.into() }
            ),
            ruleset: Some(rules.ruleset()),
            points: Some(score.points),
            terms,
            remarks,
            ..Receipt::default()
        }
    }

    fn add_dumplog(&mut self, facts: &Facts, dumplog: &Dumplog, in_play: Span) {
        let mut estimate = Estimate::of(facts, dumplog);
        let pet_hp = estimate.pet_hp_ceiling;
        let likely = in_play.max.saturating_sub(facts.multiplier()[1].base_at_least(pet_hp));
        if pet_hp > 0 && likely > in_play.min && facts.gold_points().known().is_some() {
            let (pet_hp, likely) = (commas(pet_hp), commas(likely));
            self.remarks.push(format!(
                "With pets of {pet_hp} hit points or fewer, at least {likely} came from play."
            ));
        }
        estimate.kills.sort_by_key(|kill| std::cmp::Reverse(kill.points));
        if !estimate.kills.is_empty() {
            let deaths: i64 =
                estimate.kills.iter().map(|kill| kill.slain.count.clamp(0, 255)).sum();
            let (deaths, worth) = (counted(deaths, "death"), commas(estimate.worth));
            self.remarks.push(format!(
                "The vanquished list has {deaths}, by any hand, worth up to about {worth}."
            ));
        }
        if let Some(capped) = estimate.kills.iter().find(|kill| kill.slain.count >= 255) {
            self.remarks.push(format!(
                "The list stopped counting at 255 for {}, so it sets no ceiling.",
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

pub(super) fn facts_of(game: &Game<&str>) -> Option<Facts> {
    Some(Facts::of(game, game.ending?, game.rules_for(game.ruleset?)))
}

fn terms(game: &Game<&str>, facts: &Facts, in_play: Span) -> Vec<Term> {
    let (line, dumplog) = (&game.fields, game.dumplog());
    let points = line.points.unwrap_or(0);
    let from_line = |fields: &[(&str, Option<String>)]| -> Option<Citation> {
        let fields: Vec<String> = fields
            .iter()
            .filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)))
            .collect();
        Some(Citation {
            source: game.source.to_owned(),
            line: game.line.filter(|_| !fields.is_empty())?,
            text: fields.join(" "),
        })
    };
    let from_dumplog = |number: usize| -> Option<Citation> {
        let quote = dumplog?.quotes.iter().find(|quote| quote.line == number)?;
        Some(Citation {
            source: game.dumplog_path()?.to_owned(),
            line: number as i64,
            text: quote.value.clone(),
        })
    };
    let cited = |term: Term, fields: Option<Citation>, lines: Vec<usize>| Term {
        evidence: fields.into_iter().chain(lines.into_iter().filter_map(from_dumplog)).collect(),
        ..term
    };
    let number = |value: Option<i64>| value.map(|value| value.to_string());
    let text = |value: Option<&str>| value.map(str::to_owned);
    let lines = |pick: &dyn Fn(&Dumplog) -> Vec<usize>| dumplog.map(pick).unwrap_or_default();

    let play = Term::new(
        "in play",
        in_play,
        "what the score leaves for kills, identifications and the Oracle".to_owned(),
    );
    let score_lines = lines(&|dumplog| {
        dumplog
            .running_score
            .iter()
            .map(|seen| seen.line)
            .chain([dumplog.closing.points.line])
            .collect()
    });
    let (gold, depth) = (
        gold_term(facts.ending, facts.gold, facts.start_gold, facts.gold_points()),
        depth_term(facts.depth),
    );
    let carried = facts.possessions.total();
    let [least, most] = facts.multiplier();
    let by_terms = in_play + gold.points() + depth.points();
    let by_score = Span::new(
        most.base_at_least(points.saturating_sub(carried.max)),
        least.base_at_most(points.saturating_sub(carried.min)),
    );
    let base = by_terms.overlap(by_score).unwrap_or(by_terms);
    let mut terms = vec![
        cited(play, from_line(&[("points", number(line.points))]), score_lines),
        cited(
            gold,
            from_line(&[("gold", number(line.gold))]),
            lines(&|dumplog| vec![dumplog.closing.gold.line]),
        ),
        cited(
            depth,
            from_line(&[("maxlvl", number(line.maxlvl)), ("deathlev", number(line.deathlev))]),
            lines(&depth_lines),
        ),
    ];
    if facts.ending == Ending::Ascended {
        let fields = from_line(&[("align", text(line.align)), ("align0", text(line.align0))]);
        let devotion = lines(&|dumplog| dumplog.devotion.iter().map(|seen| seen.line).collect());
        terms.push(cited(multiplier_term([least, most], base, &facts.rules), fields, devotion));
    }
    if facts.ending.scores_possessions() {
        let possessions = &facts.possessions;
        // What the other terms leave for the pets.
        let rest = Span::new(least.apply(base.min), most.apply(base.max))
            + possessions.valuables
            + possessions.artifacts;
        let left = Span::new(points.saturating_sub(rest.max), points.saturating_sub(rest.min));
        let pet_hp = possessions
            .pet_hp
            .overlap(left)
            .filter(|_| dumplog.is_some())
            .unwrap_or(possessions.pet_hp);
        let spans = [
            ("gems and amulets", possessions.valuables),
            ("artifacts", possessions.artifacts),
            ("pets", pet_hp),
        ];
        let unlogged = || ("only a dumplog shows them".to_owned(), Vec::new());
        let details = dumplog.map_or_else(
            || [unlogged(), unlogged(), unlogged()],
            |dumplog| possession_details(dumplog, &facts.rules),
        );
        for ((name, span), (arithmetic, lines)) in spans.into_iter().zip(details) {
            terms.push(cited(Term::new(name, span, arithmetic), None, lines));
        }
    }
    terms
}

/// The arithmetic and the dumplog lines for valuables, artifacts and pets.
fn possession_details(dumplog: &Dumplog, rules: &Rules) -> [(String, Vec<usize>); 3] {
    let closing = &dumplog.closing;
    let listed = |items: &[crate::game::Listed]| -> (String, Vec<usize>) {
        let scoring: Vec<_> = items.iter().filter(|item| item.points != 0).collect();
        let sum: Vec<String> = scoring.iter().map(|item| commas(item.points)).collect();
        (
            if sum.is_empty() { "none".to_owned() } else { sum.join(" + ") },
            scoring.iter().map(|item| item.line).collect(),
        )
    };
    let held: Vec<_> = possessions::held(dumplog, rules)
        .filter(|(_, item)| item.kind != ItemKind::Artifact && item.cost > 0)
        .collect();
    let valuables = if closing.valuables.is_empty() && dumplog.whole && !held.is_empty() {
        let sum = item_sum(held.iter().map(|(held, item)| (item.name, held.count, item.points())));
        (format!("not in the final lines; from the inventory: {sum}"), Vec::new())
    } else {
        listed(&closing.valuables)
    };
    let pets = match closing.pets.value.len() {
        0 => ("none".to_owned(), Vec::new()),
        count => (
            format!("the hit points of {}, which no log gives", counted(count, "pet")),
            vec![closing.pets.line],
        ),
    };
    [valuables, listed(&closing.artifacts), pets]
}

fn depth_lines(dumplog: &Dumplog) -> Vec<usize> {
    let Some(overview) = &dumplog.overview else { return Vec::new() };
    let by_depth = overview
        .branches
        .iter()
        .filter(|branch| Branch::NUMBERED_BY_DEPTH.contains(&branch.name.as_str()));
    let deepest = by_depth.max_by_key(|branch| branch.deepest);
    let quest =
        overview.branch(Branch::QUEST).filter(|_| deepest.is_none_or(|branch| branch.deepest < 21));
    deepest.into_iter().chain(quest).map(|branch| branch.line).collect()
}

fn item_sum<'a>(items: impl Iterator<Item = (&'a str, i64, i64)>) -> String {
    let parts: Vec<String> = items
        .map(|(name, count, each)| format!("{name} {} x {}", commas(count), commas(each)))
        .collect();
    if parts.is_empty() { "none".to_owned() } else { parts.join(" + ") }
}

fn gold_term(ending: Ending, gold: Span, start: Span, points: Span) -> Term {
    let tax = if ending == Ending::Died { ", less a tenth for dying" } else { "" };
    let arithmetic = match gold.known() {
        None => "only a dumplog shows it".to_owned(),
        Some(gold) => format!("{} carried - {} at the start{tax}", commas(gold), range(start)),
    };
    Term::new("gold", points, arithmetic)
}

fn depth_term(depth: Span) -> Term {
    let arithmetic = match depth.known() {
        Some(depth @ ..=20) => format!("50 x ({depth} - 1)"),
        Some(depth) => format!("50 x ({depth} - 1) + 1,000 x {}", (depth - 20).min(10)),
        None => format!("the logs put the deepest level, Quest included, at {}", range(depth)),
    };
    Term::new("depth", Span::new(depth_bonus(depth.min), depth_bonus(depth.max)), arithmetic)
}

fn multiplier_term([least, most]: [Multiplier; 2], base: Span, rules: &Rules) -> Term {
    let reason = match (least, most) {
        _ if rules.ruleset() == Ruleset::V343 => "x2 for ascending",
        (Multiplier::Two, _) => "x2 for ascending in the starting alignment",
        (Multiplier::OneAndAHalf, Multiplier::OneAndAHalf) => {
            "x1.5 for ascending converted, and helmed back"
        }
        (_, Multiplier::One) => "x1 for ascending in another alignment",
        (Multiplier::OneAndAHalf, _) => "x2, or x1.5 if converted and helmed back",
        (Multiplier::One, _) => "x1 to x2, by alignment",
    };
    let bonus = |multiplier: Multiplier, base: i64| multiplier.apply(base).saturating_sub(base);
    let points = Span::new(bonus(least, base.min), bonus(most, base.max));
    Term::new("multiplier", points, format!("{reason}, on {}", range(base)))
}
