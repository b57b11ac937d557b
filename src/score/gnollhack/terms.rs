//! A GnollHack score in words.

use super::edition::{ACHIEVEMENTS, CONDUCTS, Edition, SPOILS};
use super::inputs::{Base, Choice, Inputs};
use crate::game::scoresheet::{Deeds, TermsOfPlay};
use crate::game::{Branch, Role, Span};
use crate::score::{Case, Itemised, Term};
use crate::text::wording::{commas, range};

/// The terms from the least choice to the greatest. What the multipliers add or take is the last.
pub(super) fn of(inputs: &Inputs, ends: [Choice; 2]) -> [Term; 5] {
    let bases = ends.map(|choice| inputs.base(&choice));
    let span = |[one, other]: [i64; 2]| Span::new(one.min(other), one.max(other));
    let term = |name: &str, part: fn(&Base) -> i64, words: String| {
        Term::new(name, span(bases.each_ref().map(part)), words)
    };
    let added = |end: usize| {
        let Base { depth, achievements, conducts, role } = bases[end];
        let sum = role.saturating_add(depth + achievements + conducts);
        if sum == i64::MAX { sum } else { inputs.score(&ends[end]).saturating_sub(sum) }
    };
    let depth = range(span(ends.map(|choice| choice.depth)));
    let factors = multipliers(inputs, span(ends.map(|choice| choice.deaths)));
    [
        term("depth", |base| base.depth, format!("1,000 x ({depth} - 1)")),
        term("achievements", |base| base.achievements, achievements(inputs, ends[1].codex)),
        term("conducts", |base| base.conducts, conducts(inputs, ends)),
        term(
            "role",
            |base| base.role,
            role(
                inputs,
                span(ends.map(|choice| choice.spoils)),
                bases[1].role == inputs.edition.role_cap(),
            ),
        ),
        Term::new(
            "multipliers",
            span([0, 1].map(added)),
            format!("{factors}, on {}", range(span(bases.each_ref().map(Base::sum)))),
        ),
    ]
}

/// The terms with the log lines behind them.
pub(super) fn cited(
    case: &Case<'_>,
    deeds: Option<&Deeds>,
    inputs: &Inputs,
    ends: [Choice; 2],
) -> Itemised {
    let ([depth, achievements, conducts, role, multipliers], line) = (of(inputs, ends), case.line);
    let hex = |bits: Option<u64>| bits.map(|bits| format!("{bits:#x}"));
    let branches = case
        .dumplog
        .iter()
        .flat_map(|dumplog| &dumplog.overview)
        .flat_map(|overview| &overview.branches);
    let deepest = branches
        .clone()
        .filter(|branch| branch.name != Branch::QUEST)
        .max_by_key(|branch| branch.deepest);
    let quest = branches.clone().find(|branch| {
        branch.name == Branch::QUEST && deepest.is_none_or(|one| one.deepest < ends[1].depth)
    });
    let section = deeds.and_then(|deeds| deeds.role_score.as_ref());
    let counts =
        section.into_iter().flat_map(|section| &section.counts).filter(|seen| seen.value.1 > 0);
    let role_lines =
        counts.map(|seen| seen.line).chain(section.and_then(|section| Some(section.percent?.line)));
    let play_lines = deeds.into_iter().flat_map(|deeds| {
        let deaths = deeds.deaths.filter(|_| inputs.play.is_modern);
        deaths.map(|seen| seen.line).into_iter().chain(deeds.terms_of_play.map(|seen| seen.line))
    });
    let play = [("difficulty", line.extra_field("difficulty")), ("mode", line.mode)];
    let terms = vec![
        case.cited(
            depth,
            [("maxlvl", line.maxlvl)],
            deepest.into_iter().chain(quest).map(|branch| branch.line),
        ),
        case.cited(achievements, [("achieve", hex(line.achieve))], []),
        case.cited(conducts, [("conduct", hex(line.conduct).filter(|_| inputs.is_win()))], []),
        case.cited(role, [("role", line.role)], role_lines),
        case.cited(multipliers, play, play_lines),
    ];
    let is_only_read = inputs.edition != Edition::RECORDED && line.version == Some("4.3.0");
    let remark = "This edit's rules were only read, so the verdict is at most suspicious.";
    Itemised {
        terms,
        remarks: is_only_read.then(|| remark.to_owned()).into_iter().collect(),
        ..Itemised::default()
    }
}

/// The arithmetic of one choice, on one line.
pub(super) fn in_brief(inputs: &Inputs, choice: &Choice) -> String {
    let [parts @ .., _] = of(inputs, [*choice; 2]);
    let parts = parts.map(|term| format!("{} {}", commas(term.min), term.name));
    format!("({}) {}", parts.join(" + "), multipliers(inputs, Span::exactly(choice.deaths)))
}

/// What the logs leave open.
pub(super) fn unknowns(inputs: &Inputs) -> String {
    let spoils = format!("role points in steps of {}", commas(inputs.spoils.step));
    let all = [
        (inputs.depth, "depth"),
        (inputs.penalties, "conversion"),
        (inputs.codex, "carrying the Prime Codex"),
        (inputs.deaths, "deaths"),
        (Span::new(0, inputs.conduct.open.count_ones().into()), "conducts"),
        (inputs.spoils.range, &spoils),
    ];
    let open: Vec<&str> =
        all.iter().filter(|(span, _)| span.known().is_none()).map(|&(_, name)| name).collect();
    open.join(" and ")
}

fn achievements(inputs: &Inputs, codex: i64) -> String {
    let set = ACHIEVEMENTS.iter().enumerate().filter(|(bit, _)| inputs.achieve >> bit & 1 != 0);
    let named = set.map(|(bit, &(name, history))| {
        let name = if name.is_empty() {
            ["ending on the Planes", "ending on the Astral Plane"][bit % 2]
        } else {
            name
        };
        (inputs.edition.figure(history), name)
    });
    let carried = (codex * inputs.edition.carried_codex(), "carrying the Prime Codex");
    let mut named: Vec<(i64, &str)> =
        named.chain([carried]).filter(|&(points, _)| points > 0).collect();
    named.sort_by_key(|&(points, _)| -points);
    let group = |group: &[(i64, &str)]| {
        let names: Vec<&str> = group.iter().map(|&(_, name)| name).collect();
        format!("{} x {} ({})", group.len(), commas(group[0].0), names.join(", "))
    };
    let groups: Vec<String> = named.chunk_by(|one, other| one.0 == other.0).map(group).collect();
    if groups.is_empty() { "none".to_owned() } else { groups.join(" + ") }
}

fn conducts(inputs: &Inputs, [least, most]: [Choice; 2]) -> String {
    if !inputs.is_win() {
        return "they score only in a win".to_owned();
    }
    let edition = inputs.edition;
    let kept = CONDUCTS.iter().enumerate().filter(|(bit, _)| most.conduct >> bit & 1 != 0);
    let weights =
        kept.map(|(_, &(name, history))| (edition.figure(history), name)).filter(|one| one.0 > 0);
    let weights: Vec<String> = weights.map(|(weight, name)| format!("{weight} {name}")).collect();
    let weights = if weights.is_empty() { "0".to_owned() } else { weights.join(" + ") };
    let penalty =
        Span::new(most.penalties * edition.penalty(), least.penalties * edition.penalty());
    let penalty = if penalty == Span::ZERO {
        String::new()
    } else {
        format!(" - {} for changing alignment", range(penalty))
    };
    match (weights.as_str(), penalty.as_str()) {
        ("0", "") => "none".to_owned(),
        _ => format!("{} x ({weights}{penalty})", commas(edition.per_weight())),
    }
}

fn role(inputs: &Inputs, spoils: Span, is_capped: bool) -> String {
    let Inputs { role, edition, .. } = *inputs;
    let pays = SPOILS.iter().filter(|row| row.0 == role && edition.figure(row.2) > 0);
    let kinds: Vec<&str> = pays.map(|row| row.1.into()).collect();
    let spoils = match role {
        Role::Monk if edition.monk_per_weight() > 0 && inputs.is_win() => {
            "half as much again as the conducts".to_owned()
        }
        _ if spoils == Span::ZERO => "nothing".to_owned(),
        _ => format!(
            "{} for spoils ({})",
            range(Span { max: spoils.max.min(edition.role_cap().max(spoils.min)), ..spoils }),
            kinds.join(", ")
        ),
    };
    let quest = match inputs.role_quest() {
        0 => String::new(),
        points => format!(" + {} for the role's quest", commas(points)),
    };
    let cap = match edition.role_cap() {
        cap if cap < i64::MAX && is_capped => format!(", up to {}", commas(cap)),
        _ => String::new(),
    };
    format!("{role}: {spoils}{quest}{cap}")
}

fn multipliers(inputs: &Inputs, deaths: Span) -> String {
    let TermsOfPlay { difficulty, is_modern, is_scoring } = inputs.play;
    if !is_scoring {
        return "x0 in a non-scoring game".to_owned();
    }
    let [speed, by_difficulty, _] =
        inputs.multipliers(0).map(|factor| (factor * 1e7).round() / 1e7);
    let name = TermsOfPlay::DIFFICULTIES[(difficulty - TermsOfPlay::EASIEST) as usize];
    let divisor = |deaths: i64| inputs.edition.divisor(deaths) as i64;
    let divisors = range(Span::new(divisor(deaths.min), divisor(deaths.max)));
    let parts = [
        inputs.is_win().then(|| format!("x{speed} for winning in {} turns", commas(inputs.turns))),
        Some(format!("x{by_difficulty} for {name} difficulty")),
        is_modern.then(|| format!("/ {divisors} for modern mode (deaths: {})", range(deaths))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
