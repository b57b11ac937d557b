//! What a small number of in-play points can have come from.

use crate::game::{Achievement, Conduct, Span};
use crate::score::classic::facts::Facts;
use crate::score::{Case, Change, POINTS_PER_XP, awards};
use crate::text::wording::counted;

/// Remainders above this have too many explanations to list.
const SMALL: i64 = 1000;
/// The same, for one that may have come from gold, items or pets instead.
const SMALL_IF_OPEN: i64 = 100;

/// The simplest ways to have earned a small number of in-play points.
pub(super) fn explanations(case: &Case<'_>, facts: &Facts, in_play: Span) -> Vec<String> {
    let (most, condition) = match in_play.known() {
        Some(_) => (SMALL, ""),
        None => (SMALL_IF_OPEN, ", if all of it came from play,"),
    };
    let are_known = facts.rules.book().awards.is_some_and(|awards| awards.are_bounded);
    if !are_known || !(1..=most).contains(&in_play.max) {
        return Vec::new();
    }
    let level = case.dumplog.map_or(30, |dumplog| dumplog.closing.level.clamp(1, 30));
    let sets = simplest_awards(in_play.max, facts, level);
    sets.into_iter().map(|set| format!("{}{condition} is {set}", in_play.max)).collect()
}

/// Sets of awards that make `points` and fit the conducts, those with fewest kinds first.
fn simplest_awards(points: i64, facts: &Facts, level: i64) -> Vec<String> {
    let kept = |conduct: Conduct| facts.kept(conduct) == Some(true);
    let once = single_awards(facts, level);
    let sources = match (kept(Conduct::Pacifist), kept(Conduct::Vegetarian)) {
        (true, true) => "sink water",
        (true, false) => "tripe or sink water",
        (false, true) => "kills or sink water",
        (false, false) => "kills, tripe or sink water",
    };
    let needs_kill = facts.kept(Conduct::Pacifist) == Some(false);
    let mut sets: Vec<(bool, usize, i64, String)> = Vec::new();
    for (single, name) in once.iter().filter(|(single, _)| *single <= points) {
        for boards in 0..=((points - single) / awards::SQUEAKY_BOARD).min(3) {
            let left = points - single - boards * awards::SQUEAKY_BOARD;
            for identified in 0..=left / awards::IDENTIFICATION {
                let rest = left - identified * awards::IDENTIFICATION;
                if rest % POINTS_PER_XP != 0 {
                    continue;
                }
                let experience = rest / POINTS_PER_XP;
                let parts = [
                    (*single, name.clone()),
                    (identified, format!("{} by use", spelled(identified, "identification"))),
                    (
                        experience,
                        format!("{} ({sources})", spelled(experience, "experience point")),
                    ),
                    (boards, format!("{} repaired", spelled(boards, "squeaky board"))),
                ];
                let parts: Vec<String> = parts
                    .into_iter()
                    .filter(|(amount, _)| *amount > 0)
                    .map(|(_, text)| text)
                    .collect();
                sets.push((
                    needs_kill && experience == 0,
                    parts.len(),
                    identified + experience + boards,
                    parts.join(" and "),
                ));
            }
        }
    }
    sets.sort();
    sets.into_iter().take(3).map(|(.., text)| text).collect()
}

/// The awards that come once, with their points; the first is none of them.
fn single_awards(facts: &Facts, level: i64) -> Vec<(i64, String)> {
    let mut once: Vec<(i64, String)> = vec![(0, String::new())];
    if facts.achieved(Achievement::ConsultedTheOracle) != Some(false) {
        once.push((awards::minor_consultation(false), "a minor consultation".to_owned()));
        once.extend((1..=level).map(|level| {
            (
                awards::major_consultation(level, false),
                format!("a major consultation at level {level}"),
            )
        }));
    }
    if facts.rules.has(Change::NovelsAndTaming)
        && facts.kept(Conduct::Illiterate) != Some(true)
        && facts.achieved(Achievement::ReadADiscworldNovel) != Some(false)
    {
        once.push((awards::NOVEL, "a novel".to_owned()));
    }
    once
}

fn spelled(count: i64, noun: &str) -> String {
    const WORDS: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match WORDS.get(count as usize) {
        Some(word) => format!("{word} {noun}{}", if count == 1 { "" } else { "s" }),
        None => counted(count, noun),
    }
}
