//! The game writes each ending to up to three files in one folder. Each game counts once.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::hero_name;
use crate::audit::Game;
use crate::game::Line;
use crate::parse::Layout;

/// The three files, from the one that says the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Kind {
    Xlogfile,
    Logfile,
    Record,
}

impl Kind {
    pub(crate) fn of(file_name: &str, layout: Layout) -> Kind {
        match (layout.keyed, file_name.starts_with("record")) {
            (true, _) => Kind::Xlogfile,
            (false, false) => Kind::Logfile,
            (false, true) => Kind::Record,
        }
    }
}

/// A log in a folder that holds several kinds.
#[derive(Clone, Copy)]
pub(crate) struct Sibling {
    /// A hash of the folder's name.
    pub folder: u64,
    pub kind: Kind,
    /// The folder's kind that says the most.
    pub fullest: Kind,
    /// Whether the user named it. Then every line gets a row, and `fullest` is the first one named.
    pub is_named: bool,
}

impl Sibling {
    pub(crate) fn is_lesser(self) -> bool {
        self.kind != self.fullest && !self.is_named
    }

    /// A hash of what all three files say alike. Two of them keep ten bytes of a name.
    fn key(self, line: &Line<&str>) -> u64 {
        let name = hero_name(line).unwrap_or_default().bytes();
        let name = name.take(10).filter(u8::is_ascii_alphanumeric);
        let mut facts = [0; 3 * 8 + 10];
        let numbers =
            [line.points, line.maxhp, line.day().map(|day| day.0)].map(Option::unwrap_or_default);
        let bytes = numbers.into_iter().flat_map(i64::to_le_bytes).chain(name);
        facts.iter_mut().zip(bytes).for_each(|(fact, byte)| *fact = byte);
        xxh3_64_with_seed(&facts, self.folder)
    }
}

/// The games that have a row, held against the lesser logs, which are read after the fuller ones.
#[derive(Default)]
pub(crate) struct Siblings {
    games: HashMap<u64, Seen>,
}

/// Quick quits can look alike, so they are counted.
#[derive(Default)]
struct Seen {
    rows: u32,
    /// How many of them the log numbered `log` has matched.
    matched: u32,
    log: u32,
}

impl Siblings {
    /// In a log that was named, a game that has a row already is marked as a duplicate.
    pub(crate) fn remember(&mut self, log: usize, sibling: Sibling, games: &mut [Game<&str>]) {
        for game in games.iter_mut().filter(|game| game.fields.points.is_some()) {
            let seen = self.games.entry(sibling.key(&game.fields)).or_default();
            if sibling.is_named && sibling.kind != sibling.fullest && seen.take_match(log as u32) {
                game.exclude_as_repeat();
                continue;
            }
            seen.rows += 1;
            // A log's own rows are no match for its later lines.
            (seen.log, seen.matched) = (log as u32, seen.rows);
        }
    }

    /// Whether the line's game has a row that no earlier line of its log has matched.
    pub(crate) fn has_row(&mut self, log: usize, sibling: Sibling, line: &Line<&str>) -> bool {
        self.games.get_mut(&sibling.key(line)).is_some_and(|seen| seen.take_match(log as u32))
    }
}

impl Seen {
    fn take_match(&mut self, log: u32) -> bool {
        if self.log != log {
            (self.log, self.matched) = (log, 0);
        }
        let has_match = self.matched < self.rows;
        self.matched += u32::from(has_match);
        has_match
    }
}
