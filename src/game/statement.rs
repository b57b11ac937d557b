//! What one place in the logs says of one fact. Most facts are stated several times over.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use strum::Display;

pub(crate) use super::conduct::ServerConduct;
use super::{Achievement, Conduct, Dumplog, Ending, Span};

/// Something about a game that more than one place can state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Fact {
    Points,
    Turns,
    /// An `Ending`, in its own word.
    Ending,
    /// All the gold that was scored.
    Gold,
    /// The gold outside containers.
    LooseGold,
    MaxHitPoints,
    Level,
    Experience,
    /// Whether the hero ever lost a level.
    Drained,
    /// Those survived included.
    Deaths,
    /// In seconds.
    PlayingTime,
    /// The seconds from start to end.
    Duration,
    Version,
    Mode,
    Role,
    Race,
    Gender,
    Alignment,
    StartingGender,
    StartingAlignment,
    /// Whether a winner's alignment has changed.
    Converted,
    /// The number of the branch where the game ended.
    Branch,
    /// The depth where the game ended, which is negative on the Planes.
    Depth,
    /// The deepest depth outside the Quest.
    DeepestLevel,
    /// Whether it was kept.
    Conduct(Conduct),
    ServerConduct(ServerConduct),
    Achievement(Achievement),
    /// The bits of TNNT's field `tnntachieve0`, `tnntachieve1` and so on.
    TnntAchievements(usize),
    Wishes,
    BonesLevels,
    /// How many monsters died.
    Vanquished,
    /// How many species they were of.
    Species,
    /// How many of this species died.
    Slain(Cow<'static, str>),
    /// How many unique monsters died that the witness does not name.
    OtherUniques,
    /// How many stacks lie in containers.
    Contents,
}

/// A place that states facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
pub(crate) enum Witness {
    #[strum(to_string = "the line")]
    Line,
    /// `conductX` and `achieveX`.
    #[strum(to_string = "the line's lists")]
    LineLists,
    /// Such as `wish_cnt` and `killed_uniques`.
    #[strum(to_string = "the line's counts")]
    LineCounts,
    #[strum(to_string = "the line's TNNT bits")]
    LineTnnt,
    #[strum(to_string = "the final lines")]
    FinalLines,
    #[strum(to_string = "the header")]
    Header,
    #[strum(to_string = "the start and end times")]
    Clock,
    #[strum(to_string = "the status line")]
    Status,
    #[strum(to_string = "the inventory")]
    Inventory,
    #[strum(to_string = "the containers' contents")]
    Containers,
    #[strum(to_string = "the attributes")]
    Attributes,
    #[strum(to_string = "the time information")]
    Times,
    #[strum(to_string = "the major events")]
    Events,
    #[strum(to_string = "the conducts")]
    Conducts,
    #[strum(to_string = "the achievements")]
    Achievements,
    #[strum(to_string = "the overview")]
    Overview,
    #[strum(to_string = "the vanquished list")]
    Vanquished,
    #[strum(to_string = "the list's total")]
    VanquishedTotal,
    #[strum(to_string = "a list with no total")]
    NoTotal,
    #[strum(to_string = "the tombstone")]
    Tombstone,
    #[strum(to_string = "the killer's line")]
    Killer,
    #[strum(to_string = "the top ten")]
    TopTen,
}

impl Witness {
    pub(crate) fn is_in_line(self) -> bool {
        self < Witness::FinalLines
    }
}

/// What is said of a fact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Value {
    /// Yes is 1 and no is 0.
    Figure(Span),
    /// Letter case does not count.
    Word(Cow<'static, str>),
    /// Any word but this one.
    Not(Cow<'static, str>),
}

impl From<Span> for Value {
    fn from(span: Span) -> Value {
        Value::Figure(span)
    }
}

impl From<i64> for Value {
    fn from(figure: i64) -> Value {
        Span::exactly(figure).into()
    }
}

impl From<bool> for Value {
    fn from(is_so: bool) -> Value {
        i64::from(is_so).into()
    }
}

impl From<&'static str> for Value {
    fn from(word: &'static str) -> Value {
        Value::Word(word.into())
    }
}

impl From<Ending> for Value {
    fn from(ending: Ending) -> Value {
        <&str>::from(ending).into()
    }
}

impl From<String> for Value {
    fn from(word: String) -> Value {
        Value::Word(word.into())
    }
}

/// One witness's word on one fact. Only what was wholly understood becomes a statement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Statement {
    pub fact: Fact,
    pub witness: Witness,
    pub value: Value,
    /// The dumplog's line, counted from 1, or 0 where there is none to point at.
    pub line: usize,
}

impl Dumplog {
    /// Whether it shows that the hero lost a level. Most drained heroes leave no such sign.
    pub(crate) fn was_drained(&self) -> bool {
        self.statements.iter().any(|statement| statement.fact == Fact::Drained)
    }

    /// Records a statement that no other field of a dumplog holds.
    pub(crate) fn state(
        &mut self,
        fact: Fact,
        witness: Witness,
        value: impl Into<Value>,
        line: usize,
    ) {
        self.statements.push(Statement { fact, witness, value: value.into(), line });
    }
}
