//! Allowances for the points that do not come from kills.

use super::model::{self, percent};
use super::{Allowance, Played, TOP_HERO_LEVEL, tourist};
use crate::game::{Achievement, Branch, Conduct, Dumplog, Role};
use crate::score::awards::{self, Class};
use crate::score::classic::facts::Facts;
use crate::score::{Change, POINTS_PER_XP};

/// The Oracle is never shallower.
const ORACLE_DEPTH: i64 = 5;

/// The awards that have a limit: the Oracle, a novel and a Tourist's new levels.
pub(super) fn once(played: Played<'_>) -> i64 {
    let facts = played.facts;
    let may_have = |achievement: Achievement| facts.achieved(achievement) != Some(false);
    let mut points = tourist::new_levels(played);
    if played.depth() >= ORACLE_DEPTH && may_have(Achievement::ConsultedTheOracle) {
        let level = (played.hero_level() + model::DRAINED_LEVELS).min(TOP_HERO_LEVEL);
        points += awards::major_consultation(level, false) + awards::minor_consultation(true);
    }
    let may_have_read = played.has(Change::NovelsAndTaming)
        && !played.kept(Conduct::Illiterate)
        && may_have(Achievement::ReadADiscworldNovel);
    points + if may_have_read { awards::NOVEL } else { facts.proven_in_play }
}

/// The awards that only time limits.
pub(super) fn repeatable(played: Played<'_>) -> Allowance {
    let turns = played.turns();
    let own = played.facts.rules.book().awards.map_or(&[][..], |awards| awards.own);
    let own: i64 = own.iter().filter_map(|award| award.points).sum();
    let paced = [
        (!played.kept(Conduct::Vegetarian), model::TRIPE, awards::TRIPE),
        (true, model::SINKS, awards::SINK),
        (true, model::SQUEAKY_BOARDS, awards::SQUEAKY_BOARD),
        (played.has(Change::DisarmingPays), model::DISARMED_TRAPS, awards::DISARM),
        (played.has(Change::DeadCatPays), model::CATS, awards::DEAD_CAT),
        (true, model::OWN_AWARDS, own),
    ];
    let paced: i64 = (paced.iter().filter(|(applies, ..)| *applies))
        .map(|(_, pace, points)| pace.times_in(turns) * points)
        .sum();
    let may_heal = played.facts.may_be(Role::Healer) && played.has(Change::HealerExperience);
    let healed = if may_heal { model::HEALED_AT_ONCE + model::HEALED_PER_TURN * turns } else { 0 };
    // Aggravation, or a climb with the Amulet, makes a Tourist's levels pay as much again.
    let harder_levels = tourist::new_levels(played);
    Allowance {
        unbacked: percent(paced, model::UNBACKED_AWARD_SHARE),
        backed: paced + POINTS_PER_XP * healed + harder_levels,
    }
}

/// Every type once, and then a rate, since forgotten or unseen types pay again without limit.
pub(super) fn identifications(played: Played<'_>) -> i64 {
    let (rules, turns) = (&played.facts.rules, played.turns());
    let types = |class: Class| class.full_round(rules) / awards::IDENTIFICATION;
    // Blank paper does not count as reading.
    let scrolls = if played.kept(Conduct::Illiterate) { 1 } else { types(Class::Scroll) };
    let own = rules.book().awards.map_or(0, |awards| awards.more_types);
    let all = scrolls + types(Class::Potion) + types(Class::Wand) + own;
    let has_forgotten = !amnesia_signs(played.facts, played.dumplog).is_empty();
    let again = if has_forgotten { model::FORGOTTEN_TYPES } else { model::REPEATED_TYPES };
    awards::IDENTIFICATION * (all.min(model::NEW_TYPES.times_in(turns)) + again.times_in(turns))
}

/// Signs that the hero forgot things, in games where forgotten types pay again.
pub(crate) fn amnesia_signs(facts: &Facts, dumplog: &Dumplog) -> Vec<String> {
    if facts.rules.has(Change::DiscoveriesKept) {
        return Vec::new();
    }
    let messages =
        dumplog.amnesia.first().map(|seen| format!("line {} reads \"{}\"", seen.line, seen.value));
    let mut signs: Vec<String> = messages.into_iter().collect();
    if let Some(overview) = &dumplog.overview {
        let forgotten = |name: &&str| {
            overview.branch(name).is_some() && !overview.entrances.iter().any(|to| to == name)
        };
        let branches =
            [Branch::MINES, Branch::SOKOBAN, Branch::QUEST].into_iter().filter(forgotten);
        signs.extend(branches.map(|name| format!("the overview has {name} but not the way there")));
    }
    signs
}
