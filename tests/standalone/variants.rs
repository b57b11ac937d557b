//! The variants' rulebooks, against staged games and the games' documented histories.

use nhaudit::game::Ruleset;
use nhaudit::score::{Kill, Rules, Species};
use nhaudit::{Auditor, Game, LowScore, Options, Receipt, Verdict};

use crate::samples::*;

#[test]
fn the_engine_reproduces_each_variants_ledgers_and_kills() {
    let kills = read("fixtures/variants/kills.tsv");
    for variant in VARIANTS {
        let ruleset: Ruleset = variant.parse().unwrap();
        let ledgers = ledgers(&format!("fixtures/variants/{variant}.ledgers.jsonl"));
        ledgers.iter().for_each(|ledger| assert_reproduces(ledger, ruleset));
        let rows: Vec<Vec<&str>> = kills
            .lines()
            .filter(|row| row.starts_with(variant))
            .map(|row| row.split('\t').collect())
            .collect();
        assert!(ledgers.len() >= 3 && rows.len() >= 40);
        for cells in rows {
            assert_kill(&cells[1..], ruleset, None);
            let points = kill_of(&cells[1..], ruleset, None).points(&Rules::new(ruleset));
            assert_eq!(points.to_string(), cells[9], "{cells:?}");
        }
    }
}

#[test]
fn a_plain_kill_pays_what_each_variant_paid() {
    for (ruleset, name, level, experience) in [
        // EvilHack's armour class improves with the level.
        (Ruleset::EvilHack, "giant ant", 5, 29),
        (Ruleset::EvilHack, "giant ant", 6, 45),
        (Ruleset::EvilHack, "giant ant", 20, 461),
        (Ruleset::EvilHack, "giant ant", 21, 501),
        (Ruleset::DNetHack, "wide-clubbed tentacle", 50, 0),
    ] {
        let kill = Kill::new(Species::find(name, &Rules::new(ruleset)).unwrap(), level);
        assert_eq!(kill.experience(&Rules::new(ruleset)), experience, "{name} {level}");
    }
}

/// A hero is doubted below half of what the kills in the last messages are worth.
#[test]
fn victims_whose_cursed_armour_undoes_their_levels_still_pay_over_half() {
    let (rules, all) =
        (Rules::new(Ruleset::EvilHack), Species::all(&Rules::new(Ruleset::EvilHack)));
    assert!(all.len() > 400);
    for species in all {
        for level in 0..60 {
            let mut kill = Kill::new(species, level);
            let due = kill.points(&rules);
            kill.ac = Kill::new(species, 0).ac;
            assert!(2 * kill.points(&rules) >= due, "{} {level}", species.name());
        }
    }
}

#[test]
fn staged_games_are_cleared_and_their_forgeries_caught() {
    for variant in VARIANTS {
        let mut options = Options::default();
        options.variant = Some(variant.into());
        let auditor = Auditor::new(&options);
        let lines = read(format!("fixtures/variants/{variant}/xlogfile"));
        let ledgers = ledgers(&format!("fixtures/variants/{variant}.ledgers.jsonl"));
        assert_eq!(lines.lines().count(), ledgers.len());
        for (line, ledger) in lines.lines().zip(ledgers) {
            let (name, start) = (ledger["name"].as_str().unwrap(), &ledger["starttime"]);
            let dumplog = read(format!("fixtures/variants/{variant}/dumplogs/{name}/{start}.txt"));
            let paired = auditor.paired(line, &dumplog);
            assert!(
                paired.dumplog().is_some() && !Receipt::of(&paired).terms.is_empty(),
                "{ledger}"
            );
            if ledger["how"] == "ASCENDED" {
                let least = ledger["minimum_here"]
                    .as_i64()
                    .or(ledger["depth_points"].as_i64().map(|bonus| 2 * bonus));
                assert_eq!(paired.figures.minimum, least, "{ledger}");
            }
            for game in [auditor.line(line), auditor.dumplog(&dumplog), paired] {
                assert!(game.verdict <= Verdict::Consistent, "{ledger}: {:?}", game.findings);
                assert!(
                    game.figures.in_play.unwrap().contains(ledger["in_play"].as_i64().unwrap()),
                    "{ledger}"
                );
            }
            let points = ledger["points"].as_i64().unwrap();
            let raised =
                edited(line, &format!("points={points}"), &format!("points={}", points + 1));
            assert_eq!(auditor.paired(&raised, &dumplog).verdict, Verdict::Impossible, "{ledger}");
        }
    }
}

fn audit(variant: &str, changes: &str) -> Game {
    let mut options = Options::default();
    options.variant = Some(variant.into());
    Auditor::new(&options).line(&win(changes))
}

#[test]
fn each_release_has_its_own_least_win() {
    const OTHER: &str = "death=ascended (in dishonor);align=Cha";
    for (variant, fields, least, below) in [
        ("evilhack", format!("version=0.9.3;maxlvl=41;{OTHER}"), 12_000, Verdict::Impossible),
        ("evilhack", format!("version=0.8.0;maxlvl=45;{OTHER}"), 12_200, Verdict::Suspicious),
        ("evilhack", format!("version=0.5.0;maxlvl=58;{OTHER}"), 12_850, Verdict::Suspicious),
        ("xnethack", format!("version=9.1.0;maxlvl=39;{OTHER}"), 11_700, Verdict::Impossible),
        ("xnethack", format!("version=8.0.0;maxlvl=39;{OTHER}"), 11_900, Verdict::Suspicious),
        ("xnethack", format!("version=6.1.0;maxlvl=53;{OTHER}"), 12_200, Verdict::Suspicious),
        ("unnethack", "version=UNH-6.0.15;maxlvl=40".into(), 23_900, Verdict::Impossible),
        ("unnethack", "version=UNH-6.0.6;maxlvl=40".into(), 23_900, Verdict::Suspicious),
        ("unnethack", "version=UNH-6.0.6;maxlvl=50".into(), 24_900, Verdict::Suspicious),
        ("unnethack", "version=UNH-5.3.2;maxlvl=45".into(), 24_400, Verdict::Suspicious),
        ("slashem", "version=0.0.8;maxlvl=59".into(), 25_800, Verdict::Impossible),
        ("dnethack", "version=DNH-3.23.0;maxlvl=45".into(), 24_400, Verdict::Impossible),
        (
            "dnethack",
            "version=DNH-3.23.0;role=Ana;death=ascended, but the future refused to change".into(),
            12_200,
            Verdict::Impossible,
        ),
        ("hackem", format!("version=1.3.0;maxlvl=55;{OTHER}"), 12_700, Verdict::Suspicious),
        ("splicehack", "version=1.2.0;align=Cha".into(), 12_200, Verdict::Suspicious),
        ("grunthack", "version=0.3.0;maxlvl=50".into(), 24_900, Verdict::Suspicious),
        ("sporkhack", "version=0.7.0".into(), 24_400, Verdict::Suspicious),
        ("dynahack", "version=0.6.0;maxlvl=50".into(), 24_900, Verdict::Suspicious),
    ] {
        let scoring = |points: i64| audit(variant, &format!("{fields};points={points}"));
        let game = scoring(least);
        assert_eq!(
            (game.verdict, game.low_score),
            (Verdict::Consistent, Some(LowScore::Minimum)),
            "{fields}: {:?}",
            game.findings
        );
        assert_eq!(scoring(least - 2).verdict, below, "{fields}");
    }
}

#[test]
fn a_win_that_keeps_the_amulet_or_the_idol_scores_it() {
    for (variant, fields, floor) in [
        (
            "unnethack",
            "version=UNH-6.0.15;maxlvl=42;achieve=0xff;death=defied the gods and escaped (with the Amulet)",
            54_100,
        ),
        (
            "evilhack",
            "version=0.9.3;maxlvl=41;role=Inf;align=Una;death=ascended (in dishonor) (with the Idol)",
            22_000,
        ),
    ] {
        let game = audit(variant, &format!("{fields};points={floor}"));
        assert_eq!((game.verdict, game.figures.floor), (Verdict::Consistent, Some(floor)));
    }
}

#[test]
fn a_release_newer_than_its_book_is_unchecked() {
    for (variant, version) in
        [("dnethack", "DNH-3.25.0"), ("evilhack", "0.9.4"), ("xnethack", "10.0.0")]
    {
        let game = audit(variant, &format!("version={version};points=1"));
        assert_eq!((game.verdict, game.figures.floor), (Verdict::Unchecked, None));
        assert!(game.findings[0].message.contains(version), "{:?}", game.findings);
    }
}
