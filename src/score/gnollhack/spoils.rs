//! What the hero's role scores for: items, spells, kills or selfies.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use super::edition::{Edition, ROLE_CAP, SPOILS};
use crate::game::scoresheet::{Deeds, RoleScore, Spoil};
use crate::game::{Alignment, Dumplog, Role, Slain, Span};
use crate::score::limits::Differences;
use crate::score::tsv::{self, List};

#[derive(Deserialize)]
pub(super) struct Species {
    /// Singular and plural, for each sex.
    pub names: List<String, '|'>,
    pub difficulty: i64,
    pub unique: bool,
    /// The alignments in which a Knight is paid for it.
    pub knight: List<Alignment, ','>,
}

#[derive(Deserialize)]
pub(super) struct Spell {
    pub name: String,
    pub level: i64,
    pub school: String,
}

pub(super) static SPECIES: LazyLock<Vec<Species>> =
    LazyLock::new(|| tsv::rows(include_str!("species.tsv")));
static SPELLS: LazyLock<Vec<Spell>> = LazyLock::new(|| tsv::rows(include_str!("spells.tsv")));

static BY_NAME: LazyLock<HashMap<String, &Species>> = LazyLock::new(|| {
    let names = |one: &'static Species| {
        one.names.0.iter().map(move |name| (tsv::key(name).into_owned(), one))
    };
    SPECIES.iter().flat_map(names).collect()
});

impl Species {
    /// What so many of them earn a Knight or a Tourist.
    pub(super) fn worth(&self, count: i64, role: Role, edition: Edition) -> i64 {
        let (spoil, count) = match role {
            Role::Tourist => (Spoil::Selfie, 1),
            _ if self.unique => (Spoil::Unique, 1),
            _ => (Spoil::Monster, count.clamp(0, 255)),
        };
        count * (self.difficulty + 1) * edition.pay(role, spoil)
    }
}

/// The points for a role's spoils, before its quest is added and the cap applied.
#[derive(Clone, Copy)]
pub(super) struct Spoils {
    pub range: Span,
    /// They differ from the least by a multiple of this.
    pub step: i64,
    /// What the dumplog's lists come to.
    pub listed: Option<i64>,
}

impl Spoils {
    pub(super) const fn exactly(points: i64) -> Spoils {
        Spoils { range: Span::exactly(points), step: 1, listed: Some(points) }
    }

    /// What any hero of the role can have.
    pub(super) fn any(role: Role, edition: Edition) -> Spoils {
        let pays = SPOILS.iter().filter(|row| row.0 == role).map(|row| edition.figure(row.2));
        let step = match (role, pays.fold(0, common_divisor)) {
            _ if edition == Edition::UNSETTLED => 1,
            (_, 0) => return Spoils::exactly(0),
            // These two roles keep a running sum, which can have begun at an earlier release's rates.
            (Role::Knight | Role::Tourist, _) if edition != Edition::RECORDED => 5,
            (_, step) => step,
        };
        let most = edition.role_cap();
        let most = if most == i64::MAX { most } else { (most + step - 1) / step * step };
        Spoils { range: Span::new(0, most), step, listed: None }
    }

    /// The part that lies within `bounds`, or the nearest step where none does.
    fn within(self, bounds: Span) -> Spoils {
        let min = bounds.min.clamp(0, self.range.max).saturating_add(self.step - 1) / self.step
            * self.step;
        let max = bounds.max.min(self.range.max) / self.step * self.step;
        Spoils { range: Span::new(min, max.max(min)), ..self }
    }
}

fn common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

/// A dumplog's account of the spoils of one role under one edition.
pub(super) struct Account<'a> {
    pub role: Role,
    pub edition: Edition,
    /// The points for the role's quest.
    pub quest: i64,
    pub dumplog: &'a Dumplog,
    pub deeds: &'a Deeds,
}

impl Account<'_> {
    pub(super) fn spoils(&self, found: &mut Differences) -> Spoils {
        let any = Spoils::any(self.role, self.edition);
        let section =
            self.deeds.role_score.as_ref().filter(|_| self.edition >= Edition::LISTS_SPOILS);
        let Some(section) = section.filter(|_| any.range != Span::ZERO) else { return any };
        let (bounds, listed) = match self.role {
            Role::Knight | Role::Tourist => self.by_species(section, found),
            Role::Healer | Role::Priest | Role::Wizard => self.by_spells(section),
            _ => self.by_counts(section, found),
        }
        .unzip();
        // The tables of species and spells are the recorded release's.
        let takes_table = BY_TABLE.iter().any(|&spoil| self.edition.pay(self.role, spoil) > 0);
        let is_sure = self.edition == Edition::RECORDED || !takes_table;
        let bounds = bounds.filter(|_| is_sure).unwrap_or(Span::at_least(0));
        let by_percent = section.percent.map_or(Span::at_least(0), |percent| {
            let each = ROLE_CAP / 100;
            let total = if percent.value < 100 {
                Span::new(each * percent.value, each * percent.value + each - 1)
            } else {
                Span::at_least(ROLE_CAP)
            };
            let unlisted = self.sum(section, |spoil| UNSHARED.contains(&spoil));
            total - Span::exactly(self.quest) + Span::exactly(unlisted)
        });
        found.hold("role points", ("the role's lists", bounds), ("its percentage", by_percent));
        Spoils { listed, ..any.within(bounds.overlap(by_percent).unwrap_or(bounds)) }
    }

    fn sum(&self, section: &RoleScore, is_wanted: impl Fn(Spoil) -> bool) -> i64 {
        let counts =
            section.counts.iter().map(|seen| seen.value).filter(|&(spoil, _)| is_wanted(spoil));
        let points =
            counts.map(|(spoil, count)| count.saturating_mul(self.edition.pay(self.role, spoil)));
        points.fold(0, i64::saturating_add)
    }

    fn by_counts(&self, section: &RoleScore, found: &mut Differences) -> Option<(Span, i64)> {
        section.counts.first()?;
        let points = self.sum(section, |_| true);
        if self.role == Role::Rogue {
            let worth = points / self.edition.pay(Role::Rogue, Spoil::Valuables);
            let gold = Span::at_least(self.dumplog.closing.gold.value);
            found.hold("valuables", ("the role score", worth), ("the final lines", gold));
        }
        Some((Span::exactly(points), points))
    }

    fn by_species(&self, section: &RoleScore, found: &mut Differences) -> Option<(Span, i64)> {
        let sum = |list: &[Slain], is_paid: &dyn Fn(&Species) -> bool| {
            let worth = |slain: &Slain| {
                let species = BY_NAME.get(&*tsv::key(&slain.name))?;
                Some(if is_paid(species) {
                    species.worth(slain.count, self.role, self.edition)
                } else {
                    0
                })
            };
            list.iter().map(worth).sum::<Option<i64>>()
        };
        let is_bounty = |species: &Species| {
            self.dumplog.alignment.is_some_and(|own| species.knight.0.contains(&own))
        };
        let vanquished = self
            .dumplog
            .vanquished
            .as_ref()
            .filter(|_| self.role == Role::Knight && self.dumplog.alignment.is_some());
        let vanquished = vanquished.and_then(|list| sum(&list.entries, &is_bounty));
        let Some(list) = &section.species else {
            // A neutral Knight's are not listed. A monster that was polymorphed for good counts as
            // vanquished and pays nothing, a gap that only printing the list mends.
            return vanquished.map(|most| (Span::new(0, most), most));
        };
        let points = sum(list, &|_| true)?;
        if let Some(vanquished) = vanquished.filter(|_| self.edition == Edition::RECORDED) {
            found.hold(
                "role points",
                ("the role's lists", points),
                ("the vanquished list", vanquished),
            );
        }
        Some((Span::exactly(points), points))
    }

    /// No dumplog tells which spells were known at the start. They are listed first, unless the
    /// player has sorted them.
    fn by_spells(&self, section: &RoleScore) -> Option<(Span, i64)> {
        let new = usize::try_from(section.counts.first()?.value.1).ok()?;
        let known = self
            .deeds
            .spells
            .iter()
            .map(|name| SPELLS.iter().find(|spell| spell.name.eq_ignore_ascii_case(name)));
        let known: Vec<&Spell> =
            if new == 0 { Vec::new() } else { known.take(SPELLS.len()).collect::<Option<_>>()? };
        let pay = self.edition.pay(self.role, Spoil::Spell);
        let scoring = known.iter().filter(|spell| self.deeds.schools.contains(&spell.school));
        let mut points: Vec<i64> = scoring.map(|spell| pay * (spell.level + 2)).collect();
        let old = points.len().checked_sub(new)?;
        let listed = points[old..].iter().sum();
        points.sort_unstable();
        Some((Span::new(points[..new].iter().sum(), points[old..].iter().sum()), listed))
    }
}

/// The spoils whose worth takes a table.
const BY_TABLE: [Spoil; 3] = [Spoil::Spell, Spoil::Monster, Spoil::Selfie];

/// These score, but the percentage leaves them out.
const UNSHARED: [Spoil; 2] = [Spoil::Sarcophagus, Spoil::MummyWrapping];
