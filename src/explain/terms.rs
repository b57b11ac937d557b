//! Each term of a receipt: its range, its arithmetic and the log lines behind it.

use super::{Citation, Term};
use crate::audit::facts::Facts;
use crate::audit::{Game, possessions};
use crate::game::{Branch, Dumplog, Ending, Listed, Span};
use crate::score::{Doubling, ItemKind, Multiplier, Multipliers, Rules};
use crate::text::wording::{commas, counted, range};

pub(super) fn terms(game: &Game<&str>, facts: &Facts, in_play: Span) -> Vec<Term> {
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
        depth_term(facts.depth, &facts.rules),
    );
    let carried = facts.possessions.total();
    let (by_terms, by_score) = (facts.terms().base(in_play), facts.terms().base_of(points));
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
        let mut multiplier = multiplier_term(facts.multipliers, base, &facts.rules);
        let left = points.saturating_sub(carried.min).saturating_sub(base.min);
        multiplier.max = multiplier.max.map(|max| max.min(left).max(multiplier.min));
        terms.push(cited(multiplier, fields, devotion));
    }
    if facts.ending.scores_possessions() {
        let possessions = &facts.possessions;
        // What the other terms leave for the pets.
        let rest = facts.multipliers.apply(base) + possessions.valuables + possessions.artifacts;
        let left = Span::exactly(points) - rest;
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
    let listed = |items: &[Listed]| -> (String, Vec<usize>) {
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
    let valuables = if closing.valuables.is_empty() && !held.is_empty() {
        let sum = item_sum(held.iter().map(|(held, item)| (item.name, held.count, item.points())));
        (format!("not in the final lines; from the inventory: {sum}"), Vec::new())
    } else if closing.valuables.is_empty() && dumplog.inventory.is_none() {
        ("none in the final lines, which can skip them, and no inventory".to_owned(), Vec::new())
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

pub(super) fn depth_term(depth: Span, rules: &Rules) -> Term {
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

pub(super) fn multiplier_term(multipliers: Multipliers, base: Span, rules: &Rules) -> Term {
    use Multiplier::{One, OneAndAHalf, Two};
    let reason = match (rules.formula().doubling, multipliers.least, multipliers.most) {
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
