//! Whether the game that a player describes to the calculator can happen.

use super::Pack;
use super::events::Play;
use crate::game::{Ending, Role, Span};
use crate::score::rulebook::Quirk;
use crate::score::{Change, POINTS_PER_XP, Rules, Tally, awards};
use crate::text::wording::{commas, range};

pub(super) struct Story<'a> {
    pub tally: &'a Tally,
    pub rules: &'a Rules,
    /// The role's three letters.
    pub role: Option<&'static str>,
    pub pack: &'a Pack,
}

impl Story<'_> {
    /// A sentence for each thing that cannot be so, or that the calculator cannot know.
    pub(super) fn faults(&self, play: &Play) -> Vec<String> {
        let faults = [
            self.depth(),
            self.tourist(),
            self.remainder(),
            self.start_gold(),
            self.amulet(),
            self.artifacts(),
            self.future(),
            self.events(play),
        ];
        faults.into_iter().flatten().chain(play.doubts.iter().cloned()).collect()
    }

    fn is_win(&self) -> bool {
        self.tally.ending == Ending::Ascended
    }

    fn depth(&self) -> Option<String> {
        let (depth, wins) = (self.tally.depth, self.rules.book().dungeon?.of_wins());
        if self.is_win() && !wins.contains(depth) {
            let wins = range(wins);
            return Some(format!(
                "no win has depth {depth}: it goes through the Sanctum, so its deepest level is {wins}"
            ));
        }
        (depth > wins.max)
            .then(|| format!("no level lies at depth {depth}: the dungeon ends by {}", wins.max))
    }

    fn tourist(&self) -> Option<String> {
        let Tally { depth, in_play, .. } = *self.tally;
        let due = match self.is_win() {
            true => awards::tourist_ascension(depth),
            // The first level is not entered.
            false => POINTS_PER_XP * if depth > 1 { depth.min(50) } else { 0 },
        };
        let is_paid =
            self.role == Some(Role::Tourist.code()) && self.rules.has(Change::TouristExperience);
        (is_paid && in_play < due).then(|| {
            let (due, in_play) = (commas(due), commas(in_play));
            format!("each new level pays a Tourist, so this one has {due} in-play points or more, not {in_play}")
        })
    }

    fn remainder(&self) -> Option<String> {
        let in_play = self.tally.in_play;
        let is_known = self.rules.book().awards?.are_bounded;
        (is_known && !awards::is_reachable(in_play))
            .then(|| format!("no awards add up to {in_play} in-play points"))
    }

    fn start_gold(&self) -> Option<String> {
        let Tally { gold, start_gold, .. } = *self.tally;
        let possible = match self.rules.hero() {
            None if self.role.is_some() => Span::ZERO,
            _ => self.rules.start_gold(),
        };
        let who = if self.role.is_some() { "this role" } else { "a hero" };
        // With no gold at the end, the starting gold makes no difference.
        (gold.max(start_gold) > 0 && !possible.contains(start_gold)).then(|| {
            format!("{who} starts with {} gold, not {}", range(possible), commas(start_gold))
        })
    }

    fn amulet(&self) -> Option<String> {
        let can_keep = self.rules.book().victories.iter().any(|victory| victory.valuables > 0);
        match self.pack.count("Amulet of Yendor") {
            2.. => Some("there is only one Amulet of Yendor".to_owned()),
            1 if self.is_win() && !can_keep => {
                Some("offering the Amulet of Yendor uses it up, so no win scores it".to_owned())
            }
            _ => None,
        }
    }

    fn artifacts(&self) -> Option<String> {
        let (name, ..) = self.pack.of_kind(true).find(|(name, ..)| self.pack.count(name) > 1)?;
        Some(format!("there is only one {name}"))
    }

    fn future(&self) -> Option<String> {
        (self.tally.future_lost && !self.rules.has_quirk(Quirk::MustSaveFuture))
            .then(|| "only an Anachrononaut of dNetHack has a future to lose".to_owned())
    }

    fn events(&self, play: &Play) -> Option<String> {
        let book = self.rules.book();
        let are_vanillas = book.awards.is_some_and(|awards| awards.are_bounded);
        (!are_vanillas && !play.awards.is_empty()).then(|| {
            format!(
                "events other than kills are valued as in NetHack, and {} may pay otherwise",
                book.title
            )
        })
    }
}
