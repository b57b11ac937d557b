//! The audit's columns. Every format, the reading of a saved audit and docs/columns.md come from
//! this one list. A new column goes at its end.

use std::sync::LazyLock;

use super::column::{Column, Kind, bits, int, keyed, label, made, text, time};
use super::{Cell, derive, restore};
use crate::game::Named;

/// Puts a value, read by a function of [`restore`], into an optional field of the game.
macro_rules! set {
    ($($field:ident).+, $read:ident) => {
        |game, cell| restore::$read(cell).map(|value| game.$($field).+ = Some(value))
    };
}

/// A column that is one field of the game, as it stands.
macro_rules! field {
    ($kind:ident, $name:literal, $($field:ident).+, $holds:literal) => {
        $kind($name, $holds, |game| game.$($field).+).back(set!($($field).+, $kind))
    };
}

#[rustfmt::skip]
pub(crate) static COLUMNS: LazyLock<Vec<Column>> = LazyLock::new(|| vec![
    label("source", "The file that the game came from, or `-`", |g| Some(g.source)).back(restore::source),
    field!(int, "line", line, "Its line there; null for a lone dumplog"),
    text("dumplog", "The path of its dumplog", |g| g.dumplog_path()).back(restore::dumplog),
    field!(text, "name", fields.name, "The player"),
    field!(text, "version", fields.version, "The game's version"),
    field!(int, "points", fields.points, "The score that the log claims"),
    label("verdict", "`exact`, `consistent`, `unchecked`, `suspicious`, `impossible` or `unreadable`", |g| Some(g.verdict.into())).back(restore::verdict),
    made("findings", "The checks' codes, comma-separated", derive::findings).derived(),
    made("reasons", "One line for each finding: `severity code: message`", derive::reasons).back(restore::findings),
    label("variant", "`nethack`, `tnnt`, `unnethack`, ...; `unknown` if it cannot be told", |g| g.variant.map(Named::text)).back(set!(variant, name)),
    label("ruleset", "`3.4.3`, `3.6`, `3.7`, `5.0` or a variant's name, such as `evilhack`; null where the rules are not known", |g| g.ruleset.map(Into::into)).back(set!(ruleset, named)),
    label("mode", "`normal`, `wizard`, `explore` or a variant's own; null where it is not logged", |g| g.mode.map(Named::text)).back(set!(mode, name)),
    label("ending", "`ascended`, `escaped`, `quit`, `trickery`, `died` or `panicked`", |g| g.ending.map(Into::into)).back(set!(ending, named)),
    field!(int, "depth", figures.depth, "The deepest depth, the Quest included; null unless certain"),
    field!(int, "gold", figures.gold, "The gold that was scored; null unless certain"),
    keyed(("multiplier", Kind::Float64, "What the sum was multiplied by: in NetHack 1, 1.5 or 2; null unless certain"), |g| g.figures.multiplier.map(f64::to_bits), |g| g.figures.multiplier.map(Cell::Float).into()).back(set!(figures.multiplier, float)),
    field!(int, "valuables_points", figures.valuables_points, "Points for gems and amulets; 0 where the ending scores none"),
    field!(int, "artifact_points", figures.artifact_points, "Points for artifacts and invocation items"),
    field!(int, "pets", figures.pets, "How many pets came along. A pet whose name holds \" and \" counts as two"),
    int("in_play_min", "The least in-play points that the score implies, with no cap on pets' hit points", |g| g.figures.in_play.map(|span| span.min)).back(restore::in_play_min),
    int("in_play_max", "The most; negative for a score below the floor", |g| g.figures.in_play.map(|span| span.max)).back(restore::in_play_max),
    field!(int, "floor", figures.floor, "The least that the game can have scored, computed without `points`"),
    field!(int, "ceiling", figures.ceiling, "The most that is plausible; needs a dumplog"),
    field!(int, "expected", figures.expected, "The best estimate; needs a dumplog"),
    field!(int, "discrepancy", figures.discrepancy, "How far `points` lies outside `floor` to `ceiling`; negative below, 0 inside"),
    field!(int, "minimum", figures.minimum, "Ascensions: the least that any scores at this Sanctum depth under this ruleset"),
    field!(int, "excess", figures.excess, "Ascensions: `points` less `minimum`"),
    label("low_score", "`minimum`, `depth-only` or `low`", |g| g.low_score.map(Into::into)).back(set!(low_score, named)),
    label("excluded", "Why it is not ranked: `wizard`, `explore`, `mode`, `duplicate`, `scum`, `window` or `ruling`", |g| g.excluded.map(Into::into)).back(set!(excluded, named)),
    field!(text, "acknowledged", acknowledged, "The reason from `--acknowledge`, for a flagged game or a ruling"),
    field!(text, "death", fields.death, "How it ended, in the game's words"),
    field!(text, "while", fields.helpless, "Why the hero was helpless"),
    field!(text, "role", fields.role, "The role's code"),
    field!(text, "race", fields.race, "The race's code"),
    field!(text, "gender", fields.gender, "The final gender"),
    field!(text, "align", fields.align, "The final alignment"),
    field!(text, "gender0", fields.gender0, "The starting gender"),
    field!(text, "align0", fields.align0, "The starting alignment"),
    field!(int, "deathdnum", fields.deathdnum, "The number of the last branch, which varies by build"),
    field!(int, "deathlev", fields.deathlev, "The depth where it ended; negative on the Planes"),
    field!(int, "maxlvl", fields.maxlvl, "The deepest depth outside the Quest"),
    field!(int, "hp", fields.hp, "Hit points at the end"),
    field!(int, "maxhp", fields.maxhp, "Maximum hit points"),
    field!(int, "deaths", fields.deaths, "Deaths, those survived included"),
    field!(int, "turns", fields.turns, "Turns played"),
    field!(int, "realtime", fields.realtime, "Seconds played"),
    field!(time, "starttime", fields.starttime, "The start, in UTC; null for a lone dumplog, whose clock has no time zone"),
    field!(time, "endtime", fields.endtime, "The end, in UTC"),
    field!(int, "birthdate", fields.birthdate, "The first day, as YYYYMMDD in the server's time"),
    field!(int, "deathdate", fields.deathdate, "The last day"),
    field!(int, "uid", fields.uid, "The Unix user that ran the game"),
    field!(bits, "conduct", fields.conduct, "The conducts kept, as bits"),
    field!(bits, "achieve", fields.achieve, "The achievements, as bits"),
    field!(bits, "flags", fields.flags, "The mode and other flags, as bits"),
    keyed(("conducts", Kind::String, "The twelve conducts that all builds share, by name"), |g| g.fields.conduct.map(|bits| bits & 0xfff), derive::conducts).derived(),
    keyed(("achievements", Kind::String, "The twelve achievements that all builds share, by name"), |g| g.fields.achieve.map(|bits| bits & 0xfff), derive::achievements).derived(),
    field!(text, "conductX", fields.conduct_x, "All conducts by name, as 3.7 and later log them"),
    field!(text, "achieveX", fields.achieve_x, "All achievements by name, likewise"),
    field!(text, "server", fields.server, "The `server` field"),
    text("extra", "The line from its first unknown field to its last, as written", |g| g.fields.extra).back(restore::extra),
    made("vanquished", "The dumplog's vanquished list: `species=count`, comma-separated", derive::vanquished).back(restore::vanquished),
    field!(int, "typical", figures.typical, "What games with such a line usually score, computed without `points`"),
    int("xplevel", "The experience level at the end, from the dumplog or the line's `xplevel`", derive::experience_level).back(restore::experience_level),
    made("items", "The dumplog's items that scored: `kind:item=count=points`, comma-separated", derive::items).back(restore::items),
    field!(int, "logged_gold", fields.gold, "The line's own `gold` field, which reads 0 after a death that left bones"),
    field!(text, "logged_mode", fields.mode, "The line's own `mode` field"),
    text("ruling", "`disqualified` or `reinstated`, from `--acknowledge`", |g| g.ruling()).back(restore::ruling),
    label("origin", "The name that `--servers` gives its server", |g| g.origin.as_ref().map(|origin| origin.name.as_str())).back(restore::origin),
    label("no_dumplog", "Why it has none, where dumplogs were asked for: `not-found` or `not-fetched`", derive::no_dumplog).back(restore::no_dumplog),
    field!(bits, "line_hash", line_hash, "A hash of an `unreadable` line, by which `diff` sees an edit to it"),
]);

pub(crate) fn column(name: &str) -> Option<&'static Column> {
    COLUMNS.iter().find(|column| column.name == name)
}

/// The columns as a Markdown table.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn documentation() -> String {
    let rows = COLUMNS
        .iter()
        .map(|column| format!("| `{}` | {} | {} |\n", column.name, column.kind, column.holds));
    ["| Column | Type | Holds |\n|---|---|---|\n".to_owned()].into_iter().chain(rows).collect()
}
