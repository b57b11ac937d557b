//! Messages and summaries for people. The layout on a screen is tested beside its code.

use std::net::TcpListener;

use crate::support::*;

#[test]
fn a_name_far_from_every_valid_one_gets_the_list() {
    run(&["audit", XLOGFILE, "--rules", "devnull"])
        .fails("unknown rules `devnull`; choose from `tnnt`, `junethack` or `scoreboard`");
    run(&["audit", XLOGFILE, "--rules", "june"]).fails("did you mean `junethack`?");
    run(&["score", "--ending", "won"]).fails("choose from `ascended`");
    run(&["checks", "zzz"]).fails("`below-floor`, ");
}

#[test]
fn a_line_is_chosen_by_its_file() {
    let scratch = Scratch::new();
    let us = scratch.write("us/xlogfile", line("name=ann"));
    let eu = scratch.write("eu/xlogfile", line("name=bo"));
    let explain = |line: &str| run(&["explain", &us, &eu, "--line", line]);
    explain("1").fails("2 games match: pick one with --game NAME:STARTTIME or --line FILE:N");
    explain("eu/xlogfile:1").says("bo");
    explain(&format!("{us}:1")).says("ann");
    explain("au/xlogfile:1").fails("no game matches");
    explain("xlogfile:one").fails("as 812 or xlogfile:812");
}

#[test]
fn a_file_named_in_full_is_not_taken_for_the_end_of_another() {
    let scratch = Scratch::new();
    scratch.write("xlogfile", line("name=ann"));
    scratch.write("old/xlogfile", line("name=bo"));
    let mut explain = command(&["explain", "old/xlogfile", "xlogfile", "--line", "xlogfile:1"]);
    let printed = explain.current_dir(scratch.path("")).output().unwrap().stdout;
    assert!(String::from_utf8(printed).unwrap().starts_with("ann"));
}

#[test]
fn the_summary_says_how_many_lines_found_no_dumplog() {
    let args = ["audit", "-", "--dumplogs", "fixtures/server/dumplogs"];
    let paired = line_of("pqr/1677770021");
    run_with(&args, paired.clone() + &line("") + &win("")).says("Dumplogs 2 lines found none");
    run_with(&args, paired.clone()).says("Dumplogs 0 lines found none");
    assert!(!run_with(&args[..2], paired).says("1 game").stdout.contains("Dumplogs"));
}

#[test]
fn a_dumplog_that_was_not_downloaded_is_not_counted_as_missing() {
    let (scratch, server) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (cache, url) =
        (scratch.path("cache"), format!("http://{}/%t", server.local_addr().unwrap()));
    let args = ["audit", "-", "--rules", "tnnt", "--dumplogs", &url, "--cache", &cache];
    run_with(&args, line("death=quit;turns=1;points=100;maxlvl=1;deathlev=1"))
        .says("Dumplogs 0 lines found none; 1 not downloaded");
}

#[test]
fn the_most_unusual_scores_are_ranked_and_marked() {
    let log = ["name=big;points=900000", "name=plain", "name=huge;points=90000000"].map(line);
    let summary = run_with(&["audit", "-"], log.concat());
    summary.says("rank name points typical ratio where 1 huge 90,000,000").says("2 big 900,000");
    assert!(summary.status == 0 && !summary.stdout.contains("plain"));

    let rows = run_with(&["standings", "-", "--format", "ndjson"], log.concat()).rows();
    let marked: Vec<bool> = rows.iter().map(|row| row["unusual"].is_number()).collect();
    assert_eq!((column(&rows, "rank").as_str(), marked), ("1 2 3", vec![true, true, false]));
    run_with(&["standings", "-"], log.concat()).says("how many times the typical score");
}
