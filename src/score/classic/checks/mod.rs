//! The checks on NetHack's sum.

mod arithmetic;
mod bugs;
mod likelihood;

use std::ops::Deref;

use super::bounds::Running;
use super::facts::Facts;
use super::forecast::Forecast;
use crate::game::{Check, Finding, Severity, Span};
use crate::score::Case;

pub(super) static ALL: [Check; 9] = [
    bugs::BONUS_DROPPED_BUG,
    bugs::ARTIFACTS_TWICE_BUG,
    arithmetic::RUNNING_SCORE,
    likelihood::UNPAID_TOURIST,
    likelihood::UNPAID_KILL,
    likelihood::KILLS_IN_MESSAGES,
    likelihood::LITTLE_PLAY,
    arithmetic::ITEM_WORTH,
    likelihood::UNKNOWN_SPECIES,
];

/// A case, with what is proven about its sum.
pub(super) struct Trial<'a> {
    pub case: &'a Case<'a>,
    pub facts: &'a Facts,
    /// The floor without the help of a running score.
    pub floor: i64,
    pub in_play: Span,
    pub running: Option<&'a Running>,
}

impl<'a> Deref for Trial<'a> {
    type Target = Case<'a>;

    fn deref(&self) -> &Case<'a> {
        self.case
    }
}

impl Trial<'_> {
    /// The first thing that is wrong with the sum. Later ones would only repeat it.
    #[inline]
    pub(super) fn fault(&self, forecast: Option<&Forecast<'_>>) -> Option<Finding> {
        // What rests on an estimate is never `impossible`.
        let likely = |finding: Finding| finding.at_most(Severity::Suspicious);
        let estimated = |check: &Check, test: fn(&Trial<'_>, &Forecast<'_>) -> Option<String>| {
            Some(likely(check.finds(test(self, forecast?)?)))
        };
        bugs::bonus_dropped_bug(self)
            .or_else(|| arithmetic::below_floor(self))
            .or_else(|| estimated(&bugs::ARTIFACTS_TWICE_BUG, bugs::artifacts_twice_bug))
            .or_else(|| arithmetic::running_score(self))
            .or_else(|| arithmetic::unreachable_remainder(self))
            .or_else(|| likelihood::above_ceiling(self, forecast?).map(likely))
            .or_else(|| likelihood::unpaid_tourist(self))
            .or_else(|| likelihood::unpaid_kill(self))
            .or_else(|| estimated(&likelihood::KILLS_IN_MESSAGES, likelihood::kills_in_messages))
            .or_else(|| estimated(&likelihood::LITTLE_PLAY, likelihood::little_play))
    }

    /// What is amiss with single lines of the dumplog.
    #[inline]
    pub(super) fn findings(&self, forecast: Option<&Forecast<'_>>) -> Vec<Finding> {
        let Some(dumplog) = self.dumplog else { return Vec::new() };
        let unknown = forecast.and_then(likelihood::unknown_species);
        let unknown = unknown.map(|message| likelihood::UNKNOWN_SPECIES.finds(message));
        arithmetic::item_worth(self, dumplog).into_iter().chain(unknown).collect()
    }
}
