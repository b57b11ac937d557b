//! The rules that some games have and others lack.

use strum::EnumCount;

use crate::game::Day;

/// A rule that NetHack 3.4.3 lacks. A rulebook has one only if it lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Change {
    /// There are novels, and a scroll of taming can identify itself.
    NovelsAndTaming,
    /// Levels in branches that go up get harder on the way.
    ClimbingDifficulty,
    /// A god's bolt, or a monster that dies curing itself, pays a pacifist.
    PacifistsArePaid,
    /// A wand that the hero has never seen stays unknown, and so pays on every zap.
    UnseenWandsStayUnknown,
    /// A wand with no direction pays only a hero who has seen it.
    UndirectedWandsMustBeSeen,
    /// A scroll of teleportation identifies itself to a confused reader too.
    ConfusedTeleportIdentifies,
    /// There are amulets of guarding and of flying.
    MoreAmulets,
    /// Erinyes grow with the hero's abuse of alignment.
    ErinyesGrow,
    /// The xlogfile and the dumplog record the Oracle and novels.
    MoreAchievements,
    /// Amnesia and mind flayers no longer erase discoveries or maps.
    DiscoveriesKept,
    RemoveCurseIdentifies,
    DisarmingPays,
    TouristExperience,
    HealerExperience,
    /// Grimtooth costs 1,200, and not 300; some items weigh differently; there is a wand of stasis.
    ItemsRevised,
    DeadCatPays,
    LiveCatPays,
    /// A ring of aggravate monster doubles the level's difficulty.
    AggravationDoubles,
    /// A hangup does not save the game in the middle of a prompt.
    HangupWaits,
    /// The `ascended` achievement is set as the game ends, and not at the offering before it.
    WinRecordedAtEnd,
    /// The status line's score leaves out the gold in containers that the hero has not looked into.
    StatusHidesUnseenGold,
    /// Gehennom and the Planes are fifteen levels harder than their depth.
    HarderGehennom,
    /// Spells and races give a monster a better armour class than its species and level do.
    ArmourVaries,
    /// The kills of a summoned sphere pay the hero, who stays a pacifist.
    SpheresArePaid,
    /// Some artifacts cost a hundred times their base item, which differs from game to game.
    ArtifactPricesVary,
}

/// The day on which each change entered a game's source, if it did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Changes([Option<Day>; Change::COUNT]);

impl Changes {
    pub(super) const NONE: Changes = Changes([None; Change::COUNT]);

    /// Adds changes that every build has.
    pub(super) const fn with(mut self, changes: &[Change]) -> Changes {
        let mut index = 0;
        while index < changes.len() {
            self = self.since(Day::FIRST, changes[index]);
            index += 1;
        }
        self
    }

    /// Adds a change that only builds from `day` on can have.
    pub(super) const fn since(mut self, day: Day, change: Change) -> Changes {
        self.0[change as usize] = Some(day);
        self
    }

    pub(super) fn arrival(&self, change: Change) -> Option<Day> {
        self.0[change as usize]
    }
}
