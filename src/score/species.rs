//! The monsters of each version, read once from `species.tsv`.

use std::sync::LazyLock;

use foldhash::HashMap;
use strum::EnumString;

use crate::game::{Ruleset, Span};

/// Something about a species that bears on its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Trait {
    Nasty,
    Unique,
    Eel,
    /// Named after a role; made at level 15 to 30 on the Astral Plane.
    Player,
    /// Made with armour.
    Mercenary,
    /// Worth as much as the level of its current form.
    Shapechanger,
    /// Can rise from a killed form, which pays nothing.
    Vampire,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Attack {
    pub how: &'static str,
    pub damage: &'static str,
    /// Dice times sides.
    pub most: i64,
}

/// A kind of monster in one version of the game.
#[derive(Clone, Debug)]
pub struct Species {
    name: &'static str,
    plural: &'static str,
    gendered: &'static str,
    /// Above 49 this encodes hit points.
    listed_level: i64,
    pub(super) speed: i64,
    pub(crate) ac: i64,
    pub(super) attacks: Vec<Attack>,
    traits: Vec<Trait>,
}

/// The highest level that a monster can grow to.
const TOP_LEVEL: i64 = 49;

struct Table {
    species: Vec<Species>,
    /// How many of `species` are vanilla's; TNNT's follow.
    vanilla: usize,
    by_name: HashMap<String, usize>,
}

static TABLES: [LazyLock<Table>; 3] = [
    LazyLock::new(|| Table::read("3.4.3")),
    LazyLock::new(|| Table::read("3.6")),
    LazyLock::new(|| Table::read("5.0")),
];

impl Table {
    fn of(ruleset: Ruleset) -> &'static Table {
        match ruleset {
            Ruleset::V343 => &TABLES[0],
            Ruleset::V36 => &TABLES[1],
            Ruleset::V37 | Ruleset::V50 => &TABLES[2],
        }
    }

    fn read(version: &str) -> Table {
        let rows = |version: &str| -> Vec<Species> {
            let rows = include_str!("species.tsv").lines().filter_map(|row| row.split_once('\t'));
            rows.filter(|(versions, _)| versions.split(',').any(|one| one == version))
                .filter_map(|(_, row)| Species::read(row))
                .collect()
        };
        let mut species = rows(version);
        let vanilla = species.len();
        species.extend(rows("tnnt"));
        let mut by_name = HashMap::default();
        for (index, one) in species.iter().enumerate() {
            for name in one.gendered.split(',').filter(|&name| name != "-") {
                by_name.insert(name.to_ascii_lowercase(), index);
                by_name.insert(plural_of_gendered(name).to_ascii_lowercase(), index);
            }
            // Builds disagree on some plurals, such as "dingos" and "Nazguls".
            for name in
                [one.name, one.plural, &format!("{}s", one.name), &format!("{}es", one.name)]
            {
                by_name.insert(name.to_ascii_lowercase(), index);
            }
        }
        Table { species, vanilla, by_name }
    }
}

fn plural_of_gendered(name: &str) -> String {
    [("ady", "adies"), ("man", "men"), ("bus", "bi"), ("ess", "esses")]
        .iter()
        .find_map(|(singular, plural)| Some(format!("{}{plural}", name.strip_suffix(singular)?)))
        .unwrap_or_else(|| format!("{name}s"))
}

impl Species {
    fn read(row: &'static str) -> Option<Species> {
        let cells: Vec<&str> = row.split('\t').collect();
        let [name, plural, gendered, level, speed, ac, attacks, traits] = cells[..] else {
            return None;
        };
        let attack = |text: &'static str| -> Option<Attack> {
            let (how, rest) = text.split_once('/')?;
            let (damage, dice) = rest.split_once('/')?;
            let (dice, sides) = dice.split_once('d')?;
            Some(Attack {
                how,
                damage,
                most: dice.parse::<i64>().ok()? * sides.parse::<i64>().ok()?,
            })
        };
        Some(Species {
            name,
            plural,
            gendered,
            listed_level: level.parse().ok()?,
            speed: speed.parse().ok()?,
            ac: ac.parse().ok()?,
            attacks: attacks.split(' ').filter_map(attack).collect(),
            traits: traits.split(',').filter_map(|name| name.parse().ok()).collect(),
        })
    }

    /// Every species of a ruleset, in the game's order.
    pub fn all(ruleset: Ruleset) -> &'static [Species] {
        let table = Table::of(ruleset);
        &table.species[..table.vanilla]
    }

    /// Looks a species up in any letter case, singular or plural, by its neutral or gendered name.
    pub fn find(name: &str, ruleset: Ruleset) -> Option<&'static Species> {
        let name = name.trim().to_ascii_lowercase();
        let name = name.strip_prefix("the ").unwrap_or(&name);
        let within = |ruleset: Ruleset| {
            let table = Table::of(ruleset);
            table.species.get(*table.by_name.get(name)?)
        };
        // 3.7 began with 3.6's names.
        within(ruleset).or_else(|| (ruleset == Ruleset::V37).then(|| within(Ruleset::V36))?)
    }

    /// Its name in the singular.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its base level.
    pub fn level(&self) -> i64 {
        if self.listed_level > TOP_LEVEL { (self.listed_level - 6) / 2 } else { self.listed_level }
    }

    /// The levels at which the game can create one. Growth and draining go beyond these.
    pub fn levels(&self) -> Span {
        match self.name {
            "Wizard of Yendor" => Span::new(self.level(), TOP_LEVEL),
            "ghost" => Span::new(1, 30),
            _ if self.is(Trait::Player) => Span::new(1, 30),
            _ if self.is(Trait::Shapechanger) => Span::new(0, TOP_LEVEL),
            _ => Span::new(self.level_at(0, 1), self.level_at(i64::from(i16::MAX), 30)),
        }
    }

    /// The level of one made at random, at this level difficulty and hero's experience level.
    pub fn level_at(&self, difficulty: i64, hero_level: i64) -> i64 {
        let base = self.level();
        if self.listed_level > TOP_LEVEL {
            return base;
        }
        let for_depth = if difficulty < base { -1 } else { (difficulty - base) / 5 };
        let for_hero = hero_level.saturating_sub(base).max(0) / 4;
        (base + for_depth + for_hero).clamp(0, (3 * base / 2).min(TOP_LEVEL))
    }

    pub(crate) fn is(&self, what: Trait) -> bool {
        self.traits.contains(&what)
    }

    pub(crate) fn uses_weapons(&self) -> bool {
        self.attacks.iter().any(|attack| attack.how == "weapon")
    }
}
