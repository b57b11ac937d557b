//! The one list of checks on the whole game, what each needs, and how grave each may be.

use super::{Case, Check, Finding, Severity, agreement, bugs, items, line, play, vanquished};
use crate::audit::comparison::{self, Contradiction};
use crate::audit::first_turn;
use crate::game::{Dumplog, Ending};
use crate::score::rulebook::Rulebook;

/// In the order in which they are tried and reported.
static ON_LINES: &[Entry] = &[
    line::SANCTUM_DEPTH,
    line::ACHIEVEMENT_DEPTH,
    line::ACHIEVEMENT_ENDING,
    play::UNEARNED_WIN,
    play::HERO_MISMATCH,
    play::IMPLIED_BIT,
    play::TIMES_DISAGREE,
    bugs::REALTIME_BUG,
    bugs::TURNS_WRAPPED_BUG,
];

/// Those that a line alone is spared unless it is a win, to keep a million of them quick.
static ON_DUMPLOGS: &[Entry] = &[
    agreement::LOGS_DISAGREE,
    agreement::LINE_DISAGREES,
    agreement::DUMPLOG_DISAGREES,
    agreement::GOLD_MISMATCH,
    agreement::VANQUISHED_TOTAL,
    items::INVENTORY_MISMATCH,
    items::AMULET_KEPT,
    vanquished::UNIQUE_DEATHS,
];

pub(super) fn checks() -> impl Iterator<Item = &'static Check> {
    ON_LINES.iter().chain(ON_DUMPLOGS).map(|entry| &entry.check)
}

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
    Depth,
}

pub(super) enum Test {
    /// Sees only what the logs state and the rules prove.
    Facts(fn(&Case<'_>) -> Option<Fault>),
    /// The same, for a game that has a dumplog.
    Dumplog(fn(&Case<'_>, &Dumplog) -> Option<Fault>),
    /// Sees where the logs contradict themselves.
    Witnesses(fn(&Case<'_>, &[Contradiction]) -> Option<Fault>),
}

/// A set of a rulebook's parts.
#[derive(Clone, Copy)]
pub(super) struct Needs(u8);

impl Needs {
    pub(super) const NOTHING: Needs = Needs(0);
    pub(super) const PLAY: Needs = Needs(1);
    pub(super) const DUNGEON: Needs = Needs(1 << 1);
    pub(super) const SPECIES: Needs = Needs(1 << 2);
    pub(super) const ITEMS: Needs = Needs(1 << 3);
    pub(super) const LOGS: Needs = Needs(1 << 5);
    pub(super) const BUGS: Needs = Needs(1 << 6);

    pub(super) const fn and(self, other: Needs) -> Needs {
        Needs(self.0 | other.0)
    }

    #[inline]
    fn met_by(book: &Rulebook) -> Needs {
        let parts = [
            (Needs::PLAY, book.play.is_some()),
            (Needs::DUNGEON, book.dungeon.is_some()),
            (Needs::SPECIES, book.species.is_some() && book.kills.is_some()),
            (Needs::ITEMS, book.items.is_some()),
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

#[inline]
pub(in crate::audit) fn run(case: &Case<'_>, findings: &mut Vec<Finding>) {
    let is_thorough = case.dumplog.is_some() || case.ending == Ending::Ascended;
    if !is_thorough && first_turn::claims_nothing(case.line) {
        return;
    }
    let (known, mut found_in) = (Needs::met_by(case.rules.book()), [false; 1]);
    let contradictions = if is_thorough { comparison::contradictions(case) } else { Vec::new() };
    for entry in ON_LINES.iter().chain(if is_thorough { ON_DUMPLOGS } else { &[] }) {
        if entry.needs.0 & !known.0 != 0
            || entry.group.is_some_and(|group| found_in[group as usize])
        {
            continue;
        }
        let fault = match entry.test {
            Test::Facts(test) => test(case),
            Test::Dumplog(test) => case.dumplog.and_then(|dumplog| test(case, dumplog)),
            Test::Witnesses(test) => test(case, &contradictions),
        };
        let Some(Fault { message, at_most }) = fault else { continue };
        findings.push(entry.check.finds(message).at_most(at_most));
        entry.group.inspect(|&group| found_in[group as usize] = true);
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::figures::work_out;
    use crate::score::Rules;
    use crate::{Auditor, Options};

    #[test]
    fn a_blank_rulebook_accuses_nobody() {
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
}
