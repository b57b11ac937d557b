//! Which games count under a tournament's rules, and what an admin has decided about them.

use std::path::Path;
use std::sync::atomic::Ordering;

use chrono::DateTime;

use super::{Exclusion, Game, Search, Verdict};
use crate::game::{Achievement, Ending, Mode, Named, day_number};
use crate::parse::Key;
use crate::settings::acknowledgements::{Acknowledgements, Decision, Sanction};
use crate::settings::tournament::{RoleAndRace, Scum, Tournament, Win};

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
            Some(mode) if mode.is_unscored() => Some(Exclusion::Mode),
            _ if self.is_wrong_mode(game) => Some(Exclusion::Mode),
            _ if self.is_scummed(game) => Some(Exclusion::Scum),
            _ if self.is_outside_window(game) => Some(Exclusion::Window),
            _ if game.has_no_line() => Some(Exclusion::NoLine),
            _ => None,
        }
    }

    fn is_wrong_mode(&self, game: &Game<&str>) -> bool {
        let (file, line) = (&self.file, &game.fields);
        let is_refused = match game.mode {
            _ if file.mode_lists && line.extra.is_some() => {
                let lists =
                    [Key::Modes, Key::Gamemode].into_iter().filter_map(|key| game.rare_field(key));
                let listed: Vec<&str> =
                    lists.flat_map(|list| list.split(',')).map(str::trim).collect();
                file.refuses(game.mode.as_deref(), &listed)
            }
            Some(Named::Known(Mode::Normal)) => self.refuses_normal,
            mode => file.refuses(mode.as_deref(), &[]),
        };
        let is_seeded =
            || line.extra_field("user_seed").is_some_and(|seed| !matches!(seed, "0" | ""));
        // Only GnollHack's app adds `platform`. Its games are played out of any server's sight.
        let is_informal = || {
            line.extra_field("platform").is_some() && line.extra_field("tournament") == Some("no")
        };
        let is_hero = |RoleAndRace { role, race }: &RoleAndRace| {
            let is = |own: Option<&str>, code: &str| {
                own.is_some_and(|own| own.eq_ignore_ascii_case(code))
            };
            is(line.role, role) && race.as_ref().is_none_or(|race| is(line.race, race))
        };
        is_refused
            || file.exclude_seeded && is_seeded()
            || file.require_tournament_mode && is_informal()
            || file.excluded_heroes.iter().any(is_hero)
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
        let end = line.endtime.map(|end| end.saturating_sub(self.grace));
        !is_within(self.from, line.starttime, line.birthdate, i64::ge)
            || !is_within(self.to, end, line.deathdate, i64::le)
    }
}

impl Acknowledgements {
    /// Puts on a game what the admin has decided about it.
    #[inline]
    pub(crate) fn apply<'a>(&'a self, game: &mut Game<&'a str>) {
        if !(self.has_rulings || self.is_given() && game.has_doubt()) {
            return;
        }
        let Some(decision) = self.decision_on(game) else { return };
        game.acknowledged = Some(&decision.reason);
        game.reinstated = decision.ruling == Sanction::Reinstated
            && game.verdict != Verdict::Unreadable
            && (game.verdict.is_flagged() || self.bans(game));
        // A repeat, or a game of another mode, was never in the running.
        let was_entered = game.excluded.is_none_or(|reason| reason > Exclusion::Duplicate);
        if decision.ruling == Sanction::Disqualified && was_entered {
            game.excluded = Some(Exclusion::Ruling);
        }
        if game.excluded == Some(Exclusion::Duplicate) && decision.source.is_some() {
            decision.is_void.store(true, Ordering::Relaxed);
        }
    }

    fn on_player(&self, game: &Game<&str>) -> Option<&Decision> {
        self.by_player.get(game.fields.name?)
    }

    fn bans(&self, game: &Game<&str>) -> bool {
        self.on_player(game).is_some_and(|player| player.ruling == Sanction::Disqualified)
    }

    /// A ruling on the game comes first, then one on its player, then an acknowledgement.
    fn decision_on(&self, game: &Game<&str>) -> Option<&Decision> {
        let bears = |decision: &&Decision| match decision.ruling {
            Sanction::Disqualified => true,
            Sanction::Reinstated => game.has_doubt() || self.bans(game),
            Sanction::Acknowledged => game.has_doubt(),
        };
        let same_start = game.fields.starttime.and_then(|start| self.by_start.get(&start));
        let own = same_start.into_iter().chain(self.by_place.get(&game.line)).flatten();
        let own = own.filter(|decision| decision.covers(game)).filter(bears);
        let own = own.inspect(|decision| decision.mark_used()).rev().max_by_key(|own| own.ruling);
        let player = self.on_player(game).filter(bears).inspect(|decision| decision.mark_used());
        player.into_iter().chain(own).max_by_key(|one| one.ruling != Sanction::Acknowledged)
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
        Some((self.sanction().into(), reason))
    }

    /// Whether it belongs among the unusual scores. A wild one is worth a look whether or not the
    /// rules rank it, but only once, and until an admin has accepted it.
    pub(crate) fn is_outlier(&self) -> bool {
        self.unusual_ratio().is_some()
            && self.excluded != Some(Exclusion::Duplicate)
            && (self.acknowledged.is_none() || self.ruling().is_some())
    }

    /// Whether it has a finding, or counts and lacks its dumplog.
    #[inline]
    pub(crate) fn has_doubt(&self) -> bool {
        !self.findings.is_empty() || self.excluded.is_none() && self.is_without_dumplog()
    }

    /// Whether a dumplog was asked for, and none was found or downloaded.
    pub(crate) fn is_without_dumplog(&self) -> bool {
        self.lacks_dumplog() || self.search == Search::Spared
    }

    /// What an admin's decision on it, if there is one, has come to.
    pub(crate) fn sanction(&self) -> Sanction {
        match self.excluded {
            Some(Exclusion::Ruling) => Sanction::Disqualified,
            _ if self.reinstated => Sanction::Reinstated,
            _ => Sanction::Acknowledged,
        }
    }

    /// `disqualified` or `reinstated`.
    pub(crate) fn ruling(&self) -> Option<&'static str> {
        Some(self.sanction()).filter(|&sanction| sanction != Sanction::Acknowledged).map(Into::into)
    }
}
