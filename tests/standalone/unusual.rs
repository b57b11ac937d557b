//! A rise or a fall that stays between the floor and the ceiling.

use nhaudit::{Auditor, Claim, Game, Options, Receipt, Ruling, Verdict};

use crate::samples::*;

/// It scored 9,863 points with 1,727 experience points, and met one monster that can drain.
const DEATH: &str = "Oriel/1690444780";

fn audit(points: i64, edits: &[(&str, &str)]) -> Game {
    let line = edited(&line_of(DEATH), "points=9863", &format!("points={points}"));
    let text = edited(&dumplog(DEATH), "with 9863 points", &format!("with {points} points"));
    let text = edits.iter().fold(text, |text, (old, new)| edited(&text, old, new));
    Auditor::new(&Options::default()).paired(&line, &text)
}

fn notes(game: Game) -> Vec<String> {
    assert_eq!(game.verdict, Verdict::Consistent, "{:?}", game.findings);
    game.findings.iter().map(|finding| finding.code.to_string()).collect()
}

#[test]
fn a_rise_by_a_quarter_is_unusual() {
    assert_eq!(notes(audit(9863, &[])), [""; 0]);
    assert_eq!(notes(audit(9863 * 5 / 4, &[])), ["unusual"]);
}

#[test]
fn lost_experience_is_unusual_only_if_nothing_can_have_drained_it() {
    let drained = [("had 1727 exp", "had 700 exp"), ("were level 8 with", "were level 7 with")];
    assert_eq!(notes(audit(9863, &drained)), [""; 0]);
    let undrained = [drained[0], drained[1], (" an incubus\n", "  a jaguar\n")];
    assert_eq!(notes(audit(9863, &undrained)), ["unusual"]);
}

#[test]
fn a_receipt_says_at_the_top_when_no_ceiling_bounds_the_score() {
    let alone = Auditor::new(&Options::default()).line(&line_of(DEATH));
    let text = Receipt::of(&alone).to_string();
    assert!(
        text.lines().nth(2).unwrap().starts_with("With no dumplog there is no ceiling"),
        "{text}"
    );
    assert!(!text.contains('\u{1b}'));
    assert_eq!(Receipt::of(&audit(9863, &[])).caution, None);
    assert!(Ruling::on(&alone, Claim::Minimum).to_string().starts_with("Answer:   refuted"));
}
