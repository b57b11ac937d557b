//! The rulings that have borne on games.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::audit::{Exclusion, Game};
use crate::report::terminal;
use crate::text::wording::counted;

/// A ruling's word, the player's name and the reason.
type Ruled = (&'static str, String, String);

/// Where each ruling's first game is, and how many it has. The admin's file bounds their number.
#[derive(Default)]
pub(super) struct Rulings(BTreeMap<Ruled, (String, u64)>);

impl Rulings {
    pub(super) fn add(&mut self, game: &Game<&str>) {
        let Some(word) = game.ruling() else { return };
        if game.excluded != Some(Exclusion::Duplicate) {
            let [name, reason] =
                [game.fields.name, game.acknowledged].map(Option::unwrap_or_default);
            let ruling = (word, name.to_owned(), reason.to_owned());
            self.0.entry(ruling).or_insert_with(|| (game.place(), 0)).1 += 1;
        }
    }

    pub(super) fn absorb(&mut self, later: Rulings) {
        for (ruling, (place, games)) in later.0 {
            self.0.entry(ruling).or_insert((place, 0)).1 += games;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// "3 games disqualified, 1 game reinstated"
    pub(super) fn totals(&self) -> String {
        let mut totals: BTreeMap<&str, u64> = BTreeMap::new();
        for (&(word, ..), &(_, games)) in &self.0 {
            *totals.entry(word).or_default() += games;
        }
        let told = totals.iter().map(|(word, &games)| format!("{} {word}", counted(games, "game")));
        told.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn print(&self, out: &mut impl Write) -> io::Result<()> {
        self.0.iter().try_for_each(|((word, name, reason), (place, games))| {
            let which = if *games == 1 { place.clone() } else { counted(*games, "game") };
            terminal::wrapped(out, &format!("{word:<14}"), &format!("{name} ({which}): {reason}"))
        })
    }
}
