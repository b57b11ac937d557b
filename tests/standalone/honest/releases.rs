//! What one game or release writes in a way of its own is not held against it.

use nhaudit::{Auditor, Options, Verdict};

use super::{Logs, outcome};
use crate::samples::*;

fn win_of(variant: &str, changes: &str) -> nhaudit::Game {
    let mut options = Options::default();
    options.variant = Some(variant.into());
    Auditor::new(&options).line(&win(changes))
}

#[test]
fn evilhacks_tower_is_entered_below_the_deepest_level() {
    let tower = Logs::in_folder("fixtures/witnesses/evilhack-vlad-tower");
    tower.gives("exact");
    tower.is_cleared();
    assert_eq!(tower.in_line("maxlvl=34", "maxlvl=36").audit().verdict, Verdict::Impossible);
}

#[test]
fn unnethacks_overview_is_only_a_lower_bound() {
    let forgotten = Logs::in_folder("fixtures/witnesses/unnethack-forgotten-branch");
    forgotten.is_cleared();
    let shallower =
        Logs::of_variant("unnethack", "Sable/1788221620").in_line("maxlvl=8", "maxlvl=3");
    assert!(outcome(&shallower.audit()).contains("logs-disagree"));
}

#[test]
fn unnethack_once_left_bagged_gold_out_of_the_line() {
    let bagged = Logs::in_folder("fixtures/witnesses/bagged-gold");
    bagged.gives("exact");
    bagged.in_line("gold=0", "gold=5000").gives("suspicious logs-disagree");
    let mended = Logs::of_variant("unnethack", "Corvin/1785777153");
    mended.in_line("gold=8147", "gold=147").gives("impossible logs-disagree");
}

#[test]
fn evilhack_once_logged_the_final_alignment_as_the_first() {
    let floor = |release: &str| {
        win_of("evilhack", &format!("{release};maxlvl=48;align=Cha;align0=Cha;points=900000"))
            .figures
            .floor
    };
    // The depth bonus is 12,350, and half as much again for a hero who ends in the first alignment.
    assert_eq!(floor("version=0.8.0;deathdate=20221115"), Some(12_350));
    assert_eq!(floor("version=0.9.0;deathdate=20250115"), Some(18_525));
}

#[test]
fn older_releases_have_their_own_depths() {
    for (variant, changes, expected) in [
        ("unnethack", "version=UNH-5.3.2;deathdate=20190611;maxlvl=54", Verdict::Consistent),
        ("unnethack", "version=UNH-5.3.2;deathdate=20190611;maxlvl=55", Verdict::Suspicious),
        ("xnethack", "version=7.1.0;deathdate=20230302;maxlvl=36", Verdict::Consistent),
        ("xnethack", "version=7.1.0;deathdate=20221002;maxlvl=50", Verdict::Consistent),
        ("xnethack", "version=7.0.0;deathdate=20221002;maxlvl=36", Verdict::Suspicious),
    ] {
        let game = win_of(variant, &format!("{changes};points=900000"));
        assert_eq!(game.verdict, expected, "{changes}: {:?}", game.findings);
    }
}

#[test]
fn a_refused_artifact_is_an_artifact_wish_and_no_wish() {
    Logs::of("Hesper/1787824108")
        .in_line("conduct=0xf9f", "conduct=0xb9f")
        .in_line("artiwishless,", "")
        .in_line("arti_wish_cnt=0", "arti_wish_cnt=1")
        .is_cleared();
}

#[test]
fn blood_breaks_a_diet_and_not_a_fast() {
    let drank =
        Logs::of_variant("slashem", "x9/1720089647").in_line("conduct=0xfff", "conduct=0xff9");
    assert!(!drank.audit().verdict.is_flagged(), "{:?}", drank.audit().findings);
}
