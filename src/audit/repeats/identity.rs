//! The hashes by which a game is known again.

use std::num::NonZeroU64;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::audit::Game;
use crate::audit::pairing::is_brief;
use crate::game::Line;
use crate::parse::Key;

/// Games that start within about an hour share a table. Logs run in time order, so the table in use
/// stays in the processor's cache, and no table is large when it has to grow.
const SHARD_SECONDS: i64 = 1 << 12;
pub(super) const SHARDS: usize = 1 << 12;

/// Among millions of games, shorter or poorer losses than this can be alike by chance.
const LONG_TURNS: i64 = 2000;
const LONG_POINTS: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Identity {
    pub(super) shard: u16,
    pub(super) start: Start,
    /// When, where in the game and how it ended.
    pub(super) ending: u32,
    /// All but its name and times, if no other game would come to those figures.
    pub(super) figures: Option<NonZeroU64>,
}

/// Who began a game, as what and when. It is kept in small words so that it needs no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Start([u16; 3]);

impl Start {
    /// The hash, in every part of the word that a table looks at.
    pub(super) fn word(self) -> u64 {
        let [high, middle, low] = self.0.map(u64::from);
        high << 48 | middle << 16 | low
    }
}

/// The numbers are hashed as bytes, since a seed is only XORed into a text of up to three bytes.
fn hash<const N: usize>(text: &str, numbers: [i64; N]) -> u64 {
    let bytes = numbers.map(i64::to_le_bytes);
    xxh3_64_with_seed(bytes.as_flattened(), xxh3_64(text.as_bytes()))
}

/// A code such as `Val` as a number.
fn code(text: Option<&str>) -> i64 {
    text.unwrap_or_default().bytes().take(3).fold(0, |code, byte| code << 8 | i64::from(byte))
}

fn hero(line: &Line<&str>) -> i64 {
    code(line.race) << 32 ^ code(line.gender) << 16 ^ code(line.align)
}

/// NLE plays many games at once under one name, and can play one again from its seed. Each has a
/// recording of its own.
fn recording<'a>(game: &'a Game<&str>) -> Option<&'a str> {
    game.rare_field(Key::Ttyrecname)
}

impl Identity {
    /// `None` where the logs cannot tell a repeat from another game, as with two quick quits in a
    /// logfile.
    pub(crate) fn of(game: &Game<&str>) -> Option<Identity> {
        let line = &game.fields;
        let points = line.points?;
        let clock = game.dumplog().and_then(|dumplog| dumplog.clock);
        let (start, end, is_local) = match (line.starttime, clock) {
            (Some(start @ 1..), _) => (start, line.endtime.unwrap_or(0), game.line.is_none()),
            (_, Some(clock)) => {
                (clock.began.and_utc().timestamp(), clock.ended.and_utc().timestamp(), true)
            }
            _ => return None,
        };
        let recording = recording(game).map_or(0, |name| hash(name, []).cast_signed());
        let began = [if is_local { !start } else { start }, code(line.role) ^ recording];
        let started = hash(line.name.unwrap_or_default(), began);
        let [turns, hp, maxhp] = [line.turns, line.hp, line.maxhp].map(Option::unwrap_or_default);
        // Where the times do not tell one game from another, all the rest has to.
        let is_told = end != 0 && line.turns.is_some() && !is_brief(start, end);
        let rest = if is_told { [0; 3] } else { [points, hp, hero(line)] };
        let ended = [end, turns, maxhp, rest[0], rest[1], rest[2]];
        let is_long =
            game.is_ascension() || turns >= LONG_TURNS && points >= LONG_POINTS && recording == 0;
        Some(Identity {
            shard: ((start / SHARD_SECONDS) as usize % SHARDS) as u16,
            start: Start([32, 16, 0].map(|shift| (started >> shift) as u16)),
            ending: hash(line.death.unwrap_or("-"), ended) as u32,
            figures: if is_long && is_told && !is_local { figures(line) } else { None },
        })
    }
}

/// `None` for a line that says too little, or that is nobody's.
#[cold]
fn figures(line: &Line<&str>) -> Option<NonZeroU64> {
    line.name.filter(|name| !name.is_empty())?;
    let [conduct, achieve, flags] =
        [line.conduct, line.achieve, line.flags].map(|bits| bits.unwrap_or(0).cast_signed());
    let [realtime, deathlev, maxlvl, hp] =
        [line.realtime, line.deathlev, line.maxlvl, line.hp].map(Option::unwrap_or_default);
    let (points, turns, maxhp) = (line.points?, line.turns?, line.maxhp?);
    let (version, role) = (hash(line.version?, []).cast_signed(), code(line.role));
    let played = [points, turns, realtime, deathlev, maxlvl, hp, maxhp];
    let played = hash(line.death?, played).cast_signed();
    NonZeroU64::new(hash("", [played, conduct, achieve, flags, version, role, hero(line)]))
}
