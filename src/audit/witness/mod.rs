//! Gathers what each place in a game's logs says of each fact, as far as its rulebook believes it.

mod dumplog;
mod line;
mod wording;

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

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

/// The statements about one game that another statement could contradict.
pub(super) struct Testimony {
    statements: Vec<Statement>,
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
        let (statements, day) = (Vec::with_capacity(160), day.unwrap_or(Day::LAST));
        let mut testimony = Testimony { statements, witnesses, day };
        line.inspect(|line| line::stated_twice(line, &mut testimony));
        if let Some(dumplog) = dumplog {
            line.inspect(|line| line::stated_once(line, rules, &mut testimony));
            dumplog::testify(dumplog, rules, &mut testimony);
            rules.inspect(|rules| dumplog::tally(dumplog, line, rules, &mut testimony));
        }
        testimony
    }

    pub(super) fn of_case(case: &Case<'_>) -> Testimony {
        let line = case.place.map(|_| case.line);
        Testimony::of(line, case.dumplog, Some(&case.rules), case.rules.book().witnesses)
    }

    /// Leaves out most facts that are stated once, or everywhere alike, before the work of sorting
    /// them. Facts that share a slot are all kept.
    pub(super) fn disputed(mut self) -> Testimony {
        const SLOTS: usize = 512;
        let slot = |one: &Statement| FixedState::default().hash_one(&one.fact) as usize % SLOTS;
        let (mut first, mut is_disputed) = ([None; SLOTS], [false; SLOTS]);
        for statement in &self.statements {
            let slot = slot(statement);
            is_disputed[slot] |= **first[slot].get_or_insert(&statement.value) != statement.value;
        }
        self.statements.retain(|statement| is_disputed[slot(statement)]);
        self
    }

    /// The statements that tell anything, by fact and then by witness.
    pub(super) fn weighed(self) -> Vec<Heard> {
        let Testimony { statements, witnesses, day } = self;
        let weigh = |statement: Statement| {
            let says = witnesses(&statement.fact, statement.witness, day);
            // What the line claims is kept even where nothing can be held against it.
            let is_kept = says != Says::Nothing || statement.witness == Witness::Line;
            is_kept.then_some(Heard { statement, says })
        };
        let mut heard: Vec<Heard> = statements.into_iter().filter_map(weigh).collect();
        heard.sort_by(|one, other| key(&one.statement).cmp(&key(&other.statement)));
        heard
    }

    #[inline]
    fn hear(&mut self, fact: Fact, witness: Witness, value: Option<impl Into<Value>>, line: usize) {
        if let Some(value) = value {
            self.statements.push(Statement { fact, witness, value: value.into(), line });
        }
    }
}

fn key(statement: &Statement) -> (&Fact, Witness) {
    (&statement.fact, statement.witness)
}

/// The weighed statements on each fact, the line's first.
pub(super) fn by_fact(heard: &[Heard]) -> impl Iterator<Item = &[Heard]> {
    heard.chunk_by(|one, other| one.statement.fact == other.statement.fact)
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
    let mut testimony = Testimony::of_case(&case);
    if case.dumplog.is_none() {
        line::stated_once(case.line, Some(&case.rules), &mut testimony);
    }
    by_fact(&testimony.weighed()).filter_map(supported).collect()
}
