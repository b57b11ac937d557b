//! The one list of checks on a score, what each needs, and how grave each may be.

use super::{
    Check, Finding, Severity, agreement, arithmetic, bugs, items, likelihood, line, vanquished,
};
use crate::audit::Game;
use crate::audit::bounds::Running;
use crate::audit::facts::Facts;
use crate::audit::forecast::Forecast;
use crate::game::{Branch, Dumplog, Span};
use crate::score::rulebook::{Evidence, Rulebook};

/// In the order in which they are tried and reported.
pub(super) static ON_SCORES: &[Entry] = &[
    bugs::BONUS_DROPPED_BUG,
    arithmetic::BELOW_FLOOR,
    bugs::ARTIFACTS_TWICE_BUG,
    arithmetic::RUNNING_SCORE,
    arithmetic::UNREACHABLE_REMAINDER,
    likelihood::ABOVE_CEILING,
    likelihood::UNPAID_TOURIST,
    likelihood::UNPAID_KILL,
    line::SANCTUM_DEPTH,
    line::ACHIEVEMENT_DEPTH,
    line::ACHIEVEMENT_ENDING,
    bugs::REALTIME_BUG,
    bugs::TURNS_WRAPPED_BUG,
    likelihood::KILLS_IN_MESSAGES,
    likelihood::LITTLE_PLAY,
    agreement::LOGS_DISAGREE,
    items::ITEM_WORTH,
    items::INVENTORY_MISMATCH,
    items::GOLD_MISMATCH,
    items::AMULET_KEPT,
    vanquished::VANQUISHED_TOTAL,
    vanquished::UNIQUE_DEATHS,
    vanquished::UNKNOWN_SPECIES,
];

/// How many of them a line alone is tried on. The rest need a dumplog.
const FOR_LINES: usize = 13;

pub(super) struct Entry {
    pub check: Check,
    /// The check is off for a rulebook that lacks any of these.
    pub needs: Needs,
    /// Once one check of a group has found something, the others would only repeat it.
    pub group: Option<Group>,
    pub test: Test,
}

#[derive(Clone, Copy)]
pub(super) enum Group {
    Sum,
    Depth,
}

pub(super) enum Test {
    /// Sees only what the logs state and the rules prove.
    Facts(fn(&Case<'_>) -> Option<Fault>),
    /// The same, for a game that has a dumplog.
    Dumplog(fn(&Case<'_>, &Dumplog) -> Option<Fault>),
    /// Sees an estimate. It gives only words, so it has no way to say `impossible`.
    Estimate(fn(&Case<'_>, &Forecast<'_>) -> Option<String>),
}

/// A set of a rulebook's parts.
#[derive(Clone, Copy)]
pub(super) struct Needs(u8);

impl Needs {
    pub(super) const FORMULA: Needs = Needs(1);
    pub(super) const DUNGEON: Needs = Needs(1 << 1);
    pub(super) const SPECIES: Needs = Needs(1 << 2);
    pub(super) const ITEMS: Needs = Needs(1 << 3);
    /// Awards that have a limit, and whose amounts are known.
    pub(super) const AWARDS: Needs = Needs(1 << 4);
    pub(super) const LOGS: Needs = Needs(1 << 5);
    pub(super) const BUGS: Needs = Needs(1 << 6);

    pub(super) const fn and(self, other: Needs) -> Needs {
        Needs(self.0 | other.0)
    }

    #[inline]
    fn met_by(book: &Rulebook) -> Needs {
        let parts = [
            (Needs::FORMULA, book.formula.is_some()),
            (Needs::DUNGEON, book.dungeon.is_some()),
            (Needs::SPECIES, book.species.is_some() && book.kills.is_some()),
            (Needs::ITEMS, book.items.is_some()),
            (Needs::AWARDS, book.awards.is_some_and(|awards| awards.are_bounded)),
            (Needs::LOGS, book.logs.is_some()),
            (Needs::BUGS, !book.bugs.is_empty()),
        ];
        Needs(parts.iter().map(|(part, is_known)| part.0 * u8::from(*is_known)).sum())
    }
}

/// What a check on facts found.
pub(super) struct Fault {
    message: String,
    at_most: Severity,
}

impl Fault {
    /// As grave as its check.
    pub(super) fn new(message: String) -> Fault {
        Fault::at_most(Severity::Impossible, message)
    }

    pub(super) fn at_most(severity: Severity, message: String) -> Fault {
        Fault { message, at_most: severity }
    }
}

/// A game under one rulebook, with what is proven about it.
pub(in crate::audit) struct Case<'a> {
    pub game: &'a Game<&'a str>,
    pub facts: &'a Facts,
    pub points: i64,
    /// The floor without the help of a running score.
    pub floor: i64,
    pub in_play: Span,
    pub running: Option<&'a Running>,
}

impl Case<'_> {
    /// How grave it is to break a rule that wizard mode can skip; `None` in wizard mode.
    pub(super) fn unless_wizard(&self) -> Option<Severity> {
        // Wizard mode's overview would have named the Planes' levels.
        let overview = self.game.dumplog().and_then(|dumplog| dumplog.overview.as_ref());
        match self.facts.is_wizard {
            Some(true) => None,
            None if overview.and_then(|overview| overview.branch(Branch::PLANES)).is_none() => {
                Some(Severity::Suspicious)
            }
            _ => Some(Severity::Impossible),
        }
    }
}

#[inline]
pub(in crate::audit) fn run(case: &Case<'_>, forecast: Option<&Forecast<'_>>) -> Vec<Finding> {
    let (book, dumplog) = (case.facts.rules.book(), case.game.dumplog());
    let (known, mut findings, mut found_in) = (Needs::met_by(book), Vec::new(), [false; 2]);
    for entry in if dumplog.is_some() { ON_SCORES } else { &ON_SCORES[..FOR_LINES] } {
        if entry.needs.0 & !known.0 != 0
            || entry.group.is_some_and(|group| found_in[group as usize])
        {
            continue;
        }
        let fault = match entry.test {
            Test::Facts(test) => test(case),
            Test::Dumplog(test) => dumplog.and_then(|dumplog| test(case, dumplog)),
            Test::Estimate(test) => (forecast.and_then(|forecast| test(case, forecast)))
                .map(|message| Fault::at_most(Severity::Suspicious, message)),
        };
        let Some(Fault { message, at_most }) = fault else { continue };
        let trusted = match book.evidence {
            Evidence::Recorded => Severity::Impossible,
            Evidence::Read => Severity::Suspicious,
        };
        let severity = entry.check.severity.min(at_most).min(trusted);
        findings.push(Finding { severity, ..entry.check.finds(message) });
        entry.group.inspect(|&group| found_in[group as usize] = true);
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::{FOR_LINES, ON_SCORES, Test};
    use crate::audit::figures::work_out;
    use crate::score::Rules;
    use crate::{Auditor, Options};

    #[test]
    fn a_blank_rulebook_accuses_nobody() {
        assert!(ON_SCORES.iter().all(|entry| entry.needs.0 != 0));
        let mut lines = include_str!("../../../fixtures/server/xlogfile").lines();
        let line = lines.find(|line| line.contains("name=doctored-low")).unwrap();
        let dumplog = include_str!("../../../fixtures/server/dumplogs/doctored-low/1696620552.txt");
        let options = Options::default();
        let auditor = Auditor::new(&options);
        for forged in [auditor.line(line), auditor.dumplog(dumplog), auditor.paired(line, dumplog)]
        {
            assert!(forged.verdict.is_flagged());
            let mut game = forged.borrowed();
            game.findings.clear();
            let blank = Rules::edition(forged.ruleset.unwrap(), u8::MAX);
            work_out(&mut game, blank, 0);
            assert_eq!((blank.book().title, game.findings), ("", Vec::new()));
        }
    }

    #[test]
    fn a_line_alone_is_spared_only_the_checks_that_need_a_dumplog() {
        assert!(!ON_SCORES[FOR_LINES..].iter().any(|entry| matches!(entry.test, Test::Facts(_))));
    }
}
