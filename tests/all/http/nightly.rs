//! The manual's nightly script, run as it stands.

use std::path::Path;
use std::process::Command;

use super::finish;
use super::mock::{Fault, Mock};
use crate::support::*;

#[test]
fn the_nightly_script_tells_each_piece_of_news_once() {
    let (mock, folder, manual) = (Mock::new(), Scratch::new(), read("docs/servers.md"));
    let script = manual.split_once("#!/bin/sh\n").unwrap().1.split_once("```").unwrap().0;
    folder.write(
        "servers.toml",
        format!("[[server]]\nname = 'us'\nxlogfile = '{}'", mock.url("/log")),
    );
    folder.write("rulings.toml", "");
    let programs = Path::new(env!("CARGO_BIN_EXE_nhaudit")).parent().unwrap();
    let night = |log: &str| {
        mock.put("/log", log);
        let mut cron = Command::new("/bin/sh");
        cron.args(["-c", script]).current_dir(folder.path("")).env_clear();
        finish(
            cron.env("HOME", folder.path(""))
                .env("PATH", format!("{}:/usr/bin:/bin", programs.display())),
        )
    };
    let log = line("name=forger;points=1") + &super::games('a', 30).0;
    mock.fail("/log", 1, Fault::Answer(403, "", ""));
    night(&log).fails("403");
    assert_eq!(night(&log).says("forger").status, 1);

    let log = log + LINE;
    let quiet = night(&log);
    assert_eq!((quiet.status, quiet.stdout + &quiet.stderr), (0, String::new()));

    night("").fails("an empty answer");
    let news = night(&(log.replacen("points=420", "points=424", 1) + &line("name=later;points=2")));
    assert_eq!(news.says("points: 420 -> 424").says("later").status, 1);
    assert!(!news.stdout.contains("forger"));
}
