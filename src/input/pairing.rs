//! Decides which dumplog tells of a line's game. Pairing the wrong one would accuse an honest game.

use std::sync::Arc;

use super::open::label;
use super::shelf::{self, Entry, Loaded, QUARTER_HOUR, Shelf, short_name};
use crate::audit::{Finding, Game, Source, contradictions, reading};
use crate::game::{Dumplog, Line};

/// Below this, one player can have many games with the same turns and hit points.
const TELLING_TURNS: i64 = 500;

#[inline]
pub(super) fn pair(game: &mut Game<&str>, shelf: &Shelf) {
    if !shelf.is_empty() {
        match find(&game.fields, shelf) {
            Ok(source) => game.paired = Some(source),
            Err(note) => game.findings.extend(note),
        }
    }
}

/// The error is a note about a dumplog that was filed under the line but is of no use.
fn find(line: &Line<&str>, shelf: &Shelf) -> Result<Arc<Source>, Option<Finding>> {
    let name = line.name.unwrap_or_default();
    let mut note = None;
    let mut filed_under = |path: &str, loaded: Loaded, entry: Option<&Entry>| {
        let why = match loaded {
            Ok(source) if !is_same_player(line, &source.dumplog) => return None,
            Ok(source) if is_other_ending(line, &source.dumplog) => {
                "it tells of another ending".to_owned()
            }
            Ok(source) => {
                entry.inspect(|entry| entry.claim());
                return Some(source);
            }
            // A damaged dumplog that was given as an input keeps its own `unreadable` row.
            Err(why) if entry.is_none() || path.contains(name) => why,
            Err(_) => return None,
        };
        note.get_or_insert_with(|| reading::unusable_dumplog(path, why));
        None
    };
    let mut by_start: Vec<&Entry> = shelf.named_for(line.starttime).collect();
    by_start.sort_by_key(|entry| !entry.label.contains(name));
    if let Some(source) =
        by_start.into_iter().find_map(|entry| filed_under(&entry.label, entry.load(), Some(entry)))
    {
        return Ok(source);
    }
    let paths = shelf.templates.iter().flat_map(|template| template.paths(line));
    for path in paths.flat_map(|path| {
        ["", ".gz", ".xz", ".zst", ".bz2"].map(|suffix| with_suffix(&path, suffix))
    }) {
        if path.is_file()
            && let Some(source) =
                filed_under(&label(&path), shelf::load(&path, &label(&path)), None)
        {
            return Ok(source);
        }
    }
    for entry in shelf.named_for(line.endtime).chain(shelf.resembling(line)) {
        if let Some(source) = entry.load().ok().filter(|source| is_same_game(line, &source.dumplog))
        {
            entry.claim();
            return Ok(source);
        }
    }
    Err(note)
}

fn with_suffix(path: &std::path::Path, suffix: &str) -> std::path::PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn is_same_player(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    line.name
        .zip(dumplog.name.as_deref())
        .is_none_or(|(logged, shown)| short_name(logged) == short_name(shown))
}

/// Whether the two logs have the same start and end, time zone aside; `None` if either lacks them.
fn clocks_agree(line: &Line<&str>, dumplog: &Dumplog) -> Option<bool> {
    let clock = dumplog.clock?;
    let agrees = |logged: i64, shown: chrono::NaiveDateTime| {
        let offset = shown.and_utc().timestamp().saturating_sub(logged);
        offset % QUARTER_HOUR == 0 && offset.unsigned_abs() <= 14 * 3600
    };
    Some(agrees(line.starttime?, clock.began) && agrees(line.endtime?, clock.ended))
}

/// A recovered game ends twice, and two games can begin in one second. The later dumplog then
/// replaces the earlier one under the same name.
fn is_other_ending(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let closing = &dumplog.closing;
    let is_instant =
        line.starttime.zip(line.endtime).is_some_and(|(start, end)| end.abs_diff(start) < 10)
            && closing.turns <= 10;
    let went_elsewhere = match clocks_agree(line, dumplog) {
        Some(agree) => !agree,
        None => {
            line.turns.is_some_and(|turns| turns != closing.turns)
                && line.points != Some(closing.points.value)
        }
    };
    let beside_points = Line { points: None, ..line.clone() };
    went_elsewhere && !contradictions(line, dumplog).is_empty()
        || is_instant && !contradictions(&beside_points, dumplog).is_empty()
}

/// The stricter test, for a dumplog whose file name does not tie it to the line.
fn is_same_game(line: &Line<&str>, dumplog: &Dumplog) -> bool {
    let closing = &dumplog.closing;
    let is_telling = closing.turns >= TELLING_TURNS
        && line.turns == Some(closing.turns)
        && line.maxhp == Some(closing.maxhp);
    let same_hero = line.role == dumplog.role.map(|role| role.code());
    is_same_player(line, dumplog)
        && match clocks_agree(line, dumplog) {
            Some(agree) => agree && !is_other_ending(line, dumplog),
            // Only a win is rare enough to be told without its score.
            None => {
                contradictions(line, dumplog).is_empty()
                    || is_telling && same_hero && line.death == Some("ascended")
            }
        }
}
