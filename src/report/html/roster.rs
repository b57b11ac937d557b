//! As much of each game as its row in the list of games needs.

use std::cmp::Reverse;
use std::sync::Arc;

use chrono::{DateTime, NaiveDateTime};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::audit::{Exclusion, Game};
use crate::settings::acknowledgements::Sanction;
use crate::tournament::{Entries, Entry};

/// A game that is over so soon is the first to go from a full list.
const BRIEF_TURNS: i64 = 100;
const NAME_IN_ADDRESS: usize = 16;

/// Who keeps a place when a page is full, from the first to the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Win,
    Flagged,
    Noted,
    Ordinary,
}

impl Tier {
    pub(super) fn of<S>(game: &Game<S>) -> Tier {
        match game {
            _ if game.is_ascension() => Tier::Win,
            _ if game.verdict.is_flagged() => Tier::Flagged,
            _ if !game.findings.is_empty() => Tier::Noted,
            _ => Tier::Ordinary,
        }
    }
}

/// Within a tier, the games that count come first: the latest wins, and the longest of the rest.
pub(super) fn weight<S>(game: &Game<S>) -> (i64, i64) {
    let tier = Tier::of(game);
    let most = if tier == Tier::Win { game.fields.endtime } else { game.fields.turns };
    (2 * tier as i64 + i64::from(game.excluded.is_some()), !most.unwrap_or(0))
}

pub(super) struct Stub {
    pub entry: Arc<Entry>,
    pub tier: Tier,
    weight: (i64, i64),
    /// A hash of what the game is, and of nothing that depends on the other games.
    identity: u64,
    /// The hero, the ending and the findings' codes, each on a line.
    words: Box<str>,
    /// For a dumplog that tells only the server's time.
    clock: Option<NaiveDateTime>,
    pub excluded: Option<Exclusion>,
    pub sanction: Option<Sanction>,
    pub is_unusual: bool,
}

impl Stub {
    pub(super) fn of(game: &Game<&str>, entries: &mut Entries) -> Stub {
        let line = &game.fields;
        let mut words = String::with_capacity(64);
        let hero = [line.role, line.race, line.gender, line.align];
        words.extend(hero.into_iter().flatten().flat_map(|part| [part, " "]));
        words.extend(["\n", line.death.or(game.ending.map(Into::into)).unwrap_or_default(), "\n"]);
        words.extend(game.findings.iter().flat_map(|finding| [&*finding.code, " "]));
        Stub {
            entry: entries.of(game),
            tier: Tier::of(game),
            weight: weight(game),
            identity: identity(game),
            words: words.into(),
            clock: game.dumplog().and_then(|dumplog| dumplog.clock).map(|clock| clock.began),
            excluded: game.excluded,
            sanction: game.acknowledged.map(|_| game.sanction()),
            is_unusual: game.is_outlier(),
        }
    }

    pub(super) fn words(&self) -> [&str; 3] {
        let mut lines = self.words.splitn(3, '\n');
        [(); 3].map(|()| lines.next().unwrap_or_default().trim_end())
    }

    /// What follows the `#` in a link to the game.
    pub(super) fn address(&self) -> String {
        let name = self.entry.player().unwrap_or_default().chars();
        let name: String = name.filter(char::is_ascii_alphanumeric).take(NAME_IN_ADDRESS).collect();
        let copy = if self.excluded == Some(Exclusion::Duplicate) { "-copy" } else { "" };
        format!("{name}-{:010x}{copy}", self.identity >> 24)
    }

    pub(super) fn started(&self) -> Option<String> {
        let game = self.entry.game();
        let local = self.clock.filter(|_| game.fields.starttime.is_none());
        local.map(|clock| clock.format("%F %R local").to_string()).or_else(|| started(&game))
    }
}

/// In UTC, or just the day where the log has no more.
pub(super) fn started(game: &Game<&str>) -> Option<String> {
    let start = game.fields.starttime.filter(|&start| start > 0);
    let time = start.and_then(|start| DateTime::from_timestamp(start, 0));
    let day = |day: i64| format!("{}-{:02}-{:02}", day / 10_000, day / 100 % 100, day % 100);
    time.map(|time| time.format("%F %R").to_string()).or_else(|| game.fields.birthdate.map(day))
}

fn identity(game: &Game<&str>) -> u64 {
    let line = &game.fields;
    let facts = [line.starttime, line.endtime, line.deathdate, line.points, line.turns, line.maxhp];
    let facts = facts.map(|fact| fact.unwrap_or(0).to_le_bytes());
    // Of a dumplog that could not be read, only the file's name is known.
    let file = game.source.rsplit(['/', '\\']).next().filter(|_| game.line.is_none());
    let name = line.name.or(file).unwrap_or_default();
    let seed = xxh3_64(name.as_bytes()) ^ game.line_hash.unwrap_or(0);
    xxh3_64_with_seed(facts.as_flattened(), seed)
}

/// The weightiest games, in bounded memory.
#[derive(Default)]
pub(crate) struct Roster {
    stubs: Vec<Stub>,
    /// How many rows the audit has.
    pub(super) count: usize,
}

impl Roster {
    /// `room` is how many games are to be kept.
    pub(crate) fn of(games: &[Game<&str>], room: usize) -> Roster {
        // Most lines of a long log are quick quits, which would cost time only to be dropped.
        let has_chance = |game: &&Game<&str>| {
            game.line.is_none_or(|line| line <= room as i64)
                || game.fields.turns.is_none_or(|turns| turns >= BRIEF_TURNS)
                || Tier::of(game) < Tier::Ordinary
        };
        let mut entries = Entries::default();
        let stubs = games.iter().filter(has_chance).map(|game| Stub::of(game, &mut entries));
        Roster { stubs: stubs.collect(), count: games.len() }
    }

    pub(crate) fn absorb(&mut self, later: Roster, room: usize) {
        self.stubs.extend(later.stubs);
        self.count += later.count;
        if self.stubs.len() >= 2 * room {
            self.stubs.sort_by_key(|stub| stub.weight);
            self.stubs.truncate(room);
        }
    }

    pub(super) fn weightiest(&self, room: usize) -> Vec<&Stub> {
        let mut stubs: Vec<&Stub> = self.stubs.iter().collect();
        stubs.sort_by_key(|stub| stub.weight);
        stubs.truncate(room);
        stubs
    }
}

/// The order in which the list starts: wins, and then the latest games.
pub(super) fn shown_order(stub: &Stub) -> impl Ord + use<> {
    let line = stub.entry.game().fields;
    (stub.tier != Tier::Win, stub.excluded.is_some(), Reverse((line.starttime, line.birthdate)))
}
