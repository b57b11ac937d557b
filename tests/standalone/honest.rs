//! Legal play that looks wrong is cleared, and forgeries of the same games are not.

mod ceilings;
mod forgeries;
mod logs;
mod releases;
mod unnamed;

use nhaudit::{Auditor, Game, Options, Verdict};

use crate::samples::*;

/// A game's line and dumplog, which a test can change.
#[derive(Clone)]
struct Logs {
    line: String,
    dumplog: String,
}

impl Logs {
    /// A game of the fixture server, by `name/starttime`.
    fn of(game: &str) -> Logs {
        Logs { line: line_of(game), dumplog: dumplog(game) }
    }

    /// A staged game of a variant, by `name/starttime`.
    fn of_variant(variant: &str, game: &str) -> Logs {
        let (folder, start) =
            (format!("fixtures/variants/{variant}"), game.split_once('/').unwrap().1);
        let line = read(format!("{folder}/xlogfile"))
            .lines()
            .find(|line| line.contains(start))
            .unwrap()
            .to_owned();
        Logs { line, dumplog: read(format!("{folder}/dumplogs/{game}.txt")) }
    }

    fn case(name: &str) -> Logs {
        Logs::in_folder(&format!("fixtures/cases/{name}"))
    }

    /// The first line of a folder's xlogfile, and its only dumplog.
    fn in_folder(folder: &str) -> Logs {
        let mut path = std::path::PathBuf::from(format!("{folder}/dumplogs"));
        while path.is_dir() {
            path = path.read_dir().unwrap().next().unwrap().unwrap().path();
        }
        let line = read(format!("{folder}/xlogfile")).lines().next().unwrap().to_owned();
        Logs { line, dumplog: read(path) }
    }

    #[track_caller]
    fn in_line(&self, old: &str, new: &str) -> Logs {
        Logs { line: edited(&self.line, old, new), ..self.clone() }
    }

    #[track_caller]
    fn in_dumplog(&self, old: &str, new: &str) -> Logs {
        Logs { dumplog: edited(&self.dumplog, old, new), ..self.clone() }
    }

    /// Changes the final score in both logs, and in the top ten.
    #[track_caller]
    fn plus(&self, points: i64) -> Logs {
        let old = nhaudit::parse::line(&self.line).unwrap().points.unwrap();
        let new = old + points;
        let dumplog = self.dumplog.replace(&format!(" {old}  "), &format!(" {new}  "));
        Logs { dumplog, ..self.in_line(&format!("points={old}"), &format!("points={new}")) }
            .in_dumplog(&format!("with {old} points"), &format!("with {new} points"))
    }

    /// Changes the turns wherever the logs state them.
    fn after_turns(&self, turns: i64) -> Logs {
        let old = nhaudit::parse::line(&self.line).unwrap().turns.unwrap();
        let reworded = |text: String, words: &str| {
            text.replace(
                &words.replace('#', &old.to_string()),
                &words.replace('#', &turns.to_string()),
            )
        };
        let dumplog = ["after # moves", " T:#", "dungeon # turns"]
            .into_iter()
            .fold(self.dumplog.clone(), reworded);
        Logs { line: reworded(self.line.clone(), "turns=#"), dumplog }
    }

    /// As a player with no `showscore` would have left them.
    fn without_running_score(&self) -> Logs {
        let rows = self.dumplog.lines().filter(|row| !row.contains("Your score was"));
        let rows = rows.map(|row| row.split_once(" S:").map_or(row, |(before, _)| before));
        Logs { dumplog: rows.flat_map(|row| [row, "\n"]).collect(), ..self.clone() }
    }

    /// The same play outside wizard mode, which has allowances of its own.
    fn in_normal_mode(&self) -> Logs {
        self.in_line("flags=0x5", "flags=0x4").in_dumplog(" You were running in debug mode.\n", "")
    }

    fn audit(&self) -> Game {
        Auditor::new(&Options::default()).paired(&self.line, &self.dumplog)
    }

    /// Both logs together have a ceiling and pass every check, and so does the dumplog alone.
    #[track_caller]
    fn is_cleared(&self) {
        let alone = Auditor::new(&Options::default()).dumplog(&self.dumplog);
        for game in [self.audit(), alone] {
            assert!(game.verdict <= Verdict::Consistent, "{:?}", game.findings);
            assert!(game.figures.ceiling.is_some(), "{:?}", game.findings);
        }
    }

    #[track_caller]
    fn gives(&self, expected: &str) {
        assert_eq!(outcome(&self.audit()), expected);
    }
}

/// The verdict and the findings' codes.
fn outcome(game: &Game) -> String {
    let codes = game.findings.iter().map(|finding| format!(" {}", finding.code));
    codes.fold(game.verdict.to_string(), |words, code| words + &code)
}
