//! Which member of a [`Line`] each key fills.

use super::numbers::bitfield;
use crate::game::Line;

pub(super) enum Set {
    Done,
    Repeated,
    Unknown,
    BadNumber,
}

pub(super) fn set<'a>(line: &mut Line<&'a str>, key: &str, value: &'a str) -> Set {
    fn fill<T>(slot: &mut Option<T>, text: &str, value: Option<T>) -> Set {
        match value {
            _ if slot.is_some() => Set::Repeated,
            _ if text.is_empty() => Set::Done,
            None => Set::BadNumber,
            value => {
                *slot = value;
                Set::Done
            }
        }
    }
    let number = |slot: &mut Option<i64>| fill(slot, value, value.parse().ok());
    let text = |slot: &mut Option<&'a str>| fill(slot, value, Some(value));
    let bits = |slot: &mut Option<u64>| {
        let whole = bitfield(value.as_bytes()).filter(|(rest, _)| rest.is_empty());
        fill(slot, value, whole.map(|(_, bits)| bits))
    };
    match key {
        "points" => number(&mut line.points),
        "deathdnum" => number(&mut line.deathdnum),
        "deathlev" => number(&mut line.deathlev),
        "maxlvl" => number(&mut line.maxlvl),
        "hp" => number(&mut line.hp),
        "maxhp" => number(&mut line.maxhp),
        "deaths" => number(&mut line.deaths),
        "deathdate" => number(&mut line.deathdate),
        "birthdate" => number(&mut line.birthdate),
        "uid" => number(&mut line.uid),
        "turns" => number(&mut line.turns),
        "realtime" => number(&mut line.realtime),
        "starttime" => number(&mut line.starttime),
        "endtime" => number(&mut line.endtime),
        "gold" => number(&mut line.gold),
        "conduct" => bits(&mut line.conduct),
        "achieve" => bits(&mut line.achieve),
        "flags" => bits(&mut line.flags),
        "version" => text(&mut line.version),
        "role" => text(&mut line.role),
        "race" => text(&mut line.race),
        "gender" => text(&mut line.gender),
        "align" => text(&mut line.align),
        "name" => text(&mut line.name),
        "death" => text(&mut line.death),
        "while" => text(&mut line.helpless),
        "achieveX" => text(&mut line.achieve_x),
        "conductX" => text(&mut line.conduct_x),
        "gender0" => text(&mut line.gender0),
        "align0" => text(&mut line.align0),
        "mode" => text(&mut line.mode),
        "server" => text(&mut line.server),
        _ => Set::Unknown,
    }
}
