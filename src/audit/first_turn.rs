//! Most lines of a real log are of games left on the first turn. Whoever the hero was, these come
//! to the same figures, so each kind is worked out once.

use std::sync::OnceLock;

use strum::VariantArray;

use super::{Figures, Game, Verdict, figures};
use crate::game::{Ending, Line, Mode, Ruleset};
use crate::score::Rules;

type Known = OnceLock<(Figures, Verdict)>;

/// By ruleset, by whether the hero quit, and by whether the line logs gold.
static KNOWN: [[[Known; 2]; 2]; Ruleset::VARIANTS.len()] =
    [const { [const { [const { OnceLock::new() }; 2] }; 2] }; Ruleset::VARIANTS.len()];

/// Whether the line is of such a game, and claims no points and no achievement.
#[inline]
pub(super) fn claims_nothing(line: &Line<&str>) -> bool {
    (line.turns, line.points, line.achieve) == (Some(1), Some(0), Some(0))
}

/// Does for such a game of NetHack what [`figures::work_out`] would. False for any other game.
#[inline]
pub(super) fn recall(game: &mut Game<&str>, ruleset: Ruleset) -> bool {
    let Line { turns, points, achieve, maxlvl, deathlev, gold, .. } = game.fields;
    let is_one = claims_nothing(&game.fields)
        && matches!((maxlvl, deathlev, gold), (Some(1), Some(1), None | Some(0)))
        && matches!(game.ending, Some(Ending::Quit | Ending::Escaped))
        && game.paired.is_none()
        && game.played_in() != Some(Mode::Wizard);
    if is_one {
        let (ending, has_quit) = (game.ending, game.ending == Some(Ending::Quit));
        let known = &KNOWN[ruleset as usize][usize::from(has_quit)][usize::from(gold.is_some())];
        (game.figures, game.verdict) = *known.get_or_init(|| {
            let fields = Line { turns, points, achieve, maxlvl, deathlev, gold, ..Line::default() };
            let mut bare = Game { fields, ending, ..Game::default() };
            figures::work_out(&mut bare, Rules::new(ruleset), 0);
            (bare.figures, bare.verdict)
        });
        (game.ruleset, game.edition) = (Some(ruleset), 0);
    }
    is_one
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Auditor, Options};

    const LINE: &str = "version=(3[.]4[.]3|3[.]6[.]7|3[.]7[.]0|5[.]0[.]0)\tpoints=0\tturns=1\t\
        achieve=0\tdeathlev=1\tmaxlvl=[1112]\tdeathdnum=[007]\tdeaths=[01]\thp=[09]\tflags=[0-4]\t\
        death=(quit|escaped|escaped [(]with the Amulet[)])\tdeathdate=20[12][0-6]0[1-9]01\t\
        role=(Arc|Hea|Kni|Tou|Val|Wiz)\tconduct=0x[0-9a-f]{3}\t(rerolls|tnntachieve0)=0\
        (\tgold=(0|9|9000))?(\tachieveX=a)?";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_recalled_game_is_as_if_worked_out(line in LINE) {
            let game = Auditor::new(&Options::default()).line(&line);
            let ruleset = game.ruleset.ok_or(TestCaseError::reject("no rules"))?;
            let mut slowly = Game { figures: Figures::default(), findings: Vec::new(), ..game.borrowed() };
            figures::work_out(&mut slowly, Rules::new(ruleset), 0);
            slowly.figures.typical = game.figures.typical;
            prop_assert_eq!(slowly.owned(), game);
        }
    }
}
