//! The frame's columns. Every format, and docs/columns.md, comes from this one list.

use std::sync::LazyLock;

use super::Cell;
use super::column::{Column, Kind, Row, bits, figure, int, keyed, made, text, time};
use crate::game::{Achievement, Conduct, Listed, Named};
use crate::score::classic::possessions;
use crate::score::{Item, ItemKind, Rules, Species};

#[inline]
fn of_findings(
    game: &Row<'_>,
    separator: &str,
    part: fn(&crate::audit::Finding) -> String,
) -> Option<String> {
    let joined = || game.findings.iter().map(part).collect::<Vec<_>>().join(separator);
    (!game.findings.is_empty()).then(joined)
}

#[inline]
fn vanquished(game: &Row<'_>) -> Option<String> {
    let entries = &game.dumplog()?.vanquished.as_ref()?.entries;
    let mut text = String::with_capacity(24 * entries.len());
    for slain in entries {
        let species =
            game.ruleset.and_then(|ruleset| Species::find(&slain.name, &Rules::new(ruleset)));
        let name = species.map_or(slain.name.as_str(), |species| species.name());
        if name.contains(',') {
            text.push_str(&name.replace(',', ";"))
        } else {
            text.push_str(name)
        }
        text.extend(["=", itoa::Buffer::new().format(slain.count), ","]);
    }
    text.pop();
    Some(text)
}

#[inline]
fn experience_level(game: &Row<'_>) -> Option<i64> {
    if let Some(dumplog) = game.dumplog() {
        return Some(dumplog.closing.level);
    }
    // Few lines log it, and looking for one letter is far quicker than splitting them into fields.
    memchr::memchr(b'p', game.fields.extra?.as_bytes())?;
    game.fields.extra_field("xplevel")?.parse().ok()
}

#[inline]
fn items(game: &Row<'_>) -> Option<String> {
    let (dumplog, rules) = (game.dumplog()?, game.rules());
    let entry = |kind: &str, name: &str, count: i64, points: i64| {
        let name = rules.and_then(|rules| Item::find(name, &rules)).map_or(name, |item| item.name);
        (points != 0).then(|| format!("{kind}:{}={count}={points}", name.replace(',', ";")))
    };
    let listed = |kind, item: &Listed| entry(kind, &item.name, item.count, item.points);
    let closing = &dumplog.closing;
    let mut entries: Vec<String> =
        closing.valuables.iter().filter_map(|item| listed("valuable", item)).collect();
    // The final lines can skip the gems and amulets, which score all the same.
    if closing.valuables.is_empty() && game.figures.valuables_points > Some(0) {
        let rules = rules?;
        let held = possessions::held(dumplog, &rules);
        let valuables = held.filter(|(_, item)| item.kind != ItemKind::Artifact);
        entries.extend(valuables.filter_map(|(held, item)| {
            entry("valuable", &held.name, held.count, item.points().saturating_mul(held.count))
        }));
    }
    entries.extend(closing.artifacts.iter().filter_map(|item| listed("artifact", item)));
    Some(entries.join(","))
}

#[rustfmt::skip]
pub(crate) static COLUMNS: LazyLock<Vec<Column>> = LazyLock::new(|| vec![
    text("source", "The file that the game came from, or `-`", |g| Some(g.source)),
    int("line", "Its line there; null for a lone dumplog", |g| g.line),
    text("dumplog", "The path of its dumplog", |g| g.dumplog_path()),
    text("name", "The player", |g| g.fields.name),
    text("version", "The game's version", |g| g.fields.version),
    int("points", "The score that the log claims", |g| g.fields.points),
    text("verdict", "`exact`, `consistent`, `unchecked`, `suspicious`, `impossible` or `unreadable`", |g| Some(g.verdict.into())),
    made("findings", "The checks' codes, comma-separated", |g| of_findings(g, ",", |found| found.code.to_string())),
    made("reasons", "One line for each finding: `severity code: message`", |g| of_findings(g, "\n", |found| format!("{} {}: {}", found.severity, found.code, found.message.replace('\n', " ")))),
    text("variant", "`nethack`, `tnnt`, `unnethack`, ...; `unknown` if it cannot be told", |g| g.variant.map(Named::text)),
    text("ruleset", "`3.4.3`, `3.6`, `3.7`, `5.0` or a variant's name, such as `evilhack`; null where the rules are not known", |g| g.ruleset.map(Into::into)),
    text("mode", "`normal`, `wizard`, `explore` or a variant's own; null where it is not logged", |g| g.mode.map(Named::text)),
    text("ending", "`ascended`, `escaped`, `quit`, `trickery`, `died` or `panicked`", |g| g.ending.map(Into::into)),
    figure("depth", "The deepest depth, the Quest included; null unless certain", |f| f.depth),
    figure("gold", "The gold that was scored; null unless certain", |f| f.gold),
    keyed(("multiplier", Kind::Float64, "What the sum was multiplied by: in NetHack 1, 1.5 or 2; null unless certain"), |g| g.figures.multiplier.map(f64::to_bits), |g| g.figures.multiplier.map(Cell::Float).into()),
    figure("valuables_points", "Points for gems and amulets; 0 where the ending scores none", |f| f.valuables_points),
    figure("artifact_points", "Points for artifacts and invocation items", |f| f.artifact_points),
    figure("pets", "How many pets came along. A pet whose name holds \" and \" counts as two", |f| f.pets),
    figure("in_play_min", "The least in-play points that the score implies, with no cap on pets' hit points", |f| f.in_play.map(|span| span.min)),
    figure("in_play_max", "The most; negative for a score below the floor", |f| f.in_play.map(|span| span.max)),
    figure("floor", "The least that the game can have scored, computed without `points`", |f| f.floor),
    figure("ceiling", "The most that is plausible; needs a dumplog", |f| f.ceiling),
    figure("expected", "The best estimate; needs a dumplog", |f| f.expected),
    figure("discrepancy", "How far `points` lies outside `floor` to `ceiling`; negative below, 0 inside", |f| f.discrepancy),
    figure("minimum", "Ascensions: the least that any scores at this Sanctum depth under this ruleset", |f| f.minimum),
    figure("excess", "Ascensions: `points` less `minimum`", |f| f.excess),
    text("low_score", "`minimum`, `depth-only` or `low`", |g| g.low_score.map(Into::into)),
    text("excluded", "Why it is not ranked: `wizard`, `explore`, `mode`, `duplicate`, `scum`, `window` or `ruling`", |g| g.excluded.map(Into::into)),
    text("acknowledged", "The reason from `--acknowledge`, for a flagged game or a ruling", |g| g.acknowledged),
    text("death", "How it ended, in the game's words", |g| g.fields.death),
    text("while", "Why the hero was helpless", |g| g.fields.helpless),
    text("role", "The role's code", |g| g.fields.role),
    text("race", "The race's code", |g| g.fields.race),
    text("gender", "The final gender", |g| g.fields.gender),
    text("align", "The final alignment", |g| g.fields.align),
    text("gender0", "The starting gender", |g| g.fields.gender0),
    text("align0", "The starting alignment", |g| g.fields.align0),
    int("deathdnum", "The number of the last branch, which varies by build", |g| g.fields.deathdnum),
    int("deathlev", "The depth where it ended; negative on the Planes", |g| g.fields.deathlev),
    int("maxlvl", "The deepest depth outside the Quest", |g| g.fields.maxlvl),
    int("hp", "Hit points at the end", |g| g.fields.hp),
    int("maxhp", "Maximum hit points", |g| g.fields.maxhp),
    int("deaths", "Deaths, those survived included", |g| g.fields.deaths),
    int("turns", "Turns played", |g| g.fields.turns),
    int("realtime", "Seconds played", |g| g.fields.realtime),
    time("starttime", "The start, in UTC; null for a lone dumplog, whose clock has no time zone", |g| g.fields.starttime),
    time("endtime", "The end, in UTC", |g| g.fields.endtime),
    int("birthdate", "The first day, as YYYYMMDD in the server's time", |g| g.fields.birthdate),
    int("deathdate", "The last day", |g| g.fields.deathdate),
    int("uid", "The Unix user that ran the game", |g| g.fields.uid),
    bits("conduct", "The conducts kept, as bits", |g| g.fields.conduct),
    bits("achieve", "The achievements, as bits", |g| g.fields.achieve),
    bits("flags", "The mode and other flags, as bits", |g| g.fields.flags),
    keyed(("conducts", Kind::String, "The twelve conducts that all builds share, by name"), |g| g.fields.conduct.map(|bits| bits & 0xfff), |g| g.fields.conduct.map(Conduct::names).into()),
    keyed(("achievements", Kind::String, "The twelve achievements that all builds share, by name"), |g| g.fields.achieve.map(|bits| bits & 0xfff), |g| g.fields.achieve.map(Achievement::names).into()),
    text("conductX", "All conducts by name, as 3.7 and later log them", |g| g.fields.conduct_x),
    text("achieveX", "All achievements by name, likewise", |g| g.fields.achieve_x),
    text("server", "The `server` field", |g| g.fields.server),
    text("extra", "The line from its first unknown field to its last, as written", |g| g.fields.extra),
    made("vanquished", "The dumplog's vanquished list: `species=count`, comma-separated", vanquished),
    figure("typical", "What games with such a line usually score, computed without `points`", |f| f.typical),
    int("xplevel", "The experience level at the end, from the dumplog or the line's `xplevel`", experience_level),
    made("items", "The dumplog's items that scored: `kind:item=count=points`, comma-separated", items),
    int("logged_gold", "The line's own `gold` field, which reads 0 after a death that left bones", |g| g.fields.gold),
    text("logged_mode", "The line's own `mode` field", |g| g.fields.mode),
    text("ruling", "`disqualified` or `reinstated`, from `--acknowledge`", |g| g.ruling()),
    text("origin", "The name that `--servers` gives its server", |g| g.origin.as_ref().map(|origin| origin.name.as_str())),
]);

/// The columns as a Markdown table.
pub(crate) fn documentation() -> String {
    let rows = COLUMNS
        .iter()
        .map(|column| format!("| `{}` | {} | {} |\n", column.name, column.kind, column.holds));
    ["| Column | Type | Holds |\n|---|---|---|\n".to_owned()].into_iter().chain(rows).collect()
}
