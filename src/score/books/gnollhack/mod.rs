//! GnollHack. Its formula goes by the edit as well as the version, and so keeps its own history.

use super::nethack4::PLAY;
use super::parts::*;
use crate::game::Achievement;
use crate::game::statement::{Fact, Witness};
use crate::score::gnollhack::GnollHack;
use crate::score::rulebook::play::Play;
use crate::score::rulebook::witnesses::Says;

/// What bears on the score, with the achievements and conducts that NetHack lacks, is held by the
/// formula.
fn own(fact: &Fact, witness: Witness, day: Day) -> Says {
    use Witness::*;
    match (fact, witness) {
        // The header has the gender from before a polymorph, and the line that of the form.
        (Fact::Mode | Fact::Gender, _) => Says::Nothing,
        (Fact::Branch | Fact::Depth, Line | FinalLines)
        | (Fact::Deaths, Line | Attributes)
        | (Fact::Points, Attributes)
        | (Fact::Conduct(_), LineLists) => Says::Exactly,
        (Fact::Achievement(one), Line | LineLists) if *one <= Achievement::DefeatedMedusa => {
            Says::Exactly
        }
        _ => witnesses::hero(fact, witness, day),
    }
}

const OLDER: Rulebook = Rulebook {
    title: "GnollHack",
    source: "hyvanmielenpelit/GnollHack's tagged releases",
    releases: Releases::new([4, 1, 2], [4, 2, 0]),
    formula: Some(&GnollHack),
    dungeon: Some(Dungeon {
        sanctum: Span::new(42, 45),
        gehennom: Some(25),
        portal: Span::new(11, 14),
        side_branches: 20,
        ..DUNGEON
    }),
    logs: Some(Logs { screen_before_settling: false, alignments_tell: false }),
    witnesses: own,
    play: Some(Play { one_way_to_win: true, ..PLAY }),
    ..Rulebook::BLANK
};

pub(super) static BOOKS: [Rulebook; 2] = [
    Rulebook {
        source: "hyvanmielenpelit/GnollHack 19a2dc7b",
        releases: Releases::only([4, 3, 0]),
        evidence: Evidence::Recorded,
        ..OLDER
    },
    OLDER,
];
