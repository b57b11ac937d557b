use std::fs::OpenOptions;
use std::io::Write;

use crate::support::*;

#[test]
fn waits_for_half_lines_and_survives_rotation() {
    let scratch = Scratch::new();
    let second = line("name=second");
    let (start, rest) = second.split_at(100);
    let log = scratch.write("xlogfile", [LINE, start].concat());
    let append = |path: &str, text: &str| {
        OpenOptions::new().append(true).open(path).unwrap().write_all(text.as_bytes()).unwrap()
    };
    let following = Following::new(&log);
    let next = || {
        let row = following.next();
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
