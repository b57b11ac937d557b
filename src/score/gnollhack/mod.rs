//! GnollHack's formula: depth, achievements, a win's conducts and the role's own score, multiplied
//! for a win's speed, for the difficulty and for modern mode.

mod calculator;
mod edition;
mod inputs;
mod spoils;
mod tables;
mod terms;
mod witnesses;

use edition::Edition;
use inputs::{Choice, Inputs};
use witnesses::Logs;

use super::limits::{self, Differences};
use super::rulebook::Evidence;
use super::{Case, Figures, Form, Formula, Itemised, Reckoning, Rules, Sum, Tables};
use crate::game::{Check, Finding, Severity, Span};

const UNSETTLED: Check = Check {
    code: "unsettled-score",
    severity: Severity::Unchecked,
    tests: "A GnollHack game's logs tell its edit, difficulty, achievements and conducts, and that edit's rules are known.",
    why: "The score is worked out from those, and the rules have changed from one edit to the next.",
    innocent: "A logfile, which lacks them; a dumplog that was trimmed; a release newer than nhaudit.",
};

#[derive(Debug)]
pub(super) struct GnollHack;

/// A game under one edition's rules.
struct Trial {
    inputs: Inputs,
    found: Differences,
    /// What the dumplog's lists lead to.
    likely: Option<Choice>,
    fault: Option<Finding>,
}

impl Trial {
    /// The error says why the game cannot be judged.
    fn of(case: &Case<'_>) -> Result<Trial, String> {
        let logs = Logs::of(case);
        let edition = logs.edition()?;
        let lacks =
            |input: &str| format!("the logs do not tell the {input}, on which the score depends");
        let own = Trial::under(edition, logs, case.points).map_err(lacks)?;
        let earlier = edition.before().filter(|_| !own.is_clear());
        let earlier = earlier.and_then(|earlier| Trial::under(earlier, logs, case.points).ok());
        Ok(earlier.filter(Trial::is_clear).unwrap_or(own))
    }

    fn under(edition: Edition, logs: Logs<'_>, points: i64) -> Result<Trial, &'static str> {
        let mut found = Differences::default();
        let inputs = logs.inputs(edition, &mut found)?;
        logs.hold_line(&inputs, &mut found);
        logs.hold_dumplog(&mut found);
        let (proven, [least, most]) = (inputs.proven(), inputs.extremes());
        let fault = if points < proven.min {
            Some(limits::below_floor(points, proven.min, &terms::in_brief(&inputs, &least)))
        } else if points > proven.max {
            Some(limits::above_ceiling(points, proven.max, &terms::in_brief(&inputs, &most)))
        } else {
            (!inputs.can_reach(points))
                .then(|| limits::unreachable(points, &terms::unknowns(&inputs)))
        };
        Ok(Trial { inputs, found, likely: logs.deeds.and_then(|_| inputs.likely(points)), fault })
    }

    fn is_clear(&self) -> bool {
        self.fault.is_none() && self.found.is_empty()
    }

    fn exact(&self, points: i64) -> Option<Choice> {
        self.likely.filter(|choice| self.inputs.scores(choice).contains(points))
    }
}

impl Formula for GnollHack {
    fn reckon(&self, case: &Case<'_>) -> Reckoning {
        let trial = match Trial::of(case) {
            Ok(trial) => trial,
            Err(why) => {
                let unknown = Reckoning::within(Span::at_least(i64::MIN));
                return Reckoning { fault: Some(UNSETTLED.finds(why)), ..unknown };
            }
        };
        let (inputs, exact) = (&trial.inputs, trial.exact(case.points));
        let deaths = exact.map(|choice| choice.deaths).or(inputs.deaths.known());
        let figures = Figures {
            depth: exact.map(|choice| choice.depth).or(inputs.depth.known()),
            gold: case.dumplog.map(|dumplog| dumplog.closing.gold.value),
            multiplier: deaths.map(|deaths| inputs.multipliers(deaths).iter().product()),
            expected: exact
                .map(|_| case.points)
                .or(trial.likely.map(|choice| inputs.score(&choice))),
            ..Figures::default()
        };
        Reckoning {
            figures,
            is_exact: exact.is_some(),
            evidence: (inputs.edition != Edition::RECORDED).then_some(Evidence::Read),
            fault: trial.fault,
            findings: trial.found.into_findings(),
            ..Reckoning::within(inputs.proven())
        }
    }

    fn itemise(&self, case: &Case<'_>, _: &Figures) -> Itemised {
        let Ok(trial) = Trial::of(case) else { return Itemised::default() };
        let ends = trial.exact(case.points).map_or(trial.inputs.extremes(), |choice| [choice; 2]);
        terms::cited(case, Logs::of(case).deeds, &trial.inputs, ends)
    }

    fn calculate(&self, form: Form<'_>, rules: Rules) -> Result<Sum, String> {
        calculator::calculate(&form, &rules)
    }

    fn tables(&self, rules: &Rules) -> Tables {
        tables::of(rules)
    }

    fn checks(&self) -> &'static [Check] {
        &[limits::INPUTS_DISAGREE, UNSETTLED]
    }
}
