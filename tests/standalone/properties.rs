//! Seeded, so that a failure repeats.

use nhaudit::game::{Alignment, Devotion, Ending, Line, Ruleset};
use nhaudit::score::{Rules, Tally};
use nhaudit::{Auditor, Claim, Game, Options, Outcome, Ruling};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::samples::*;

/// The audits of the line alone, the dumplog alone, and both.
fn games(line: &str, dumplog: &str) -> [Game; 3] {
    let options = Options::default();
    let auditor = Auditor::new(&options);
    [auditor.line(line), auditor.dumplog(dumplog), auditor.paired(line, dumplog)]
}

/// Eleven hours of 1 June 2026.
const DAY: &str =
    "birthdate=20260601;deathdate=20260601;starttime=1780275600;endtime=1780315200;realtime=30000";

/// A game made by the engine, and the line and dumplog that NetHack would write for it.
#[derive(Debug)]
struct Played {
    in_play: i64,
    line: String,
    dumplog: String,
}

prop_compose! {
    fn played()(
        version in select(vec!["3.4.3", "3.6.7", "3.7.0", "5.0.0"]),
        ending in select(vec![Ending::Ascended, Ending::Escaped, Ending::Quit, Ending::Died]),
        devotion in select(vec![Devotion::Original, Devotion::Restored, Devotion::Changed]),
        (role, start_gold) in prop_oneof![Just(("Valkyrie", 0)), (Just("Healer"), 1001..=2000i64), (Just("Tourist"), 1..=1000i64)],
        (experience, identified, boards) in (prop_oneof![0..3i64, 0..1_000_000i64], 0..3i64, 0..2i64),
        (maxlvl, quest_levels) in (1..=53i64, 0..=5i64),
        (gold, rubies, pet_hp) in (prop_oneof![0..3000i64, 0..900_000i64], 0..3i64, prop_oneof![Just(0), 1..5000i64]),
        shows_score: bool,
    ) -> Played {
        // The helm never makes a hero neutral again.
        let started = if role == "Valkyrie" { Alignment::Lawful } else { Alignment::Neutral };
        let devotion = if (started, devotion) == (Alignment::Neutral, Devotion::Restored) { Devotion::Original } else { devotion };
        let maxlvl = if ending == Ending::Ascended { 45 + maxlvl % 9 } else { maxlvl };
        let depth = if maxlvl < 11 { maxlvl } else { maxlvl.max(maxlvl.min(16) + quest_levels) };
        // A 5.0 Tourist is paid for each new level, the Sanctum and the five Planes among them.
        let is_paid = (version, role, ending) == ("5.0.0", "Tourist", Ending::Ascended);
        let experience = experience + if is_paid { 6 * maxlvl } else { 0 };
        let mut tally = Tally::new(ending, depth);
        (tally.in_play, tally.gold, tally.start_gold) = (4 * experience + 10 * identified + 9 * boards, gold, start_gold);
        (tally.devotion, tally.valuables_points, tally.pet_hp) = (devotion, 3500 * rubies, pet_hp);
        let points = tally.score(&Rules::new(Ruleset::of_version(version).unwrap())).points;
        let alignment = if devotion == Devotion::Changed { Alignment::Chaotic } else { started };
        let (align, align0) = (alignment.code(), started.code());
        let (deathlev, fate) = match ending {
            Ending::Ascended => (-5, "hp=9;deaths=0;achieve=0x1ff"),
            Ending::Died => (1, "hp=0"),
            _ => (1, "hp=9;deaths=0"),
        };
        let logged_gold = if version >= "3.7.0" { format!(";gold={gold}") } else { String::new() };
        let fields = format!("version={version};points={points};maxlvl={maxlvl};deathlev={deathlev};{fate};turns=30000;role={};align={align};align0={align0}", &role[..3]);
        let line = line(&format!("{fields};death={ending};{DAY};conduct={logged_gold}"));

        let mut dumplog = format!("Unix NetHack Version {version} - last build May 2 2026.\np01, {alignment} female human {role}\n");
        if shows_score {
            dumplog += &format!("P01 the Stripling St:9 Dx:9 Co:9 In:9 Wi:9 Ch:9 Lawful S:{}\n", tally.running_score());
        }
        dumplog += &format!("Inventory:\n Coins\n  $ - {gold} gold pieces\n Gems\n  a - {rubies} uncursed rubies\n");
        dumplog += &format!("Background:\n You were {alignment}, on a mission for Tyr\n");
        dumplog += &match devotion {
            Devotion::Original => String::new(),
            Devotion::Restored => format!(" You were actually chaotic.\n You started out {started}.\n"),
            Devotion::Changed => format!(" You were actually {started}.\n"),
        };
        dumplog += &format!("Goodbye p01 the {role}...\n");
        let party = if pet_hp > 0 { "You and Salt and Pepper\n" } else { "You " };
        dumplog += &match ending {
            Ending::Ascended => format!("{party}went to your reward with {points} points,\n"),
            Ending::Escaped => format!("{party}escaped from the dungeon with {points} points,\n"),
            _ => format!("You {ending} in The Dungeons of Doom on dungeon level 1 with {points} points,\n"),
        };
        dumplog += &format!("and {gold} pieces of gold, after 30000 moves.\nYou were level 9 with a maximum of 20 hit points when you {ending}.\n");
        Played { in_play: tally.in_play, line, dumplog }
    }
}

prop_compose! {
    fn any_line()(
        (points, hp, conduct) in (any::<i64>(), any::<Option<i64>>(), any::<Option<u64>>()),
        (name, death) in (proptest::option::of("[a-zé=]{1,9}"), "[a-z][a-z =,()é]{0,20}[a-z]"),
        colons: bool,
    ) -> Line {
        let mut line = nhaudit::parse::line(LINE).unwrap().into_owned();
        (line.points, line.hp, line.conduct) = (Some(points), hp, conduct);
        (line.name, line.death, line.colons) = (name, Some(death), colons);
        line
    }
}

/// What damage tends to be made of.
const SPLINTERS: [&str; 12] = [
    "",
    "\n",
    "\t",
    ":",
    "=",
    "-",
    "é",
    "9223372036854775807",
    "-9223372036854775808",
    "0",
    " and ",
    "<",
];

fn mutated(text: &str, edits: &[(Index, usize, &str)]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for (at, length, splinter) in edits {
        // Every other edit replaces a whole number, to reach the arithmetic.
        let numbers: Vec<usize> = (1..bytes.len())
            .filter(|&i| bytes[i].is_ascii_digit() && !bytes[i - 1].is_ascii_digit())
            .collect();
        let (start, length) = match length % 2 {
            0 if !numbers.is_empty() => (
                *at.get(&numbers),
                bytes[*at.get(&numbers)..].iter().take_while(|b| b.is_ascii_digit()).count(),
            ),
            _ => (at.index(bytes.len() + 1), *length),
        };
        bytes.splice(start..(start + length).min(bytes.len()), splinter.bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn fixture_games() -> Vec<String> {
    let ledgers = ledgers("fixtures/ledgers.jsonl");
    ledgers
        .iter()
        .map(|ledger| format!("{}/{}", ledger["name"].as_str().unwrap(), ledger["starttime"]))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_audit_brackets_the_true_in_play_points(played in played()) {
        for game in games(&played.line, &played.dumplog) {
            prop_assert!(!game.verdict.is_flagged(), "{:?}", game.findings);
            prop_assert!(game.figures.in_play.unwrap().contains(played.in_play), "{:?}", game.figures);
        }
    }

    #[test]
    fn printing_then_parsing_a_line_changes_nothing(line in any_line()) {
        prop_assert_eq!(nhaudit::parse::line(&line.to_string()).unwrap().into_owned(), line);
    }

    #[test]
    fn the_order_of_fields_changes_nothing(fields in Just(LINE.trim_end().split('\t').collect::<Vec<_>>()).prop_shuffle()) {
        let shuffled = fields.join("\t");
        prop_assert_eq!(nhaudit::parse::line(&shuffled), nhaudit::parse::line(LINE));
    }

    #[test]
    fn no_mutation_of_a_fixture_panics(
        game in select(fixture_games()),
        edits in proptest::collection::vec((any::<Index>(), 0..20usize, select(&SPLINTERS[..])), 1..30),
    ) {
        let (line, dumplog) = (mutated(&line_of(&game), &edits[..edits.len().min(2)]), mutated(&dumplog(&game), &edits));
        for game in games(&line, &dumplog) {
            let ruling = Ruling::on(&game, Claim::Minimum);
            prop_assert!(!game.verdict.is_flagged() || !game.findings.is_empty(), "no reason is given");
            prop_assert!(ruling.outcome != Outcome::Upheld || game.figures.excess == Some(0));
            prop_assert!(ruling.receipt.terms.iter().all(|term| term.max.is_none_or(|max| term.min <= max)));
        }
    }
}
