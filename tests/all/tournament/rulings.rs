//! Games and players that an admin has disqualified or reinstated.

use crate::support::*;

/// Two wins by ann, an impossible one by bo, and a win and a scummed game by cy.
fn log() -> String {
    [
        win("name=ann;points=30000"),
        win("name=ann;points=40000;starttime=1700001000;endtime=1700002000"),
        win("name=bo;points=5"),
        win("name=cy;points=50000"),
        line("name=cy;death=quit;turns=1;points=100;starttime=1700001000;endtime=1700002000"),
    ]
    .concat()
}

fn game(name: &str, ruling: &str) -> String {
    format!(
        "[[game]]\nname='{name}'\nstarttime=1700000000\nruling='{ruling}'\nreason='on a game'\n"
    )
}

fn player(name: &str, ruling: &str) -> String {
    format!("[[player]]\nname='{name}'\nruling='{ruling}'\nreason='on a player'\n")
}

fn ruled(file: &str, args: &[&str]) -> Run {
    let scratch = Scratch::new();
    let file = scratch.write("rulings.toml", file);
    let rules = scratch.write("rules.toml", "[scum]\nmax_turns = 10");
    run_with(&[args, &["-", "--rules", &rules, "--acknowledge", &file]].concat(), log())
}

fn rows(file: &str, command: &str, name: &str) -> String {
    let mut rows = ruled(file, &[command, "--format", "ndjson"]).rows();
    rows.retain(|row| row["trophy"].is_null() || row["trophy"] == "lowest-win");
    column(&rows, name)
}

#[test]
fn disqualified_games_are_excluded_with_their_reason() {
    let file = game("ann", "disqualified") + &player("cy", "disqualified");
    assert_eq!(rows(&file, "audit", "excluded"), "ruling - - ruling ruling");
    assert_eq!(rows(&file, "audit", "acknowledged"), "on a game - - on a player on a player");
    assert_eq!(rows(&file, "standings", "value"), "5 40000");
    ruled(&file, &["lowscore"]).says("Left out 3 ascensions: 2 disqualified, 1 impossible.");
    let summary = ruled(&file, &["audit"]);
    summary.says("Rulings 3 games disqualified").says("disqualified ann (-:1): on a game");
    summary.says("disqualified cy (-:4, -:5): on a player");
    assert!(summary.status == 1 && !summary.prose().contains("acknowledged"));
}

#[test]
fn a_reinstated_game_is_ranked_and_keeps_its_verdict() {
    for file in [game("bo", "reinstated"), player("bo", "reinstated")] {
        for command in ["standings", "lowscore"] {
            assert_eq!(rows(&file, command, "rank"), "1 2 3 4");
            assert_eq!(rows(&file, command, "ruling"), "reinstated - - -");
            assert!(rows(&file, command, "verdict").starts_with("impossible consistent"));
        }
        let summary = ruled(&file, &["audit"]);
        assert_eq!(summary.says("1 game reinstated").says("reinstated: on a").status, 0);
        ruled(&file, &["explain", "--game", "bo"]).says("Reinstated: on a");
    }
}

#[test]
fn an_acknowledgement_alone_ranks_nothing() {
    let file = edited(&game("bo", "none"), "ruling='none'\n", "");
    assert_eq!(rows(&file, "standings", "rank"), "- 1 2 3");
    assert_eq!(rows(&file, "lowscore", "name"), "ann ann cy");
    assert_eq!(ruled(&file, &["audit"]).says("1 flagged game acknowledged").status, 0);
}

#[test]
fn a_ruling_on_a_game_outweighs_one_on_its_player() {
    let file = player("ann", "disqualified") + &game("ann", "reinstated");
    assert_eq!(rows(&file, "audit", "excluded"), "- ruling - - scum");
    let file = player("bo", "disqualified") + &edited(&game("bo", "none"), "ruling='none'\n", "");
    assert_eq!(rows(&file, "audit", "excluded"), "- - ruling - scum");
}

#[test]
fn a_ruling_that_bears_on_no_game_is_noted() {
    let file = player("anne", "disqualified") + &game("cy", "reinstated");
    for command in ["audit", "standings", "lowscore"] {
        let notes = ruled(&file, &[command]).stderr;
        assert!(notes.contains("disqualified for anne; no flagged game matches"), "{notes}");
    }
}

#[test]
fn a_faulty_ruling_is_refused() {
    for (file, words) in [
        (game("bo", "disqualifed"), "line 4: unknown value `disqualifed`; did you mean `disq"),
        (game("bo", "banned"), "choose from `acknowledged`, `reinstated` or `disqualified`"),
        ("[[player]]\nname='bo'\nreason='seen'".to_owned(), "line 1: missing field `ruling`"),
        (edited(&player("bo", "reinstated"), "on a player", " "), "`reason` is empty"),
        (game("bo", "reinstated") + &game("bo", "disqualified"), "line 6: an earlier entry"),
        (player("bo", "reinstated") + &player("bo", "disqualified"), "line 5: an earlier entry"),
    ] {
        ruled(&file, &["audit"]).fails(words);
    }
}

fn with_file(file: &str, command: &[&str], log: &str) -> Run {
    let scratch = Scratch::new();
    run_with(&[command, &["-", "--acknowledge", &scratch.write("ack.toml", file)]].concat(), log)
}

#[test]
fn a_disqualified_loss_still_ends_a_streak() {
    let times = |n: i64| format!("starttime={};endtime={}", 1000 * n, 1000 * n + 600);
    let log: String =
        (1..=5).map(|n| if n == 3 { line(&times(n)) } else { win(&times(n)) }).collect();
    let file = "[[game]]\nsource='-:3'\nruling='disqualified'\nreason='forged'";
    with_file(file, &["audit"], &log).says("1 game disqualified");
    let mut rows = with_file(file, &["standings", "--format", "ndjson"], &log).rows();
    rows.retain(|row| row["trophy"] == "streak");
    assert_eq!(column(&rows, "value"), "2");
}

#[test]
fn a_ruling_on_a_repeated_line_says_that_the_game_still_counts() {
    let file = "[[game]]\nsource='-'\nline=2\nruling='disqualified'\nreason='forged'";
    let notes = with_file(file, &["standings"], &win("").repeat(2)).stderr;
    assert!(notes.contains("-:2 only repeats an earlier row"), "{notes}");
}

#[test]
fn an_acknowledged_score_leaves_the_unusual_ones() {
    let (log, heading) = (line("points=999999"), "Most unusual scores");
    with_file("", &["audit"], &log).says(heading);
    let file = "[[game]]\nname='p01'\nstarttime=1700000000\nreason='a farmer'";
    let accepted = with_file(file, &["audit"], &log);
    assert!(!accepted.stdout.contains(heading) && accepted.stderr.is_empty());
    with_file(file, &["explain"], &log).says("Acknowledged: a farmer");
}

#[test]
fn a_window_that_holds_no_game_is_a_warning() {
    let warning = |year| with_file("", &["standings", "--year", year], LINE).stderr;
    assert!(warning("2021").contains("1 game lay outside 2021-01-01 to 2021-12-31"));
    assert_eq!(warning("2023"), "");
}
