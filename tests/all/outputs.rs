//! The output formats, and their safety.

use std::io::{Read, Write};
use std::process::Stdio;

use polars_parquet_format::thrift::protocol::TCompactInputProtocol;
use polars_parquet_format::{FileMetaData, Statistics};
use serde_json::{Value, json};

use crate::support::*;

const HOSTILE: &str =
    "name==cmd|'/c calc'!A1;death=killed by \u{1b}[2J\u{9b}\u{202e} <script>alert(1)</script>";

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
    assert_eq!(serde_json::from_str::<Vec<Value>>(&read(save("a.json"))).unwrap(), rows);
    assert_eq!(read(save("a.ndjson")).lines().count(), rows.len());
    assert_eq!(
        csv::Reader::from_path(save("a.csv")).unwrap().records().map(Result::unwrap).count(),
        rows.len()
    );
    for saved in ["a.parquet", "a.arrow"] {
        assert_eq!(audit(&[&save(saved)]), rows, "{saved}");
    }
    assert_eq!(rows[33]["starttime"], "2023-11-14T22:13:20Z");
    assert_eq!(run_with(&["audit", "-", "--format", "json"], "").json(), json!([]));
}

/// Forty logs, each a batch, with nulls in odd places. No two games share a name.
fn many_logs(scratch: &Scratch, games_each: usize) -> Vec<String> {
    let game = |n: usize| {
        let helpless = if n.is_multiple_of(7) { ";while=sleeping" } else { "" };
        line(&format!("name=p{n};turns={}{helpless}", 1000 + n))
    };
    let write = |log: usize| {
        let games = log * games_each..(log + 1) * games_each;
        scratch.write(&format!("{log}.xlog"), games.map(game).collect::<String>())
    };
    (0..40).map(write).collect()
}

fn save(logs: &[String], path: &str, threads: &str) -> Vec<u8> {
    let logs: Vec<&str> = logs.iter().map(String::as_str).collect();
    let saved = run(&[&["audit", "-q", "-o", path, "--threads", threads], &logs[..]].concat());
    assert_eq!(saved.status, 0, "{}", saved.stderr);
    std::fs::read(path).unwrap()
}

#[test]
fn small_batches_are_joined_in_order_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let logs = many_logs(&scratch, 431);
    let expected: Vec<Value> = (0..40 * 431)
        .map(|n| json!({"name": format!("p{n}"), "while": (n % 7 == 0).then_some("sleeping"), "turns": 1000 + n}))
        .collect();
    for path in ["a.parquet", "a.arrow"].map(|name| scratch.path(name)) {
        assert!(save(&logs, &path, "1") == save(&logs, &path, "4"), "{path}");
        let rows = audit(&[&path, "--threads", "3"]);
        let kept = |row: &Value| json!({"name": row["name"], "while": row["while"], "turns": row["turns"]});
        assert!(rows.iter().map(kept).collect::<Vec<_>>() == expected, "{path}");
    }
}

#[test]
fn row_groups_state_their_bounds() {
    let scratch = Scratch::new();
    let file = save(&many_logs(&scratch, 431), &scratch.path("a.parquet"), "2");
    let (body, end) = file.split_at(file.len() - 8);
    let length = u32::from_le_bytes(*end.first_chunk().unwrap()) as usize;
    let mut footer = TCompactInputProtocol::new(&body[body.len() - length..], usize::MAX);
    let groups = FileMetaData::read_from_in_protocol(&mut footer).unwrap().row_groups;
    // The 39th log fills the first group.
    assert_eq!(groups.iter().map(|group| group.num_rows).collect::<Vec<_>>(), [39 * 431, 431]);
    let stated = |name: &str| {
        let mut columns = groups[1].columns.iter().flat_map(|column| &column.meta_data);
        let column = columns.find(|column| column.path_in_schema == [name]).unwrap();
        let Statistics { min_value, max_value, null_count, .. } =
            column.statistics.clone().unwrap();
        (min_value.zip(max_value), null_count.unwrap())
    };
    let bytes = |number: i64| number.to_le_bytes().to_vec();
    assert_eq!(stated("turns"), (Some((bytes(17_809), bytes(18_239))), 0));
    assert_eq!(stated("name"), (Some((b"p16809".into(), b"p17239".into())), 0));
    assert_eq!(stated("dumplog"), (None, 431));
}

#[test]
fn each_part_of_a_game_gets_a_row() {
    let table =
        |name: &str, path: &str| run(&["audit", path, "--table", name, "--format", "ndjson"]);
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", line("points=1;bones=2;url=http://a") + "junk\n");
    let (fields, findings) = (table("fields", &log).rows(), table("findings", &log));
    assert_eq!([column(&fields, "key"), column(&fields, "value")], ["bones url", "2 http://a"]);
    assert_eq!(fields[0]["starttime"], "2023-11-14T22:13:20Z");
    assert_eq!((findings.status, column(&findings.rows(), "line")), (1, "1 2".into()));
    assert_eq!(column(&findings.rows(), "severity"), "impossible unreadable");
    run(&["audit", &log, "--table", "kills", "--format", "csv"])
        .says("source,line,name,starttime,species,count");

    let dumplog = dumplog_path("Borin/1698063179");
    let kills: i64 =
        table("kills", &dumplog).rows().iter().flat_map(|row| row["count"].as_i64()).sum();
    assert!(read(&dumplog).contains(&format!("\n{kills} creatures vanquished")), "{kills}");

    let saved = scratch.path("a.parquet");
    run(&["audit", SERVER, "-o", &saved]);
    for name in ["findings", "kills", "items", "fields"] {
        let of_logs = table(name, SERVER).rows();
        assert!(!of_logs.is_empty() && table(name, &saved).rows() == of_logs, "{name}");
    }
}

#[test]
fn a_players_text_stays_text() {
    let commands: [&[&str]; 5] = [
        &["audit", "-"],
        &["audit", "-", "--format", "csv"],
        &["audit", "-", "--format", "ndjson"],
        &["explain", "-"],
        &["explain", "-", "--format", "json"],
    ];
    for args in commands {
        // A low win, since a flagged line with such characters is taken for damaged.
        let log = win("name=killed by \u{1b}[2J\u{9b}\u{202e}");
        let printed = run_with(&[args, &["--color", "always"]].concat(), log).stdout;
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
fn a_closed_pipe_does_not_cancel_the_file() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", line("points=1").repeat(50));
    for format in ["table", "csv", "ndjson", "json"] {
        let saved = scratch.path(&format!("{format}.ndjson"));
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        let mut audit = command(&["audit", &log, "--format", format, "-o", &saved]);
        let output = audit.stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0), "{format}");
        assert_eq!(read(saved).lines().count(), 50, "{format}");
    }
}

#[test]
fn following_keeps_no_file_but_a_report() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", LINE);
    run(&["audit", &log, "--follow", "-o", &scratch.path("a.csv")]).fails("HTML report");
    run(&["audit", &log, "--follow", "--dumplog-url", "https://example.org/%n"])
        .fails("-o report.html");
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
