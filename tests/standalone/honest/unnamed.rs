//! Dumplogs that do not say which game or release wrote them.

use nhaudit::{Auditor, Claim, Game, Options, Outcome, Ruling, Verdict};

use super::outcome;
use crate::samples::*;

fn audit(dumplog: &str) -> Game {
    Auditor::new(&Options::default()).dumplog(dumplog)
}

fn end_screen(place: &str, points: i64) -> String {
    format!(
        "Goodbye p01 the Wizard...\n\nYou quit in {place} with {points} points,\n\
         and 0 pieces of gold, after 900 moves.\n\
         You were level 9 with a maximum of 20 hit points when you quit.\n"
    )
}

#[test]
fn an_open_game_is_flagged_only_if_every_rulebook_flags_it() {
    // xNetHack's depth bonus stops at 11,700, and vanilla's is 11,850 here.
    let capped = audit(&end_screen("Gehennom on dungeon level 38", 11_700));
    assert_eq!(outcome(&capped), "consistent ruleset-assumed");
    assert!(capped.findings[0].message.contains("--variant"));
    let forged = audit(&end_screen("Gehennom on dungeon level 38", 100));
    assert_eq!(outcome(&forged), "impossible below-floor ruleset-assumed");
}

#[test]
fn an_unstated_release_excuses_only_a_little() {
    let honest = read("fixtures/variants/slashem/dumplogs/Juno/1729165005.txt");
    let mut options = Options::default();
    options.variant = Some("slashem".into());
    let scoring = |points: i64| {
        let text = edited(&honest, "with 1742 points", &format!("with {points} points"));
        Auditor::new(&options).dumplog(&text)
    };
    let ceiling = scoring(1742).figures.ceiling.unwrap();
    let above = scoring(ceiling + 100);
    assert_eq!(outcome(&above), "consistent ruleset-assumed");
    assert!(above.findings[0].message.contains("above the ceiling"));
    assert_eq!(scoring(10 * ceiling).verdict, Verdict::Suspicious);
}

#[test]
fn a_dnethack_win_of_unknown_role_may_be_undoubled() {
    let whole = read("fixtures/variants/dnethack/dumplogs/Lark/1736575921.txt");
    let headless = audit(whole.split_once('\n').unwrap().1);
    assert_eq!((headless.fields.role, headless.verdict), (None, Verdict::Consistent));
}

#[test]
fn a_logfiles_game_is_the_one_that_its_dumplog_names() {
    let [logfile, text] =
        ["logfile", "win.txt"].map(|file| read(format!("fixtures/parsing/evilhack/{file}")));
    let line = logfile.lines().find(|line| line.contains(",ascended")).unwrap();
    let options = Options::default();
    assert_eq!(Auditor::new(&options).line(line).verdict, Verdict::Unchecked);
    let paired = Auditor::new(&options).paired(line, &text);
    assert_eq!(
        (paired.variant.as_deref(), paired.verdict <= Verdict::Consistent),
        (Some("evilhack"), true)
    );
}

#[test]
fn a_claim_is_not_refuted_under_a_game_that_was_only_assumed() {
    let outcome = |points: i64| {
        let text = format!(
            "Goodbye p01 the Demigod...\n\nYou went to your reward with {points} points,\n\
             and 0 pieces of gold, after 9000 moves.\nKiller: ascended\n\
             You were level 1 with a maximum of 20 hit points when you ascended.\n"
        );
        Ruling::on(&audit(&text), Claim::Minimum).outcome
    };
    // SLASH'EM's minimum with the Sanctum at 62.
    assert_eq!([outcome(26_100), outcome(26_108)], [Outcome::CannotTell, Outcome::Refuted]);
}
