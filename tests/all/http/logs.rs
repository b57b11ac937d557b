//! The cache of logs.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::mock::{Fault, Mock, Ranges};
use super::{User, finish, games};
use crate::forms::gzip;
use crate::support::*;

#[test]
fn a_url_gives_the_rows_of_the_file() {
    let (mock, user, log) = (Mock::new(), User::new(), read(XLOGFILE));
    let local = without(audit(&[XLOGFILE]), &["source"]);
    mock.fail("/moved", 1, Fault::Answer(301, "Location: /xlogfile.nh363+\r\n", ""));
    for url in [
        mock.put("/xlogfile.nh363+", &log),
        mock.put("/log.gz", gzip(log.as_bytes())),
        mock.url("/moved"),
    ] {
        let rows = user.audit(&[&url]).audited();
        assert_eq!(rows[0]["source"], url);
        assert_eq!(without(rows, &["source"]), local);
    }
    assert!(mock.requests()[0].headers["user-agent"].starts_with("nhaudit/"));
}

#[test]
fn verify_settles_a_claim_from_a_link() {
    let url = Mock::new().put("/1677770021.txt", dumplog("pqr/1677770021"));
    let run = User::new().run(&["verify", &url, "--format", "json"]);
    assert_eq!((run.status, &run.json()["outcome"]), (0, &"upheld".into()));
}

#[test]
fn an_incremental_run_fetches_only_the_new_end() {
    for ranges in [Ranges::Honours, Ranges::Answers200] {
        let (mock, user) = (Mock::new(), User::new());
        mock.state().ranges = ranges;
        user.names(&[&mock.put("/log", games('a', 100).0)]);
        mock.requests();
        let (log, names) = games('a', 102);
        for _ in 0..2 {
            assert_eq!(user.names(&[&mock.put("/log", &log), "--incremental"]), names);
            let sent: Vec<usize> = mock.requests().iter().map(|request| request.sent).collect();
            assert!(sent.len() == 1 && sent[0] < log.len() / 5, "{ranges:?}: {sent:?}");
        }
    }
}

#[test]
fn the_rows_follow_a_log_that_grows_or_is_cut_or_replaced() {
    for ranges in [Ranges::Honours, Ranges::Ignores, Ranges::Answers200, Ranges::StopsShort] {
        let (mock, user) = (Mock::new(), User::new());
        mock.state().ranges = ranges;
        for (letter, count) in
            [('a', 60), ('a', 70), ('a', 69), ('a', 30), ('b', 30), ('c', 90), ('d', 1)]
        {
            let (log, names) = games(letter, count);
            assert_eq!(user.names(&[&mock.put("/log", log), "--incremental"]), names, "{ranges:?}");
        }
    }
}

#[test]
fn an_early_edit_shows_though_the_log_has_grown() {
    for tags in [true, false] {
        let (mock, user) = (Mock::new(), User::new());
        mock.state().tags = tags;
        user.names(&[&mock.put("/log", games('a', 60).0)]);
        let url = mock.put("/log", edited(&games('a', 61).0, "name=a0", "name=zz"));
        // This run sees only the end, and must not make the next one trust its copy.
        assert!(user.names(&[&url, "--incremental"]).starts_with("a0 a1"));
        assert!(user.names(&[&url]).starts_with("zz a1"));
    }
}

#[test]
fn an_edit_within_the_second_of_a_fetch_shows() {
    let (mock, user) = (Mock::new(), User::new());
    let mut state = mock.state();
    // A second that is not over yet.
    (state.tags, state.modified) = (true, Some("Fri, 01 Jan 2100 00:00:00 GMT"));
    drop(state);
    let log = games('a', 60).0;
    user.names(&[&mock.put("/log", &log)]);
    let url = mock.put("/log", edited(&log, "name=a0", "name=zz"));
    assert!(user.names(&[&url]).starts_with("zz a1"));
}

#[test]
fn a_log_comes_compressed_and_only_when_it_has_changed() {
    let (log, names) = games('a', 60);
    for modified in [None, Some("Sun, 06 Nov 1994 08:49:37 GMT")] {
        let (mock, user) = (Mock::new(), User::new());
        let mut state = mock.state();
        (state.tags, state.modified, state.compresses) = (modified.is_none(), modified, true);
        drop(state);
        let url = mock.put("/log", &log);
        for flag in ["-q", "-q", "--refresh"] {
            assert_eq!(user.names(&[&url, flag]), names);
        }
        let requests = mock.requests();
        let packed = gzip(log.as_bytes()).len();
        assert_eq!(
            Vec::from_iter(requests.iter().map(|request| request.sent)),
            [packed, 0, packed]
        );
        assert_eq!(requests[2].headers["cache-control"], "no-cache");
    }
}

#[test]
#[cfg(unix)]
fn a_cache_of_release_0_2_opens_and_becomes_private() {
    use std::os::unix::fs::PermissionsExt;

    let (mock, user) = (Mock::new(), User::new());
    let hash = |url: &str| format!("{:032x}", xxhash_rust::xxh3::xxh3_128(url.as_bytes()));
    let (game, now) = ("Oriel/1690444780", line("name=edited"));
    let (url, key) = (mock.put("/log", &now), hash(&mock.url("/d/Oriel")));
    mock.state().tags = true;
    user.0.write(&format!("cache/v1/logs/{}", hash(&url)), line_of(game));
    let tag = format!("\"{}\"", xxhash_rust::xxh3::xxh3_64(now.as_bytes()));
    user.0.write(&format!("cache/v1/logs/{}.state", hash(&url)), tag);
    user.0.write(&format!("cache/v1/dumplogs/{}/{key}", &key[..2]), dumplog(game));
    let rows = user.audit(&[&url, "--dumplogs", &mock.url("/d/%n"), "--offline"]).audited();
    assert_eq!(column(&rows, "dumplog"), mock.url("/d/Oriel"));
    assert_eq!(std::fs::metadata(user.0.path("cache/v1")).unwrap().permissions().mode() & 0o77, 0);
    // That release could have the server's ETag, and still have missed an edit.
    assert_eq!(user.names(&[&url]), "edited");
}

#[test]
fn a_half_written_line_waits_for_the_next_run() {
    let (mock, user, (log, names)) = (Mock::new(), User::new(), games('a', 40));
    let torn = user.audit(&[&mock.put("/log", &log[..log.len() - 100])]);
    assert_eq!(torn.audited().len(), 39);
    assert!(torn.stderr.contains("/log:40: the last line is half written"), "{}", torn.stderr);
    assert_eq!(user.names(&[&mock.put("/log", log)]), names);
}

#[test]
fn offline_fetches_nothing() {
    let (mock, user) = (Mock::new(), User::new());
    let url = mock.put("/log", games('a', 2).0);
    user.audit(&[&url, "--offline"]).fails("not in the cache");
    user.names(&[&url]);
    mock.put("/log", games('a', 3).0);
    assert_eq!(user.names(&[&url, "--offline"]), "a0 a1");
    assert_eq!(mock.paths(), ["/log"]);
}

#[test]
fn the_proxy_variables_are_honoured() {
    let (origin, proxy, user) = (Mock::new(), Mock::new(), User::new());
    let url = origin.put("/log", games('a', 1).0);
    proxy.put("/log", games('p', 1).0);
    let mut command = user.command(&["audit", &url, "--format", "ndjson"]);
    assert_eq!(column(&finish(command.env("http_proxy", proxy.url(""))).audited(), "name"), "p0");
    assert_eq!(column(&finish(command.env("no_proxy", "127.0.0.1")).audited(), "name"), "a0");
}

#[test]
fn a_proxy_variable_that_is_no_address_is_never_bypassed() {
    let (mock, user) = (Mock::new(), User::new());
    let mut command = user.command(&["audit", &mock.put("/log", LINE)]);
    for value in ["http://ann:s3cret@no proxy", "gopher://127.0.0.1:1", "http://127.0.0.1:port"] {
        let run = finish(command.env("https_proxy", value));
        run.fails("https_proxy is set, but is no proxy's address");
        assert!(mock.paths().is_empty() && !run.stderr.contains("s3cret"));
    }
    assert_eq!(finish(command.env("https_proxy", "")).status, 0);
}

#[test]
fn two_runs_at_once_share_the_cache() {
    let (mock, user) = (Mock::new(), User::new());
    let url = mock.put("/log", games('a', 30).0);
    user.names(&[&url]);
    let (log, names) = games('a', 200);
    mock.put("/log", log);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(user.names(&[&url]), names));
        }
    });
    assert_eq!(user.names(&[&url, "--offline"]), names);
}

#[test]
fn the_cache_survives_a_kill() {
    let (mock, user, (old, old_names)) = (Mock::new(), User::new(), games('a', 30));
    let url = mock.put("/log", old);
    user.names(&[&url]);
    let (log, names) = games('a', 200);
    mock.put("/log", log);
    mock.fail("/log", 1, Fault::Stall);
    mock.requests();
    let mut child = user.command(&["audit", &url]).stdout(Stdio::null()).spawn().unwrap();
    while mock.requests().is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(user.names(&[&url, "--offline"]), old_names);
    assert_eq!(user.names(&[&url]), names);
}

#[test]
fn following_reports_each_game_once_and_outlasts_a_fault() {
    let (mock, user) = (Mock::new(), User::new());
    let url = mock.put("/log", games('a', 1).0 + &LINE[..100]);
    let mut command =
        user.command(&["audit", &url, "--follow", "--interval", "1", "--format", "ndjson"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut seen = Vec::from_iter(rows.next());
    mock.fail("/log", 1, Fault::Answer(403, "", ""));
    mock.put("/log", games('a', 1).0 + LINE);
    seen.extend(rows.next());
    mock.put("/log", games('b', 1).0);
    seen.extend(rows.next());
    child.kill().and_then(|()| child.wait()).unwrap();
    let seen: Vec<_> = seen.iter().map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!([column(&seen, "name"), column(&seen, "line")], ["a0 p01 b0", "1 2 1"]);
}
