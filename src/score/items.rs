//! The items that score after an escape or ascension.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::rulebook::Quirk;
use super::{Change, Rules, tsv};

/// How an item is scored and listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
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

const AMULET: &str = "Amulet of Yendor";

/// A row of an `items.tsv`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: String,
    kind: ItemKind,
    cost: i64,
    weight: i64,
    /// The change that ended this row, and the one that began it.
    until: Option<Change>,
    since: Option<Change>,
    /// A tournament's own, which is found by name but left out of the tables.
    #[serde(default)]
    guest: bool,
}

impl Row {
    fn holds(&self, rules: &Rules) -> bool {
        let is_kit = self.name == AMULET && rules.has_quirk(Quirk::BornWithAmulet);
        !is_kit
            && self.since.is_none_or(|change| rules.has(change))
            && self.until.is_none_or(|change| !rules.has(change))
    }
}

/// What an amulet can be made of.
#[derive(Debug)]
pub(super) struct Material {
    pub name: &'static str,
    /// The price of an ordinary amulet in it, where that is not the table's.
    pub amulet_cost: Option<i64>,
}

impl Material {
    /// The usual ones, in a game where they do not change a price.
    #[rustfmt::skip]
    pub(super) const UNPRICED: [Material; 12] = {
        const fn of(name: &'static str) -> Material { Material { name, amulet_cost: None } }
        [of("iron"), of("metal"), of("copper"), of("silver"), of("gold"), of("platinum"),
         of("mithril"), of("bone"), of("wooden"), of("stone"), of("glass"), of("plastic")]
    };

    pub(super) const fn priced(name: &'static str, amulet_cost: i64) -> Material {
        Material { name, amulet_cost: Some(amulet_cost) }
    }
}

/// One game's items, by name.
#[derive(Debug)]
pub(crate) struct Treasury {
    rows: Vec<Row>,
    /// Every spelling in lower case, and the rows of that item.
    by_name: HashMap<String, Vec<usize>>,
    materials: &'static [Material],
}

impl Treasury {
    pub(super) fn read(table: &str, materials: &'static [Material]) -> Treasury {
        let rows: Vec<Row> = tsv::rows(table);
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::default();
        for (index, row) in rows.iter().enumerate() {
            let name = tsv::key(&row.name).into_owned();
            let others = match row.kind {
                ItemKind::Gem => vec![
                    format!("{name}s"),
                    format!("{name}es"),
                    name.replace("ruby", "rubies"),
                    format!("{name} stone"),
                    format!("{name} stones"),
                ],
                ItemKind::Amulet if name.contains("imitation") => {
                    vec![name.replacen("imitation", "imitations", 1)]
                }
                ItemKind::Amulet => vec![name.replacen("amulet", "amulets", 1)],
                ItemKind::Artifact => vec![format!("{name}s")],
            };
            for spelling in others.into_iter().chain([name]) {
                by_name.entry(spelling).or_default().push(index);
            }
        }
        Treasury { rows, by_name, materials }
    }

    fn named(&'static self, name: &str) -> impl Iterator<Item = &'static Row> {
        self.by_name.get(name).into_iter().flatten().map(|&index| &self.rows[index])
    }

    fn find(&'static self, name: &str, rules: &Rules) -> Option<Item> {
        let plain = |name: &str| self.named(name).find(|row| row.holds(rules)).map(Item::of);
        plain(name).or_else(|| {
            let (word, rest) = name.split_once(' ')?;
            let material = self.materials.iter().find(|material| material.name == word)?;
            let item = plain(rest).filter(|item| item.name.starts_with("amulet"))?;
            Some(Item { cost: material.amulet_cost.unwrap_or(item.cost), ..item })
        })
    }
}

impl Item {
    fn of(row: &'static Row) -> Item {
        Item { name: &row.name, kind: row.kind, cost: row.cost, weight: row.weight }
    }

    /// Every item that scores under these rules.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Item> {
        let rows = rules.book().items.into_iter().flat_map(|treasury| &treasury.rows);
        rows.filter(|row| !row.guest && row.holds(rules)).map(Item::of)
    }

    /// Whether the name of some item with a price starts so.
    pub(crate) fn any_starts_with(start: &str, rules: &Rules) -> bool {
        let mut rows = rules.book().items.into_iter().flat_map(|treasury| &treasury.rows);
        let first = start.as_bytes().first();
        let starts_so = |name: &str| name.as_bytes().first() == first && name.starts_with(start);
        rows.any(|row| starts_so(&row.name) && row.cost > 0 && !row.guest && row.holds(rules))
    }

    /// Looks an item up in any letter case, singular or plural. An amulet's material may come first.
    pub fn find(name: &str, rules: &Rules) -> Option<Item> {
        let name = tsv::key(name);
        let is_glass = name.starts_with("worthless piece") && name.ends_with(" glass");
        rules.book().items?.find(if is_glass || name == "glass" { GLASS } else { &name }, rules)
    }

    /// What one of these adds to the score.
    pub fn points(&self) -> i64 {
        self.kind.points_for(self.cost)
    }

    /// Whether some build under these rules prices the item so.
    pub(crate) fn may_cost(&self, cost: i64, rules: &Rules) -> bool {
        let may_linger = |row: &Row| row.until.is_some_and(|change| !rules.surely_has(change));
        let is_old_price = |treasury: &'static Treasury| {
            treasury.named(&tsv::key(self.name)).any(|row| row.cost == cost && may_linger(row))
        };
        cost == self.cost || rules.book().items.is_some_and(|treasury| is_old_price(treasury))
    }
}

impl ItemKind {
    pub(crate) fn points_for(self, cost: i64) -> i64 {
        if self == ItemKind::Artifact { cost.saturating_mul(5) / 2 } else { cost }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Day, Ruleset};

    #[test]
    fn rules_within_37_go_by_date() {
        let rules = Rules::new(Ruleset::V37);
        let grimtooth = |day| Item::find("Grimtooth", &rules.on(Day(day))).unwrap().points();
        assert_eq!([grimtooth(2024_01_01), grimtooth(2025_06_01)], [750, 3000]);
    }
}
