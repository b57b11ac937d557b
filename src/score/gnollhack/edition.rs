//! What each thing is worth, release by release.

use crate::game::Role::{self, *};
use crate::game::scoresheet::Spoil;
use crate::score::Release;

/// A version and its edit: 4.1.3 edit 43 is 13_043.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edition(i64);

/// A figure, from each of these editions on, the newest first. Before the last it was 0.
type History = &'static [(i64, i64)];

const MAJOR: History = &[(13_043, 50_000), (0, 10_000)];
const MINOR: History = &[(0, 5000)];

/// By their bit in `achieve`. Bits 6 and 7 say where the game ended, and 26 and 27 what was entered.
#[rustfmt::skip]
pub(super) const ACHIEVEMENTS: [(&str, History); 31] = [
    ("bell", MAJOR), ("gehennom", MAJOR), ("candelabrum", MAJOR), ("book", MAJOR),
    ("invocation", MAJOR), ("amulet", MAJOR),
    ("", &[(13_043, 0), (0, 10_000)]), ("", &[(13_043, 0), (0, 10_000)]),
    ("ascended", MAJOR), ("gladstone", MAJOR), ("sokoban-prize", MAJOR), ("medusa", MAJOR),
    ("yacc", MAJOR), ("prime-codex", MAJOR), ("oracle", MINOR), ("novel", MINOR), ("mines", MINOR),
    ("mine-town", MINOR), ("shop", MINOR), ("temple", MINOR), ("sokoban", MINOR), ("big-room", MINOR),
    ("castle-tune", &[(20_007, 50_000), (0, 5000)]),
    ("circular-dungeon", MINOR), ("modron", MINOR), ("pastures", MINOR),
    ("planes", &[(13_043, 50_000), (0, 5000)]), ("astral", &[(13_043, 50_000), (0, 5000)]),
    ("role-quest", &[(13_042, 0), (0, 10_000)]),
    ("crowned", MAJOR), ("demogorgon", MAJOR),
];

/// Each conduct's weight, by its bit in `conduct`.
#[rustfmt::skip]
pub(super) const CONDUCTS: [(&str, History); 19] = [
    ("foodless", &[(0, 50)]), ("vegan", &[(13_045, 10), (0, 15)]), ("vegetarian", &[(0, 10)]),
    ("atheist", &[(0, 15)]), ("weaponless", &[(13_045, 5), (13_042, 20), (0, 15)]),
    ("pacifist", &[(0, 60)]), ("illiterate", &[(0, 30)]), ("polyless", &[(0, 2)]),
    ("polyselfless", &[(0, 2)]), ("wishless", &[(13_045, 15), (0, 10)]),
    ("artiwishless", &[(13_045, 5), (0, 2)]), ("genocideless", &[(13_045, 15), (0, 10)]),
    ("blind", &[(0, 80)]), ("nudist", &[(0, 60)]), ("elberethless", &[(20_000, 10)]),
    ("conflictless", &[(20_000, 15)]), ("never-died", &[(20_000, 10)]),
    ("petless", &[(20_019, 2)]), ("boneless", &[(20_019, 2)]),
];

/// What a role earns for one of a kind. A spell's is for each of its level + 2, and a species' for
/// each of its difficulty + 1.
pub(super) const SPOILS: [(Role, Spoil, History); 21] = [
    (Archeologist, Spoil::Artifact, &[(13_044, 30_000), (13_043, 40_000)]),
    (Archeologist, Spoil::HistoricStatue, &[(20_120, 30_000), (20_020, 15_000)]),
    (Archeologist, Spoil::Sarcophagus, &[(20_120, 120_000)]),
    (Archeologist, Spoil::MummyWrapping, &[(20_120, 5000)]),
    (Archeologist, Spoil::Art, &[(20_120, 60), (20_020, 10)]),
    (Barbarian, Spoil::Prize, &[(13_043, 30_000)]),
    (Caveman, Spoil::LifeSaving, &[(13_052, 75_000), (13_043, 70_000)]),
    (Caveman, Spoil::Amulet, &[(13_045, 15_000)]),
    (Healer, Spoil::Spell, &[(13_043, 2000)]),
    (Knight, Spoil::Unique, &[(20_133, 750), (13_046, 200), (13_043, 100)]),
    (Knight, Spoil::Monster, &[(20_133, 100), (13_046, 50), (13_043, 5)]),
    (Priest, Spoil::Spell, &[(13_043, 1500)]),
    (Ranger, Spoil::Prize, &[(13_043, 40_000)]),
    (Ranger, Spoil::Ammo, &[(13_043, 2000)]),
    (Rogue, Spoil::Valuables, &[(20_128, 5), (0, 1)]),
    (Samurai, Spoil::Prize, &[(13_043, 50_000)]),
    (Samurai, Spoil::Ammo, &[(13_043, 1500)]),
    (Tourist, Spoil::Selfie, &[(20_120, 200), (13_049, 100), (13_043, 85), (13_041, 35), (0, 100)]),
    (Valkyrie, Spoil::Prize, &[(13_052, 75_000), (13_044, 60_000), (13_043, 40_000)]),
    (Valkyrie, Spoil::Ammo, &[(13_043, 1000)]),
    (Wizard, Spoil::Spell, &[(13_043, 1000)]),
];

/// The most that a role scores.
pub(super) const ROLE_CAP: i64 = 600_000;

impl Edition {
    /// The newest that is known, and the one whose games were recorded.
    pub(super) const RECORDED: Edition = Edition(30_011);
    /// Its role scores went by shop prices, so it has a floor only.
    pub(super) const UNSETTLED: Edition = Edition(13_042);
    /// From this one on, the dumplog's `Role score:` is as it is today.
    pub(super) const LISTS_SPOILS: Edition = Edition(13_055);
    /// The first whose conducts' bits are all as they are today.
    pub(super) const ALL_CONDUCTS: Edition = Edition(20_020);

    /// `None` where the rules are not known. No line has an `edit` before 4.1.3's 24th.
    pub(super) fn of(version: &str, edit: Option<i64>) -> Option<Edition> {
        let release = Release::of(version)?;
        let is = |known: &str| Release::of(known) == Some(release);
        let series = [("4.3.0", 30), ("4.2.0", 20), ("4.1.3", 13), ("4.1.2", 12)];
        let (_, series) = series.into_iter().find(|(known, _)| is(known))?;
        let edit = edit.or((series < 20).then_some(0)).filter(|edit| (0..1000).contains(edit))?;
        Some(Edition(1000 * series + edit)).filter(|&edition| edition <= Edition::RECORDED)
    }

    /// A build from the middle of an edit can still have the rules of the one before.
    pub(super) fn before(self) -> Option<Edition> {
        (self < Edition::RECORDED && self.0 > 12_000).then_some(Edition(self.0 - 1))
    }

    pub(super) fn figure(self, history: History) -> i64 {
        history.iter().find(|&&(since, _)| self.0 >= since).map_or(0, |&(_, figure)| figure)
    }

    /// The sum of a table's figures for the bits that are set.
    pub(super) fn sum(self, table: &[(&str, History)], bits: u64) -> i64 {
        let set = table.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0);
        set.map(|(_, (_, history))| self.figure(history)).sum()
    }

    pub(super) fn pay(self, role: Role, spoil: Spoil) -> i64 {
        let row = SPOILS.iter().find(|row| (row.0, row.1) == (role, spoil));
        row.map_or(0, |row| self.figure(row.2))
    }

    pub(super) fn role_quest(self, role: Role) -> i64 {
        self.figure(match role {
            Archeologist => &[(13_044, 60_000), (13_043, 80_000)],
            Barbarian | Monk => &[(13_043, 60_000)],
            Caveman | Ranger | Valkyrie => &[(13_043, 40_000)],
            Healer | Priest | Rogue | Wizard => &[(13_043, 50_000)],
            Knight => &[(20_133, 60_000), (13_043, 50_000)],
            Samurai => &[(13_043, 100_000)],
            Tourist => &[(20_120, 100_000), (13_043, 50_000)],
        })
    }

    pub(super) fn role_cap(self) -> i64 {
        self.figure(&[(13_043, ROLE_CAP), (0, i64::MAX)])
    }

    /// The points for each unit of the conducts' weight.
    pub(super) fn per_weight(self) -> i64 {
        self.figure(&[(13_043, 10_000), (0, 5000)])
    }

    /// What a Monk's role adds to that.
    pub(super) fn monk_per_weight(self) -> i64 {
        self.figure(&[(13_043, 5000)])
    }

    /// The weight lost for ending in another alignment, and again for having converted.
    pub(super) fn penalty(self) -> i64 {
        self.figure(&[(13_043, 20)])
    }

    /// The points for carrying the Prime Codex at the end.
    pub(super) fn carried_codex(self) -> i64 {
        self.figure(&[(13_030, 0), (0, 10_000)])
    }

    /// What modern mode divides by: it triples with each death at first, and then grows evenly.
    pub(super) fn divisor(self, deaths: i64) -> f64 {
        let tripling = self.figure(&[(20_022, 2), (0, 6)]);
        let later = deaths.saturating_sub(tripling).max(0).saturating_add(1);
        3_i64.pow(deaths.clamp(0, tripling) as u32 + 1) as f64 * later as f64
    }
}
