//! `lowscore` and `verify`.

use crate::support::*;

#[test]
fn ranks_by_points_or_by_excess_and_shares_ties() {
    let log = [
        win("name=deep;maxlvl=53;points=25200"),
        win("name=tie1;points=24500"),
        win("name=tie2;points=24500"),
        win("name=wiz;flags=0x1"),
        win("name=fake;points=100"),
        win("name=rich;points=3000000"),
    ];
    let log = log.concat();
    let ranking = |by| {
        run_with(
            &["lowscore", "-", "--by", by, "--format", "ndjson"],
            log.replace("3.6.6", "3.4.3"),
        )
        .rows()
    };
    assert_eq!(
        ["name", "rank"].map(|name| column(&ranking("points"), name)),
        ["tie1 tie2 deep", "1 1 3"]
    );
    assert_eq!(
        ["name", "excess"].map(|name| column(&ranking("excess"), name)),
        ["deep tie1 tie2", "0 100 100"]
    );
    run_with(&["lowscore", "-"], log).says("Left out 2 ascensions: 1 impossible, 1 wizard.");
}

#[test]
fn classes_low_scores() {
    let rows = audit_text(
        [
            win("align=Cha;points=12200"),
            win("name=b"),
            win("name=c;points=24410"),
            win("name=d;points=100000"),
        ]
        .concat(),
    );
    assert_eq!(column(&rows, "low_score"), "minimum depth-only low -");
    assert_eq!(column(&rows, "excess"), "0 12200 12210 87800");
}

fn verify(game: &str, more: &[&str]) -> Run {
    run(&[&["verify", &dumplog_path(game)], more].concat())
}

#[test]
fn upholds_a_minimum_from_a_dumplog_with_or_without_its_line() {
    assert_eq!(
        verify("pqr/1677770021", &[])
            .says("upheld")
            .says("a dumplog, with no xlogfile line")
            .status,
        0
    );
    assert_eq!(
        verify("pqr/1677770021", &["--xlogfile", XLOGFILE])
            .says("Answer: upheld, on an xlogfile line and its dumplog")
            .status,
        0
    );
}

#[test]
fn a_line_alone_upholds_no_claim() {
    let bare = "version=3.4.3:points=24400:maxlvl=45:death=ascended\n".to_owned();
    for line in [line_of("pqr/1677770021"), bare] {
        let run = run_with(&["verify", "-"], line);
        assert_eq!(run.says("cannot tell").says("only the game's dumplog").status, 1);
    }
}

#[test]
fn a_343_dumplog_needs_its_line() {
    assert_eq!(
        verify("Bo/1394233034", &[]).says("cannot tell").says("(--xlogfile) supplies it").status,
        1
    );
    assert_eq!(verify("Bo/1394233034", &["--xlogfile", XLOGFILE]).status, 0);
}

#[test]
fn accounts_for_the_excess_and_says_what_would_score_less() {
    let oracle = verify("Lumi/1394958657", &["--xlogfile", XLOGFILE]);
    assert_eq!(
        oracle.says("refuted").says("42 above").says("21 is a minor consultation").status,
        1
    );
    assert!(!oracle.prose().contains("another alignment"));
    verify("Oriel/1684019345", &[])
        .says("multiplier 12,300 in play 8")
        .says("offer the Amulet in another alignment, by helm or conversion: saves 12,304");
    verify("ilse/1687154179", &[]).says("leave the pets a step away").says("drop the artifacts");
    run_with(&["verify", "-"], win("version=3.4.3;points=24440"))
        .says("two identifications by use")
        .says("five experience points (tripe or sink water)");
}

#[test]
fn judges_a_claim_of_points() {
    assert_eq!(verify("Oriel/1684019345", &["--claim", "24,608"]).status, 0);
    assert_eq!(verify("Oriel/1684019345", &["--claim", "24600"]).says("refuted").status, 1);
    verify("doctored-low/1696620552", &[]).says("refuted").says("below the floor");
    run_with(&["verify", "-"], win("align=Cha;points=12200;flags=0x2"))
        .says("refuted")
        .says("explore mode");
}

#[test]
fn a_50_tourist_cannot_reach_the_minimum() {
    let tourist =
        win("version=5.0.0;deathdate=20260601;role=Tou;align=Cha;align0=Neu;points=12200");
    assert_eq!(outcome(&row(tourist.clone())), "suspicious unpaid-tourist");
    assert_eq!(outcome(&row(edited(&tourist, "12200", "13280"))), "consistent -");
    assert_eq!(
        run_with(&["verify", "-"], tourist)
            .says("A 5.0 Tourist cannot reach the table's minimum")
            .status,
        1
    );
}

#[test]
fn no_saving_goes_below_the_minimum() {
    let answer = run_with(&["verify", "-", "--format", "json"], win("points=18300")).json();
    let savings = answer["savings"].as_array().unwrap();
    assert_eq!(savings.iter().map(|saving| saving["max"].as_i64().unwrap()).max(), Some(6100));
}

#[test]
fn there_is_no_answer_when_evidence_cannot_be_read() {
    let run = run(&["verify", &dumplog_path("pqr/1677770021"), "--xlogfile", "nowhere"]);
    run.fails("nowhere");
    assert_eq!(run.stdout, "");
}

/// Found by fuzzing.
#[test]
fn a_win_far_below_its_floor_in_a_bugs_window_is_not_itemised() {
    let line = win("version=3.7.0;deathdate=20240708;points=5000;gold=9223372036854775807");
    let answer = run_with(&["verify", "-", "--format", "json"], line).json();
    assert_eq!(answer["account"], serde_json::json!([]));
}

#[test]
fn a_line_alone_is_said_to_be_that_and_gets_only_advice_that_can_apply() {
    let run = run_with(&["verify", "-"], win("version=3.4.3;maxlvl=50;points=25710"));
    assert!(
        run.stdout.starts_with("Answer:   refuted, on an xlogfile line alone\n"),
        "{}",
        run.stdout
    );
    assert_eq!(run.says("saves 810").prose().matches("saves").count(), 1);
    // No amulet or artifact is worth as little as 40.
    run_with(&["verify", "-"], win("version=3.4.3;points=24440"))
        .says("up to 40, from any of: in play, gold, pets ");
}
