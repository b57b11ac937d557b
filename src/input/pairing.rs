//! Finds each line's dumplog.

use std::sync::Arc;

use super::open::label;
use super::shelf::{self, Entry, Loaded, Shelf};
use crate::audit::pairing::{is_other_ending, is_same_game, is_same_player};
use crate::audit::{Finding, Game, Source, reading};
use crate::game::Line;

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
