//! Which games count under a tournament's rules, and what an admin has decided about them.

use std::path::Path;
use std::sync::atomic::Ordering;

use chrono::DateTime;

use super::{Exclusion, Game, Verdict};
use crate::game::{Achievement, Ending, Mode, day_number};
use crate::settings::acknowledgements::{Acknowledgements, Decision, Sanction};
use crate::settings::tournament::{Scum, Tournament, Win};

impl Tournament {
    /// Whether this start-scummed game is a loss to a streak.
    pub(crate) fn scum_breaks_streak(&self, game: &Game<&str>) -> bool {
        self.file.scum_breaks_streak && !self.is_outside_window(game)
    }

    pub(crate) fn is_win(&self, game: &Game<&str>) -> bool {
        match (self.file.win, game.fields.achieve, game.fields.death) {
            (Win::Achievement, Some(bits), _) => bits & Achievement::Ascended.bit() != 0,
            (Win::Death, _, Some(death)) => Ending::reads_as_win(death),
            _ => game.is_ascension(),
        }
    }

    /// Every reason but `Duplicate`, which needs the other games.
    #[inline]
    pub(crate) fn excludes(&self, game: &Game<&str>) -> Option<Exclusion> {
        match game.played_in() {
            Some(Mode::Wizard) => Some(Exclusion::Wizard),
            Some(Mode::Explore) => Some(Exclusion::Explore),
            _ if self.is_wrong_mode(game) => Some(Exclusion::Mode),
            _ if self.is_scummed(game) => Some(Exclusion::Scum),
            _ if self.is_outside_window(game) => Some(Exclusion::Window),
            _ => None,
        }
    }

    fn is_wrong_mode(&self, game: &Game<&str>) -> bool {
        let is_refused = |mode: &str| {
            if mode == "normal" { self.refuses_normal } else { self.file.refuses(mode) }
        };
        let is_seeded =
            || game.fields.extra_field("user_seed").is_some_and(|seed| !matches!(seed, "0" | ""));
        game.mode.as_deref().is_some_and(is_refused) || self.file.exclude_seeded && is_seeded()
    }

    fn is_scummed(&self, game: &Game<&str>) -> bool {
        let Scum { max_turns, below_points } = self.file.scum;
        // The turn counter can wrap negative in a very long game.
        let is_short =
            game.fields.turns.zip(max_turns).is_some_and(|(turns, max)| (0..=max).contains(&turns));
        let is_poor = game
            .fields
            .points
            .zip(below_points)
            .is_some_and(|(points, limit)| (0..limit).contains(&points));
        (is_short || is_poor) && matches!(game.ending, Some(Ending::Quit | Ending::Escaped))
    }

    fn is_outside_window(&self, game: &Game<&str>) -> bool {
        // Without times, the server's own dates are the best there is.
        let is_within = |limit: Option<i64>,
                         time: Option<i64>,
                         day: Option<i64>,
                         holds: fn(&i64, &i64) -> bool| {
            let Some(limit) = limit else { return true };
            let limit_day = DateTime::from_timestamp(limit, 0).map(day_number);
            time.map(|time| (time, limit))
                .or(day.zip(limit_day))
                .is_some_and(|(own, limit)| holds(&own, &limit))
        };
        let line = &game.fields;
        !is_within(self.from, line.starttime, line.birthdate, i64::ge)
            || !is_within(self.to, line.endtime, line.deathdate, i64::le)
    }
}

impl Acknowledgements {
    /// Puts on a game what the admin has decided about it.
    #[inline]
    pub(crate) fn apply<'a>(&'a self, game: &mut Game<&'a str>) {
        if !self.has_rulings && game.findings.is_empty() {
            return;
        }
        let Some(decision) = self.decision_on(game) else { return };
        game.acknowledged = Some(&decision.reason);
        game.reinstated =
            decision.ruling == Some(Sanction::Reinstated) && game.verdict != Verdict::Unreadable;
        // A repeat, or a game of another mode, was never in the running.
        let was_entered = game.excluded.is_none_or(|reason| reason > Exclusion::Duplicate);
        if decision.ruling == Some(Sanction::Disqualified) && was_entered {
            game.excluded = Some(Exclusion::Ruling);
        }
        if game.excluded == Some(Exclusion::Duplicate) && decision.source.is_some() {
            decision.is_void.store(true, Ordering::Relaxed);
        }
    }

    /// A ruling on the game comes first, then one on its player, then an acknowledgement.
    fn decision_on(&self, game: &Game<&str>) -> Option<&Decision> {
        let player = game.fields.name.and_then(|name| self.by_player.get(name));
        let is_banned = player.is_some_and(|player| player.ruling == Some(Sanction::Disqualified));
        let bears = |decision: &&Decision| match decision.ruling {
            Some(Sanction::Disqualified) => true,
            Some(Sanction::Reinstated) => game.verdict.is_flagged() || is_banned,
            None => game.verdict.is_flagged() || game.unusual_ratio().is_some(),
        };
        let same_start = game.fields.starttime.and_then(|start| self.by_start.get(&start));
        let own = same_start.into_iter().chain(self.by_place.get(&game.line)).flatten();
        let own = own.filter(|decision| decision.covers(game)).filter(bears);
        let own = own.inspect(|decision| decision.mark_used()).rev().max_by_key(|own| own.ruling);
        let player = player.filter(bears).inspect(|decision| decision.mark_used());
        own.filter(|own| own.ruling.is_some()).or(player).or(own)
    }
}

impl Decision {
    fn covers(&self, game: &Game<&str>) -> bool {
        let in_source =
            |source: &str| Path::new(game.source).ends_with(source) && self.line == game.line;
        self.name.as_deref().is_none_or(|name| Some(name) == game.fields.name)
            && self.points.is_none_or(|points| Some(points) == game.fields.points)
            && self.source.as_deref().is_none_or(in_source)
    }

    fn mark_used(&self) {
        self.used.store(true, Ordering::Relaxed);
    }
}

impl<S: AsRef<str>> Game<S> {
    /// What an admin decided, as `acknowledged`, `disqualified` or `reinstated`, and why.
    pub(crate) fn decision(&self) -> Option<(&'static str, &str)> {
        let reason = self.acknowledged.as_ref()?.as_ref();
        Some((self.ruling().unwrap_or("acknowledged"), reason))
    }

    /// Whether it belongs among the unusual scores. A wild one is worth a look whether or not the
    /// rules rank it, but only once, and until an admin has accepted it.
    pub(crate) fn is_outlier(&self) -> bool {
        self.unusual_ratio().is_some()
            && self.excluded != Some(Exclusion::Duplicate)
            && (self.acknowledged.is_none() || self.ruling().is_some())
    }

    /// `disqualified` or `reinstated`.
    pub(crate) fn ruling(&self) -> Option<&'static str> {
        let disqualified = (self.excluded == Some(Exclusion::Ruling)).then_some("disqualified");
        disqualified.or(self.reinstated.then_some("reinstated"))
    }
}
