//! What the commands print for the fixtures. These guard layout and wording; the other tests guard
//! the arithmetic. After an intended change: `INSTA_UPDATE=always cargo test snapshots::`.

use insta::assert_snapshot;

use crate::support::*;

fn printed(commands: &[&str]) -> String {
    let print = |command: &&str| {
        let run = run(&command.split(' ').collect::<Vec<_>>());
        format!("$ nhaudit {command}\n{}{}[status {}]\n\n", run.stdout, run.stderr, run.status)
    };
    commands.iter().map(print).collect()
}

#[test]
fn summary() {
    assert_snapshot!(printed(&["audit fixtures/server", "audit fixtures/server/xlogfile"]));
}

#[test]
fn rows() {
    assert_snapshot!(printed(&["audit fixtures/server --format csv"]));
}

#[test]
fn receipts() {
    assert_snapshot!(printed(&[
        "explain fixtures/server --game doctored-low",
        "explain fixtures/server --game Dulcie:1402280031",
        "explain fixtures/server --game ilse:1687154179",
        "explain fixtures/server --game Marrowby",
        "explain fixtures/server --game Oriel:1690444780",
        "explain fixtures/server/xlogfile --game Tamsin",
    ]));
}

#[test]
fn rulings() {
    assert_snapshot!(printed(&[
        "verify fixtures/server --game pqr:1677770021",
        "verify fixtures/server --game Lumi:1394958657",
        "verify fixtures/server --game Oriel:1684019345",
        "verify fixtures/server/xlogfile --game Dulcie:1682002485",
    ]));
}

#[test]
fn standings() {
    assert_snapshot!(printed(&[
        "standings fixtures/server --top 3",
        "standings fixtures/server --top 3 --rules junethack",
        "lowscore fixtures/server",
    ]));
}
