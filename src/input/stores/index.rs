//! Keys by which a line finds a dumplog whose file name does not tie the two.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::entry::{file_name, stem};
use crate::audit::pairing::{hero_name, short_name};
use crate::game::{Dumplog, Line, QUARTER_HOUR};

/// Hashes of the name with each set of facts that can tell a game, the surest first.
fn keys(line: &Line<&str>, times: Option<(i64, i64)>) -> Vec<u64> {
    let name = short_name(hero_name(line).unwrap_or_default());
    let times =
        times.map(|(start, end)| (start.rem_euclid(QUARTER_HOUR), end.rem_euclid(QUARTER_HOUR)));
    let facts = [
        times,
        line.points.zip(line.turns),
        line.turns.zip(line.maxhp),
        line.points.zip(line.deathdate),
        line.points.zip(line.maxhp),
    ];
    let key = |(kind, facts): (usize, &Option<(i64, i64)>)| {
        Some(FixedState::default().hash_one((&name, kind, (*facts)?)))
    };
    facts.iter().enumerate().filter_map(key).collect()
}

pub(super) fn keys_of_line(line: &Line<&str>) -> Vec<u64> {
    keys(line, line.starttime.zip(line.endtime))
}

pub(super) fn keys_of_dumplog(dumplog: &Dumplog) -> Vec<u64> {
    let times = dumplog
        .clock
        .map(|clock| (clock.began.and_utc().timestamp(), clock.ended.and_utc().timestamp()));
    keys(&dumplog.as_line(), times)
}

/// A hash of a file name's letters and digits. A line and Windows both replace its colons.
pub(super) fn key_of_file(name: &str) -> u64 {
    let kept = file_name(stem(name)).bytes().filter(u8::is_ascii_alphanumeric);
    FixedState::default().hash_one(kept.collect::<Vec<u8>>())
}
