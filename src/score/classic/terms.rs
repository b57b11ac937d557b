//! Each term of a receipt: its range, its arithmetic and the log lines behind it.

use super::facts::Facts;
use super::{Doubling, Multiplier, Multipliers, Scoring, possessions};
use crate::game::{Branch, Dumplog, Ending, Listed, Span};
use crate::score::{Case, ItemKind, Rules, Term};
use crate::text::wording::{commas, counted, range};

/// A game's terms, in the order that the game adds them.
pub(super) fn terms(case: &Case<'_>, facts: &Facts, in_play: Span) -> Vec<Term> {
    let points = case.points;
    let (by_terms, by_score) = (facts.terms().base(in_play), facts.terms().base_of(points));
    let sheet = Sheet { case, facts, points, base: by_terms.overlap(by_score).unwrap_or(by_terms) };
    let mut terms = vec![sheet.in_play(in_play), sheet.gold(), sheet.depth()];
    if facts.ending == Ending::Ascended {
        terms.push(sheet.multiplier());
    }
    if facts.ending.scores_possessions() {
        terms.extend(sheet.possessions());
    }
    terms
}

/// What the terms of one game are made from.
struct Sheet<'a> {
    case: &'a Case<'a>,
    facts: &'a Facts,
    points: i64,
    /// The sum that is multiplied.
    base: Span,
}

impl Sheet<'_> {
    fn in_play(&self, in_play: Span) -> Term {
        let arithmetic = "what the score leaves for kills, identifications and the Oracle";
        let lines = self.case.dumplog.into_iter().flat_map(|dumplog| {
            dumplog
                .running_score
                .map(|seen| seen.line)
                .into_iter()
                .chain([dumplog.closing.points.line])
        });
        self.case.cited(
            Term::new("in play", in_play, arithmetic.to_owned()),
            [("points", self.case.line.points)],
            lines,
        )
    }

    fn gold(&self) -> Term {
        let Facts { ending, gold, start_gold, .. } = *self.facts;
        let line = self.case.dumplog.map(|dumplog| dumplog.closing.gold.line);
        self.case.cited(
            gold_term(ending, gold, start_gold, self.facts.gold_points()),
            [("gold", self.case.line.gold)],
            line,
        )
    }

    fn depth(&self) -> Term {
        let fields = [("maxlvl", self.case.line.maxlvl), ("deathlev", self.case.line.deathlev)];
        let lines = self
            .case
            .dumplog
            .into_iter()
            .flat_map(|dumplog| depth_lines(dumplog, &self.facts.rules));
        self.case.cited(depth_term(self.facts.depth, &self.facts.rules), fields, lines)
    }

    fn multiplier(&self) -> Term {
        let mut term = multiplier_term(self.facts.multipliers, self.base, &self.facts.rules);
        let left = (Span::exactly(self.points) - self.facts.possessions.total() - self.base).max;
        term.max = term.max.map(|max| max.min(left).max(term.min));
        let fields = [("align", self.case.line.align), ("align0", self.case.line.align0)];
        self.case.cited(
            term,
            fields,
            self.case.dumplog.and_then(|dumplog| Some(dumplog.devotion?.line)),
        )
    }

    fn possessions(&self) -> impl Iterator<Item = Term> {
        let (possessions, dumplog) = (&self.facts.possessions, self.case.dumplog);
        let all_but_pets =
            self.facts.multipliers.apply(self.base) + possessions.valuables + possessions.artifacts;
        let left_for_pets = possessions.pet_hp.overlap(Span::exactly(self.points) - all_but_pets);
        let spans = [
            ("gems and amulets", possessions.valuables),
            ("artifacts", possessions.artifacts),
            ("pets", left_for_pets.filter(|_| dumplog.is_some()).unwrap_or(possessions.pet_hp)),
        ];
        let details = match dumplog {
            Some(dumplog) => possession_details(dumplog, &self.facts.rules),
            None => std::array::from_fn(|_| Detail::uncited("only a dumplog shows them")),
        };
        spans.into_iter().zip(details).map(|((name, span), detail)| {
            self.case.cited::<i64, 0>(Term::new(name, span, detail.arithmetic), [], detail.lines)
        })
    }
}

/// How a term comes about, and the dumplog's lines that show it.
struct Detail {
    arithmetic: String,
    lines: Vec<usize>,
}

impl Detail {
    fn uncited(arithmetic: impl Into<String>) -> Detail {
        Detail { arithmetic: arithmetic.into(), lines: Vec::new() }
    }

    fn of_listed(items: &[Listed]) -> Detail {
        let scoring = items.iter().filter(|item| item.points != 0);
        let (sum, lines): (Vec<String>, _) =
            scoring.map(|item| (commas(item.points), item.line)).unzip();
        Detail {
            arithmetic: if sum.is_empty() { "none".to_owned() } else { sum.join(" + ") },
            lines,
        }
    }
}

/// For valuables, artifacts and pets.
fn possession_details(dumplog: &Dumplog, rules: &Rules) -> [Detail; 3] {
    let closing = &dumplog.closing;
    let held: Vec<_> = possessions::held(dumplog, rules)
        .filter(|(_, item)| item.kind != ItemKind::Artifact && item.cost > 0)
        .collect();
    let valuables = if closing.valuables.is_empty() && !held.is_empty() {
        let sum = item_sum(held.iter().map(|(held, item)| (item.name, held.count, item.points())));
        let arithmetic = format!("not in the final lines; from the inventory: {sum}");
        Detail { arithmetic, lines: held.iter().map(|(held, _)| held.line).collect() }
    } else if closing.valuables.is_empty() && dumplog.inventory.is_none() {
        Detail::uncited("none in the final lines, which can skip them, and no inventory")
    } else {
        Detail::of_listed(&closing.valuables)
    };
    let pets = match closing.pets.value.len() {
        0 => Detail::uncited("none"),
        count => Detail {
            arithmetic: format!("the hit points of {}, which no log gives", counted(count, "pet")),
            lines: vec![closing.pets.line],
        },
    };
    [valuables, Detail::of_listed(&closing.artifacts), pets]
}

fn depth_lines(dumplog: &Dumplog, rules: &Rules) -> Vec<usize> {
    let Some(overview) = &dumplog.overview else { return Vec::new() };
    let by_depth = overview
        .branches
        .iter()
        .filter(|branch| Branch::NUMBERED_BY_DEPTH.contains(&branch.name.as_str()));
    let deepest = by_depth.max_by_key(|branch| branch.deepest);
    let quest_limit =
        rules.book().dungeon.map_or(i64::MAX, |dungeon| dungeon.portal.max + dungeon.quest_descent);
    let quest = overview
        .branch(Branch::QUEST)
        .filter(|_| deepest.is_none_or(|branch| branch.deepest < quest_limit));
    deepest.into_iter().chain(quest).map(|branch| branch.line).collect()
}

pub(super) fn item_sum<'a>(items: impl Iterator<Item = (&'a str, i64, i64)>) -> String {
    let parts: Vec<String> = items
        .map(|(name, count, each)| format!("{name} {} x {}", commas(count), commas(each)))
        .collect();
    if parts.is_empty() { "none".to_owned() } else { parts.join(" + ") }
}

pub(super) fn gold_term(ending: Ending, gold: Span, start: Span, points: Span) -> Term {
    let tax = if ending == Ending::Died { ", less a tenth for dying" } else { "" };
    let arithmetic = match gold.known() {
        None => "only a dumplog shows it".to_owned(),
        Some(gold) => format!("{} carried - {} at the start{tax}", commas(gold), range(start)),
    };
    Term::new("gold", points, arithmetic)
}

pub(super) fn depth_term(depth: Span, rules: &Scoring) -> Term {
    let scored = Span::new(rules.scored_depth(depth.min), rules.scored_depth(depth.max));
    let capped = if scored == depth { "" } else { ", since no deeper level counts" };
    let arithmetic = match scored.known() {
        Some(depth @ ..=20) => format!("50 x ({depth} - 1)"),
        Some(depth) => format!("50 x ({depth} - 1) + 1,000 x {}{capped}", (depth - 20).min(10)),
        None => format!("the logs put the deepest level, Quest included, at {}", range(depth)),
    };
    Term::new(
        "depth",
        Span::new(rules.depth_bonus(depth.min), rules.depth_bonus(depth.max)),
        arithmetic,
    )
}

pub(super) fn multiplier_term(multipliers: Multipliers, base: Span, rules: &Scoring) -> Term {
    use Multiplier::{One, OneAndAHalf, Two};
    let reason = match (rules.formula.doubling, multipliers.least, multipliers.most) {
        (Doubling::Always, Two, _) => "x2 for ascending",
        (Doubling::Always, _, One) => "x1 for ascending without saving the future",
        (Doubling::Always, ..) => "x2 if the future was saved, and otherwise x1",
        (_, Two, _) => "x2 for ascending in the starting alignment",
        (_, OneAndAHalf, OneAndAHalf) => "x1.5 for ascending converted, and helmed back",
        (_, _, One) => "x1 for ascending in another alignment",
        (_, OneAndAHalf, _) => "x2, or x1.5 if converted and helmed back",
        (_, One, _) => "x1 to x2, by alignment",
    };
    Term::new("multiplier", multipliers.bonus(base), format!("{reason}, on {}", range(base)))
}
