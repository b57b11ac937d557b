//! Nothing partial or damaged passes for whole.

use std::process::Stdio;

use nhaudit::{Error, Options};

use super::{FORMAT_1, save};
use crate::support::*;

#[test]
fn a_run_that_lacks_an_input_replaces_no_data_file() {
    let scratch = Scratch::new();
    let commands: [&[&str]; 4] =
        [&["audit"], &["audit", "--table", "kills"], &["standings"], &["lowscore"]];
    for command in commands {
        let old = ["a.parquet", "a.csv"].map(|name| scratch.write(name, "old"));
        run(&[command, &["no-such-log", SERVER, "-o", &old[0], "-o", &old[1]]].concat())
            .fails("a.csv is left as it was");
        assert_eq!(old.map(read), ["old", "old"], "{command:?}");
        assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
    }
}

#[test]
fn every_reader_of_a_partial_audit_says_so() {
    let scratch = Scratch::new();
    let [parquet, arrow, again] =
        ["a.parquet", "a.arrow", "b.parquet"].map(|name| scratch.path(name));
    run(&["audit", "no-such-log", SERVER, "-o", &parquet, "-o", &arrow]).fails("no-such-log");
    run(&["audit", &arrow, "-o", &again]).fails("partial");
    let model = scratch.path("model.toml");
    let commands: [&[&str]; 7] = [
        &["audit"],
        &["standings"],
        &["lowscore"],
        &["explain", "--line", "7"],
        &["verify", "--line", "7"],
        &["diff", XLOGFILE],
        &["calibrate", "-o", &model],
    ];
    for command in commands {
        run(&[command, &[&parquet]].concat()).fails("partial, for it lacks no-such-log");
    }
    run(&["standings", &again]).fails("it lacks no-such-log");
}

#[test]
fn an_audit_of_the_flagged_games_says_that_it_is() {
    let scratch = Scratch::new();
    let read = run(&["standings", &save(&scratch, "a.parquet", &[SERVER, "--flagged"])]);
    assert!(read.stderr.contains("holds only the flagged games"), "{}", read.stderr);
}

/// The rows of a file with one bit flipped, for each `step`th byte, unless it is refused.
fn flipped(path: &str, step: usize) -> impl Iterator<Item = nhaudit::DataFrame> {
    let (bytes, scratch) = (std::fs::read(path).unwrap(), Scratch::new());
    (8..bytes.len()).step_by(step).filter_map(move |at| {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        match nhaudit::audit_frame(&[scratch.write("damaged", damaged)], &Options::default()) {
            Ok(frame) => Some(frame),
            Err(Error::Input(_)) => None,
            Err(other) => panic!("byte {at}: {other}"),
        }
    })
}

#[test]
fn no_flipped_bit_changes_a_row() {
    let scratch = Scratch::new();
    for path in ["a.parquet", "a.arrow"].map(|name| save(&scratch, name, &[SERVER])) {
        let whole = nhaudit::audit_frame(&[&path], &Options::default()).unwrap();
        assert!(flipped(&path, 131).all(|frame| frame == whole), "{path}");
    }
}

#[test]
fn damage_to_an_audit_with_no_checksum_loses_no_row_in_silence() {
    for path in FORMAT_1 {
        assert!(flipped(path, 401).all(|frame| frame.height() == 33), "{path}");
    }
}

#[test]
fn a_closed_pipe_hides_no_failed_input() {
    let (reader, closed) = std::io::pipe().unwrap();
    let scratch = Scratch::new();
    let log = scratch.write("xlogfile", LINE.repeat(2000));
    let mut audit = command(&["audit", "no-such-log", &log, "--format", "csv"]);
    drop(reader);
    let output = audit.stdout(closed).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no-such-log"));
}

#[test]
fn a_model_replaces_only_a_model() {
    let scratch = Scratch::new();
    for old in [save(&scratch, "a.parquet", &[SERVER]), scratch.write("ack.toml", "format = 1")] {
        run(&["calibrate", XLOGFILE, "-o", &old]).fails("a model replaces only a model");
    }
}

#[test]
#[cfg(unix)]
fn a_temporary_folder_that_cannot_be_written_is_named() {
    let mut diff = command(&["diff", XLOGFILE, XLOGFILE]);
    let output = diff.env("TMPDIR", "/no/such/folder").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("/no/such/folder"));
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_hangup_stays_ignored() {
    use std::io::Write;
    use std::process::Command;

    let scratch = Scratch::new();
    let saved = scratch.path("a.ndjson");
    let mut nohup = Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_nhaudit"), "audit", "-q", "-", "-o", &saved]);
    let mut child = nohup.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    // More than a pipe holds, so the program is reading by the time that each write returns.
    let (mut stdin, games) = (child.stdin.take().unwrap(), LINE.repeat(1000));
    stdin.write_all(games.as_bytes()).unwrap();
    let status = read(format!("/proc/{}/status", child.id()));
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u128::from_str_radix(ignored.trim(), 16).unwrap() & 1, 1);
    Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
    stdin.write_all(games.as_bytes()).unwrap();
    drop(stdin);
    assert_eq!((child.wait().unwrap().code(), read(saved).lines().count()), (Some(0), 2000));
}
