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
    run_with(&[args, &["-", "--rules", "junethack", "--acknowledge", &file]].concat(), log())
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
    summary.says("disqualified cy (2 games): on a player");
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
        ruled(&file, &["explain", "--game", "bo"]).says("Ruling: reinstated: on a");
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
        (game("bo", "banned"), "choose from `reinstated` or `disqualified`"),
        ("[[player]]\nname='bo'\nreason='seen'".to_owned(), "line 1: missing field `ruling`"),
        (edited(&player("bo", "reinstated"), "on a player", " "), "`reason` is empty"),
        (game("bo", "reinstated") + &game("bo", "disqualified"), "line 6: an earlier entry"),
        (player("bo", "reinstated") + &player("bo", "disqualified"), "line 5: an earlier entry"),
    ] {
        ruled(&file, &["audit"]).fails(words);
    }
}
