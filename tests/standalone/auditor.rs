//! The in-memory auditor.

use nhaudit::{Auditor, Claim, Exclusion, Options, Outcome, Ruling, Verdict};

use crate::samples::*;

#[test]
fn rules_on_a_line_a_dumplog_or_both() {
    let options = Options::default();
    let (auditor, game) = (Auditor::new(&options), "Bo/1394233034");
    let (line, dumplog) = (line_of(game), dumplog(game));
    let games = [auditor.line(&line), auditor.dumplog(&dumplog), auditor.paired(&line, &dumplog)];
    // A line has no second witness, and 3.4.3's dumplog does not show the deepest level.
    assert_eq!(
        games.map(|game| Ruling::on(&game, Claim::Minimum).outcome),
        [Outcome::CannotTell, Outcome::CannotTell, Outcome::Upheld]
    );
}

#[test]
fn another_players_dumplog_is_set_aside() {
    let game = Auditor::new(&Options::default()).paired(LINE, &dumplog("Bo/1394233034"));
    assert_eq!((game.verdict, game.dumplog()), (Verdict::Consistent, None));
    assert!(game.findings[0].message.contains("another player's"));
}

#[test]
fn a_whole_log_has_its_repeats_and_torn_tail_marked() {
    let log = ["A title\n", LINE, LINE, &LINE[..LINE.len() - 30]].concat();
    let games = Auditor::new(&Options::default()).log(&log).unwrap();
    assert_eq!(
        games.iter().map(|game| (game.line, game.verdict, game.excluded)).collect::<Vec<_>>(),
        [
            (Some(2), Verdict::Consistent, None),
            (Some(3), Verdict::Consistent, Some(Exclusion::Duplicate)),
            (Some(4), Verdict::Unreadable, None)
        ]
    );
}
