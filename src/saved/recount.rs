//! How a saved game counts under today's rules and rulings. Its verdict stays as it was saved.

use crate::audit::{Exclusion, Game, LowScore, Options, Verdict};
use crate::score::Rules;

/// Without rules or rulings in `options`, the game counts as it did.
pub(super) fn recount<'a>(game: &mut Game<&'a str>, options: &'a Options) {
    if options.acknowledgements.is_given() {
        (game.acknowledged, game.reinstated) = (None, false);
        if game.excluded == Some(Exclusion::Ruling) {
            game.excluded = by_rules(game, options);
        }
    }
    if options.tournament.is_given() && game.verdict != Verdict::Unreadable {
        let by_rules = by_rules(game, options);
        game.excluded = match game.excluded {
            kept @ Some(Exclusion::Duplicate | Exclusion::Ruling) => {
                by_rules.filter(|&reason| reason < Exclusion::Duplicate).or(kept)
            }
            _ => by_rules,
        };
    }
    options.acknowledgements.apply(game);
    let is_judged = game.figures.in_play.is_some() && game.verdict != Verdict::Impossible;
    if game.is_ascension() && is_judged && matches!(game.low_score, None | Some(LowScore::Low)) {
        let is_classic = game.rules().and_then(Rules::classic).is_some();
        let is_low = is_classic && game.fields.points < Some(options.low_score);
        game.low_score = is_low.then_some(LowScore::Low);
    }
}

fn by_rules(game: &Game<&str>, options: &Options) -> Option<Exclusion> {
    options.tournament.excludes(game).or(game.has_no_line().then_some(Exclusion::NoLine))
}
