use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::{Alignment, Devotion, Ending, Line, Mode, Named, Ruleset, Variant, day_number};

/// A fact and the number of the dumplog line that states it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen<T> {
    /// The fact.
    pub value: T,
    /// The line, counted from 1.
    pub line: usize,
}

/// What a dumplog says. A section that it lacks, or that was not read for certain, is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dumplog {
    /// The game that wrote it, where its header or wording tells.
    pub variant: Option<Named<Variant>>,
    /// The version in the header.
    pub version: Option<String>,
    /// The day that the game was compiled, as YYYYMMDD.
    pub built: Option<i64>,
    /// The rulesets that can have written it, vanilla's first; none once `variant` names a variant.
    pub rulesets: Vec<Ruleset>,
    /// Whether it opens as the game writes it, unlike a paste, which may lack parts.
    pub whole: bool,
    /// When the game began and ended.
    pub clock: Option<Clock>,
    /// The player's name.
    pub name: Option<String>,
    /// The role's three-letter code, a variant's included.
    pub role: Option<String>,
    /// The race's three-letter code.
    pub race: Option<String>,
    /// The final gender's three-letter code.
    pub gender: Option<String>,
    /// The final alignment.
    pub alignment: Option<Alignment>,
    /// The starting gender's three-letter code, where the attributes tell it.
    pub gender0: Option<String>,
    /// The starting alignment's three-letter code, where the attributes tell it.
    pub align0: Option<String>,
    /// The final alignment against the starting one (3.6.1 on).
    pub devotion: Option<Seen<Devotion>>,
    /// The mode, where that shows.
    pub mode: Option<Named<Mode>>,
    /// The score before the end-of-game adjustments.
    pub running_score: Option<Seen<i64>>,
    /// Loose gold on the status line.
    pub status_gold: Option<i64>,
    /// Experience points.
    pub experience: Option<i64>,
    /// Whether the attributes say that the hero aggravated monsters.
    #[serde(default)]
    pub aggravates: bool,
    /// The pack and its containers.
    pub inventory: Option<Inventory>,
    /// Every monster that died, by any cause.
    pub vanquished: Option<Vanquished>,
    /// The species in the last messages' "You kill the ...!" lines.
    pub last_kills: Vec<Seen<String>>,
    /// The conducts kept, as the low twelve bits of an xlogfile's `conduct`.
    pub conduct: Option<u64>,
    /// The Oracle and novel achievements, as bits of an xlogfile's `achieve` (3.7 on).
    pub achieve: Option<u64>,
    /// The dungeon overview (3.6.1 on).
    pub overview: Option<Overview>,
    /// The last messages that tell of forgetting.
    pub amnesia: Vec<Seen<String>>,
    /// The final lines.
    pub closing: Closing,
    /// The lines that a receipt cites.
    pub quotes: Vec<Seen<String>>,
    /// The parts that were left out, each with its first line that was not read for certain.
    #[serde(default)]
    pub doubts: Vec<Seen<Part>>,
    /// What it says a second time, for the witnesses to be compared.
    #[serde(default)]
    pub(crate) statements: Vec<super::statement::Statement>,
    /// The start in Unix seconds, where a `Game ID` line gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starttime: Option<i64>,
    /// The inputs to the score, in a game whose dumplog states them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) scoresheet: Option<Box<super::scoresheet::Scoresheet>>,
}

/// A part of a dumplog that is used whole or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Part {
    /// The running score, loose gold and experience.
    #[strum(serialize = "the status lines")]
    Status,
    /// The pack and its containers.
    #[strum(serialize = "the inventory")]
    Inventory,
    /// What the attributes say of alignment and gender.
    #[strum(serialize = "the attributes")]
    Attributes,
    /// The vanquished list.
    #[strum(serialize = "the vanquished list")]
    Vanquished,
    /// The conducts and achievements.
    #[strum(serialize = "the conducts")]
    Conduct,
    /// The dungeon overview.
    #[strum(serialize = "the overview")]
    Overview,
    /// The score's breakdown, or GnollHack's role score.
    #[strum(serialize = "the score's inputs")]
    Score,
    /// The items in the final lines, where a variant has forms of its own.
    #[strum(serialize = "the final lines")]
    Closing,
}

/// Every time zone is a whole number of these from UTC.
pub(crate) const QUARTER_HOUR: i64 = 900;

/// A game's start and end on the server's clock, whose time zone is not recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Clock {
    pub began: NaiveDateTime,
    pub ended: NaiveDateTime,
}

/// The final lines of a dumplog.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Closing {
    /// How the game ended; `None` in a variant's dumplog that words it otherwise.
    pub ending: Option<Ending>,
    /// The final score.
    pub points: Seen<i64>,
    /// The gold that was scored.
    pub gold: Seen<i64>,
    /// Turns played.
    pub turns: i64,
    /// The experience level.
    pub level: i64,
    /// Maximum hit points.
    pub maxhp: i64,
    /// The branch where the game ended, unless the hero escaped or ascended.
    pub branch: Option<String>,
    /// The level there: a depth, except that the Quest counts from 1.
    pub branch_level: Option<i64>,
    /// The pets that came along. A name that holds " and " reads as two.
    pub pets: Seen<Vec<String>>,
    /// Artifacts and invocation items.
    pub artifacts: Vec<Listed>,
    /// Gems, glass and amulets. The game skips these lines after `q` at a disclosure prompt.
    pub valuables: Vec<Listed>,
}

/// An item in the final lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listed {
    /// Its name as printed.
    pub name: String,
    /// How many.
    pub count: i64,
    /// The whole stack's worth in zorkmids.
    pub worth: i64,
    /// The points that it is said to add.
    pub points: i64,
    /// The line.
    pub line: usize,
}

/// What the hero carried.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inventory {
    /// Gold in the pack itself.
    pub loose_gold: i64,
    /// Gold in containers.
    pub contained_gold: i64,
    /// More of it, unless those lines are a fruit that the player named like gold.
    #[serde(default)]
    pub doubtful_gold: i64,
    /// Everything else.
    pub items: Vec<Held>,
}

/// A stack in the inventory or a container.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Held {
    /// Its true name, without article, blessing, enchantment, given name and remarks.
    pub name: String,
    /// How many.
    pub count: i64,
    /// Whether it is surely what its name says. In a container, it may be a renamed fruit.
    pub certain: bool,
    /// The line.
    pub line: usize,
    /// The whole row, where it can bear on the score.
    #[serde(default)]
    pub(crate) text: String,
    /// Whether the row shows changed characters, or may hold another.
    #[serde(default)]
    pub(crate) is_tangled: bool,
    /// Whether it stands under the heading of gems and stones.
    #[serde(default)]
    pub(crate) among_gems: bool,
}

/// The vanquished list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vanquished {
    /// One entry for each species.
    pub entries: Vec<Slain>,
    /// The printed total, which needs two species or more.
    pub total: Option<Seen<i64>>,
}

/// One species in the vanquished list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slain {
    /// Its name as printed, plural or not.
    pub name: String,
    /// How many died. The game stops counting at 255.
    pub count: i64,
    /// The line.
    pub line: usize,
}

/// The dungeon overview.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overview {
    /// The branches visited.
    pub branches: Vec<Branch>,
    /// The depth of the portal to the Quest.
    pub quest_portal: Option<i64>,
    /// Whether the hero was expelled from the Quest for good, which takes it off the overview.
    pub quest_sealed: bool,
    /// The branches whose stairs or portal are shown.
    pub entrances: Vec<String>,
}

/// One branch in the overview.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// Its name, such as `Gehennom`.
    pub name: String,
    /// Its deepest level visited: a depth, except that the Quest and Fort Ludios count from 1.
    pub deepest: i64,
    /// How many of its levels were visited.
    pub levels: i64,
    /// The line of its heading.
    pub line: usize,
}

impl Branch {
    pub(crate) const DOOM: &str = "The Dungeons of Doom";
    pub(crate) const GEHENNOM: &str = "Gehennom";
    pub(crate) const MINES: &str = "The Gnomish Mines";
    pub(crate) const QUEST: &str = "The Quest";
    pub(crate) const SOKOBAN: &str = "Sokoban";
    pub(crate) const LUDIOS: &str = "Fort Ludios";
    pub(crate) const VLAD: &str = "Vlad's Tower";
    pub(crate) const PLANES: &str = "The Elemental Planes";
    /// The final lines give this in place of its branch.
    pub(crate) const ASTRAL: &str = "The Astral Plane";

    /// The branches whose level numbers are true depths.
    pub(crate) const NUMBERED_BY_DEPTH: [&str; 5] =
        [Branch::DOOM, Branch::GEHENNOM, Branch::MINES, Branch::SOKOBAN, Branch::VLAD];

    /// Whether NetHack or TNNT has a branch of this name, or ends a game in such a place.
    pub(crate) fn is_vanilla(name: &str) -> bool {
        let tnnt = ["DevTeam Office", "Deathmatch Arena", "robotfindskitten"];
        let others =
            [Branch::QUEST, Branch::LUDIOS, Branch::PLANES, Branch::ASTRAL, "The Tutorial"];
        Branch::NUMBERED_BY_DEPTH.into_iter().chain(others).chain(tnnt).any(|one| one == name)
    }
}

impl Overview {
    pub(crate) fn branch(&self, name: &str) -> Option<&Branch> {
        self.branches.iter().find(|branch| branch.name == name)
    }
}

impl Dumplog {
    /// The line for which a part was left out, if it was.
    pub fn doubt(&self, part: Part) -> Option<usize> {
        self.doubts.iter().find(|doubt| doubt.value == part).map(|doubt| doubt.line)
    }

    /// Records that a part is left out for this line.
    pub(crate) fn add_doubt(&mut self, part: Part, line: usize) {
        self.doubts.push(Seen { value: part, line });
    }

    /// The xlogfile fields that a dumplog states by itself.
    pub(crate) fn as_line(&self) -> Line<&str> {
        Line {
            version: self.version.as_deref(),
            points: Some(self.closing.points.value),
            maxhp: Some(self.closing.maxhp),
            turns: Some(self.closing.turns),
            birthdate: self.clock.map(|clock| day_number(clock.began)),
            deathdate: self.clock.map(|clock| day_number(clock.ended)),
            name: self.name.as_deref(),
            role: self.role.as_deref(),
            race: self.race.as_deref(),
            gender: self.gender.as_deref(),
            align: self.alignment.map(Alignment::code),
            conduct: self.conduct,
            starttime: self.starttime,
            ..Line::default()
        }
    }
}
