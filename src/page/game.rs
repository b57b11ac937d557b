//! One game in full: its receipt, the ruling on a win, and its logs.

use askama::Template;

use super::evidence::Exhibits;
use crate::audit::Game;
use crate::explain::{Claim, Receipt, Ruling};
use crate::game::Span;
use crate::report::html::{Places, Slip, cut};
use crate::report::verify;
use crate::text::wording::{commas, range};

/// Real dumplogs have under 5,000 lines. Far more would stall the page.
const MOST_LINES: usize = 20_000;
const LONGEST_LINE: usize = 1000;

#[derive(Template)]
#[template(path = "game.html")]
pub(super) struct GameView {
    receipt: String,
    /// The ruling, and its text for a forum.
    ruling: Option<(Ruling, String)>,
    is_bare_line: bool,
    /// `file:line`, and the line's fields.
    line: Option<(String, Vec<String>)>,
    /// The file's name, and its lines.
    dumplog: Option<(String, Vec<String>)>,
}

impl GameView {
    pub(super) fn of(game: &Game, claim: Claim, evidence: &Exhibits, places: &Places) -> GameView {
        let fields = |line: &str| {
            let separator = if game.fields.colons { ':' } else { '\t' };
            line.split(separator).take(MOST_LINES).map(shown).collect()
        };
        let label = game.dumplog_path().unwrap_or(&game.source);
        let dumped = evidence.dumplogs.iter().find(|dumped| dumped.label == label);
        GameView {
            receipt: Slip::new(&Receipt::of(game), places).to_string(),
            ruling: game.is_ascension().then(|| Ruling::on(game, claim)).map(with_post),
            is_bare_line: game.dumplog().is_none() && game.figures.floor.is_some(),
            line: evidence
                .line_of(game)
                .map(|line| (shown(&game.borrowed().place()), fields(line))),
            dumplog: dumped.and_then(|dumped| Some((shown(label), lines(&dumped.text)?))),
        }
    }
}

fn with_post(ruling: Ruling) -> (Ruling, String) {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    let _ = verify::print(&mut text, &ruling);
    (ruling, uncoloured(&String::from_utf8_lossy(&text)))
}

fn lines(text: &str) -> Option<Vec<String>> {
    let lines = text.trim_end().split('\n');
    let line = |line: &str| shown(&uncoloured(line.trim_end()).replace('\t', "    "));
    lines.clone().nth(MOST_LINES).is_none().then(|| lines.map(line).collect())
}

fn uncoloured(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

fn shown(text: &str) -> String {
    cut(text, LONGEST_LINE)
}

fn between(min: &i64, max: &i64) -> String {
    range(Span::new(*min, *max))
}

fn number(value: &i64) -> String {
    commas(*value)
}
