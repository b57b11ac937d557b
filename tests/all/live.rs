//! Tests with real programs: Debian's NetHack, and Chromium.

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

/// Uses the page as a reader would, and leaves what it saw in the title.
const READER: &str = r##"<script>
const names = () => [...document.querySelectorAll("#flagged > tbody:not([hidden]) > tr > [data-name=name]")].map((cell) => cell.textContent).join();
const seen = [names()];
document.querySelectorAll("#flagged th button")[2].click();
seen.push(names());
const box = document.querySelector("[data-searches=flagged]");
box.value = "hill orc";
box.dispatchEvent(new Event("input", { bubbles: true }));
seen.push(names());
const mark = [...document.querySelectorAll(".mark")].find((mark) => mark.textContent.startsWith("doctored-triple"));
mark.dispatchEvent(new MouseEvent("click", { bubbles: true }));
seen.push(document.querySelector("#flagged > tbody:not([hidden]) .terms").checkVisibility());
for (const details of document.querySelectorAll("details")) details.open = true;
seen.push([...document.querySelectorAll("td, .receipt *")].every((part) => part.getBoundingClientRect().right <= innerWidth));
seen.push(performance.getEntriesByType("resource").length, document.documentElement.scrollWidth <= innerWidth);
seen.push(getComputedStyle(document.body).backgroundColor);
document.title = seen.join(" | ");
</script></body>"##;

#[test]
#[ignore = "needs chromium"]
fn the_report_works_in_a_browser() {
    let scratch = Scratch::new();
    let report = scratch.path("report.html");
    run_with(&["audit", SERVER, "-", "-o", &report], line("name=<script>;points=1"));
    let page = scratch.write("read.html", edited(&read(&report), "</body>", READER));
    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    for (size, scheme, paper) in
        [("1200,900", 1, "rgb(247, 246, 242)"), ("500,900", 0, "rgb(19, 21, 25)")]
    {
        let output = Command::new("chromium")
            .args([
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-sync",
            ])
            .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", scratch.path("profile")))
            .args([
                format!("--window-size={size}"),
                format!("--blink-settings=preferredColorScheme={scheme}"),
                format!("file://{page}"),
            ])
            .output()
            .unwrap();
        let dom = String::from_utf8(output.stdout).unwrap();
        let title = dom
            .split_once("<title>")
            .unwrap()
            .1
            .split_once("</title>")
            .unwrap()
            .0
            .replace("&lt;", "<")
            .replace("&gt;", ">");
        let sorted = "<script>,doctored-low,doctored-triple,doctored-line";
        assert_eq!(
            title,
            format!(
                "doctored-line,doctored-low,<script>,doctored-triple | {sorted} | doctored-triple | true | true | 0 | true | {paper}"
            )
        );
    }
}
