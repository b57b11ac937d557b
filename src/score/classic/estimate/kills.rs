//! What the deaths in the vanquished list are worth.

use super::model::{self, percent};
use super::{Allowance, Played, TOP_HERO_LEVEL, counted};
use crate::game::{Branch, Slain};
use crate::score::{Change, Kill, LaterKills, MOST_DEATHS, POINTS_PER_XP, Species, Trait};

/// No vault lies any higher.
const VAULT_DEPTH: i64 = 2;
/// Sokoban is entered no higher, and its last level is this much harder than the way in.
const SOKOBAN_DEPTH: i64 = 6;
const SOKOBAN_CLIMB: i64 = 4;
/// Aggravation doubles the difficulty as far as this.
const MOST_AGGRAVATED: i64 = 50;
/// What `Change::HarderGehennom` adds.
const GEHENNOM_DIFFICULTY: i64 = 15;

/// One entry of the vanquished list, valued.
#[derive(Clone, Copy)]
pub(crate) struct Valued<'a> {
    pub slain: &'a Slain,
    pub species: &'static Species,
    /// The highest level at which this game plausibly met the species.
    pub level: i64,
    /// The points for the first of them, at that level and in armour.
    pub each: i64,
    /// The points for all of them.
    pub points: i64,
}

/// What decides the level of a new monster.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub difficulty: i64,
    pub hero_level: i64,
    /// Whether each species whose level is left to chance has the luck of it.
    is_utmost: bool,
}

impl Reach {
    fn usual(hero_level: i64, played: Played<'_>) -> Reach {
        let difficulty = difficulty(hero_level, is_seen_to_aggravate(played), played);
        Reach { difficulty, hero_level, is_utmost: false }
    }

    /// With levels since drained, and a ring of aggravate monster since dropped.
    pub(super) fn utmost(self, played: Played<'_>) -> Reach {
        let lost = if played.is_wizard() { TOP_HERO_LEVEL } else { model::DRAINED_LEVELS };
        let hero_level = (self.hero_level + lost).min(TOP_HERO_LEVEL);
        Reach { difficulty: difficulty(hero_level, true, played), hero_level, is_utmost: true }
    }

    fn level_of(self, species: &Species, count: i64, played: Played<'_>) -> i64 {
        let made_at = species.level_at(self.difficulty, self.hero_level);
        let if_utmost = |utmost, usual| if self.is_utmost { utmost } else { usual };
        if species.is(Trait::Returns) {
            // He gains a level with each death.
            (species.level() + if_utmost(count, count / 2)).min(species.levels().max)
        } else if species.is(Trait::Vengeful) && played.has(Change::ErinyesGrow) {
            if_utmost(Species::TOP_LEVEL, model::USUAL_AVENGER)
        } else if species.is(Trait::Player) {
            species.levels().max
        } else if species.is(Trait::Shapechanger) && count >= model::FEW_SHAPECHANGERS {
            if_utmost(model::STRONG_FORM, model::USUAL_FORM)
        } else if species.is(Trait::Shapechanger) {
            model::STRONG_FORM
        } else if species.is(Trait::Random) {
            made_at + if_utmost(model::STRONGEST_DRAW, 0)
        } else {
            made_at
        }
    }
}

impl<'a> Valued<'a> {
    fn new(slain: &'a Slain, species: &'static Species, reach: Reach, played: Played<'_>) -> Self {
        let (rules, count) = (&played.facts.rules, counted(slain));
        let level = reach.level_of(species, count, played);
        let each = armoured(species, level, played).points(rules);
        let points = match played.kills.repeats {
            LaterKills::Divided => {
                let experience = each / POINTS_PER_XP;
                (1..=count).map(|deaths| POINTS_PER_XP * (experience / deaths).max(1)).sum()
            }
            LaterKills::InFull | LaterKills::HalvedIfRevived => count * each,
        };
        Valued { slain, species, level, each, points }
    }

    pub(super) fn at(&self, reach: Reach, played: Played<'_>) -> Valued<'a> {
        if reach.level_of(self.species, counted(self.slain), played) == self.level {
            return *self;
        }
        Valued::new(self.slain, self.species, reach, played)
    }

    /// Whether the list has stopped counting them.
    pub(super) fn is_capped(&self) -> bool {
        self.slain.count >= MOST_DEATHS
    }
}

/// Values every entry, and tells at what reach.
pub(super) fn value<'a>(
    entries: &[(&'a Slain, &'static Species)],
    played: Played<'_>,
) -> (Vec<Valued<'a>>, Reach) {
    let reach = Reach::usual(played.hero_level(), played);
    let value = |&(slain, species)| Valued::new(slain, species, reach, played);
    let kills: Vec<Valued<'a>> = entries.iter().map(value).collect();
    // A hero who was drained met stronger monsters than the final level suggests.
    let earned = percent(worth(&kills), model::TYPICAL_SHARE) / POINTS_PER_XP;
    let earned_level = played.kills.level_for_experience(earned);
    if earned_level <= reach.hero_level {
        return (kills, reach);
    }
    let reach = Reach::usual(earned_level, played);
    (kills.iter().map(|kill| kill.at(reach, played)).collect(), reach)
}

pub(super) fn worth(kills: &[Valued<'_>]) -> i64 {
    kills.iter().map(|kill| kill.points).sum()
}

/// A kill in the best armour that the species is likely to wear.
pub(super) fn armoured(species: &'static Species, level: i64, played: Played<'_>) -> Kill<'static> {
    let mut kill = Kill { role: played.facts.role, ..Kill::new(species, level) };
    if species.is(Trait::Mercenary) || species.is(Trait::Player) {
        kill.ac = kill.ac.min(model::FULL_ARMOUR);
    } else if species.uses_weapons() && species.level() > 1 {
        kill.ac = kill.ac.min(model::FOUND_ARMOUR);
    }
    if played.has(Change::ArmourVaries) {
        kill.ac -= model::ARMOUR_SPREAD;
    }
    kill
}

/// Room for the few monsters that are stronger than depth and level make them. Experience is no
/// guide here, since one award gains at most one level.
pub(super) fn outliers(kills: &[Valued<'_>], played: Played<'_>) -> Allowance {
    let (depth, rules) = (played.depth(), &played.facts.rules);
    let gain = |kill: &Valued<'_>, level: i64| {
        (armoured(kill.species, level, played).points(rules) - kill.each).max(0)
    };
    let bones = 1 + depth / model::DEPTH_PER_BONES;
    // A ghost, or whatever a dead hero rose as, has that hero's level at any depth.
    let ghosts = (kills.iter().filter(|kill| kill.species.is(Trait::Ghost)))
        .map(|kill| counted(kill.slain).min(bones) * gain(kill, TOP_HERO_LEVEL));
    let risen = kills.iter().filter(|kill| kill.species.is(Trait::Risen)).map(|kill| {
        let is_weak = kill.species.level() < model::WEAK_SPECIES;
        let level = if is_weak { depth + model::LEVELS_ABOVE_DEPTH } else { TOP_HERO_LEVEL };
        gain(kill, level.min(TOP_HERO_LEVEL))
    });
    let strongest = kills.iter().max_by_key(|kill| kill.level);
    let grown = strongest.map(|kill| gain(kill, kill.level + model::GROWN_LEVELS));
    let unbacked = ghosts.sum::<i64>() + risen.chain(grown).max().unwrap_or(0);
    let guard = if depth >= VAULT_DEPTH { model::UNLISTED_GUARD } else { 0 };
    Allowance { unbacked, backed: unbacked + guard }
}

/// A god's bolt, or a monster that dies curing its own stoning, can pay a pacifist. `kills` is
/// `None` where the list is not complete.
pub(super) fn paid_to_pacifist(kills: Option<&[Valued<'_>]>, played: Played<'_>) -> i64 {
    if !played.has(Change::PacifistsArePaid) {
        return 0;
    }
    kills.map_or(model::PACIFIST_POINTS, |kills| {
        let largest = kills.iter().map(|kill| kill.each).max().unwrap_or(0);
        (model::PACIFIST_KILLS * largest).min(worth(kills)).min(model::PACIFIST_POINTS)
    })
}

/// The highest level difficulty that the hero can have met.
fn difficulty(hero_level: i64, aggravates: bool, played: Played<'_>) -> i64 {
    let (depth, dungeon) = (played.depth(), played.facts.rules.book().dungeon);
    let may_have_entered = |branch: &str, shallowest: i64| match &played.dumplog.overview {
        Some(overview) => overview.branch(branch).is_some(),
        None => depth >= shallowest,
    };
    let mut difficulty = depth;
    if may_have_entered(Branch::PLANES, dungeon.map_or(0, |dungeon| dungeon.sanctum.min)) {
        difficulty += hero_level / 2;
    } else if played.has(Change::ClimbingDifficulty)
        && may_have_entered(Branch::SOKOBAN, SOKOBAN_DEPTH)
    {
        difficulty += SOKOBAN_CLIMB;
    }
    let gehennom = dungeon.and_then(|dungeon| dungeon.gehennom).unwrap_or(0);
    if played.has(Change::HarderGehennom) && depth >= gehennom {
        difficulty += GEHENNOM_DIFFICULTY;
    }
    if aggravates && played.has(Change::AggravationDoubles) {
        difficulty = difficulty.max((2 * difficulty).min(MOST_AGGRAVATED));
    }
    difficulty
}

fn is_seen_to_aggravate(played: Played<'_>) -> bool {
    let mut held = played.dumplog.inventory.iter().flat_map(|inventory| &inventory.items);
    played.has(Change::AggravationDoubles)
        && (played.dumplog.aggravates
            || held.any(|held| held.name.ends_with(" of aggravate monster")))
}
