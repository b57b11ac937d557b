//! The games whose score is a function of their final state. Expected figures are from the ledgers,
//! or worked by hand from the rules.

use nhaudit::{Auditor, Game, Options, Receipt, Verdict};
use serde_json::Value;

use crate::support::*;

const ROOT: &str = "fixtures/formulas";

/// A staged game's ledger, line and dumplog.
struct Staged {
    ledger: Value,
    line: String,
    dumplog: String,
}

fn all() -> Vec<Staged> {
    let read = |path: &str| std::fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    let staged = |ledger: Value| {
        let [variant, path] = ["variant", "dumplog"].map(|key| ledger[key].as_str().unwrap());
        let start = format!("starttime={}", &path[path.len() - 14..path.len() - 4]);
        let lines = read(&format!("{variant}/xlogfile"));
        let line = lines.lines().find(|line| line.contains(&start)).unwrap().to_owned();
        Staged { line, dumplog: read(&format!("{variant}/{path}")), ledger }
    };
    read("ledgers.jsonl").lines().map(|row| staged(serde_json::from_str(row).unwrap())).collect()
}

fn staged(start: &str) -> Staged {
    all().into_iter().find(|game| game.line.contains(start)).unwrap()
}

/// The line with these fields replaced. One with no value is taken out.
fn with(line: &str, fields: &str) -> String {
    let separator = if line.contains('\t') { "\t" } else { ":" };
    let edited = line.split(separator).filter_map(|field| {
        let key = field.split('=').next();
        let new = fields.split(' ').find(|new| new.split('=').next() == key);
        new.map_or(Some(field), |new| new.contains('=').then_some(new))
    });
    edited.collect::<Vec<_>>().join(separator)
}

fn judged(line: Option<&str>, dumplog: Option<&str>) -> Game {
    let options = Options::default();
    let auditor = Auditor::new(&options);
    match (line, dumplog) {
        (Some(line), Some(dumplog)) => auditor.paired(line, dumplog),
        (Some(line), None) => auditor.line(line),
        (None, dumplog) => auditor.dumplog(dumplog.unwrap()),
    }
}

fn outcome_of(game: &Game) -> String {
    let codes = game.findings.iter().map(|finding| finding.code.to_string());
    [game.verdict.to_string()].into_iter().chain(codes).collect::<Vec<_>>().join(" ")
}

fn of_line(line: &str, fields: &str) -> String {
    outcome_of(&judged(Some(&with(line, fields)), None))
}

#[test]
fn a_line_bounds_the_score_and_a_dumplog_gives_it() {
    for Staged { ledger, line, dumplog } in all() {
        let points = ledger["points"].as_i64();
        let bare = judged(Some(&line), None);
        assert_eq!(outcome_of(&bare), "consistent", "{ledger}");
        assert!(bare.figures.floor.is_some() && bare.figures.floor <= points, "{ledger}");
        assert!(points <= bare.figures.ceiling, "{ledger}");
        for game in [judged(Some(&line), Some(&dumplog)), judged(None, Some(&dumplog))] {
            assert_eq!(outcome_of(&game), "exact", "{ledger}");
            assert_eq!(game.variant.as_deref(), ledger["variant"].as_str());
            assert_eq!(game.figures.expected, points, "{ledger}");
            assert_eq!(game.figures.depth, ledger["deepest"].as_i64(), "{ledger}");
        }
    }
}

#[test]
fn a_receipt_has_the_ledgers_terms_and_adds_up() {
    for Staged { ledger, line, dumplog } in all() {
        let receipt = Receipt::of(&judged(Some(&line), Some(&dumplog)));
        let kept = |name: &str| ledger["terms"][name].as_i64();
        for term in &receipt.terms {
            let due = match term.name.as_str() {
                "survival" | "multipliers" => continue,
                "achievements" => {
                    Some(kept("minor_points").unwrap() + kept("major_points").unwrap())
                }
                "conducts" => kept("conducts").or(kept("conduct_points")),
                "turns" => kept("turns").or(kept("speed")),
                name => kept(name).or(kept(&format!("{name}_points"))),
            };
            assert_eq!((Some(term.min), term.max), (due, due), "{} of {ledger}", term.name);
        }
        assert_eq!(
            Some(receipt.terms.iter().map(|term| term.min).sum()),
            ledger["points"].as_i64()
        );
    }
}

#[test]
fn a_score_that_is_off_by_one_in_both_logs_is_caught() {
    for Staged { ledger, line, dumplog } in all() {
        let points = ledger["points"].as_i64().unwrap();
        let line = with(&line, &format!("points={}", points + 1));
        let dumplog =
            dumplog.replace(&format!("with {points} point"), &format!("with {} point", points + 1));
        assert_eq!(judged(Some(&line), Some(&dumplog)).verdict, Verdict::Impossible, "{ledger}");
    }
}

#[test]
fn a_bare_score_must_come_from_some_choice_of_the_unknowns() {
    for (start, fields, outcome) in [
        // A Wizard's spells score in thousands, and grand master multiplies by ten.
        ("1793905989", "points=20000", "consistent"),
        ("1793905989", "points=15000", "impossible unreachable-remainder"),
        ("1793905989", "points=9999", "impossible below-floor"),
        ("1793905989", "points=6010000", "consistent"),
        ("1793905989", "points=6020000", "impossible above-ceiling"),
        ("1790605623", "points=140000", "impossible above-ceiling"),
        // One gold piece is worth 1,024.
        ("1783184367", "points=-3991", "consistent"),
        ("1783184367", "points=-3992", "impossible unreachable-remainder"),
        ("1783184367", "points=-5016", "impossible below-floor"),
        ("1788323978", "points=287341", "impossible unreachable-remainder"),
        ("1792773667", "points=70005", "impossible unreachable-remainder"),
        ("1792773667", "points=190000", "consistent"),
        ("1792773667", "points=190010", "impossible above-ceiling"),
        ("1792773667", "mode=challenge", "impossible below-floor"),
        // Its mode hides the challenge.
        ("1792773667", "mode=setseed points=380000", "consistent"),
    ] {
        assert_eq!(of_line(&staged(start).line, fields), outcome, "{start} {fields}");
    }
}

#[test]
fn gnollhack_is_judged_by_the_rules_of_its_edit() {
    // A Monk on level 10 with two major achievements, six minor ones and the castle tune.
    let monk = "role=Mon maxlvl=10 achieve=0x5f4600 achieveX scoring=yes flags=0x84";
    let line = with(&staged("1790605623").line, monk);
    for (fields, outcome) in [
        ("points=189000", "consistent"),
        ("points=144000", "impossible below-floor"),
        ("points=144000 edit=10", "suspicious below-floor"),
        ("points=144000 version=4.2.0 edit=6", "consistent"),
        ("points=189000 version=4.2.0 edit=6", "suspicious above-ceiling"),
        ("points=144000 version=4.2.0 edit=7", "consistent"),
        ("points=189000 version=4.2.0 edit=7", "consistent"),
        ("points=64000 version=4.1.3 edit=30", "consistent"),
        ("points=64000 version=4.1.2 edit", "consistent"),
        ("points=144000 version=4.1.2 edit", "suspicious above-ceiling"),
        ("points=9000000 version=4.1.3 edit=42", "consistent"),
        ("points=1 edit=12", "unchecked unsettled-score"),
        ("points=1 version=4.1.1 edit", "unchecked unknown-rules"),
    ] {
        assert_eq!(of_line(&line, fields), outcome, "{fields}");
    }
}

#[test]
fn older_releases_of_the_nethack4_family_have_their_own_rules() {
    let in_2013 = "version=4.2.0 birthdate=20130101 deathdate=20130101 starttime endtime";
    for (start, fields, outcome) in [
        // 1,000 x log2(59,607 / 2,000) is 4,897.4.
        ("1783184367", format!("{in_2013} points=-4897"), "consistent"),
        ("1783184367", format!("{in_2013} points=-5015"), "suspicious below-floor"),
        // On NetHack4's scale: 2 x (30,000 - 1,024 x log2(2)).
        ("1792773667", "version=3.0.1 turns=4000 points=57952".to_owned(), "consistent"),
        (
            "1792773667",
            "version=3.0.4 turns=4000 points=57952".to_owned(),
            "suspicious below-floor",
        ),
    ] {
        assert_eq!(of_line(&staged(start).line, &fields), outcome, "{fields}");
    }
}

#[test]
fn each_input_is_held_against_its_second_witness() {
    for (start, old, new, named) in [
        ("1788323978", "and 127372 pieces", "and 127373 pieces", "gold"),
        ("1788323978", "(worth 4200 zorkmids)", "(worth 4300 zorkmids)", "valuables"),
        ("1788323978", "E - the blessed Master Key of Thievery", "E - a skeleton key", "artifacts"),
        ("1788323978", "  4 foxes", "  a fox\n  3 lemmings", "variety"),
        ("1788323978", "( 53.36%)", "( 53.37%)", "discoveries"),
        ("1788323978", "(21575 points)", "(21576 points)", "points for experience"),
        ("1783930985", "The Quest: levels 1 to 6", "Gehennom: levels 1 to 6", "exploration"),
        ("1781987755", "named performed the invocation\"", "named Spot\"", "goal"),
        ("1794758897", "  You were a pacifist.", "  You were not invisible.", "conducts"),
        ("1791355915", " You had visited a shop.\n", "", "shop"),
        ("1791355915", "gained 34%", "gained 35%", "role points"),
        ("1791355915", "played on master", "played on expert", "difficulty"),
    ] {
        let Staged { line, dumplog, .. } = staged(start);
        assert!(dumplog.contains(old), "{old}");
        let game = judged(Some(&line), Some(&dumplog.replace(old, new)));
        let found = game.findings.iter().find(|finding| finding.code == "inputs-disagree");
        assert!(
            found.is_some_and(|found| found.message.contains(named)),
            "{old}: {:?}",
            game.findings
        );
    }
}

#[test]
fn a_part_that_is_not_understood_accuses_nobody() {
    for (start, old, new) in [
        ("1788323978", "Variety of kills:", "Variety of kils:"),
        ("1788323978", "  4 foxes", "  foxes"),
        ("1788323978", "Master Key of Thievery  ", "Master Key of Thevery"),
        ("1794758897", "a pacifist.", "a pacifst."),
        ("1791355915", "visited a shop", "visited a shp"),
        ("1793905989", "You had not earned", "You hd not earned"),
        ("1791355915", "with you.  \n You had", "with you. You had"),
        ("1783930985", "The Quest: levels", "The Qu"),
        ("1791355915", "14 ammo of", "14 amo of"),
        ("1793002904", "You started out lawful", "You startd out lawful"),
    ] {
        let Staged { line, dumplog, .. } = staged(start);
        let damaged = dumplog.replace('\n', "  \n").replace(old, new);
        assert!(damaged.contains(new), "{old}");
        for game in [judged(Some(&line), Some(&damaged)), judged(None, Some(&damaged))] {
            assert!(!game.verdict.is_flagged(), "{old}: {:?}", game.findings);
        }
    }
}

#[test]
fn a_negative_score_can_fall_further_once_bones_have_taken_the_pack() {
    // Fenna's idle game as a death with one gold piece: 80% of (1,024 - 5,015), and of -5,015.
    let Staged { line, mut dumplog, .. } = staged("1783184367");
    let start = dumplog.find("Score breakdown:").unwrap();
    let exploration = dumplog[start..].lines().find(|row| row.contains("Exploration:")).unwrap();
    let last = dumplog.lines().rfind(|row| row.contains("You were level")).unwrap();
    let end = format!(
        "Score breakdown:\n  Gold: 1 (1024 points)\n  Experience: 1 level (0 points)\n{exploration}
  Discoveries: 0 items (0.00%) (0 points)\n  Artifact value: 0 (0 points)
  Variety of kills: 0 monsters (0.00%) (0 points)\n  Turncount: 59607 turns (-5015 points)
  Survival: died (score multiplied by 80%)\n  Total score: -3192\nFinal status:
  You died in The Dungeons of Doom on dungeon level 1 with -3192 points,
  and 1 piece of gold, after 59607 moves.\n{}\n",
        last.replace("escaped", "died")
    );
    dumplog.replace_range(start.., &end);
    for (points, verdict) in
        [(-3192, Verdict::Exact), (-4012, Verdict::Exact), (-3500, Verdict::Impossible)]
    {
        let line = with(&line, &format!("points={points} death=starvation"));
        let game = judged(Some(&line), Some(&dumplog));
        assert_eq!(game.verdict, verdict, "{:?}", game.findings);
    }
}

#[test]
fn only_fourk_has_a_minimum() {
    for Staged { ledger, line, .. } in all() {
        let game = judged(Some(&line), None);
        let due = match ledger["terms"]["multiplier"].as_i64() {
            Some(times @ (10 | 20)) => Some(7000 * times),
            _ => None,
        };
        assert_eq!(game.figures.minimum, due, "{ledger}");
        assert_eq!(game.low_score.is_some(), ledger["points"] == 70_000, "{ledger}");
    }
}

#[test]
fn extreme_fields_are_judged_without_overflow() {
    let keys =
        "points maxlvl deathlev turns deaths xplevel difficulty edit event conduct achieve flags";
    for start in ["1796750161", "1789250358", "1783184367", "1792773667"] {
        let Staged { line, dumplog, .. } = staged(start);
        for key in keys.split(' ') {
            for value in [i64::MIN, -1, 0, i64::MAX] {
                let line = with(&line, &format!("{key}={value}"));
                let game = judged(Some(&line), (value == i64::MAX).then_some(&dumplog));
                assert_eq!(Receipt::of(&game).verdict, Some(game.verdict));
                assert!(
                    key != "points" || value.unsigned_abs() < 2 || game.verdict.is_flagged(),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn a_family_logfile_is_bounded() {
    let rows = audit(&[&format!("{ROOT}/nethack4/logfile")]);
    assert_eq!(column(&rows, "verdict"), "consistent consistent consistent");
    assert_eq!(column(&rows, "points"), "-5015 83943 287340");
    assert_eq!(rows[0]["floor"], -5015);
}

#[test]
fn the_calculator_gives_the_ledgers_scores() {
    for (args, points) in [
        ("gnollhack --turns 214000 --alignment changed --converted --difficulty standard", 1920),
        ("gnollhack --turns 214000 --alignment changed --converted --role monk", 0),
        (
            "gnollhack --ending quit --depth 11 --difficulty -4 --deaths 3 --role tou --role-points 38,400 --achievement gladstone,oracle,mines,mine-town,shop,temple",
            23,
        ),
        (
            "nethack4 --ending quit --gold 21037 --level 14 --depth 19 --sanctum 47 --discoveries 51 --discoverable 288 --species 105 --turns 8345 --item excalibur --item bell_of_opening",
            83_943,
        ),
        ("fiqhack --depth 50 --discoveries 1 --discoverable 298 --turns 1,084,013", 44_872),
        ("fourk --turns 117280", 70_000),
        (
            "fourk --ending quit --gold 1312 --level 3 --depth 3 --discoveries 10 --species 9 --achievement invocation",
            16_023,
        ),
    ] {
        let args: Vec<String> = args.split(' ').map(|arg| arg.replace('_', " ")).collect();
        let args = ["score", "--format", "json", "--variant"]
            .into_iter()
            .chain(args.iter().map(String::as_str));
        let result = run(&args.collect::<Vec<_>>());
        assert_eq!((&result.json()["points"], result.stderr.as_str()), (&points.into(), ""));
    }
    run(&["score", "--variant", "fourk", "--pet-hp", "9"])
        .fails("has no part in the score of Fourk");
    run(&["score", "--turns", "9"]).fails("has no part in the score of NetHack 3.6");
    run(&["score", "--variant", "gnollhack", "--conduct", "vegn"]).fails("did you mean `vegan`");
}

#[test]
fn the_tables_have_the_least_wins() {
    let table = |which: &str, variant: &str| {
        run(&["tables", which, "--variant", variant, "--format", "ndjson"])
    };
    let minimums = |variant: &str, name: &str| column(&table("minimums", variant).rows(), name);
    assert_eq!(minimums("fourk", "minimum"), "70000 140000");
    assert!(minimums("nethack4", "minimum").starts_with("60000 "));
    assert!(minimums("gnollhack", "converted").starts_with("1920 "));
    assert!(minimums("gnollhack", "original").contains(" 992000 "));
    assert!(column(&table("monsters", "gnollhack").rows(), "name").contains("Demogorgon"));
    table("monsters", "fourk").fails("has no table of monsters");
}
