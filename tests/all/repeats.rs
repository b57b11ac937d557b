//! A log against itself, and against the dumplogs that it has no line for.

mod no_line;
mod pairing;

use serde_json::Value;

use crate::support::*;

fn outcomes(rows: &[Value]) -> Vec<String> {
    rows.iter().map(outcome).collect()
}

fn reason(row: &Value) -> &str {
    row["reasons"].as_str().unwrap()
}

#[test]
fn games_in_one_second_are_no_duplicates() {
    let log = read("fixtures/pairing/same-second.xlog");
    assert_eq!(column(&audit_text(log.clone()), "excluded"), "- -");
    assert_eq!(column(&audit_text(log.repeat(2)), "excluded"), "- - duplicate duplicate");
    let brief = "death=quit;points=0;turns=40;maxlvl=1;deathlev=1;realtime=0;endtime=1700000000";
    for other in ["turns=41", "hp=3", "maxhp=21", "race=Dwa", "points=4", "ttyrecname=nle.7.1"] {
        let rows = audit_text(line(brief) + &line(&format!("{brief};{other}")));
        assert_eq!(column(&rows, "excluded"), "- -", "{other}");
        assert_eq!(column(&rows, "verdict"), "consistent consistent", "{other}");
    }
}

#[test]
fn any_two_scores_differ() {
    for (first, step) in [(420_i64, 65_521 * 4), (420, 1 << 16), (420, 1 << 32), (1 << 40, 1 << 32)]
    {
        let lines = [first, first + step, first].map(|points| line(&format!("points={points}")));
        let rows = audit_text(lines.concat());
        let has_two = |row: &Value| outcome(row).contains("two-scores");
        assert_eq!(rows.iter().map(has_two).collect::<Vec<_>>(), [false, true, false], "{step}");
        assert_eq!(column(&rows, "excluded"), "- duplicate duplicate");
    }
    let rows = audit_text(line("") + &line("points=424"));
    assert!(reason(&rows[1]).contains("line 1 has") && reason(&rows[1]).contains("420 points"));
}

#[test]
fn a_win_after_a_death_names_the_death() {
    let (trickery, death) = (line("death=a trickery;turns=800"), line("endtime=1700000700"));
    let rows = audit_text([&trickery, "\n", &line("name=p02"), &death, &win("")].concat());
    assert!(reason(&rows[2]).contains("line 1 has the same name"));
    assert!(reason(&rows[3]).contains("this win follows a death of the same game, at line 4"));
}

const LATER: &str = "starttime=1700001800;endtime=1700002400";

#[test]
fn a_long_game_under_a_new_name_or_time_is_replayed() {
    let long = |changes: &str| line(&format!("turns=5000;points=4000;{changes}"));
    for game in [&win as &dyn Fn(&str) -> String, &long] {
        for change in ["name=Copycat", LATER] {
            let rows = audit_text(game("") + &game(change) + &game(""));
            let replayed = rows.iter().map(|row| outcome(row).contains("replayed"));
            assert!(replayed.eq([false, true, false]), "{:?}", outcomes(&rows));
            assert_eq!(rows[1]["verdict"], "suspicious");
            assert!(reason(&rows[1]).contains("those of line 1"));
        }
    }
}

#[test]
fn games_that_can_be_alike_are_not_replayed() {
    for (both, second) in [
        ("", LATER),
        ("turns=5000;points=100", LATER),
        ("turns=5000;points=4000;ttyrecname=nle.7.1", LATER),
        ("turns=5000;points=4000;death=a trickery", "endtime=1700000900"),
    ] {
        let rows = audit_text(line(both) + &line(&format!("{both};{second}")));
        assert!(!column(&rows, "findings").contains("replayed"), "{both}");
    }
}

#[test]
fn saved_audits_are_held_against_each_other() {
    let scratch = Scratch::new();
    let [first, second] = [("a", win("")), ("b", win("name=Copycat"))].map(|(name, log)| {
        let saved = scratch.path(&format!("{name}.parquet"));
        assert_eq!(run(&["audit", &scratch.write(name, log), "-o", &saved]).status, 0);
        saved
    });
    assert_eq!(outcomes(&audit(&[&first, &second])), ["consistent -", "suspicious replayed"]);
}
