//! The game writes each ending to up to three files in one folder. Each game gets one row.

use std::collections::BTreeMap;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::chunks::Chunk;
use super::coverage::Remarks;
use crate::audit::Game;
use crate::audit::pairing::hero_name;
use crate::game::Line;
use crate::parse;
use crate::text::decode_lines;
use crate::text::wording::counted;

/// The three files, from the one that says the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Kind {
    Xlogfile,
    Logfile,
    Record,
}

/// A log in a folder that holds several kinds.
#[derive(Clone, Copy)]
pub(super) struct Sibling {
    /// A hash of the folder's name.
    pub folder: u64,
    pub kind: Kind,
    /// The folder's kind that says the most.
    pub fullest: Kind,
    /// Whether the user named it. Then every line gets a row, and `fullest` is the first one named.
    pub is_named: bool,
}

impl Sibling {
    pub(super) fn is_lesser(self) -> bool {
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
pub(super) struct Siblings {
    games: HashMap<u64, Seen>,
    tallies: BTreeMap<usize, Census>,
}

/// Quick quits can look alike, so they are counted.
#[derive(Default)]
struct Seen {
    rows: u32,
    /// How many of them the log numbered `log` has matched.
    matched: u32,
    log: u32,
}

struct Census {
    label: String,
    sibling: Sibling,
    known: u64,
    others: u64,
}

impl Siblings {
    /// In a log that was named, a game that has a row already is marked as a duplicate.
    pub(super) fn remember(&mut self, log: usize, sibling: Sibling, games: &mut [Game<&str>]) {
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

    /// Drops the lines whose games have a row, and counts them. A record loses all its lines: it
    /// ranks top scores from before the logs began, and is no history.
    pub(super) fn sift(
        &mut self,
        log: usize,
        label: &str,
        sibling: Sibling,
        chunk: &mut Chunk,
    ) -> u64 {
        let fresh = || Census { label: label.to_owned(), sibling, known: 0, others: 0 };
        let tally = self.tallies.entry(log).or_insert_with(fresh);
        chunk.drop_lines(|line| {
            let text = decode_lines(line);
            if let Ok(line) = parse::line(&text) {
                let seen = self.games.get_mut(&sibling.key(&line));
                if seen.is_some_and(|seen| seen.take_match(log as u32)) {
                    tally.known += 1;
                    return true;
                }
                tally.others += 1;
            }
            sibling.kind == Kind::Record
        })
    }

    pub(super) fn report(self, skipped: &mut Remarks, notes: &mut Vec<String>) {
        for Census { label, sibling, known, others } in self.tallies.into_values() {
            let beside = format!("the {} beside it", sibling.fullest);
            match (sibling.kind, others) {
                (_, 0) => skipped.add(&label, format!("{beside} has the same games")),
                (Kind::Record, _) => skipped.add(
                    &label,
                    format!("it ranks some games that {beside} lacks; name it to audit them"),
                ),
                _ if known == 0 => {}
                _ => notes.push(format!(
                    "skipped {} in {label} that {beside} has",
                    counted(known, "game")
                )),
            }
        }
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
