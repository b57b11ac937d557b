//! The output formats, and their safety.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::support::*;

const HOSTILE: &str = "name==cmd|'/c calc'!A1;death=killed by \u{1b}[2J\u{9b}\u{202e} <script>alert(1)</script>;points=1";

#[test]
fn every_format_holds_the_same_rows() {
    let scratch = Scratch::new();
    let extremes =
        line("points=9223372036854775807;hp=-9223372036854775808;conduct=0xffffffffffffffff")
            + &line("name=Zoë;hp=9223372036854775807")
            + "junk\n";
    let more = scratch.write(
        "more",
        extremes
            + &(0..700)
                .map(|n| line(&format!("name=p{n};points={}", n * n * n)))
                .collect::<String>(),
    );
    let rows = audit(&[SERVER, &more]);
    let save = |name: &str| {
        run(&["audit", SERVER, &more, "-o", &scratch.path(name)]);
        scratch.path(name)
    };
    assert_eq!(
        serde_json::from_str::<Vec<serde_json::Value>>(&read(save("a.json"))).unwrap(),
        rows
    );
    assert_eq!(read(save("a.ndjson")).lines().count(), rows.len());
    assert_eq!(
        csv::Reader::from_path(save("a.csv")).unwrap().records().map(Result::unwrap).count(),
        rows.len()
    );
    for saved in ["a.parquet", "a.arrow"] {
        assert_eq!(
            run(&["query", "SELECT * FROM games", &save(saved), "--format", "ndjson"]).rows(),
            rows,
            "{saved}"
        );
    }
    assert_eq!(rows[33]["starttime"], "2023-11-14T22:13:20Z");
    assert_eq!(run_with(&["audit", "-", "--format", "json"], "").json(), serde_json::json!([]));
}

#[test]
fn a_players_text_stays_text() {
    let commands: [&[&str]; 6] = [
        &["audit", "-"],
        &["audit", "-", "--format", "csv"],
        &["audit", "-", "--format", "ndjson"],
        &["explain", "-"],
        &["explain", "-", "--format", "json"],
        &["query", "SELECT death FROM games", "-"],
    ];
    for args in commands {
        let printed = run_with(&[args, &["--color", "always"]].concat(), line(HOSTILE)).stdout;
        assert!(
            printed.contains("killed by")
                && !printed.contains("\u{1b}[2J")
                && !printed.contains(['\u{9b}', '\u{202e}']),
            "{args:?}"
        );
    }
    run_with(&["audit", "-", "--format", "csv"], line(HOSTILE)).says(",'=cmd|");
    assert!(row(line(HOSTILE))["death"].as_str().unwrap().contains("\u{1b}[2J\u{9b}"));
}

#[test]
fn colour_is_used_only_when_wanted() {
    assert!(!run(&["audit", SERVER]).stdout.contains('\u{1b}'));
    assert!(run(&["audit", SERVER, "--color", "always"]).stdout.contains('\u{1b}'));
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    let log = scratch.write("games.csv", LINE);
    run(&["audit", &log, "-o", &log]).fails("never overwritten");
    run(&["audit", &scratch.path(""), "-o", &log]).fails("never overwritten");
    assert_eq!(read(log), LINE);
}

#[test]
#[cfg(unix)]
fn a_failed_or_interrupted_run_leaves_the_old_file() {
    let scratch = Scratch::new();
    let old = scratch.write("out/audit.csv", "old");
    let files = || std::fs::read_dir(scratch.path("out")).unwrap().count();
    run(&["audit", "no-such-file", "-o", &old]).fails("no-such-file");

    let full_disk = format!(
        "trap '' XFSZ; ulimit -f 1; exec {} audit {SERVER} -o {old}",
        env!("CARGO_BIN_EXE_nhaudit")
    );
    let output = std::process::Command::new("sh").args(["-c", &full_disk]).output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("cannot write")
    );

    let mut child = command(&["audit", "-", "-o", &old]).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the program is reading by the time that this returns.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(LINE.repeat(1000).as_bytes()).unwrap();
    assert_eq!(files(), 2);
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -TERM {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((read(&old).as_str(), files()), ("old", 1));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", line("points=1").repeat(2000));
    let mut child = command(&["audit", &log, "--format", "ndjson"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn the_report_escapes_links_and_stays_small() {
    let scratch = Scratch::new();
    let long = "<".repeat(3000);
    let flood: String =
        (0..1200).map(|n| line(&format!("name=p{n};points=1;death={long}"))).collect();
    let log = scratch.write("xlogfile", line("name=<script>;points=1") + &flood);
    let report = scratch.path("report.html");
    run(&["audit", &log, "-o", &report, "--dumplog-url", "https://example.org/%N/%n/%t.txt"]);
    let page = read(&report);
    assert_eq!(page.matches("<script>").count(), 1);
    assert!(page.contains("href=\"https://example.org/%3C/%3Cscript%3E/1700000000.txt\""));
    assert!(page.len() < 5_000_000 && page.contains("the gravest are shown"));
    run(&["audit", &log, "-o", &report, "--dumplog-url", "javascript:%n"]).fails("http");
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    run(&["completions", "bash"]).says("--acknowledge");
    run(&["man"]).says(".TH nhaudit").says("standings");
}
