//! Which witnesses a game has for each fact, and how far each is to be believed.
//!
//! A table is a `match`. A game's own lists where it departs from the one that it builds on.

use crate::game::statement::Witness::*;
use crate::game::statement::{Fact, Witness};
use crate::game::{Achievement, Day};

/// The table for a build of this day.
pub(crate) type Witnesses = fn(&Fact, Witness, Day) -> Says;

/// What a statement tells of the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Says {
    Exactly,
    /// The truth can be more. Of a yes or no, only the yes counts.
    AtLeast,
    /// The truth can be less. Of a yes or no, only the no counts.
    AtMost,
    /// The game lacks this witness, or writes it wrongly.
    Nothing,
}

pub(crate) fn none(_: &Fact, _: Witness, _: Day) -> Says {
    Says::Nothing
}

/// The figures that the line and the final lines both take from the ended game.
pub(crate) fn closing(fact: &Fact, witness: Witness, _: Day) -> Says {
    match (fact, witness) {
        (
            Fact::Points | Fact::Turns | Fact::Ending | Fact::MaxHitPoints | Fact::Gold,
            Line | FinalLines,
        )
        | (Fact::Version, Line | Header)
        | (Fact::StartingAlignment, Line) => Says::Exactly,
        _ => Says::Nothing,
    }
}

/// What no fork has been seen to change.
pub(crate) fn inherited(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::Turns, Attributes)
        | (Fact::Ending, Attributes | Tombstone | Overview)
        | (Fact::Gold, Inventory)
        | (Fact::Duration, Line | Clock)
        | (Fact::Converted, Line | Attributes)
        | (Fact::Vanquished, Vanquished | VanquishedTotal)
        | (Fact::Species, Vanquished | NoTotal) => Says::Exactly,
        // A screen can be a few turns old.
        (Fact::Turns, Status | Events) => Says::AtLeast,
        _ => closing(fact, witness, day),
    }
}

/// The hero and the twelve conducts, by which a dumplog is also told from another game's.
pub(crate) fn hero(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::Role | Fact::Race | Fact::Gender | Fact::Alignment, Line | Header)
        | (Fact::StartingGender | Fact::StartingAlignment | Fact::Mode, Line | Attributes)
        | (Fact::Level, Line | FinalLines)
        | (Fact::Experience, Line | Attributes)
        | (Fact::Conduct(_), Line | Conducts) => Says::Exactly,
        _ => inherited(fact, witness, day),
    }
}

/// NetHack 3.4.3 with nethack.alt.org's dumplog.
pub(crate) fn original(fact: &Fact, witness: Witness, day: Day) -> Says {
    use Achievement::{ConsultedTheOracle, DefeatedMedusa, ReadADiscworldNovel};
    match (fact, witness) {
        // Other games give these bits other meanings.
        (Fact::Achievement(ConsultedTheOracle | ReadADiscworldNovel), _) => Says::Nothing,
        (Fact::Points, TopTen)
        | (Fact::Turns, Status)
        | (Fact::Ending, Killer)
        | (Fact::Deaths, Line | Attributes)
        | (Fact::Branch | Fact::Depth, Line | FinalLines)
        | (Fact::DeepestLevel, Line | Overview)
        | (Fact::Achievement(_), Line)
        | (Fact::Achievement(DefeatedMedusa) | Fact::Slain(_), Vanquished)
        | (Fact::Contents, Inventory | Containers) => Says::Exactly,
        _ => hero(fact, witness, day),
    }
}

/// The counts and lists that UnNetHack added to the line, and that later games took up.
pub(crate) fn extended(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        (Fact::Achievement(one), _) if *one > Achievement::DefeatedMedusa => Says::Nothing,
        (Fact::Conduct(_), LineLists | LineCounts)
        | (Fact::Achievement(_), LineLists | Achievements)
        | (Fact::Wishes, LineCounts | Conducts)
        | (Fact::Slain(_), LineCounts)
        | (Fact::PlayingTime, Line | Attributes | Times) => Says::Exactly,
        _ => later(fact, witness, day),
    }
}

/// NetHack 3.6, and TNNT on it.
pub(crate) fn later(fact: &Fact, witness: Witness, day: Day) -> Says {
    use Achievement::{EnteredElementalPlanes, EnteredGehennom};
    match (fact, witness) {
        (Fact::Gold, Tombstone | Attributes)
        | (Fact::LooseGold, Inventory | Attributes)
        | (Fact::PlayingTime, Line | Attributes)
        | (Fact::Deaths | Fact::BonesLevels, LineTnnt)
        | (Fact::TnntAchievements(_), LineTnnt | Achievements) => Says::Exactly,
        // An HTML dumplog can show the screen as it was last drawn.
        (Fact::Turns, Status) => Says::AtLeast,
        (Fact::LooseGold, Status) => Says::AtMost,
        (Fact::Achievement(EnteredGehennom | EnteredElementalPlanes), Overview) => Says::AtMost,
        // The sentences were read in the builds of 2025 and 2026.
        (Fact::ServerConduct(_), LineTnnt | Conducts) if day >= Day(2025_10_01) => Says::Exactly,
        _ => original(fact, witness, day),
    }
}

/// NetHack 3.7 and 5.0, and TNNT on 5.0.
pub(crate) fn latest(fact: &Fact, witness: Witness, day: Day) -> Says {
    match (fact, witness) {
        // The achievements were reworked several times in 2020.
        _ if day < Day(2021_02_01) => later(fact, witness, day),
        (Fact::Achievement(_), Line | LineLists | Achievements)
        | (Fact::ServerConduct(_), LineLists | Conducts)
        | (Fact::BonesLevels, LineCounts | Attributes)
        | (Fact::Ending, Events) => Says::Exactly,
        // Each unique monster's first death is a major event, whoever caused it.
        (Fact::Slain(_), Events) if day >= Day(2023_07_02) => Says::Exactly,
        (Fact::Deaths | Fact::Wishes, Events) => Says::AtLeast,
        _ => extended(fact, witness, day),
    }
}
