//! What is likely: the expected in-play points, and the most that is plausible.
//!
//! These are heuristics. The vanquished list counts every death, whoever caused it, and omits the
//! monsters' levels, so it proves nothing in either direction. docs/scoring.md gives the method.

use super::facts::Facts;
use crate::game::{Achievement, Branch, Conduct, Dumplog, Ending, Role, Slain, Span};
use crate::score::awards::{self, Class};
use crate::score::{Change, Kill, MOST_DEATHS, POINTS_PER_XP, Repeats, Species, Trait};

/// What a hero earns of the list's worth at its highest levels, in per cent. Monsters met early
/// were weaker, and pets and traps take a share.
const TYPICAL_SHARE: i64 = 78;
/// The most of that worth that a long game is credited with when its experience shows less.
const UNBACKED_SHARE: i64 = 90;
const MANY_DEATHS: i64 = 150;
const TYPICAL_IDENTIFICATIONS: i64 = 30;
/// The Oracle is never shallower.
const ORACLE_DEPTH: i64 = 5;

/// One entry of the vanquished list, valued.
pub(crate) struct Valued<'a> {
    pub slain: &'a Slain,
    pub species: &'static Species,
    /// The highest level at which this game plausibly met the species.
    pub level: i64,
    /// The points for all of them, at that level and in armour.
    pub points: i64,
}

pub(crate) struct Estimate<'a> {
    pub kills: Vec<Valued<'a>>,
    pub unknown: Vec<&'a Slain>,
    /// What the whole list is worth at its highest levels.
    pub worth: i64,
    pub expected: Option<i64>,
    pub ceiling: Option<i64>,
    pub pet_hp_expected: i64,
    pub pet_hp_ceiling: i64,
}

impl<'a> Estimate<'a> {
    /// `None` where the rulebook lacks the species or the awards have no limit.
    pub(crate) fn of(facts: &Facts, dumplog: &'a Dumplog) -> Option<Estimate<'a>> {
        let book = facts.rules.book();
        let bestiary =
            book.species.filter(|_| book.awards.is_some_and(|awards| awards.are_bounded))?;
        let entries = dumplog.vanquished.as_ref().map_or(&[][..], |list| &list.entries);
        let (mut known, mut unknown) = (Vec::with_capacity(entries.len()), Vec::new());
        for slain in entries {
            match bestiary.find(&slain.name) {
                Some(species) => known.push((slain, species)),
                None => unknown.push(slain),
            }
        }
        let value_all = |hero_level: i64| -> (Vec<Valued<'a>>, i64) {
            let difficulty = hardest_level(facts, dumplog, hero_level);
            let value =
                |&(slain, species)| Valued::new(slain, species, difficulty, hero_level, facts);
            let kills: Vec<Valued<'a>> = known.iter().map(value).collect();
            let worth = kills.iter().map(|kill| kill.points).sum();
            (kills, worth)
        };
        // A hero who was drained met stronger monsters than the final level suggests.
        let final_level = dumplog.closing.level.clamp(1, 30);
        let (mut kills, mut worth) = value_all(final_level);
        let earned_level =
            facts.rules.level_for_experience(percent(worth, TYPICAL_SHARE) / POINTS_PER_XP);
        if earned_level > final_level {
            (kills, worth) = value_all(earned_level);
        }
        let pets = &dumplog.closing.pets.value;
        let mut estimate = Estimate {
            kills,
            unknown,
            worth,
            expected: None,
            ceiling: None,
            pet_hp_expected: pets.len() as i64
                * if facts.ending == Ending::Ascended { 100 } else { 10 },
            pet_hp_ceiling: pets.iter().map(|pet| plausible_hp(pet, facts)).sum(),
        };
        let pacifist = facts.kept(Conduct::Pacifist) == Some(true);
        if dumplog.vanquished.is_some() || pacifist {
            let capped = entries.iter().any(|slain| slain.count >= MOST_DEATHS);
            estimate.expected = Some(estimate.likely(facts, dumplog, pacifist, capped));
            let is_complete = !capped && miscount(dumplog).is_none();
            if estimate.unknown.is_empty() && (is_complete || pacifist) {
                estimate.ceiling = Some(estimate.plausible(facts, dumplog, pacifist));
            }
        }
        Some(estimate)
    }

    fn likely(&self, facts: &Facts, dumplog: &Dumplog, pacifist: bool, capped: bool) -> i64 {
        if pacifist {
            return facts.proven_in_play + tourist_levels(facts, dumplog);
        }
        let by_list = percent(self.worth, TYPICAL_SHARE) + tourist_levels(facts, dumplog);
        // Experience is the better guide unless potions inflated it or draining took it.
        let most =
            if capped { self.worth.saturating_mul(3) } else { percent(self.worth, 105) + 1000 };
        let believable = Span::new(self.worth / 8, most);
        let by_experience = dumplog
            .experience
            .filter(|_| facts.rules.kills().repeats != Repeats::Divided)
            .map(|experience| experience.saturating_mul(POINTS_PER_XP));
        let from_kills =
            by_experience.filter(|&points| believable.contains(points)).unwrap_or(by_list);
        from_kills.max(facts.proven_in_play) + TYPICAL_IDENTIFICATIONS.min(from_kills / 10)
    }

    fn plausible(&self, facts: &Facts, dumplog: &Dumplog, pacifist: bool) -> i64 {
        let turns = dumplog.closing.turns.clamp(0, 10_000_000);
        let experience = dumplog.experience.unwrap_or_else(|| {
            facts.rules.experience_for_level(dumplog.closing.level.saturating_add(1))
        });
        let by_experience = percent(experience.saturating_mul(POINTS_PER_XP), 105);
        let kills = if pacifist {
            // A god's bolt, or a monster curing its own stoning, can pay a pacifist.
            Span::exactly(if !facts.rules.has(Change::PacifistsArePaid) {
                0
            } else {
                self.worth.min(1000)
            })
        } else {
            let deaths: i64 =
                self.kills.iter().map(|kill| kill.slain.count.clamp(0, MOST_DEATHS)).sum();
            let unbacked =
                if deaths < MANY_DEATHS { self.worth } else { percent(self.worth, UNBACKED_SHARE) };
            Span::new(unbacked, percent(self.worth, 102)) + Span::exactly(self.one_outlier(facts))
        };
        // Beyond `kills.min`, points are admitted only as far as the experience total shows them.
        let most =
            kills.max + small_awards(facts, dumplog, turns) + role_awards(facts, dumplog, turns);
        let with_experience = by_experience.clamp(kills.min, most);
        // One award gains at most one level, so a weak hero's experience can hide the Oracle's.
        let unseen = if may_have_consulted(facts) { 250 } else { 0 } + facts.proven_in_play;
        (with_experience + unseen).min(most.max(facts.proven_in_play))
            + tourist_levels(facts, dumplog)
            + identifications(facts, dumplog, turns)
    }

    /// Room for one monster that grew, drank gain level or came from a bones file.
    fn one_outlier(&self, facts: &Facts) -> i64 {
        let gain = |kill: &Valued<'_>| {
            let at = |level: i64| Kill::new(kill.species, level).points(&facts.rules);
            let grown = if kill.species.is(Trait::Ghost) {
                facts.depth.max.min(30) + 5
            } else {
                kill.level + 3
            };
            at(grown) - at(kill.level)
        };
        self.kills.iter().map(gain).max().unwrap_or(0).max(0)
    }
}

impl<'a> Valued<'a> {
    fn new(
        slain: &'a Slain,
        species: &'static Species,
        difficulty: i64,
        hero_level: i64,
        facts: &Facts,
    ) -> Valued<'a> {
        let count = slain.count.clamp(0, MOST_DEATHS);
        let level = match () {
            // He gains a level with each death.
            _ if species.is(Trait::Returns) => {
                (species.level() + count / 2).min(species.levels().max)
            }
            // They grow with the hero's abuse of alignment.
            _ if species.is(Trait::Vengeful) && facts.rules.has(Change::ErinyesGrow) => 30,
            _ if species.is(Trait::Player) => species.levels().max,
            // The average form, for there may be many.
            _ if species.is(Trait::Shapechanger) => {
                if count < 4 {
                    25
                } else {
                    18
                }
            }
            _ => species.level_at(difficulty, hero_level),
        };
        let mut kill = Kill { role: facts.role, ..Kill::new(species, level) };
        if species.is(Trait::Mercenary) || species.is(Trait::Player) {
            kill.ac = kill.ac.min(-2);
        } else if species.uses_weapons() && species.level() > 1 {
            kill.ac = kill.ac.min(2);
        }
        let points = match facts.rules.kills().repeats {
            Repeats::Divided => {
                (1..=count).map(|deaths| Kill { deaths, ..kill }.points(&facts.rules)).sum()
            }
            _ => count * kill.points(&facts.rules),
        };
        Valued { slain, species, level, points }
    }
}

fn percent(amount: i64, share: i64) -> i64 {
    amount.saturating_mul(share) / 100
}

/// The highest level difficulty that the hero can have met.
fn hardest_level(facts: &Facts, dumplog: &Dumplog, hero_level: i64) -> i64 {
    let depth = facts.depth.max.min(127);
    let overview = dumplog.overview.as_ref();
    let on_planes = match overview {
        Some(overview) => overview.branch(Branch::PLANES).is_some(),
        None => facts.rules.book().dungeon.is_none_or(|dungeon| depth >= dungeon.sanctum.min),
    };
    // Sokoban gets harder on the way up from a level that the hero has reached.
    let sokoban = overview.and_then(|overview| overview.branch(Branch::SOKOBAN));
    let sokoban = sokoban.filter(|_| facts.rules.has(Change::ClimbingDifficulty));
    let climbed = sokoban.map_or(0, |branch| branch.deepest.min(127) + branch.levels.min(4) + 1);
    (depth + if on_planes { hero_level / 2 } else { 0 }).max(climbed)
}

/// A later Tourist earns each new level's difficulty in experience.
fn tourist_levels(facts: &Facts, dumplog: &Dumplog) -> i64 {
    if facts.role != Some(Role::Tourist) || !facts.rules.has(Change::TouristExperience) {
        return 0;
    }
    let depth = facts.depth.max.min(127);
    let difficulties = |branch: &Branch| match branch.name.as_str() {
        Branch::PLANES | Branch::QUEST | Branch::LUDIOS => branch.levels.min(127) * depth,
        _ => {
            (0..branch.levels.min(127)).map(|above| (branch.deepest.min(127) - above).max(0)).sum()
        }
    };
    let branches = dumplog.overview.iter().flat_map(|overview| &overview.branches);
    POINTS_PER_XP * branches.map(difficulties).sum::<i64>()
}

/// A later Tourist's photo of every species, or a later Healer's care for pets.
fn role_awards(facts: &Facts, dumplog: &Dumplog, turns: i64) -> i64 {
    let rules = &facts.rules;
    let may_be =
        |role: Role, change: Change| facts.role.is_none_or(|own| own == role) && rules.has(change);
    let photos = || {
        let hero_level = dumplog.closing.level.clamp(1, 30);
        let difficulty = hardest_level(facts, dumplog, hero_level);
        let photo = |species: &Species| {
            Kill::new(species, species.level_at(difficulty, hero_level)).points(rules)
        };
        Species::all(rules.ruleset()).iter().map(photo).sum()
    };
    // Casting is held back by the energy that a hero regains.
    let healing = if may_be(Role::Healer, Change::HealerExperience) { 1000 + 2 * turns } else { 0 };
    healing + if may_be(Role::Tourist, Change::TouristExperience) { photos() } else { 0 }
}

fn may_have_consulted(facts: &Facts) -> bool {
    facts.depth.max >= ORACLE_DEPTH
        && facts.achieved(Achievement::ConsultedTheOracle) != Some(false)
}

/// The Oracle, a novel, and the awards that take time to repeat: tripe, sinks, boards and traps.
fn small_awards(facts: &Facts, dumplog: &Dumplog, turns: i64) -> i64 {
    // The hero may have been drained since.
    let level = (dumplog.closing.level.clamp(1, 30) + 5).min(30);
    let illiterate = facts.kept(Conduct::Illiterate) == Some(true);
    let may_have_read =
        !illiterate && facts.achieved(Achievement::ReadADiscworldNovel) != Some(false);
    let allowances = [
        (
            may_have_consulted(facts),
            awards::major_consultation(level, false) + awards::minor_consultation(true),
        ),
        (may_have_read && facts.rules.has(Change::NovelsAndTaming), awards::NOVEL),
        (facts.kept(Conduct::Vegetarian) != Some(true), 25 * awards::TRIPE + turns / 100),
        (facts.rules.has(Change::DisarmingPays), 10 * awards::DISARM + turns / 50),
        (facts.rules.has(Change::DeadCatPays), 3 * awards::DEAD_CAT),
        (true, 20 * awards::SQUEAKY_BOARD + turns / 40),
    ];
    allowances.iter().filter(|(applies, _)| *applies).map(|(_, points)| points).sum()
}

/// Every type once, and then a rate, since forgotten or unseen types pay again without limit.
fn identifications(facts: &Facts, dumplog: &Dumplog, turns: i64) -> i64 {
    let round = |class: Class| class.full_round(&facts.rules);
    let illiterate = facts.kept(Conduct::Illiterate) == Some(true);
    let scrolls = if illiterate { awards::IDENTIFICATION } else { round(Class::Scroll) };
    // A short game has time for a shop's worth, and then for one type in 40 turns.
    let own = facts.rules.book().awards.map_or(0, |own| own.more_types * awards::IDENTIFICATION);
    let once = (scrolls + round(Class::Potion) + round(Class::Wand) + own).min(200 + turns / 4);
    once + if amnesia_signs(facts, dumplog).is_empty() { turns / 100 } else { once + turns / 10 }
}

/// Growth stops at about 400 hit points, and a young pet has far fewer.
fn plausible_hp(pet: &str, facts: &Facts) -> i64 {
    let name = pet.trim_start_matches("the ").trim_start_matches("saddled ");
    let species = Species::find(name, facts.rules.ruleset());
    if species.is_some_and(|species| species.is(Trait::Young)) || name == "Schroedinger's cat" {
        100
    } else {
        500
    }
}

/// The list's sum and its printed total, if they differ.
pub(crate) fn miscount(dumplog: &Dumplog) -> Option<(i64, Option<i64>)> {
    let list = dumplog.vanquished.as_ref()?;
    let sum = list.entries.iter().fold(0, |sum: i64, slain| sum.saturating_add(slain.count));
    let total = list.total.map(|total| total.value);
    total.map_or(list.entries.len() > 1, |total| total != sum).then_some((sum, total))
}

/// Signs that the hero forgot things, in versions where forgotten types pay again.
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
