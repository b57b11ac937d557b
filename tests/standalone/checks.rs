//! Every check has an example that it finds.

use std::collections::BTreeSet;

use nhaudit::{Auditor, Check, Game, Options};

use crate::samples::*;

const DEATH: &str = "Oriel/1690444780";
const HOARD: &str = "Marrowby/1795980548";
const BIG_WIN: &str = "Dulcie/1402280031";
const TWICE: &str = "fixtures/cases/artifacts-twice";
const AMULET: &str = "       1 Amulet of Yendor (worth 30000 zorkmids),\n";

/// These take a search of files or another formula, and are left to tests/all.
const NEED_FILES: [&str; 3] = ["missing-dumplog", "no-line", "inputs-disagree"];

fn examples() -> Vec<(&'static str, Game)> {
    let options = Options::default();
    let auditor = Auditor::new(&options);
    let of_line = |text: String| auditor.line(&text);
    let forged = |game, old, new| auditor.dumplog(&edited(&dumplog(game), old, new));
    let case = |name: &str| auditor.log(&read(format!("fixtures/cases/{name}.xlog"))).unwrap();
    let no_kill_messages = dumplog(BIG_WIN).replace("You kill", "You miss");
    let idle_win = no_kill_messages.replace("You destroy", "You miss").replace(" S:", " ");
    let twice = read(format!("{TWICE}/1491048000.txt"));
    vec![
        ("below-floor", of_line(line("points=99"))),
        ("unsettled-score", of_line(line("version=4.3.0;difficulty=1"))),
        ("unreachable-remainder", forged(DEATH, "9863 points", "2960 points")),
        ("running-score", forged("ThistledownXIV/1788926980", "3903 points", "3913 points")),
        ("bonus-dropped-bug", case("bonus-dropped").remove(0)),
        ("sanctum-depth", of_line(win("maxlvl=44;points=900000"))),
        ("achievement-depth", of_line(line("achieve=0x2"))),
        ("achievement-ending", of_line(win("achieve=0xff"))),
        ("unearned-win", of_line(win("turns=12"))),
        ("hero-mismatch", of_line(line("role=Kni;race=Orc"))),
        ("implied-bit", of_line(line("conduct=0xf81"))),
        ("times-disagree", of_line(line("endtime=1690000000"))),
        ("line-disagrees", of_line(win("version=5.0.0;deathdate=20260601;wish_cnt=2;bones=0"))),
        ("dumplog-disagrees", forged(DEATH, "after 3421 moves", "after 1421 moves")),
        ("repeated-key", case("injected-death").remove(0)),
        ("realtime-bug", case("realtime-over-wallclock").remove(0)),
        ("turns-wrapped-bug", of_line(line("turns=-5"))),
        (
            "logs-disagree",
            auditor.paired(&edited(&line_of(DEATH), "=9863", "=9864"), &dumplog(DEATH)),
        ),
        ("item-worth", forged(HOARD, "and 2000 points)", "and 2050 points)")),
        ("inventory-mismatch", forged(HOARD, "12 uncursed diamonds", "11 uncursed diamonds")),
        ("gold-mismatch", forged(DEATH, "and 2838 pieces", "and 2848 pieces")),
        ("vanquished-total", forged(DEATH, "117 creatures", "118 creatures")),
        ("unknown-species", forged(DEATH, " newts\n", " snarks\n")),
        ("above-ceiling", forged(DEATH, "9863 points", "98630 points")),
        (
            "unpaid-tourist",
            of_line(win("version=5.0.0;deathdate=20260601;role=Tou;align=Cha;points=12200")),
        ),
        ("unpaid-kill", of_line(win("conduct=0xf80;align=Neu;align0=Neu"))),
        ("kills-in-messages", forged(DEATH, "9863 points", "2975 points")),
        (
            "little-play",
            auditor.dumplog(&edited(&idle_win, "with 1748136 points", "with 124000 points")),
        ),
        ("overflowed", of_line(line("points=-5"))),
        ("unknown-rules", of_line(line("version=4.3.0"))),
        ("panicked", auditor.dumplog(&read("fixtures/forms/panic.txt"))),
        ("ruleset-assumed", forged(HOARD, "NetHack Version", "")),
        ("other-ending", case("duplicates").remove(3)),
        ("unusable-dumplog", auditor.paired(&line_of(DEATH), &dumplog(DEATH)[..2000])),
        ("artifacts-twice-bug", auditor.paired(&read(format!("{TWICE}/xlogfile")), &twice)),
        ("amulet-kept", forged(BIG_WIN, "and 21320 pieces", &format!("{AMULET}and 21320 pieces"))),
        ("unique-deaths", forged(BIG_WIN, "  Medusa\n", "  Medusa (99 times)\n")),
        (
            "replayed",
            auditor
                .log(&(win("points=900000") + &win("points=900000;name=p02")))
                .unwrap()
                .remove(1),
        ),
        ("two-scores", auditor.log(&(line("") + &line("points=424"))).unwrap().remove(1)),
        ("unread-part", forged(DEATH, "  4 Uruk-hai\n", "  4\nUruk-hai\n")),
        ("unusual", of_line(line("points=999999999"))),
        ("unreadable", of_line(line("points=4x0"))),
    ]
}

#[test]
fn every_check_finds_its_example() {
    let examples = examples();
    for (code, game) in &examples {
        assert!(
            game.findings.iter().any(|found| found.code == *code),
            "{code}: {:?}",
            game.findings
        );
    }
    assert_eq!(
        examples.iter().map(|(code, _)| *code).chain(NEED_FILES).collect::<BTreeSet<_>>(),
        Check::all().map(|check| check.code).collect()
    );
}
