//! The parsers and the audit behind them, included by path so that fuzzing need not build polars.

#![allow(dead_code, unused_imports, reason = "the modules that use these items are left out")]

#[path = "../src/audit/mod.rs"]
mod audit;
#[path = "../src/game/mod.rs"]
pub mod game;
#[path = "../src/parse/mod.rs"]
pub mod parse;
#[path = "../src/score/mod.rs"]
pub mod score;

use std::sync::Arc;

use audit::claim::{Claim, rule_on};
use audit::{Acknowledgements, Game, Judge, Source, Tournament, events};
use game::Ruleset;

/// Audits the game and rules on it, which also makes its receipt.
fn settle(game: Game<&str>, marked: Option<&str>) {
    let (tournament, acknowledgements) = (&Tournament::default(), &Acknowledgements::default());
    let judge =
        Judge { variant: None, ruleset: None, low_score: 100_000, tournament, acknowledgements };
    let mut game = game;
    judge.judge(&mut game, marked);
    rule_on(&game.owned(), Claim::Minimum);
}

/// An xlogfile, logfile or record line.
pub fn line(bytes: &[u8]) {
    let text = parse::decode(bytes);
    let mut game = Game { line: Some(1), ..Game::default() };
    if let Ok(marked) = parse::line_into(&text, &mut game.fields) {
        parse::is_torn(&text, &game.fields, None);
        settle(game, marked);
    }
}

/// A dumplog alone and, if its first line is a game, paired with that.
pub fn dumplog(bytes: &[u8]) {
    let text = parse::decode(bytes);
    let Ok(dumplog) = parse::dumplog(&text) else { return };
    let source = Arc::new(Source { path: String::new(), dumplog });
    let paired = Game { paired: Some(Arc::clone(&source)), ..Game::default() };
    settle(
        Game { fields: source.dumplog.as_line(), ..paired.clone() },
        source.dumplog.variant.as_deref(),
    );
    if let Some(Ok(fields)) = text.lines().next().map(parse::line) {
        settle(Game { line: Some(1), fields, ..paired }, None);
    }
}

/// A rules, acknowledgement or events file.
pub fn settings(bytes: &[u8]) {
    let text = parse::decode(bytes);
    drop(Tournament::from_toml(&text));
    drop(Acknowledgements::from_toml(&text));
    for ruleset in [Ruleset::V343, Ruleset::V50] {
        drop(events::read(&text, &score::Rules::new(ruleset), None));
    }
}
