//! A test with a real game: Debian's NetHack.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::*;

#[test]
#[ignore = "needs nethack-console, and the right to play it"]
fn a_real_game_is_reported_as_it_ends() {
    const XLOGFILE: &str = "/var/games/nethack/xlogfile";
    let name = format!("t{}", std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() % 100_000_000);
    let following = Following::new(XLOGFILE);
    // `script` gives the game the terminal that it insists on.
    let mut game = Command::new("timeout")
        .args([
            "60",
            "script",
            "-qec",
            &format!("stty rows 24 cols 80; /usr/games/nethack-console -u {name}"),
            "/dev/null",
        ])
        .env("TERM", "xterm")
        .env(
            "NETHACKOPTIONS",
            "role:val,race:hum,gender:fem,align:law,!legacy,!tombstone,disclose:-i -a -v -g -c -o",
        )
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut keyboard = game.stdin.take().unwrap();
    // Search a few turns and climb out. Escape clears any prompt, so the keys can be repeated.
    while game.try_wait().unwrap().is_none() && keyboard.write_all(b"\x1b\x1bs\x1b\x1b<y\n").is_ok()
    {
        std::thread::sleep(Duration::from_millis(500));
    }
    game.wait().unwrap();
    let row = std::iter::repeat_with(|| following.next())
        .find(|row| row["name"] == name.as_str())
        .unwrap();
    assert_eq!(
        (outcome(&row).as_str(), row["ruleset"].as_str(), row["role"].as_str()),
        ("consistent -", Some("3.6"), Some("Val"))
    );
}
