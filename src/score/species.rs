//! A kind of monster, and the levels at which it is made.

use serde::Deserialize;
use strum::EnumString;

use super::Rules;
use super::tsv::{self, List};
use crate::game::Span;

/// Something about a species that bears on its worth, or on its line in the vanquished list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Trait {
    Nasty,
    Unique,
    /// Its name takes no article.
    Proper,
    Eel,
    /// Always made at its listed level.
    Fixed,
    /// Named after a role; made at level 15 to 30 on the Astral Plane.
    Player,
    /// Has the level of the hero who left the bones.
    Ghost,
    /// Comes back a level stronger after each death.
    Returns,
    /// A dead hero can rise as one, and it then has that hero's level.
    Risen,
    /// Comes back to life by itself, however often it dies.
    Revives,
    /// Divides or comes back fast enough to be farmed. Marked only where repeats pay in full.
    Multiplies,
    /// Grows with the hero's abuse of alignment, where erinyes do.
    Vengeful,
    /// Made with armour.
    Mercenary,
    /// Worth as much as the level of its current form.
    Shapechanger,
    /// Can rise from a killed form, which pays nothing.
    Vampire,
    /// Its statistics are drawn afresh for each game, and the table has one draw.
    Random,
    /// Nasty only to a Tourist.
    TouristNemesis,
    /// Worth one experience point.
    Mail,
    /// Worth none.
    Worthless,
    /// A werecreature's animal form or a worm's tail, which never dies as itself.
    Unkillable,
    /// A starting pet, which grows into another species before it has many hit points.
    Young,
    /// A tournament's own, which is found by name but left out of the tables.
    Guest,
}

/// How an attack is made, as far as experience cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Means {
    Passive,
    Claw,
    Bite,
    Kick,
    Butt,
    Weapon,
    Spell,
    Other,
}

/// What an attack does, as far as experience cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Harm {
    Physical,
    Missile,
    Fire,
    Cold,
    Sleep,
    Disintegrate,
    Shock,
    Poison,
    Acid,
    Lava,
    Water,
    Stun,
    Drain,
    Stone,
    Slime,
    Wrap,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Attack {
    pub means: Means,
    pub damage: Harm,
    /// Dice times sides.
    pub most: i64,
}

/// Reads `bite/poison/2d4`.
impl std::str::FromStr for Attack {
    type Err = Box<dyn std::error::Error>;

    fn from_str(text: &str) -> Result<Attack, Self::Err> {
        let (means, rest) = text.split_once('/').ok_or("no damage")?;
        let (damage, dice) = rest.split_once('/').ok_or("no dice")?;
        let (dice, sides) = dice.split_once('d').ok_or("no sides")?;
        let most = dice.parse::<i64>()? * sides.parse::<i64>()?;
        Ok(Attack { means: means.parse()?, damage: damage.parse()?, most })
    }
}

/// A row of a `species.tsv`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Row {
    /// The versions that have it, where several share a table.
    pub versions: Option<List<String, ','>>,
    name: String,
    pub plural: String,
    pub gendered: List<String, ','>,
    level: i64,
    speed: i64,
    ac: i64,
    attacks: List<Attack, ' '>,
    traits: List<Trait, ','>,
}

/// A kind of monster in one version of the game.
#[derive(Clone, Debug)]
pub struct Species {
    name: &'static str,
    level: i64,
    pub(super) speed: i64,
    ac: i64,
    /// How much better its armour class is at a level.
    pub(super) ac_bonus: fn(i64) -> i64,
    pub(super) attacks: Vec<Attack>,
    /// A bit for each [`Trait`].
    traits: u32,
}

impl Species {
    /// The highest level that a monster can grow to.
    pub(crate) const TOP_LEVEL: i64 = 49;

    pub(super) fn of(row: &Row) -> Species {
        let Row { level, speed, ac, .. } = *row;
        let attacks = row.attacks.0.clone();
        let traits = row.traits.0.iter().fold(0, |traits, &one| traits | 1 << one as u32);
        Species { name: tsv::kept(&row.name), level, speed, ac, ac_bonus: |_| 0, attacks, traits }
    }

    /// Every species of a ruleset, in the game's order; none where the ruleset has no table.
    pub fn all(rules: &Rules) -> &'static [Species] {
        rules.book().species.map_or(&[], |table| table.listed())
    }

    /// Looks a species up in any letter case, singular or plural, by its neutral or gendered name.
    pub fn find(name: &str, rules: &Rules) -> Option<&'static Species> {
        rules.book().species?.find(name)
    }

    /// Its name in the singular.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its base level.
    pub fn level(&self) -> i64 {
        self.level
    }

    /// The levels at which the game can create one. Growth and draining go beyond these.
    pub fn levels(&self) -> Span {
        match () {
            _ if self.is(Trait::Returns) => Span::new(self.level(), Species::TOP_LEVEL),
            _ if self.is(Trait::Ghost) || self.is(Trait::Player) => Span::new(1, 30),
            _ if self.is(Trait::Shapechanger) => Span::new(0, Species::TOP_LEVEL),
            _ => Span::new(self.level_at(0, 1), self.level_at(i64::from(i16::MAX), 30)),
        }
    }

    /// The level of one made at random, at this level difficulty and hero's experience level.
    pub fn level_at(&self, difficulty: i64, hero_level: i64) -> i64 {
        let base = self.level();
        if self.is(Trait::Fixed) {
            return base;
        }
        let for_depth = if difficulty < base { -1 } else { (difficulty - base) / 5 };
        let for_hero = hero_level.saturating_sub(base).max(0) / 4;
        (base + for_depth + for_hero).clamp(0, (3 * base / 2).min(Species::TOP_LEVEL))
    }

    /// The armour class of one of this level that wears nothing.
    pub(super) fn ac_at(&self, level: i64) -> i64 {
        self.ac - (self.ac_bonus)(level)
    }

    pub(crate) fn is(&self, what: Trait) -> bool {
        self.traits & 1 << what as u32 != 0
    }

    /// Whether meeting one can cost the hero a level: by its attack, or as a foocubus's lover.
    pub(crate) fn drains(&self) -> bool {
        self.attacks.iter().any(|attack| attack.damage == Harm::Drain)
            || ["succubus", "incubus", "amorous demon"].contains(&self.name)
    }

    pub(crate) fn uses_weapons(&self) -> bool {
        self.attacks.iter().any(|attack| attack.means == Means::Weapon)
    }
}
