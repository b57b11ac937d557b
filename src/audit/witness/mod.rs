//! Gathers what each place in a game's logs says of each fact, as far as its rulebook believes it.

mod dumplog;
mod line;
mod wording;

use super::Game;
use crate::game::statement::{Fact, Statement, Value, Witness};
use crate::game::{Day, Dumplog, Line, Span};
use crate::score::rulebook::witnesses::{Says, Witnesses};
use crate::score::{Case, Rules};

/// The two times are taken moments apart, and two games can begin in one second.
const SECONDS_OF_SLACK: i64 = 10;

/// A statement, and what it tells of the truth.
#[derive(Clone)]
pub(super) struct Heard {
    pub statement: Statement,
    pub says: Says,
}

impl Heard {
    /// The figures that the truth can be.
    fn allows(&self, stated: Span) -> Span {
        let is_time = matches!(self.statement.fact, Fact::PlayingTime | Fact::Duration);
        let stated = stated + if is_time { Span::new(0, SECONDS_OF_SLACK) } else { Span::ZERO };
        match self.says {
            Says::Exactly => stated,
            Says::AtLeast => Span::at_least(stated.min),
            Says::AtMost => Span::new(i64::MIN, stated.max),
            Says::Nothing => Span::new(i64::MIN, i64::MAX),
        }
    }

    /// Whether these are TNNT's bits less their last digits. They end the line, where a cut leaves
    /// no other trace.
    fn is_cut(&self, logged: i64, shown: i64) -> bool {
        let mut shortened = (1..16).map(|digits| shown.cast_unsigned() >> (4 * digits));
        matches!(self.statement.fact, Fact::TnntAchievements(_))
            && shortened.any(|bits| bits == logged.cast_unsigned())
    }

    pub(super) fn contradicts(&self, other: &Heard) -> bool {
        match (&self.statement.value, &other.statement.value) {
            _ if self.says == Says::Nothing || other.says == Says::Nothing => false,
            (Value::Figure(own), Value::Figure(its)) if self.is_cut(own.min, its.min) => false,
            (Value::Figure(own), Value::Figure(its)) => {
                self.allows(*own).overlap(other.allows(*its)).is_none()
            }
            (own, its) => differ(own, its),
        }
    }
}

fn differ(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Figure(one), Value::Figure(other)) => one.overlap(*other).is_none(),
        (Value::Word(one), Value::Word(other)) => !one.eq_ignore_ascii_case(other),
        (Value::Word(one), Value::Not(other)) | (Value::Not(other), Value::Word(one)) => {
            one == other
        }
        _ => false,
    }
}

/// Every statement about one game.
pub(super) struct Testimony {
    heard: Vec<Heard>,
    witnesses: Witnesses,
    day: Day,
}

impl Testimony {
    /// `rules` are `None` for a game that is yet to be recognised.
    pub(super) fn of(
        line: Option<&Line<&str>>,
        dumplog: Option<&Dumplog>,
        rules: Option<&Rules>,
        witnesses: Witnesses,
    ) -> Testimony {
        let built = dumplog.and_then(|dumplog| dumplog.built).map(Day);
        let day = built.or_else(|| line?.day()).or_else(|| dumplog?.as_line().day());
        let (heard, day) = (Vec::with_capacity(160), day.unwrap_or(Day::LAST));
        let mut testimony = Testimony { heard, witnesses, day };
        line.inspect(|line| line::testify(line, rules, &mut testimony));
        dumplog.inspect(|dumplog| dumplog::testify(dumplog, rules, &mut testimony));
        if let Some((dumplog, rules)) = dumplog.zip(rules) {
            dumplog::tally(dumplog, line, rules, &mut testimony);
        }
        testimony.heard.sort_by(|one, other| key(one).cmp(&key(other)));
        testimony
    }

    pub(super) fn of_case(case: &Case<'_>) -> Testimony {
        let line = case.place.map(|_| case.line);
        Testimony::of(line, case.dumplog, Some(&case.rules), case.rules.book().witnesses)
    }

    /// The statements on each fact, the line's first.
    pub(super) fn by_fact(&self) -> impl Iterator<Item = &[Heard]> {
        self.heard.chunk_by(|one, other| one.statement.fact == other.statement.fact)
    }

    fn hear(&mut self, fact: Fact, witness: Witness, value: Option<impl Into<Value>>, line: usize) {
        let says = (self.witnesses)(&fact, witness, self.day);
        // What the line claims is kept even where nothing can be held against it.
        if let Some(value) = value.filter(|_| says != Says::Nothing || witness == Witness::Line) {
            let statement = Statement { fact, witness, value: value.into(), line };
            self.heard.push(Heard { statement, says });
        }
    }
}

fn key(heard: &Heard) -> (&Fact, Witness) {
    (&heard.statement.fact, heard.statement.witness)
}

/// A fact that a game claims, and the other places that bear it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Support {
    /// Such as `turns`, or `pacifist` for a conduct that was kept.
    pub fact: String,
    /// Such as `the status line (dumplog line 29)`. It is empty where the claim stands alone.
    pub confirmed_by: Vec<String>,
}

/// What the claims of a judged game rest on: those of its line, or of a lone dumplog's final
/// lines. A claim that is contradicted is a finding, and is left out here.
pub(crate) fn support(game: &Game<&str>) -> Vec<Support> {
    let Some(case) = game.rules().and_then(|rules| game.case(rules)) else { return Vec::new() };
    let claimant = if game.line.is_some() { Witness::Line } else { Witness::FinalLines };
    let supported = |all: &[Heard]| {
        let (claim, others) = all.split_first()?;
        let Statement { fact, witness, value, .. } = &claim.statement;
        let is_claim = *witness == claimant || *witness == Witness::LineTnnt;
        let is_boast = !fact.is_yes_or_no() || *value == true.into();
        if !is_claim || !is_boast || others.iter().any(|other| other.contradicts(claim)) {
            return None;
        }
        let confirms =
            |other: &&Heard| claim.says != Says::Nothing && !differ(value, &other.statement.value);
        let confirmed_by = others.iter().filter(confirms).map(Heard::place).collect();
        Some(Support { fact: fact.to_string(), confirmed_by })
    };
    Testimony::of_case(&case).by_fact().filter_map(supported).collect()
}
