//! The rules in force for one game: a rulebook, on a day, for a role.

use std::fmt::{self, Debug, Formatter};

use strum::VariantArray;

use super::release::Release;
use super::rulebook::{Bug, BugKind, Hero, Quirk, Rulebook, Victory};
use super::{Change, books};
use crate::game::{Day, Role, Ruleset, Span};

/// The scoring rules in force for one game.
#[derive(Clone, Copy)]
pub struct Rules {
    ruleset: Ruleset,
    /// The book's place among the ruleset's.
    edition: u8,
    book: &'static Rulebook,
    day: Day,
    hero: Option<&'static Hero>,
}

impl Rules {
    /// A ruleset in its latest form.
    pub fn new(ruleset: Ruleset) -> Rules {
        Rules::edition(ruleset, 0)
    }

    /// The rules that most forks keep. They serve for statistics on a game with no rulebook, and
    /// never to judge one.
    pub(crate) fn inherited() -> Rules {
        Rules::new(Ruleset::V36)
    }

    #[inline]
    pub(crate) fn edition(ruleset: Ruleset, edition: u8) -> Rules {
        let book = books::of(ruleset).get(usize::from(edition)).unwrap_or(&books::BLANK);
        Rules { ruleset, edition, book, day: Day::LAST, hero: None }
    }

    /// The editions that can have scored a game of this release on this day, the newest first.
    pub(crate) fn editions(
        ruleset: Ruleset,
        release: Option<Release>,
        day: Option<Day>,
    ) -> impl Iterator<Item = Rules> + Clone {
        let all = (0..books::of(ruleset).len() as u8).map(move |one| Rules::edition(ruleset, one));
        let fitting =
            all.filter(move |rules| release.is_none_or(|own| rules.book.releases.0.contains(&own)));
        let is_timely = move |rules: &Rules| day.is_none_or(|day| rules.book.days.contains(&day));
        let day_decides = fitting.clone().any(|rules| is_timely(&rules));
        fitting.filter(move |rules| !day_decides || is_timely(rules))
    }

    /// The rules as of a day. Only 3.7's changed over time.
    pub(crate) fn on(self, day: Day) -> Rules {
        Rules { day, ..self }
    }

    /// The rules for a role, by its three letters in an xlogfile or its name. A few roles of
    /// variants are scored in their own way.
    #[inline]
    pub fn for_role(self, role: &str) -> Rules {
        let is_named = |hero: &&Hero| match role.len() {
            3 => hero.code.eq_ignore_ascii_case(role),
            _ => hero.names.iter().any(|name| name.eq_ignore_ascii_case(role)),
        };
        Rules { hero: self.book.heroes.iter().find(is_named), ..self }
    }

    /// The three letters of one of this game's roles, given by those or by name.
    pub(crate) fn role_code(&self, name: &str) -> Option<&'static str> {
        self.for_role(name)
            .hero
            .map(|hero| hero.code)
            .or_else(|| Role::from_name(name).map(Role::code))
    }

    pub(crate) fn role_names(&self) -> Vec<&'static str> {
        let own = self.book.heroes.iter().filter_map(|hero| hero.names.first().copied());
        let mut names: Vec<&str> = Role::VARIANTS.iter().map(<&str>::from).chain(own).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The ruleset.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    pub(crate) fn edition_number(&self) -> u8 {
        self.edition
    }

    pub(crate) fn book(&self) -> &'static Rulebook {
        self.book
    }

    /// The role, if it is one that the book lists.
    pub(crate) fn hero(&self) -> Option<&'static Hero> {
        self.hero
    }

    /// Whether any of the game's roles has it.
    pub(crate) fn knows_quirk(&self, quirk: Quirk) -> bool {
        self.book.heroes.iter().any(|hero| hero.quirk == Some(quirk))
    }

    pub(crate) fn has_quirk(&self, quirk: Quirk) -> bool {
        self.hero.is_some_and(|hero| hero.quirk == Some(quirk))
    }

    /// Whether the source had the change by this day. A server may still lack it.
    pub(crate) fn has(&self, change: Change) -> bool {
        // A server's date can be a day behind the source's.
        self.book.changes.arrival(change).is_some_and(|day| self.day.0 >= day.0.saturating_sub(1))
    }

    /// Whether every build has the change. A server can lag by any time, so no date settles it.
    pub(crate) fn surely_has(&self, change: Change) -> bool {
        self.arrival(change) == Some(Day::FIRST)
    }

    pub(crate) fn arrival(&self, change: Change) -> Option<Day> {
        self.book.changes.arrival(change)
    }

    /// The known bug of this kind that a build of this version can have had on one of these days.
    pub(crate) fn bug(
        &self,
        kind: BugKind,
        version: Option<&str>,
        days: &[Option<Day>],
    ) -> Option<&'static Bug> {
        self.book.bugs.iter().find(|bug| {
            let is_undated = bug.days == (Day::FIRST..=Day::LAST);
            bug.kind == kind
                && bug.version.is_none_or(|own| version == Some(own))
                && (is_undated || days.iter().flatten().any(|day| bug.days.contains(day)))
        })
    }

    /// The special win that a `death` text tells of.
    pub(crate) fn victory(&self, death: &str) -> Option<&'static Victory> {
        self.book.victories.iter().find(|victory| death.contains(victory.words))
    }

    /// The gold that the role can start with, or any role if the book does not list it. No log records it.
    pub(crate) fn start_gold(&self) -> Span {
        let any =
            || self.book.heroes.iter().map(|hero| hero.start_gold).fold(Span::ZERO, Span::hull);
        self.hero.map_or_else(any, |hero| hero.start_gold)
    }

    fn key(&self) -> (Ruleset, u8, Day, Option<&'static str>) {
        (self.ruleset, self.edition, self.day, self.hero.map(|hero| hero.code))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Rules {}

impl Debug for Rules {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.key()).finish()
    }
}
