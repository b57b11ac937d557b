//! Sample games, for both test binaries.

#![allow(dead_code, reason = "each binary uses some of them")]

mod ledgers;

use std::path::Path;

pub use ledgers::*;

pub const SERVER: &str = "fixtures/server";
pub const XLOGFILE: &str = "fixtures/server/xlogfile";

/// An honest death at depth 3.
pub const LINE: &str = "version=3.6.6\tpoints=420\tdeathdnum=0\tdeathlev=3\tmaxlvl=3\thp=0\tmaxhp=20\tdeaths=1\tdeathdate=20231114\tbirthdate=20231114\tuid=5\trole=Val\trace=Hum\tgender=Fem\talign=Law\tname=p01\tdeath=killed by a jackal\tconduct=0xf80\tturns=900\tachieve=0x0\trealtime=500\tstarttime=1700000000\tendtime=1700000600\tgender0=Fem\talign0=Law\tflags=0x4\n";

/// `LINE` with some fields replaced or added. Its times follow a new `deathdate`.
pub fn line(changes: &str) -> String {
    let moved = changes.split(';').filter_map(|change| change.strip_prefix("deathdate=")).find_map(
        |date| {
            let noon =
                chrono::NaiveDate::parse_from_str(date, "%Y%m%d").ok()?.and_hms_opt(12, 0, 0)?;
            let start = noon.and_utc().timestamp();
            Some(format!("birthdate={date};starttime={start};endtime={};", start + 600))
        },
    );
    let changes = moved.unwrap_or_default() + changes;
    let mut fields: Vec<&str> = LINE.trim_end().split('\t').collect();
    for change in changes.split(';').filter(|change| !change.is_empty()) {
        let key = &change[..=change.find('=').unwrap()];
        match fields.iter_mut().find(|field| field.starts_with(key)) {
            Some(field) => *field = change,
            None => fields.push(change),
        }
    }
    fields.join("\t") + "\n"
}

/// A pacifist ascension with the Sanctum at 45.
pub fn win(changes: &str) -> String {
    line(&format!(
        "death=ascended;deathlev=-5;maxlvl=45;achieve=0x1ff;conduct=0xfa0;turns=30000;points=24400;hp=20;deaths=0;{changes}"
    ))
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn dumplog_path(game: &str) -> String {
    format!("{SERVER}/dumplogs/{game}.txt")
}

pub fn dumplog(game: &str) -> String {
    read(dumplog_path(game))
}

/// The xlogfile line of `name/starttime`.
pub fn line_of(game: &str) -> String {
    let start = format!("starttime={}", game.split_once('/').unwrap().1);
    format!("{}\n", read(XLOGFILE).lines().find(|line| line.contains(&start)).unwrap())
}

#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` to replace");
    text.replace(old, new)
}
