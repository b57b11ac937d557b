//! No damage that leaves a visible trace in an honest game's logs gives an accusation.
//!
//! `NHAUDIT_GAMES` can name more folders, parted as in `PATH`, that each hold an `xlogfile`, a
//! `logfile` and `dumplogs/NAME/STARTTIME.txt`. `NHAUDIT_ROUNDS` is how often each game is damaged.

use std::path::{Path, PathBuf};

use nhaudit::{Auditor, Game, Options, parse};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::harm::{Harm, any_harm};
use super::{PARSING, VARIANTS, is_accused};
use crate::samples::SERVER;

struct Honest {
    line: String,
    dumplog: Option<String>,
}

fn text(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&std::fs::read(path).ok()?).into_owned())
}

fn games_in(folder: &Path) -> Vec<Honest> {
    let dumplog = |line: &str| {
        let line = parse::line(line).ok()?;
        let own = format!("dumplogs/{}/{}.txt", line.name?, line.starttime?);
        let by_ending = if line.death == Some("ascended") { "win.txt" } else { "death.txt" };
        text(&folder.join(own)).or_else(|| text(&folder.join(by_ending)))
    };
    let logs = ["xlogfile", "logfile"].map(|name| text(&folder.join(name)).unwrap_or_default());
    let lines = logs.iter().flat_map(|log| log.lines());
    lines.map(|line| Honest { line: format!("{line}\n"), dumplog: dumplog(line) }).collect()
}

/// Gives each game to `audit` with many kinds of harm, and fails with the accusations that it makes.
fn holds(rounds: usize, audit: impl Fn(Auditor<'_>, &Honest, &Harm) -> Vec<Game>) {
    let mut folders = vec![PathBuf::from(SERVER)];
    folders.extend(VARIANTS.map(|variant| Path::new(PARSING).join(variant)));
    folders.extend(std::env::var_os("NHAUDIT_GAMES").iter().flat_map(std::env::split_paths));
    let rounds = std::env::var("NHAUDIT_ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    let (options, mut runner) = (Options::default(), TestRunner::deterministic());
    let (auditor, harms) = (Auditor::new(&options), any_harm());
    let (mut audited, mut accusations) = (0, Vec::new());
    // The server's fixtures have forged games too.
    let is_honest = |game: &Honest| !audit(auditor, game, &NONE).iter().any(is_accused);
    for game in folders.iter().flat_map(|folder| games_in(folder)).filter(is_honest) {
        for _ in 0..rounds {
            let harm = harms.new_tree(&mut runner).unwrap().current();
            let rows = audit(auditor, &game, &harm);
            audited += rows.len();
            if let Some(row) = rows.into_iter().find(is_accused) {
                accusations.push(report(&game, &harm, &row));
            }
        }
    }
    println!("{audited} audits");
    assert!(audited > 20 * rounds, "only {audited} audits");
    assert!(accusations.is_empty(), "{}", accusations.join("\n"));
}

const NONE: Harm = Harm::Replace(("\n", "\n"), None);

fn report(game: &Honest, harm: &Harm, row: &Game) -> String {
    let changed = |text: &str| {
        let harmed = harm.apply(text);
        let pair = harmed.lines().zip(text.lines()).find(|(new, old)| new != old);
        pair.map(|(new, _)| new.to_owned())
    };
    let (line, dumplog) = (changed(&game.line), game.dumplog.as_deref().and_then(changed));
    format!(
        "{harm:?}: {:?}\n  line: {line:?}\n  dumplog: {dumplog:?}\n  of {}",
        row.findings, game.line
    )
}

#[test]
fn no_damage_to_a_dumplog_accuses() {
    holds(20, |auditor, game, harm| {
        let Some(dumplog) = &game.dumplog else { return Vec::new() };
        let harmed = harm.apply(dumplog);
        vec![auditor.dumplog(&harmed), auditor.paired(&game.line, &harmed)]
    });
}

#[test]
fn no_damage_to_a_line_accuses() {
    holds(20, |auditor, game, harm| {
        let harmed = harm.apply(&game.line);
        let mut rows = auditor.log(&harmed).unwrap_or_default();
        let first = harmed.lines().next().unwrap_or_default();
        rows.extend(game.dumplog.iter().map(|dumplog| auditor.paired(first, dumplog)));
        rows
    });
}
