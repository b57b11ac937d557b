//! One game's species, by name.

use foldhash::HashMap;

use super::species::Row;
use super::tsv::{self, key};
use super::{Species, Trait};

#[derive(Debug, Default)]
pub(crate) struct Bestiary {
    /// The game's own in its order, and then those that are only found by name.
    species: Vec<Species>,
    listed: usize,
    /// Every spelling, in lower case.
    by_name: HashMap<String, usize>,
}

impl Bestiary {
    /// Reads a `species.tsv`. Where it serves several versions, the first of `versions` is the one
    /// to list, and the others lend the names that it lacks.
    pub(super) fn read(table: &str, versions: &[&str]) -> Bestiary {
        let rows: Vec<Row> = tsv::rows(table);
        let is_of = |row: &Row, version: Option<&&str>| {
            row.versions
                .as_ref()
                .zip(version)
                .is_none_or(|(own, version)| own.0.iter().any(|one| one == version))
        };
        let mut bestiary = Bestiary::default();
        rows.iter()
            .filter(|row| is_of(row, versions.first()))
            .for_each(|row| bestiary.add(row, true));
        bestiary.listed = bestiary.species.iter().take_while(|one| !one.is(Trait::Guest)).count();
        for version in versions.iter().skip(1) {
            rows.iter()
                .filter(|row| is_of(row, Some(version)))
                .for_each(|row| bestiary.add(row, false));
        }
        bestiary
    }

    /// For a game whose monsters' armour class improves with their level.
    pub(super) fn with_ac_bonus(mut self, at_level: fn(i64) -> i64) -> Bestiary {
        self.species.iter_mut().for_each(|species| species.ac_bonus = at_level);
        self
    }

    fn add(&mut self, row: &Row, replaces: bool) {
        let (species, index) = (Species::of(row), self.species.len());
        let name = species.name();
        let gendered =
            row.gendered.0.iter().flat_map(|name| [name.clone(), plural_of_gendered(name)]);
        // Builds disagree on some plurals, such as "dingos" and "Nazguls".
        let own = [name.to_owned(), row.plural.clone(), format!("{name}s"), format!("{name}es")];
        for spelling in gendered.chain(own) {
            let entry = self.by_name.entry(key(&spelling).into_owned());
            entry.and_modify(|old| *old = if replaces { index } else { *old }).or_insert(index);
        }
        self.species.push(species);
    }

    pub(super) fn listed(&self) -> &[Species] {
        &self.species[..self.listed]
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Species> {
        // Most names are keys as they stand.
        self.species.get(*self.by_name.get(name).or_else(|| self.by_name.get(&*key(name)))?)
    }
}

fn plural_of_gendered(name: &str) -> String {
    [("ady", "adies"), ("man", "men"), ("bus", "bi"), ("ess", "esses")]
        .iter()
        .find_map(|(singular, plural)| Some(format!("{}{plural}", name.strip_suffix(singular)?)))
        .unwrap_or_else(|| format!("{name}s"))
}
