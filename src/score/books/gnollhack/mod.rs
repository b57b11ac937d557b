//! GnollHack. Its formula goes by the edit as well as the version, and so keeps its own history.

use super::parts::*;
use crate::score::gnollhack::GnollHack;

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
