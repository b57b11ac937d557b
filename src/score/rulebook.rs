//! All that one game's scoring depends on, as one value.

pub(crate) mod play;
pub(crate) mod witnesses;

use std::sync::LazyLock;

use super::bestiary::Bestiary;
use super::changes::Changes;
use super::classic::KillRules;
use super::formula::Formula;
use super::items::Treasury;
use super::release::Releases;
use crate::game::statement::{Fact, Witness};
use crate::game::{Achievement, Day, Days, Ruleset, Severity, Span};

/// The rules of some releases of one game. A part that is not known is `None`, which switches off
/// the checks that need it.
#[derive(Debug)]
pub(crate) struct Rulebook {
    /// The game's name, as its players write it.
    pub title: &'static str,
    /// The source that the rules were read from.
    pub source: &'static str,
    pub releases: Releases,
    /// When servers plausibly ran these rules. It only chooses among books that fit one version.
    pub days: Days,
    pub evidence: Evidence,
    pub formula: Option<&'static dyn Formula>,
    /// The roles that vanilla lacks or that start with gold.
    pub heroes: &'static [Hero],
    pub dungeon: Option<Dungeon>,
    pub species: Option<&'static LazyLock<Bestiary>>,
    pub kills: Option<KillRules>,
    pub items: Option<&'static LazyLock<Treasury>>,
    /// Words in the names of items beside which the final lines may list what no inventory shows: a
    /// saber holds a gem, and SLASH'EM miscounts two amulets.
    pub sockets: &'static [&'static str],
    pub awards: Option<Awards>,
    pub changes: Changes,
    pub logs: Option<Logs>,
    pub witnesses: witnesses::Witnesses,
    pub play: Option<play::Play>,
    /// The wins that end with something in the pack, or without the `ascended` achievement.
    pub victories: &'static [Victory],
    pub bugs: &'static [Bug],
    /// The version whose real games stand in for this one's in the built-in typical scores.
    pub plays_like: Option<Ruleset>,
}

impl Rulebook {
    /// Knows nothing, and so accuses nobody. Every book starts from this one.
    pub(crate) const BLANK: Rulebook = Rulebook {
        title: "",
        source: "",
        releases: Releases::ALL,
        days: Day::FIRST..=Day::LAST,
        evidence: Evidence::Read,
        formula: None,
        heroes: &[],
        dungeon: None,
        species: None,
        kills: None,
        items: None,
        sockets: &[],
        awards: None,
        changes: Changes::NONE,
        logs: None,
        witnesses: witnesses::none,
        play: None,
        victories: &[],
        bugs: &[],
        plays_like: None,
    };

    /// How far a witness is to be believed in a game that ended on this day.
    pub(crate) fn says(&self, fact: &Fact, witness: Witness, day: Option<Day>) -> witnesses::Says {
        (self.witnesses)(fact, witness, day.unwrap_or(Day::LAST))
    }

    /// The awards, if they have a limit and their amounts are known.
    pub(crate) fn bounded_awards(&self) -> Option<Awards> {
        self.awards.filter(|awards| awards.are_bounded)
    }
}

/// How far a rulebook can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// Held against games recorded from a real build.
    Recorded,
    /// Only read from the source, so it accuses at most with `suspicious`.
    Read,
}

impl Evidence {
    pub(crate) fn gravest(self) -> Severity {
        match self {
            Evidence::Recorded => Severity::Impossible,
            Evidence::Read => Severity::Suspicious,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Hero {
    /// The role's three letters in an xlogfile.
    pub code: &'static str,
    /// Its names in a dumplog.
    pub names: &'static [&'static str],
    pub start_gold: Span,
    pub quirk: Option<Quirk>,
}

impl Hero {
    pub(super) const fn new(code: &'static str, names: &'static [&'static str]) -> Hero {
        Hero { code, names, start_gold: Span::ZERO, quirk: None }
    }

    pub(super) const fn with_gold(self, least: i64, most: i64) -> Hero {
        Hero { start_gold: Span::new(least, most), ..self }
    }

    pub(super) const fn with_quirk(self, quirk: Quirk) -> Hero {
        Hero { quirk: Some(quirk), ..self }
    }
}

/// How a role departs from its game's formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quirk {
    /// Starts with the Amulet of Yendor, which scores nothing.
    BornWithAmulet,
    /// An ascension is doubled only after saving the future.
    MustSaveFuture,
}

/// The dungeon's shape, in depths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dungeon {
    /// Where Moloch's Sanctum can lie.
    pub sanctum: Span,
    /// How far another branch can reach below the Sanctum.
    pub below_sanctum: i64,
    /// Gehennom's shallowest first level, where its achievement bit tells of that.
    pub gehennom: Option<i64>,
    /// Where the portal to the Quest can be.
    pub portal: Span,
    /// How far the Quest reaches below its portal.
    pub quest_descent: i64,
    /// The deepest that a branch can lie whose levels the overview counts from 1.
    pub side_branches: i64,
    /// How far a hero can climb in a tower that is entered downward. The game counts only the
    /// highest floor reached, so the entrance then drops out of the deepest depth.
    pub tower_climb: i64,
}

impl Dungeon {
    /// The deepest depths that a win can have.
    pub(crate) fn of_wins(&self) -> Span {
        self.sanctum + Span::new(0, self.below_sanctum)
    }

    /// The least depth that each achievement takes, the deepest first.
    pub(crate) fn milestones(&self) -> [(Achievement, i64); 5] {
        [
            (Achievement::EnteredAstralPlane, self.sanctum.min),
            (Achievement::EnteredElementalPlanes, self.sanctum.min),
            (Achievement::ObtainedTheAmuletOfYendor, self.sanctum.min),
            (Achievement::PerformedTheInvocationRitual, self.sanctum.min - 1),
            (Achievement::EnteredGehennom, self.gehennom.unwrap_or(0)),
        ]
    }
}

/// The in-play points that do not come from kills, beyond vanilla's and the listed changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Awards {
    pub own: &'static [OwnAward],
    /// How many more types of scroll, potion and wand there are than in vanilla, at most.
    pub more_types: i64,
    /// Whether the awards have a plausible limit, and are all sums of 4, 9 and 10.
    pub are_bounded: bool,
}

/// An award that vanilla lacks.
#[derive(Debug)]
pub(crate) struct OwnAward {
    pub event: &'static str,
    /// `None` where it varies.
    pub points: Option<i64>,
    pub remark: &'static str,
}

/// How a game's logs are to be read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Logs {
    /// Loose gold shows on a status line that is drawn before shopkeepers and guards take any.
    pub screen_before_settling: bool,
    /// The helm and conversion work as in vanilla, so `align` and `align0` tell the multiplier.
    pub alignments_tell: bool,
}

#[derive(Debug)]
pub(crate) struct Victory {
    /// What its `death` text holds.
    pub words: &'static str,
    pub sets_ascended_bit: bool,
    /// The points for what the hero must still carry.
    pub valuables: i64,
    pub artifacts: i64,
}

/// A fault of the game that shows in its logs.
#[derive(Debug)]
pub(crate) struct Bug {
    pub kind: BugKind,
    /// The one version that has it, if not all.
    pub version: Option<&'static str>,
    /// When servers ran it, which is for longer than the source had it.
    pub days: Days,
    /// Those builds, in words.
    pub builds: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BugKind {
    /// No end-of-game bonus was added.
    BonusDropped,
    /// Writing the dumplog added the artifacts' points a second time.
    ArtifactsTwice,
    /// Some playing time was counted twice.
    RealtimeDoubled,
}
