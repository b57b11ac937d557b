//! Typical scores, the `unusual` note and `calibrate`. The histories are made by a known law, which
//! the fit has to find.

use nhaudit::game::Ruleset;
use nhaudit::score::{Kill, Rules, Species, depth_bonus};
use nhaudit::{Auditor, Game, Model, Options};

use crate::support::*;

const FIRST_TURN: &str = "turns=1;maxlvl=1;deathlev=1;death=quit;hp=20;deaths=0";
const MIDGAME: &str = "turns=6000;maxlvl=10;deathlev=10;maxhp=80";

/// Format 1, as a person might write it.
const MODEL: &str = r#"format = 1

[[fit]]
variant = "nethack"
version = "3.6"
games = 500
depth_bonus = true
base = 1000
turns.at = [1000, 11000]
turns.times = [1, 3]
depth.at = [1, 5]
depth.times = [1, 4]
maxhp.at = [100]
maxhp.times = [0.5]
role.Val = [1, 4]
race.Elf = [9, 9]
when.wishless = 0.25
when.quit = 9
margin.at = [0]
margin.times = [4]
"#;

fn game(changes: &str) -> Game {
    Auditor::new(&Options::default()).line(&line(changes))
}

fn typical(changes: &str) -> i64 {
    game(changes).figures.typical.unwrap()
}

fn is_unusual(game: &Game) -> bool {
    game.findings.iter().any(|finding| finding.code == "unusual")
}

fn under_model(model: &str, lines: String) -> Run {
    let scratch = Scratch::new();
    let model = scratch.write("model.toml", model);
    run_with(&["audit", "-", "--format", "ndjson", "--model", &model], lines)
}

#[test]
fn a_fortune_on_the_first_turn_is_noted_but_not_accused() {
    let row = row(line(&format!("{FIRST_TURN};points=999999999")));
    assert_eq!(outcome(&row), "consistent unusual");
    assert_eq!(row["typical"], 0);
    assert!(["expected", "ceiling"].iter().all(|estimate| row[estimate].is_null()));
    assert!(row.to_string().contains("999,999,999 times the typical 0"), "{row}");
}

#[test]
fn a_pile_of_gold_in_a_tiny_game_is_not_noted() {
    for changes in [FIRST_TURN, "turns=60;maxlvl=1;deathlev=1"] {
        assert!(!is_unusual(&game(&format!("{changes};points=1500"))), "{changes}");
    }
}

#[test]
fn typical_ignores_the_score_and_respects_the_floor() {
    let extremes = [i64::MIN, -1, 0, 1, 19, 20, 48, 70_000, i64::MAX];
    for key in ["turns", "maxlvl", "deathlev", "maxhp", "gold"] {
        for value in extremes {
            for death in ["killed by a newt", "ascended"] {
                let changes = format!("version=3.7.0;maxlvl=45;death={death};{key}={value}");
                let [low, high] = [0, 1_i64 << 40].map(|n| game(&format!("{changes};points={n}")));
                assert_eq!(low.figures.typical, high.figures.typical, "{changes}");
                let is_wrapped = key == "turns" && value < 0;
                assert!(is_wrapped || low.figures.typical >= low.figures.floor, "{changes}");
            }
        }
    }
}

#[test]
fn a_line_without_the_facts_or_of_a_variant_has_no_typical_score() {
    let bare = edited(&line("points=999999999"), "\tturns=900", "");
    let others = ["version=UNH-6.0.15", "version=3.3.1", "turns=-5", "death=panic"];
    let lines = others.map(|changes| line(&format!("points=999999999;{changes}")));
    for text in lines.iter().chain([&bare]) {
        let game = Auditor::new(&Options::default()).line(text);
        assert!(game.figures.typical.is_none() && !is_unusual(&game), "{text}");
    }
}

#[test]
fn overflows_and_other_modes_are_no_outliers() {
    assert!(is_unusual(&game("points=2147483646")));
    for changes in ["points=2147483647", "points=999999;flags=0x1", "points=999999;flags=0x2"] {
        let game = game(changes);
        assert!(game.figures.typical.is_some() && !is_unusual(&game), "{changes}");
    }
}

#[test]
fn a_score_that_its_dumplog_accounts_for_is_not_noted() {
    let (options, name) = (Options::default(), "Marrowby/1795980548");
    let auditor = Auditor::new(&options);
    assert!(is_unusual(&auditor.line(&line_of(name))));
    let paired = auditor.paired(&line_of(name), &dumplog(name));
    assert!(!is_unusual(&paired) && paired.figures.typical >= paired.figures.floor);
    assert!(auditor.dumplog(&dumplog(name)).figures.typical.is_some());
}

#[test]
fn later_versions_take_the_fit_of_3_6_with_a_wider_margin() {
    let of = |version: &str| format!("{MIDGAME};deathdate=20260601;version={version}");
    let usual = typical(&of("3.6.7"));
    assert!(typical(&of("3.4.3")) > usual * 3 / 2);
    let first_noted = |version: &str| {
        (1..100).find(|n| is_unusual(&game(&format!("{};points={}", of(version), usual * n / 10))))
    };
    for version in ["3.7.0", "5.0.0"] {
        assert_eq!(typical(&of(version)), usual);
        assert!(first_noted(version) > first_noted("3.6.7"));
    }
}

#[test]
fn kills_pay_in_5_0_as_in_3_6() {
    let points = |name: &str, ruleset| {
        let species = Species::find(name, &Rules::new(ruleset))?;
        Some(Kill::new(species, species.level()).points(&Rules::new(ruleset)))
    };
    let names = Species::all(&Rules::new(Ruleset::V36)).iter().map(Species::name);
    let same =
        names.clone().filter(|name| points(name, Ruleset::V36) == points(name, Ruleset::V50));
    assert!(same.count() * 10 > names.count() * 9);
}

#[test]
fn logged_gold_counts_as_the_game_scores_it() {
    let with = |gold: i64| typical(&format!("{MIDGAME};version=3.7.0;gold={gold}"));
    assert_eq!(with(101_000) - with(1000), 90_000);
    // A Healer starts with 1,001 to 2,000, which do not score.
    let at_once = |role| typical(&format!("{FIRST_TURN};version=3.7.0;gold=1400;role={role}"));
    assert_eq!((at_once("Val"), at_once("Hea")), (1400, 0));
}

#[test]
fn a_model_file_means_the_product_of_its_factors() {
    // 1,000 x 2 for turns x 4 for depth x 0.5 for hit points x 2 for the role x 0.25, less 50, and
    // 450 for depth 10.
    let lines =
        [9600, 9601].map(|points| line(&format!("{MIDGAME};points={points};name=p{points}")));
    let rows = under_model(MODEL, lines.concat()).audited();
    assert_eq!(column(&rows, "typical"), "2400 2400");
    assert_eq!(column(&rows, "findings"), "- unusual");
    let message = "9,601 points is 4.0 times the typical 2,400 for 6,000 turns, depth 10 and 80 hit \
                   points, going by 500 games of NetHack 3.6 in the calibrated model";
    assert!(rows[1].to_string().contains(message), "{}", rows[1]);
}

#[test]
fn the_built_in_model_covers_what_a_file_lacks() {
    let old = format!("{MIDGAME};version=3.4.3");
    assert_eq!(under_model(MODEL, line(&old)).audited()[0]["typical"], typical(&old));
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    let faults = [
        ("format = 1", "format = 2", "reads format 1, not 2"),
        ("format = 1", "", "this is no model"),
        ("base = 1000", "base = nan", "line 8: a factor is a number above 0"),
        ("[0.5]", "[-0.5]", "a factor is a number above 0"),
        ("[1000, 11000]", "[1000, 1000]", "must rise"),
        ("[1, 3]", "[1]", "equally long"),
        ("wishless", "wishles", "did you mean `wishless`"),
        ("games", "gmaes", "did you mean `games`"),
        ("role.Val", "role.Valkyrie", "three letters"),
        ("margin.times = [4]", "margin.times = [1]", "must be above 1"),
        ("margin.at = [0]\nmargin.times = [4]", "", "`margin`"),
    ];
    for (old, new, cause) in faults {
        under_model(&edited(MODEL, old, new), line("")).fails(cause);
    }
    under_model("", line("")).fails("this is no model");
    let twice = format!("{MODEL}{}", edited(MODEL, "format = 1", ""));
    under_model(&twice, line("")).fails("two fits for nethack 3.6");
}

/// A made-up game's turns, depth and hit points, and a luck factor from 0.9 to 1.1.
fn course(number: u64) -> (i64, i64, i64, f64) {
    let chance = |prime: u64| (number * prime % 1009) as f64 / 1009.0;
    let turns = 200.0 * 100_f64.powf(chance(389));
    let depth = 1.0 + 15.0 * chance(587);
    (turns as i64, depth as i64, 20 + (100.0 * chance(743)) as i64, 0.9 + 0.2 * chance(211))
}

/// The made-up law of what is earned.
fn law(turns: i64, maxhp: i64) -> f64 {
    (turns * maxhp) as f64 / 10.0
}

fn history(games: u64, fields: impl Fn(u64, f64, i64) -> String) -> Vec<String> {
    let one = |number: u64| {
        let (turns, depth, maxhp, luck) = course(number);
        let (name, start) = (number % 37, 1_700_000_000 - number);
        let rest = fields(number, law(turns, maxhp) * luck, depth_bonus(depth));
        line(&format!(
            "turns={turns};maxlvl={depth};deathlev={depth};maxhp={maxhp};name=player{name};starttime={start};{rest}"
        ))
    };
    (0..games).map(one).collect()
}

fn honest(_: u64, earned: f64, bonus: i64) -> String {
    format!("points={}", earned as i64 + bonus)
}

/// The run, and the model that it wrote.
fn calibrate(lines: &[String]) -> (Run, Option<String>) {
    let scratch = Scratch::new();
    let model = scratch.path("model.toml");
    let run = run_with(&["calibrate", "-", "-o", &model], lines.concat());
    (run, std::fs::read_to_string(model).ok())
}

#[track_caller]
fn assert_near(model: &str, changes: &str, expected: f64) {
    let row = &under_model(model, line(&format!("{MIDGAME};points=999;{changes}"))).rows()[0];
    let typical = row["typical"].as_f64().unwrap();
    assert!((typical / expected - 1.0).abs() < 0.1, "{changes}: {typical}, not {expected}");
}

#[test]
fn calibration_finds_the_law_despite_forged_lines() {
    let forged = |number, earned, bonus| match number % 25 {
        0 => "points=999999999".to_owned(),
        _ => honest(number, earned, bonus),
    };
    let (run, model) = calibrate(&history(500, forged));
    run.says("Read 500 games = 500 usable").says("median error").says("nethack 3.6 500");
    let model = model.unwrap();
    assert_near(&model, "", law(6000, 80) + 450.0);
    let noted = under_model(&model, history(500, forged).concat()).audited();
    let noted = (0..500).filter(|&number| noted[number]["findings"] == "unusual");
    assert_eq!(noted.collect::<Vec<_>>(), (0..500).step_by(25).collect::<Vec<_>>());
}

#[test]
fn order_repeats_and_unfit_games_do_not_change_the_model() {
    let lines = history(150, honest);
    let mut muddled = [lines.clone(), lines[..40].to_vec()].concat();
    muddled.reverse();
    let unfit = ["flags=0x1;points=99999", "points=2147483647", "points=1", FIRST_TURN];
    muddled.extend(unfit.iter().enumerate().map(|(n, one)| line(&format!("name=q{n};{one}"))));
    let model = calibrate(&lines).1.unwrap();
    assert_eq!(calibrate(&muddled).1.unwrap(), model);
    let games = Auditor::new(&Options::default()).log(&lines.concat()).unwrap();
    assert_eq!(Model::calibrate(&games).unwrap(), model);
}

#[test]
fn each_variant_gets_its_own_fit() {
    // One has no depth bonus, and in the other the experience tells all.
    let unjudged =
        history(200, |_, earned, _| format!("version=4.3.0;points={}", earned as i64 / 50));
    let with_exp = history(200, |number, _, bonus| {
        let exp = 500 + number as i64 * 7919 % 20_000;
        format!("version=UNH-6.0.{};exp={exp};points={}", number % 3, 4 * exp + bonus)
    });
    let rare = history(30, |_, _, _| "version=DNH-3.23.0;points=90000".to_owned());
    let (run, model) = calibrate(&[unjudged, with_exp, rare].concat());
    assert!(run.stderr.contains("dnethack DNH-3.23 has 30 usable games"), "{}", run.stderr);
    let model = model.unwrap();
    assert_near(&model, "version=4.3.0", law(6000, 80) / 50.0);
    assert_near(&model, "version=UNH-6.0.15;exp=5000", 20_450.0);
    let noted = under_model(&model, line("version=4.3.0;points=999999")).audited();
    assert!(outcome(&noted[0]).starts_with("unchecked") && outcome(&noted[0]).ends_with("unusual"));
    let uncovered = ["version=DNH-3.23.0", "version=UNH-5.3.2;exp=9", "version=UNH-6.0.15"];
    for changes in uncovered {
        assert!(under_model(&model, line(changes)).rows()[0]["typical"].is_null(), "{changes}");
    }
}

#[test]
fn the_margin_is_wider_where_the_history_has_no_games() {
    let model = calibrate(&history(300, honest)).1.unwrap();
    let findings_at_fivefold = |changes: &str| {
        let audited = |points: i64| {
            under_model(&model, line(&format!("{changes};points={points}"))).rows().remove(0)
        };
        column(&[audited(5 * audited(0)["typical"].as_i64().unwrap())], "findings")
    };
    assert_eq!(findings_at_fivefold(MIDGAME), "unusual");
    assert_eq!(findings_at_fivefold("turns=250000;maxlvl=15;maxhp=600"), "-");
}

#[test]
fn one_players_history_is_held_out_by_game() {
    let alone = |number, earned, bonus| format!("name=solo;{}", honest(number, earned, bonus));
    let held_out_by = |lines: Vec<String>| {
        let printed = calibrate(&lines).0.stdout;
        let row = printed.lines().find(|row| row.starts_with("nethack")).unwrap();
        row.split_whitespace().nth(4).unwrap().to_owned()
    };
    assert_eq!(held_out_by(history(120, alone)), "game");
    assert_eq!(held_out_by(history(120, honest)), "player");
}

#[test]
fn countless_versions_do_not_crowd_out_a_real_one() {
    let junk = history(300, |number, _, _| format!("version=x{number};starttime={}", number + 1));
    let (run, model) = calibrate(&[junk, history(120, honest)].concat());
    run.says("Read 420 games = 375 usable + 45 of too many different versions");
    assert_eq!(model.unwrap().matches("[[fit]]").count(), 1);
}

#[test]
fn too_few_games_write_no_model() {
    let (run, model) = calibrate(&history(99, honest));
    run.fails("needs 100 usable games of one version, and nethack 3.6 has 99");
    assert_eq!(model, None);
}

#[test]
fn a_history_that_cannot_be_read_whole_writes_no_model() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", history(120, honest).concat());
    let model = scratch.write("model.toml", MODEL);
    run(&["calibrate", &log, &scratch.path("absent"), "-o", &model]).fails("no model was written");
    assert_eq!(read(&model), MODEL);
    run(&["calibrate", &log, "-o", &log]).fails("never overwritten");
}
