//! One game in full: its receipt, the answer to a claim, and its logs.

use askama::Template;

use super::evidence::Exhibits;
use crate::audit::{Game, Verdict};
use crate::explain::{Claim, Outcome, Receipt, Ruling};
use crate::game::Span;
use crate::report::html::{Places, Slip, cut, without_flags};
use crate::text::wording::{commas, range};

/// Real dumplogs have under 5,000 lines. Far more would stall the page.
const MOST_LINES: usize = 20_000;
const LONGEST_LINE: usize = 1000;

#[derive(Template)]
#[template(path = "game.html")]
pub(super) struct GameView {
    receipt: String,
    answer: Option<Ruling>,
    /// Whether the menu of games could settle the verdict.
    is_of_unknown_game: bool,
    /// `file:line`, and the line's fields.
    line: Option<(String, Vec<String>)>,
    /// The file's name, and its lines.
    dumplog: Option<(String, Vec<String>)>,
}

impl GameView {
    pub(super) fn of(
        game: &Game,
        claim: Option<Claim>,
        evidence: &Exhibits,
        places: &Places,
    ) -> GameView {
        let fields = |line: &str| {
            let separator = if game.fields.colons { ':' } else { '\t' };
            line.split(separator).take(MOST_LINES).map(shown).collect()
        };
        let label = game.dumplog_path().unwrap_or(&game.source);
        let dumped = evidence.dumplogs.iter().find(|dumped| dumped.label == label);
        GameView {
            receipt: Slip::new(&Receipt::of(game), places).to_string(),
            answer: answer(game, claim).map(for_players),
            is_of_unknown_game: game.verdict == Verdict::Unchecked && game.ruleset.is_none(),
            line: evidence
                .line_of(game)
                .map(|line| (shown(&game.borrowed().place()), fields(line))),
            dumplog: dumped.and_then(|dumped| Some((shown(label), lines(&dumped.text)?))),
        }
    }
}

/// Where no claim was typed, only a low score gets an answer: as the minimum if it may be that,
/// and otherwise as the score that it is.
fn answer(game: &Game, typed: Option<Claim>) -> Option<Ruling> {
    if let Some(claim) = typed {
        return Some(Ruling::on(game, claim));
    }
    let points = game.low_score.and(game.fields.points)?;
    let minimum = Ruling::on(game, Claim::Minimum);
    let is_open = minimum.outcome != Outcome::Refuted;
    Some(if is_open { minimum } else { Ruling::on(game, Claim::Points(points)) })
}

fn for_players(mut answer: Ruling) -> Ruling {
    let findings = answer.receipt.findings.iter_mut().map(|finding| &mut finding.message);
    for text in findings.chain(&mut answer.remarks).chain([&mut answer.reason]) {
        *text = without_flags(text);
    }
    answer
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
