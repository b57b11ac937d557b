//! Logs and dumplogs at URLs, against servers on loopback.

mod dumplogs;
mod faults;
mod logs;
mod mock;
#[cfg(unix)]
mod nightly;
mod secrets;

use std::process::Command;

use crate::support::*;

/// A user with an empty cache and no proxy.
struct User(Scratch);

impl User {
    fn new() -> User {
        User(Scratch::new())
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = command(args);
        command.args(["--cache", &self.0.path("cache"), "--rate", "1000"]);
        for name in ["all_proxy", "http_proxy", "https_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        finish(&mut self.command(args))
    }

    fn audit(&self, args: &[&str]) -> Run {
        self.run(&[&["audit", "--format", "ndjson"], args].concat())
    }

    /// The names in an audit that went well.
    #[track_caller]
    fn names(&self, args: &[&str]) -> String {
        column(&self.audit(args).audited(), "name")
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

/// A log of players named `a0`, `a1`, ..., and those names.
fn games(letter: char, count: usize) -> (String, String) {
    let names: Vec<String> = (0..count).map(|number| format!("{letter}{number}")).collect();
    (names.iter().map(|name| line(&format!("name={name}"))).collect(), names.join(" "))
}
