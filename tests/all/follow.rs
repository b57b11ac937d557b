use std::fs::OpenOptions;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;

use crate::support::*;

const PATIENCE: Duration = Duration::from_secs(60);

fn append(path: &str, text: &str) {
    OpenOptions::new().append(true).open(path).unwrap().write_all(text.as_bytes()).unwrap()
}

/// An audit that goes on until it is dropped.
pub struct Bot {
    child: Child,
    rows: Receiver<String>,
}

impl Bot {
    pub fn new(args: &[&str]) -> Bot {
        let mut command = command(&[&["audit", "--format", "ndjson"], args].concat());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        if args.contains(&"--follow") {
            // Its first note says that it has read what the log had.
            BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
        }
        let (send, rows) = mpsc::channel();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || lines.try_for_each(|row| send.send(row)));
        Bot { child, rows }
    }

    pub fn row(&self) -> Value {
        serde_json::from_str(&self.rows.recv_timeout(PATIENCE).expect("no game was reported"))
            .unwrap()
    }

    /// The next row's name, verdict and exclusion.
    fn next(&self) -> String {
        let row = [self.row()];
        ["name", "verdict", "excluded"].map(|name| column(&row, name)).join(" ")
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn wait_until_it_says(report: &str, words: &str) {
    let says = |_| {
        std::thread::sleep(PATIENCE / 1000);
        std::fs::read_to_string(report).is_ok_and(|page| page.contains(words))
    };
    assert!((0..1000).any(says), "no `{words}` in the report");
}

#[test]
fn a_pipe_is_answered_line_by_line() {
    let mut bot = Bot::new(&["-"]);
    let (mut pipe, forged) = (bot.child.stdin.take().unwrap(), line("name=p02;points=1"));
    for (piece, row) in [
        ([LINE, &forged[..50]].concat(), "p01 consistent -"),
        (forged[50..].to_owned(), "p02 impossible -"),
        (LINE.to_owned(), "p01 consistent duplicate"),
    ] {
        pipe.write_all(piece.as_bytes()).unwrap();
        assert_eq!(bot.next(), row);
    }
    drop(pipe);
    assert_eq!(bot.child.wait().unwrap().code(), Some(1));
}

#[test]
fn from_the_end_earlier_games_are_known_but_not_announced() {
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", line("name=earlier;points=1") + LINE);
    let report = scratch.path("report.html");
    let bot = Bot::new(&[&log, "--follow", "--from-end", "-o", &report]);
    append(&log, LINE);
    assert_eq!(bot.next(), "p01 consistent duplicate");
    wait_until_it_says(&report, "earlier");
}

#[test]
fn a_late_dumplog_and_a_new_ruling_are_heeded() {
    let (scratch, game) = (Scratch::new(), "Oriel/1690444780");
    let log = scratch.write("xlogfile", edited(&line_of(game), "points=9863", "points=9867"));
    let [rulings, _] = ["rulings.toml", "d/.keep"].map(|name| scratch.write(name, ""));
    let [dumplogs, report] = ["d", "report.html"].map(|name| scratch.path(name));
    let bot = Bot::new(&[
        &log,
        "--follow",
        "--dumplogs",
        &dumplogs,
        "--acknowledge",
        &rulings,
        "-o",
        &report,
    ]);
    assert_eq!(bot.next(), "Oriel consistent -");
    scratch.write("d/1690444780.txt", dumplog(game));
    assert_eq!(bot.next(), "Oriel impossible -");
    wait_until_it_says(&report, "1690444780.txt");

    let ban = |name| {
        format!("[[player]]\nname = '{name}'\nruling = 'disqualified'\nreason = 'for good'\n")
    };
    scratch.write("rulings.toml", ban("Oriel") + &ban("p01"));
    wait_until_it_says(&report, "for good");
    append(&log, LINE);
    assert_eq!(bot.next(), "p01 consistent ruling");
}

#[test]
fn a_report_that_cannot_be_replaced_is_written_later() {
    let scratch = Scratch::new();
    let (log, report) = (scratch.write("xlogfile", LINE), scratch.path("www/report.html"));
    scratch.write("www/.keep", "");
    let bot = Bot::new(&[&log, "--follow", "-o", &report]);
    assert_eq!(bot.next(), "p01 consistent -");
    wait_until_it_says(&report, "</html>");
    std::fs::rename(scratch.path("www"), scratch.path("away")).unwrap();
    for name in ["second", "third"] {
        append(&log, &line(&format!("name={name};points=1")));
        assert_eq!(bot.next(), format!("{name} impossible -"));
    }
    std::fs::rename(scratch.path("away"), scratch.path("www")).unwrap();
    wait_until_it_says(&report, "third");
}

#[test]
fn waits_for_half_lines_and_survives_rotation() {
    let scratch = Scratch::new();
    let second = line("name=second");
    let (start, rest) = second.split_at(100);
    let log = scratch.write("xlogfile", [LINE, start].concat());
    let following = Bot::new(&[&log, "--follow"]);
    let next = || {
        let row = following.row();
        format!("{} {} {}", row["line"], row["name"], row["verdict"]).replace('"', "")
    };
    assert_eq!(next(), "1 p01 consistent");
    append(&log, rest);
    assert_eq!(next(), "2 second consistent");

    std::fs::rename(&log, scratch.path("xlogfile.1")).unwrap();
    append(&scratch.path("xlogfile.1"), &line("name=straggler"));
    scratch.write("xlogfile", line("name=rotated;points=1") + &line("name=more"));
    assert_eq!(
        [next(), next(), next()],
        ["3 straggler consistent", "1 rotated impossible", "2 more consistent"]
    );

    scratch.write("xlogfile", line("name=truncated"));
    assert_eq!(next(), "1 truncated consistent");
}
