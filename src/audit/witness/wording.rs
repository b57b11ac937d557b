//! Facts and statements in words.

use std::fmt::{self, Display, Formatter};

use super::Heard;
use crate::game::Span;
use crate::game::statement::{Fact, Value};
use crate::score::rulebook::witnesses::Says;
use crate::text::wording::{commas, range};

impl Fact {
    pub(super) fn is_yes_or_no(&self) -> bool {
        matches!(self, Fact::Conduct(_) | Fact::ServerConduct(_) | Fact::Achievement(_))
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fact::Points => "points",
            Fact::Turns => "turns",
            Fact::Ending => "ending",
            Fact::Gold => "gold",
            Fact::LooseGold => "loose gold",
            Fact::MaxHitPoints => "maxhp",
            Fact::Level => "xplevel",
            Fact::Experience => "exp",
            Fact::Drained => "drained",
            Fact::Deaths => "deaths",
            Fact::PlayingTime => "seconds played",
            Fact::Duration => "seconds from start to end",
            Fact::Version => "version",
            Fact::Mode => "mode",
            Fact::Role => "role",
            Fact::Race => "race",
            Fact::Gender => "gender",
            Fact::Alignment => "align",
            Fact::StartingGender => "gender0",
            Fact::StartingAlignment => "align0",
            Fact::Converted => "alignment",
            Fact::Branch => "branch number",
            Fact::Depth => "deathlev",
            Fact::DeepestLevel => "deepest level",
            Fact::Conduct(conduct) => conduct.into(),
            Fact::ServerConduct(conduct) => conduct.into(),
            Fact::Achievement(achievement) => achievement.into(),
            Fact::TnntAchievements(field) => return write!(f, "tnntachieve{field}"),
            Fact::Wishes => "wishes",
            Fact::BonesLevels => "bones levels",
            Fact::Vanquished => "monsters vanquished",
            Fact::Species => "species vanquished",
            Fact::Slain(name) => return write!(f, "deaths of {name}"),
            Fact::OtherUniques => "deaths of other unique monsters",
            Fact::Contents => "stacks in containers",
        })
    }
}

impl Heard {
    pub(super) fn place(&self) -> String {
        match self.statement.line {
            0 => self.statement.witness.to_string(),
            line => format!("{} (dumplog line {line})", self.statement.witness),
        }
    }

    fn figure(&self, span: Span) -> String {
        match (&self.statement.fact, span.min) {
            (Fact::Achievement(_), yes) => if yes == 1 { "yes" } else { "no" }.to_owned(),
            (fact, kept) if fact.is_yes_or_no() => {
                if kept == 1 { "kept" } else { "broken" }.to_owned()
            }
            (Fact::TnntAchievements(_), bits) => format!("{bits:#x}"),
            _ if span.max == i64::MAX || self.says == Says::AtLeast => {
                format!("at least {}", commas(span.min))
            }
            _ if span.min == i64::MIN || self.says == Says::AtMost => {
                format!("at most {}", commas(span.max))
            }
            _ => range(span),
        }
    }
}

/// As in "18,079 in the status line (dumplog line 29)".
impl Display for Heard {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.statement.value {
            Value::Figure(span) => f.write_str(&self.figure(*span)),
            Value::Word(word) => f.write_str(word),
            Value::Not(word) => write!(f, "not {word}"),
        }?;
        write!(f, " in {}", self.place())
    }
}
