//! The items that score after an escape or ascension.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Serialize;
use strum::IntoStaticStr;

use super::{Change, Rules};
use crate::game::Ruleset;

/// How an item is scored and listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ItemKind {
    /// Scores its price. Glass has none.
    Gem,
    /// Scores its price.
    Amulet,
    /// Scores two and a half times its price, as do the three invocation items.
    Artifact,
}

/// A gem, amulet or artifact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// Its name, without "The" or "stone".
    pub name: &'static str,
    /// Its kind.
    pub kind: ItemKind,
    /// Its base price in zorkmids.
    pub cost: i64,
    /// Its weight; 100 gold pieces weigh 1.
    pub weight: i64,
}

const GLASS: &str = "worthless piece of glass";

#[rustfmt::skip]
const GEMS: [(&str, i64); 23] = [
    ("dilithium crystal", 4500), ("diamond", 4000), ("ruby", 3500), ("jacinth", 3250),
    ("sapphire", 3000), ("black opal", 2500), ("emerald", 2500), ("turquoise", 2000),
    ("citrine", 1500), ("aquamarine", 1500), ("amber", 1000), ("topaz", 900), ("jet", 850),
    ("opal", 800), ("chrysoberyl", 700), ("garnet", 700), ("amethyst", 600), ("jasper", 500),
    ("fluorite", 400), ("jade", 300), ("obsidian", 200), ("agate", 200), (GLASS, 0),
];

#[rustfmt::skip]
const AMULETS: [(&str, i64); 13] = [
    ("Amulet of Yendor", 30_000), ("amulet of ESP", 150), ("amulet of life saving", 150),
    ("amulet of strangulation", 150), ("amulet of restful sleep", 150),
    ("amulet versus poison", 150), ("amulet of change", 150), ("amulet of unchanging", 150),
    ("amulet of reflection", 150), ("amulet of magical breathing", 150),
    ("amulet of guarding", 150), ("amulet of flying", 150),
    ("cheap plastic imitation of the Amulet of Yendor", 0),
];

const NEW_IN_37: [&str; 2] = ["amulet of guarding", "amulet of flying"];

/// Name, cost and weight.
#[rustfmt::skip]
const ARTIFACTS: [(&str, i64, i64); 36] = [
    ("Book of the Dead", 10_000, 20), ("Stormbringer", 8000, 40), ("Grayswandir", 8000, 40),
    ("Platinum Yendorian Express Card", 7000, 1), ("Bell of Opening", 5000, 10),
    ("Candelabrum of Invocation", 5000, 10), ("Staff of Aesculapius", 5000, 40),
    ("Tsurugi of Muramasa", 4500, 60), ("Excalibur", 4000, 40), ("Mjollnir", 4000, 50),
    ("Vorpal Blade", 4000, 40), ("Longbow of Diana", 4000, 30),
    ("Eye of the Aethiopica", 4000, 20), ("Magicbane", 3500, 10),
    ("Master Key of Thievery", 3500, 3), ("Orb of Fate", 3500, 150), ("Frost Brand", 3000, 40),
    ("Fire Brand", 3000, 40), ("Demonbane", 2500, 40), ("Orb of Detection", 2500, 150),
    ("Heart of Ahriman", 2500, 10), ("Sceptre of Might", 2500, 30),
    ("Eyes of the Overworld", 2500, 3), ("Orcrist", 2000, 70), ("Mitre of Holiness", 2000, 50),
    ("Cleaver", 1500, 120), ("Werebane", 1500, 40), ("Sunsword", 1500, 40),
    ("Magic Mirror of Merlin", 1500, 13), ("Snickersnee", 1200, 40), ("Sting", 800, 10),
    ("Dragonbane", 500, 70), ("Grimtooth", 300, 10), ("Giantslayer", 200, 40),
    ("Ogresmasher", 200, 50), ("Trollsbane", 200, 120),
];

const REVISED_ARTIFACTS: [(&str, i64, i64); 4] = [
    ("Book of the Dead", 10_000, 50),
    ("Demonbane", 2500, 36),
    ("Mitre of Holiness", 2000, 40),
    ("Grimtooth", 1200, 10),
];

/// TNNT's own artifact, which is found by name but left out of the tables.
const SHIRT: Item =
    Item { name: "Really Cool Shirt", kind: ItemKind::Artifact, cost: 800, weight: 5 };

fn originals() -> impl Iterator<Item = Item> {
    let gems = GEMS.map(|(name, cost)| Item { name, kind: ItemKind::Gem, cost, weight: 1 });
    let amulets =
        AMULETS.map(|(name, cost)| Item { name, kind: ItemKind::Amulet, cost, weight: 20 });
    let artifacts =
        ARTIFACTS.map(|(name, cost, weight)| Item { name, kind: ItemKind::Artifact, cost, weight });
    gems.into_iter().chain(amulets).chain(artifacts)
}

/// Every spelling, in lower case.
static BY_NAME: LazyLock<HashMap<String, Item>> = LazyLock::new(|| {
    let mut by_name = HashMap::default();
    for item in originals().chain([SHIRT]) {
        let name = item.name.to_ascii_lowercase();
        let others = match item.kind {
            ItemKind::Gem => vec![
                format!("{name}s"),
                format!("{name}es"),
                name.replace("ruby", "rubies"),
                format!("{name} stone"),
                format!("{name} stones"),
            ],
            ItemKind::Amulet if item.cost == 0 => vec![name.replacen("imitation", "imitations", 1)],
            ItemKind::Amulet => vec![name.replacen("amulet", "amulets", 1)],
            ItemKind::Artifact => vec![format!("{name}s")],
        };
        by_name.extend(others.into_iter().chain([name]).map(|spelling| (spelling, item)));
    }
    by_name
});

impl Item {
    /// Every item that scores under these rules.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Item> {
        originals().filter_map(|item| item.under(rules))
    }

    /// Looks an item up in any letter case, singular or plural.
    pub fn find(name: &str, rules: &Rules) -> Option<Item> {
        let name = name.trim().to_ascii_lowercase();
        let is_glass = name.starts_with("worthless piece") && name.ends_with(" glass");
        let name = if is_glass || name == "glass" { GLASS } else { &name };
        BY_NAME.get(name.strip_prefix("the ").unwrap_or(name))?.under(rules)
    }

    /// What one of these adds to the score.
    pub fn points(&self) -> i64 {
        self.kind.points_for(self.cost)
    }

    /// Whether some build under these rules prices the item so.
    pub(crate) fn may_cost(&self, cost: i64, rules: &Rules) -> bool {
        let unrevised = || originals().any(|old| old.name == self.name && old.cost == cost);
        cost == self.cost || !rules.surely_has(Change::ItemsRevised) && unrevised()
    }

    fn under(mut self, rules: &Rules) -> Option<Item> {
        if rules.has(Change::ItemsRevised)
            && let Some(revised) = REVISED_ARTIFACTS.iter().find(|revised| revised.0 == self.name)
        {
            (_, self.cost, self.weight) = *revised;
        }
        (rules.ruleset() >= Ruleset::V37 || !NEW_IN_37.contains(&self.name)).then_some(self)
    }
}

impl ItemKind {
    pub(crate) fn points_for(self, cost: i64) -> i64 {
        if self == ItemKind::Artifact { cost.saturating_mul(5) / 2 } else { cost }
    }
}
