//! Puts one game through one rulebook's formula, and runs the checks on it.

use super::checks::{self, reading};
use super::{Figures, Game, LowScore, Severity, Verdict};
use crate::game::Ending;
use crate::score::{Rules, limits};

/// `low_score` is the score below which an ascension is a candidate.
#[inline]
pub(super) fn work_out(game: &mut Game<&str>, rules: Rules, low_score: i64) {
    (game.ruleset, game.edition) = (Some(rules.ruleset()), rules.edition_number());
    let (Some(case), Some(formula)) = (game.case(rules), rules.book().formula) else { return };
    let (points, is_win) = (case.points, case.ending == Ending::Ascended);
    if case.ending == Ending::Panicked {
        return game.add(reading::panicked());
    }
    let mut reckoning = formula.reckon(&case);
    let (proven, own) = (reckoning.proven, reckoning.figures);
    if let Some(lost) = reckoning.fault.take_if(|fault| fault.severity == Severity::Unchecked) {
        game.figures = Figures { floor: (proven.min > i64::MIN).then_some(proven.min), ..own };
        return game.add(lost);
    }
    let mut findings = Vec::new();
    findings.extend(reckoning.fault.take().or_else(|| limits::breach(formula, &case, &reckoning)));
    checks::run(&case, &mut findings);

    let ceiling = own.ceiling.or((proven.max < i64::MAX).then_some(proven.max));
    let nearest = points.min(ceiling.unwrap_or(i64::MAX)).max(proven.min);
    game.figures = Figures {
        floor: Some(proven.min),
        ceiling,
        discrepancy: Some(points.saturating_sub(nearest)),
        excess: own.minimum.map(|minimum| points.saturating_sub(minimum)),
        ..own
    };
    game.verdict = if reckoning.is_exact { Verdict::Exact } else { Verdict::Consistent };
    let gravest = reckoning.evidence.unwrap_or(rules.book().evidence).gravest();
    for finding in findings.into_iter().chain(reckoning.findings) {
        game.add(finding.at_most(gravest));
    }
    if is_win && game.verdict != Verdict::Impossible {
        let is_low = points < low_score && formula.classic().is_some();
        game.low_score = (game.figures.excess == Some(0))
            .then_some(LowScore::Minimum)
            .or(reckoning.low_score)
            .or(is_low.then_some(LowScore::Low));
    }
}
