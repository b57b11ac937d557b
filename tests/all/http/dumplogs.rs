//! Which dumplogs are asked for, and how often.

use super::User;
use super::mock::{Fault, Mock};
use crate::support::*;

const DEATH: &str = "Oriel/1690444780";

/// Thirty deaths whose scores rise, after a low win and an impossible game.
fn log() -> String {
    let deaths = (0..30).map(|number| line(&format!("name=d{number};points={}", 420 + number)));
    [win("name=winner"), line("name=forger;points=1")].into_iter().chain(deaths).collect()
}

/// The names whose dumplogs were asked for.
fn asked(mock: &Mock) -> String {
    let paths = mock.paths();
    let names: Vec<&str> = paths.iter().filter_map(|path| path.strip_prefix("/d/")).collect();
    names.join(" ")
}

#[test]
fn only_notable_dumplogs_are_asked_for() {
    let (mock, user) = (Mock::new(), User::new());
    let (url, template) = (mock.put("/log", log()), mock.url("/d/%n"));
    let run = user.audit(&[&url, "--dumplogs", &template]);
    assert_eq!(run.audited().len(), 32);
    assert!(run.stderr.contains("warning: no dumplog matches"), "{}", run.stderr);
    let notable = "winner forger d21 d22 d23 d24 d25 d26 d27 d28 d29";
    assert_eq!(asked(&mock), notable);

    let mut piped =
        assert_cmd::Command::from_std(user.command(&["audit", "-", "--dumplogs", &template]));
    piped.write_stdin(log()).assert().code(1);
    assert_eq!(asked(&mock), notable);

    user.audit(&[&url, "--dumplogs", &template, "--fetch", "all"]).audited();
    assert_eq!(asked(&mock).split(' ').count(), 32);
}

#[test]
fn explain_asks_for_its_game_alone() {
    let (mock, user) = (Mock::new(), User::new());
    let url = mock.put("/log", log() + &line_of(DEATH));
    mock.put("/d/Oriel", dumplog(DEATH));
    let explain =
        |game| user.run(&["explain", &url, "--dumplogs", &mock.url("/d/%n"), "--game", game]);
    explain("Oriel").says("and 2838 pieces of gold");
    explain("d3");
    assert_eq!(asked(&mock), "Oriel d3");
}

#[test]
fn templates_are_tried_in_order_and_a_cached_dumplog_costs_nothing() {
    let (mock, user) = (Mock::new(), User::new());
    let log = user.0.write("xlogfile", line_of(DEATH));
    let found = mock.put("/d/moved/1690444780", dumplog(DEATH));
    mock.fail("/d/bucket/1690444780", 2, Fault::Answer(403, "Server: AmazonS3\r\n", ""));
    let templates = ["old", "bucket", "moved", "unused"]
        .map(|folder| format!("--dumplogs={}/%t", mock.url(&format!("/d/{folder}"))));
    let all = "old/1690444780 bucket/1690444780 moved/1690444780";
    for (flag, requests) in [("-q", all), ("-q", ""), ("--offline", ""), ("--refresh", all)] {
        let args: Vec<&str> = templates.iter().map(String::as_str).chain([&*log, flag]).collect();
        assert_eq!(column(&user.audit(&args).audited(), "dumplog"), found);
        assert_eq!(asked(&mock), requests, "{flag}");
    }
}

#[test]
fn a_failed_dumplog_is_named_and_not_kept() {
    for fault in
        [Fault::Answer(500, "", ""), Fault::Answer(200, "", "<html>Sorry</html>"), Fault::Unframed]
    {
        let (mock, user) = (Mock::new(), User::new());
        let (log, url) = (mock.put("/log", line_of(DEATH)), mock.put("/d/Oriel", dumplog(DEATH)));
        let args = [&log, "--dumplogs", &mock.url("/d/%n")];
        mock.fail("/d/Oriel", 3, fault);
        let run = user.audit(&args);
        run.fails(&format!("{url}: the "));
        assert_eq!(outcome(&run.rows()[0]), "consistent unusable-dumplog");
        mock.fail("/d/Oriel", 0, Fault::CutOff);
        assert_eq!(column(&user.audit(&args).audited(), "dumplog"), url);
    }
}

#[test]
fn an_oversized_dumplog_is_refused() {
    let mock = Mock::new();
    mock.put("/d/p01", vec![b'\n'; (16 << 20) + 1]);
    User::new().audit(&[&mock.put("/log", LINE), "--dumplogs", &mock.url("/d/%n")]).fails("16 MiB");
}

#[test]
fn a_name_cannot_choose_the_path() {
    let (mock, user) = (Mock::new(), User::new());
    let log: String =
        ["..", ".", "../x", "a?b#c", "%2e%2e"].map(|name| line(&format!("name={name}"))).concat();
    user.audit(&[&mock.put("/log", log), "--dumplogs", &mock.url("/d/%n/x")]).audited();
    assert_eq!(asked(&mock), ".._x/x a%3Fb%23c/x %252e%252e/x");
}

#[test]
fn each_server_is_asked_only_for_its_own_games() {
    let (us, eu, user) = (Mock::new(), Mock::new(), User::new());
    let table = |name: &str, mock: &Mock, log: String| {
        let (log, dumplogs) = (mock.put("/log", log), mock.url("/d/%n"));
        format!("[[server]]\nname = '{name}'\nxlogfile = '{log}'\ndumplogs = ['{dumplogs}']\n")
    };
    let servers = table("us", &us, LINE.to_owned()) + &table("eu", &eu, line_of(DEATH));
    let found = eu.put("/d/Oriel", dumplog(DEATH));
    let rows = user.audit(&["--servers", &user.0.write("servers.toml", servers)]).audited();
    assert_eq!(column(&rows, "dumplog"), format!("- {found}"));
    assert_eq!([asked(&us), asked(&eu)], ["p01", "Oriel"]);
}

#[test]
fn a_refresh_fetches_again_what_was_cached_although_it_is_not_notable() {
    let (mock, user) = (Mock::new(), User::new());
    let higher: String =
        (0..10).map(|n| line(&format!("name=d{n};points={}", 50_000 + n))).collect();
    let (url, template) = (mock.put("/log", higher + &line_of(DEATH)), mock.url("/d/%n"));
    let found = mock.put("/d/Oriel", dumplog(DEATH));
    for (flag, dumplog) in [("-q", "-"), ("--fetch=all", &found), ("--refresh", &found)] {
        let rows = user.audit(&[&url, "--dumplogs", &template, flag]).audited();
        assert_eq!(column(&rows[10..], "dumplog"), dumplog, "{flag}");
    }
}

#[test]
fn a_refresh_keeps_a_dumplog_that_the_server_has_lost() {
    let (mock, user) = (Mock::new(), User::new());
    let log = mock.put("/log", edited(&line_of(DEATH), "points=9863", "points=9867"));
    mock.put("/d/Oriel", dumplog(DEATH));
    let audit = |flag| user.audit(&[&log, "--dumplogs", &mock.url("/d/%n"), flag]);
    let flagged = audit("-q");
    assert_eq!(flagged.status, 1);
    for status in [404, 200] {
        mock.fail("/d/Oriel", 1, Fault::Answer(status, "", ""));
        let refreshed = audit("--refresh");
        assert!(refreshed.stderr.contains("the cached copy is used"), "{}", refreshed.stderr);
        assert_eq!(
            [refreshed.audited(), audit("--offline").audited()],
            [flagged.rows(), flagged.rows()]
        );
    }
}

#[test]
fn a_trophy_games_dumplog_is_asked_for() {
    let (mock, user) = (Mock::new(), User::new());
    let hog =
        |n: i64| line(&format!("name=hog;points={};starttime={}", 500 + n, 1_700_000_000 + n));
    let url = mock.put("/log", (0..12).map(hog).chain([line("name=second")]).collect::<String>());
    let is_asked = |rules| {
        user.audit(&[&url, "--dumplogs", &mock.url("/d/%n"), "--rules", rules]);
        asked(&mock).contains("second")
    };
    assert_eq!(["junethack", "tnnt"].map(is_asked), [false, true]);
}
