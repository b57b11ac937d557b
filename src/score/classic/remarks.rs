//! What a receipt says of the kills and the pets, which no term gives exactly.

use super::MOST_DEATHS;
use super::estimate::{self, Estimate};
use super::facts::Facts;
use crate::game::{Dumplog, Span};
use crate::score::{Itemised, KillWorth};
use crate::text::wording::{commas, counted};

/// How many species a receipt lists.
const KILLS_SHOWN: usize = 8;

pub(super) fn on_kills(facts: &Facts, dumplog: &Dumplog, in_play: Span) -> Option<Itemised> {
    let (mut estimate, mut remarks) = (Estimate::of(facts, dumplog)?, Vec::new());
    let pet_hp = estimate.pet_hp_ceiling;
    let likely = in_play.max.saturating_sub(facts.multipliers.most.base_at_least(pet_hp));
    if pet_hp > 0 && likely > in_play.min && facts.gold_points().known().is_some() {
        let (pet_hp, likely) = (commas(pet_hp), commas(likely));
        remarks.push(format!(
            "With pets of {pet_hp} hit points or fewer, at least {likely} came from play."
        ));
    }
    estimate.kills.sort_by_key(|kill| std::cmp::Reverse(kill.points));
    if !estimate.kills.is_empty() {
        let deaths: i64 =
            estimate.kills.iter().map(|kill| kill.slain.count.clamp(0, MOST_DEATHS)).sum();
        let (deaths, worth) = (counted(deaths, "death"), commas(estimate.worth));
        remarks.push(format!(
            "The vanquished list has {deaths}, by any hand, worth up to about {worth}."
        ));
    }
    if let Some(capped) = estimate.kills.iter().find(|kill| kill.slain.count >= MOST_DEATHS) {
        remarks.push(format!(
                "The list stopped counting at {MOST_DEATHS} for {}, so more of them are allowed for, as far as the turns and the experience total go.",
                capped.species.name()
            ));
    }
    for sign in estimate::amnesia_signs(facts, dumplog) {
        remarks.push(format!(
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
    Some(Itemised { kills: shown.collect(), remarks, terms: Vec::new() })
}
