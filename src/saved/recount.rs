//! How a saved game counts under today's rules and rulings. Its verdict stays as it was saved.

use crate::audit::{Exclusion, Game, Identity, LowScore, Options, Repeats, Verdict};

/// Without rules or rulings in `options`, the game counts as it did.
pub(super) fn recount<'a>(game: &mut Game<&'a str>, options: &'a Options) {
    if options.acknowledgements.is_given() {
        (game.acknowledged, game.reinstated) = (None, false);
        if game.excluded == Some(Exclusion::Ruling) {
            game.excluded = options.tournament.excludes(game);
        }
    }
    if options.tournament.is_given() && game.verdict != Verdict::Unreadable {
        let by_rules = options.tournament.excludes(game);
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
        game.low_score = (game.fields.points < Some(options.low_score)).then_some(LowScore::Low);
    }
}

/// Excludes the games that another input has had, and leaves their verdicts as they were saved.
pub(super) fn mark_repeats(repeats: &mut Repeats, games: &mut [Game<&str>]) {
    for game in games {
        let (verdict, findings) = (game.verdict, game.findings.len());
        game.identity = Identity::of(game);
        repeats.mark(std::slice::from_mut(game));
        game.verdict = verdict;
        game.findings.truncate(findings);
    }
}
