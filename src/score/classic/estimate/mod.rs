//! What is likely: the expected in-play points, and the most that is plausible.
//!
//! These are heuristics. The vanquished list counts every death, whoever caused it, and omits the
//! monsters' levels, so it proves nothing in either direction.
//!
//! The ceiling has two tiers. What ordinary play gives is always allowed, since draining can take
//! any amount of experience away. What takes luck or farming is allowed as far as the experience
//! total backs it.

mod awards;
mod experience;
mod farming;
mod kills;
mod model;
mod pets;
mod tourist;

use super::KillRules;
use super::facts::Facts;
use crate::game::{Conduct, Dumplog, Slain, Span, Vanquished};
use crate::score::{Change, LaterKills, MOST_DEATHS, POINTS_PER_XP};
pub(crate) use awards::amnesia_signs;
use kills::Reach;
pub(crate) use kills::Valued;
use model::percent;

/// The highest experience level.
const TOP_HERO_LEVEL: i64 = 30;

pub(crate) struct Estimate<'a> {
    pub kills: Vec<Valued<'a>>,
    pub unknown: Vec<&'a Slain>,
    /// What the whole list is worth at the levels that the depth and the hero's level give.
    pub worth: i64,
    pub expected: Option<i64>,
    pub ceiling: Option<i64>,
    /// The in-play points that would match the experience total, as far as there was time for them.
    borne_out: Option<Span>,
    pub pet_hp_expected: i64,
    pub pet_hp_ceiling: i64,
}

/// The game that is estimated.
#[derive(Clone, Copy)]
struct Played<'a> {
    facts: &'a Facts,
    dumplog: &'a Dumplog,
    kills: &'static KillRules,
}

/// Points that are allowed anyway, and the most that the experience total can raise them to.
#[derive(Clone, Copy, Default)]
struct Allowance {
    unbacked: i64,
    backed: i64,
}

impl<'a> Estimate<'a> {
    /// `None` where the rulebook lacks the species or the awards have no limit.
    pub(crate) fn of(facts: &Facts, dumplog: &'a Dumplog) -> Option<Estimate<'a>> {
        let book = facts.rules.book();
        let played = Played { facts, dumplog, kills: book.kills.as_ref()? };
        let bestiary = book.bounded_awards().and(book.species)?;
        let entries = dumplog.vanquished.as_ref().map_or(&[][..], |list| &list.entries);
        let (mut known, mut unknown) = (Vec::with_capacity(entries.len()), Vec::new());
        for slain in entries {
            match bestiary.find(&slain.name) {
                Some(species) => known.push((slain, species)),
                None => unknown.push(slain),
            }
        }
        let (kills, reach) = kills::value(&known, played);
        let mut estimate = Estimate {
            worth: kills::worth(&kills),
            kills,
            unknown,
            expected: None,
            ceiling: None,
            borne_out: None,
            pet_hp_expected: pets::expected_hp(played),
            pet_hp_ceiling: pets::plausible_hp(played),
        };
        let has_list = dumplog.vanquished.is_some();
        let is_complete =
            estimate.unknown.is_empty() && dumplog.vanquished.as_ref().is_some_and(adds_up);
        if has_list || played.is_unpaid_pacifist() {
            estimate.expected = Some(estimate.likely(played));
        }
        if is_complete || played.is_unpaid_pacifist() {
            estimate.set_ceiling(played, reach, is_complete);
        }
        Some(estimate)
    }

    /// The estimate for a game whose score implies `in_play`. Only here does the claim bear on its
    /// ceiling: an experience total that it matches did not come from potions.
    pub(crate) fn given(self, in_play: Span) -> Estimate<'a> {
        let borne_out = self.borne_out.filter(|matching| in_play.max >= matching.min);
        Estimate { ceiling: borne_out.map(|matching| matching.max).or(self.ceiling), ..self }
    }

    fn likely(&self, played: Played<'_>) -> i64 {
        let Played { facts, dumplog, .. } = played;
        if played.is_unpaid_pacifist() {
            return facts.proven_in_play + tourist::new_levels(played);
        }
        let share = match played.has(Change::ArmourVaries) {
            true => model::TYPICAL_SHARE_IF_ARMOUR_VARIES,
            false => model::TYPICAL_SHARE,
        };
        let by_list = percent(self.worth, share) + tourist::new_levels(played);
        let most = if self.kills.iter().any(Valued::is_capped) {
            percent(self.worth, model::MOST_BELIEVABLE_SHARE_IF_CAPPED)
        } else {
            percent(self.worth, model::MOST_BELIEVABLE_SHARE) + model::BELIEVABLE_EXTRA
        };
        // Experience is the better guide unless potions inflated it or draining took it.
        let by_experience = (dumplog.experience)
            .filter(|_| played.kills.repeats != LaterKills::Divided)
            .map(|experience| experience.saturating_mul(POINTS_PER_XP))
            .filter(|points| (0..=most).contains(points));
        let drainers = experience::drainers(&self.kills, played);
        let from_kills = match by_experience {
            Some(left) if drainers == 0 => left,
            Some(left) if left >= percent(self.worth, model::LEAST_BELIEVABLE_SHARE) => {
                percent(left, 100 + drainers * model::DRAINED_SHARE_EACH).min(by_list).max(left)
            }
            _ => by_list,
        };
        let identified = percent(from_kills, model::TYPICAL_IDENTIFICATION_SHARE);
        from_kills.max(facts.proven_in_play) + identified.min(model::TYPICAL_IDENTIFICATIONS)
    }

    fn set_ceiling(&mut self, played: Played<'_>, reach: Reach, is_complete: bool) {
        let utmost = reach.utmost(played);
        let strongest: Vec<Valued<'_>> =
            self.kills.iter().map(|kill| kill.at(utmost, played)).collect();
        let for_kills = if played.is_unpaid_pacifist() {
            Allowance::anyway(kills::paid_to_pacifist(
                is_complete.then_some(&strongest[..]),
                played,
            ))
        } else {
            Allowance { unbacked: self.worth, backed: kills::worth(&strongest) }
                + kills::outliers(&self.kills, played)
                + farming::beyond_cap(&strongest, played)
        };
        let photos = tourist::Photos::of(&self.kills, utmost, played);
        let Allowance { unbacked, backed } =
            for_kills + photos.allowance + awards::repeatable(played);
        let largest = strongest.iter().map(|kill| kill.each).fold(photos.largest, i64::max);
        // Wizard mode sets the experience level at will.
        let credited =
            if played.is_wizard() { i64::MAX } else { experience::credited(played, largest) };
        let besides = awards::once(played) + awards::identifications(played);
        let up_to = |most: i64| credited.min(most).max(unbacked) + besides;
        let farmed = farming::at_full_speed(&strongest, played)
            + played.turns() * model::MOST_AWARDED_PER_TURN;
        let by_experience = experience::shown(played).min.saturating_mul(POINTS_PER_XP);
        self.ceiling = Some(up_to(backed));
        self.borne_out =
            Some(Span::new(percent(by_experience, model::BORNE_OUT_SHARE), up_to(backed + farmed)));
    }
}

impl Played<'_> {
    fn depth(self) -> i64 {
        self.facts.depth.max.min(crate::score::depth::DEEPEST)
    }

    fn hero_level(self) -> i64 {
        self.dumplog.closing.level.clamp(1, TOP_HERO_LEVEL)
    }

    /// The time that the hero had. A counter that wrapped has been through all of its values.
    fn turns(self) -> i64 {
        let pace = if self.is_wizard() { model::WIZARD_PACE } else { 1 };
        u32::try_from(self.dumplog.closing.turns.saturating_mul(pace)).unwrap_or(u32::MAX).into()
    }

    fn is_wizard(self) -> bool {
        self.facts.is_wizard
    }

    fn has(self, change: Change) -> bool {
        self.facts.rules.has(change)
    }

    fn kept(self, conduct: Conduct) -> bool {
        self.facts.kept(conduct) == Some(true)
    }

    /// Whether the hero killed nothing, in a game that has no way to be paid for kills even so.
    fn is_unpaid_pacifist(self) -> bool {
        self.kept(Conduct::Pacifist) && !self.has(Change::SpheresArePaid)
    }
}

impl Allowance {
    fn anyway(points: i64) -> Allowance {
        Allowance { unbacked: points, backed: points }
    }
}

impl std::ops::Add for Allowance {
    type Output = Allowance;

    fn add(self, other: Allowance) -> Allowance {
        Allowance { unbacked: self.unbacked + other.unbacked, backed: self.backed + other.backed }
    }
}

/// How many of an entry's deaths the game can have counted.
fn counted(slain: &Slain) -> i64 {
    slain.count.clamp(0, MOST_DEATHS)
}

/// Whether the list comes to its printed total, which one of a single species lacks.
fn adds_up(list: &Vanquished) -> bool {
    let sum = list.entries.iter().fold(0, |sum: i64, slain| sum.saturating_add(slain.count));
    list.total.map_or(list.entries.len() <= 1, |total| total.value == sum)
}
