//! A bounded sample of the games that a model can learn from.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

use crate::audit::typical::file::MOST_FITS;
use crate::audit::typical::fit::{FEWEST_TURNS, Group};
use crate::audit::typical::is_comparable;
use crate::audit::typical::profile::Profile;
use crate::audit::{Exclusion, Game};

/// More games than this would not change a fit.
const MOST_SAMPLES: usize = 40_000;
/// No game has a longer version.
const LONGEST_VERSION: usize = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub profile: Profile,
    pub points: i64,
    /// A hash of the name.
    pub player: u64,
}

/// How many rows were read, by what became of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub usable: u64,
    /// Over within a few turns.
    pub short: u64,
    /// Without a version, turns, depth or hit points.
    pub lacking: u64,
    /// Flagged, overflowed, or not counted by the rules.
    pub barred: u64,
    /// Of a version that came after the most that a model holds.
    pub crowded_out: u64,
}

/// The games of each variant and version that have the lowest hashes. That is a fair sample, in
/// which neither the order of the logs nor a repeated game makes a difference.
#[derive(Debug, Default)]
pub(crate) struct History {
    pub(super) groups: BTreeMap<(String, String), BTreeMap<u64, Sample>>,
    pub counts: Counts,
}

impl History {
    pub(crate) fn of(games: &[Game<&str>]) -> History {
        let mut history = History::default();
        games.iter().for_each(|game| history.add(game));
        history
    }

    fn add(&mut self, game: &Game<&str>) {
        if game.verdict.is_flagged() {
            return self.counts.barred += 1;
        }
        let line = &game.fields;
        let group = Group::of(game).map(Group::names);
        let group = group.filter(|(_, version)| version.len() <= LONGEST_VERSION);
        let (Some((variant, version)), Some(profile), Some(points)) =
            (group, Profile::of(game, true), line.points)
        else {
            return self.counts.lacking += 1;
        };
        if profile.turns < FEWEST_TURNS {
            return self.counts.short += 1;
        }
        // Rules tell scum by its low score, so leaving it out would raise the model.
        let is_excluded = game.excluded.is_some_and(|reason| reason != Exclusion::Scum);
        if is_excluded || !is_comparable(game) {
            return self.counts.barred += 1;
        }
        self.counts.usable += 1;
        let player = hash(line.name.unwrap_or_default().as_bytes(), 0);
        let marks = [line.starttime, line.endtime, line.turns, line.maxhp, line.points];
        let key = marks.iter().fold(player, |key, n| hash(&n.unwrap_or(0).to_le_bytes(), key));
        let group = self.groups.entry((variant.to_owned(), version.to_owned())).or_default();
        keep(group, key, Sample { profile, points, player });
    }

    /// Takes in the games that came next.
    pub(crate) fn merge(&mut self, later: History) {
        let counts = &mut self.counts;
        counts.usable += later.counts.usable;
        counts.short += later.counts.short;
        counts.lacking += later.counts.lacking;
        counts.barred += later.counts.barred;
        for (name, samples) in later.groups {
            let group = self.groups.entry(name).or_default();
            samples.into_iter().for_each(|(key, sample)| keep(group, key, sample));
            self.drop_smallest_if_full();
        }
    }

    /// Damaged or forged lines can name any number of versions.
    fn drop_smallest_if_full(&mut self) {
        if self.groups.len() > MOST_FITS
            && let Some((name, _)) = self.groups.iter().min_by_key(|(_, samples)| samples.len())
            && let Some(dropped) = self.groups.remove(&name.clone())
        {
            self.counts.usable -= dropped.len() as u64;
            self.counts.crowded_out += dropped.len() as u64;
        }
    }
}

fn keep(group: &mut BTreeMap<u64, Sample>, key: u64, sample: Sample) {
    let is_full = group.len() == MOST_SAMPLES;
    if is_full && group.last_key_value().is_some_and(|(&highest, _)| key >= highest) {
        return;
    }
    group.entry(key).or_insert(sample);
    if group.len() > MOST_SAMPLES {
        group.pop_last();
    }
}
