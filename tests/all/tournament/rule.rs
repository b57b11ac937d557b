//! Writing a decision to the file of rulings.

use crate::support::*;

/// The file after `nhaudit rule` with these words.
#[track_caller]
fn amended(before: &str, words: &str) -> String {
    let scratch = Scratch::new();
    let file = scratch.write("rulings.toml", before);
    let run = run(&[vec!["rule", &file], words.split(' ').collect()].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    read(&file)
}

const OLD: &str = "# Ours\n[[games]]  # first\n  name = 'ann'\n  starttime = 2023-11-14T22:13:20Z\n  reason = 'seen' # by us\n\n# The end";

#[test]
fn a_new_entry_goes_at_the_end_and_a_changed_one_stays_in_place() {
    for (mark, newline) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let saved = |text: &str| format!("{mark}{}", text.replace('\n', newline));
        let added = "\n\n[[games]]\nname = \"bo\"\nstarttime = 5\npoints = 7\nreason = \"new\"\n";
        assert_eq!(
            amended(&saved(OLD), "--game bo:5 --points 7 --reason new"),
            saved(&format!("{OLD}{added}"))
        );
        let changed =
            edited(OLD, "  reason = 'seen'", "  ruling = \"disqualified\"\n  reason = \"new\"");
        let words = "--game ann:1700000000 --disqualify --reason new";
        assert_eq!(amended(&saved(OLD), words), saved(&changed));
        let back = amended(&saved(&changed), "--game ann:2023-11-14T22:13:20Z --reason new");
        assert_eq!(back, saved(&edited(&changed, "disqualified", "acknowledged")));
    }
}

#[test]
fn inline_lists_stay_inline() {
    let first = amended("game = [] # none\n", "--line log:3 --reason a");
    assert_eq!(first, "game = [{ source = \"log\", line = 3, reason = \"a\" }] # none\n");
    let changed = amended(&first, "--line log:3 --reinstate --reason b");
    assert_eq!(changed, edited(&first, "\"a\"", "\"b\", ruling = \"reinstated\""));
    let second = amended(&first, "--line d.txt --reason c");
    assert_eq!(second, edited(&first, "}]", "}, { source = \"d.txt\", reason = \"c\" }]"));
}

#[test]
fn a_decision_takes_effect_and_can_be_reversed() {
    let scratch = Scratch::new();
    let (file, reason) = (scratch.path("new.toml"), "two\nlines, \"quoted\" \\ \u{7f} é");
    let decide = |more: &[&str]| {
        run(&[&["rule", &file, "--reason", reason], more].concat()).says("p01");
        run_with(&["audit", "-", "--acknowledge", &file, "--format", "ndjson"], line("points=1"))
            .rows()
    };
    assert_eq!(decide(&["--player", "p01"])[0]["acknowledged"], reason);
    assert_eq!(decide(&["--player", "p01", "--disqualify"])[0]["ruling"], "disqualified");
    assert_eq!(decide(&["--game", "p01:1700000000", "--disqualify"])[0]["ruling"], "disqualified");
    let narrower = ["--game", "p01:1700000000", "--points", "1", "--reinstate"];
    assert_eq!(decide(&narrower)[0]["ruling"], "reinstated");
    assert_eq!(read(&file).matches("[[").count(), 2);
}

#[test]
fn runs_side_by_side_lose_no_entry() {
    let scratch = Scratch::new();
    let file = scratch.path("rulings.toml");
    let start = |number: i32| {
        let mut rule =
            command(&["rule", &file, "--game", &format!("ann:{number}"), "--reason", "r"]);
        rule.stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    let runs: Vec<_> = (0..12).map(start).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    assert_eq!(read(&file).matches("[[game]]").count(), 12);
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    let (file, link) = (scratch.write("real.toml", OLD), scratch.path("link.toml"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    run(&["rule", &link, "--player", "bo", "--disqualify", "--reason", "r"]);
    assert!(read(&file).contains("[[player]]"));
    assert_eq!(std::fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn another_kind_of_file_is_left_alone() {
    let scratch = Scratch::new();
    for (content, words) in [
        (LINE.as_bytes(), "line 1"),
        (b"name = 'Club cup'\n", "unknown key `name`"),
        (b"\xff\xfe#\0", "not UTF-8"),
    ] {
        let file = scratch.write("file", content);
        run(&["rule", &file, "--player", "bo", "--reason", "r"]).fails(words);
        assert_eq!(std::fs::read(&file).unwrap(), content);
    }
    let file = scratch.path("new.toml");
    run(&["rule", &file, "--game", "ann", "--reason", "r"]).fails("write it as");
    run(&["rule", &file, "--line", "3", "--reason", "r"]).fails("name the log too");
    run(&["rule", &file, "--player", "ann", "--reason", " "]).fails("it is empty");
    assert!(!std::path::Path::new(&file).exists());
}
