//! Legal play that looks wrong is cleared, and forgeries of the same games are not.

mod ceilings;
mod logs;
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

    /// The first line of a folder in fixtures/cases, and its only dumplog.
    fn case(name: &str) -> Logs {
        let folder = format!("fixtures/cases/{name}");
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

    /// Changes the final score in both logs.
    #[track_caller]
    fn plus(&self, points: i64) -> Logs {
        let old = nhaudit::parse::line(&self.line).unwrap().points.unwrap();
        let new = old + points;
        self.in_line(&format!("points={old}"), &format!("points={new}"))
            .in_dumplog(&format!("with {old} points"), &format!("with {new} points"))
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
