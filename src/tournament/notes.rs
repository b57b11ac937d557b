//! Which of the findings that accuse nobody bear on which trophy.

use super::trophy::Trophy::{self, Fastest, FewestTurns, HighestScore, LowestExcess, LowestWin};
use crate::audit::{Finding, Severity};

const POINTS: &[Trophy] = &[LowestWin, LowestExcess, HighestScore];

/// The findings that bear only on some trophies. Any other note bears on all.
const BEARINGS: [(&str, &[Trophy]); 7] = [
    ("artifacts-twice-bug", POINTS),
    ("bonus-dropped-bug", POINTS),
    ("overflowed", POINTS),
    ("ruleset-assumed", POINTS),
    ("unknown-species", POINTS),
    ("realtime-bug", &[Fastest]),
    ("turns-wrapped-bug", &[FewestTurns]),
];

const NO_LINE: &str = "no-line";
/// These are given to the later of two rows of one game, and cast doubt on both.
const OF_TWO_ROWS: [&str; 2] = ["other-ending", "two-scores"];
/// A score that is high for its line may be a raised score, or lowered turns or added conducts.
const UNUSUAL: &str = "unusual";

pub(super) fn bears_on(finding: &Finding, trophy: Trophy) -> bool {
    match BEARINGS.iter().find(|(code, _)| finding.code == *code) {
        Some((_, trophies)) => trophies.contains(&trophy),
        None if finding.code == UNUSUAL => !matches!(trophy, LowestWin | LowestExcess),
        None => finding.severity == Severity::Note,
    }
}

pub(super) fn is_of_two_rows(finding: &Finding) -> bool {
    OF_TWO_ROWS.contains(&&*finding.code)
}

/// Whether it says that a row is missing, or that there is one too many.
pub(crate) fn tells_of_another_row(finding: &Finding) -> bool {
    is_of_two_rows(finding) || finding.code == NO_LINE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_code_is_that_of_a_check() {
        let codes = BEARINGS.map(|(code, _)| code).into_iter().chain(OF_TWO_ROWS);
        for code in codes.chain([NO_LINE, UNUSUAL]) {
            assert!(crate::Check::all().any(|check| check.code == code), "{code}");
        }
    }
}
