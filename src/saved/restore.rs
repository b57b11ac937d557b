//! A saved audit's rows as games again.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::Saved;
use super::cells::Cells;
use crate::audit::{Game, Judge, Source, pairing, recognise};
use crate::columns::Column;
use crate::game::Dumplog;
use crate::input::read_text;

/// The most games that are handed over at once: few, so that they stay in the processor's cache.
const BATCH: usize = 1024;

impl Saved {
    /// Hands over one group's games in batches, with `columns` put back into them.
    pub(super) fn games(
        &self,
        group: usize,
        columns: &[&'static Column],
        mut each: impl FnMut(Vec<Game<&str>>),
    ) -> Result<()> {
        let mut frame = self.group(group, columns)?;
        frame.rechunk_mut();
        let filled = columns.iter().zip(frame.columns());
        let filled: Vec<_> = (filled.filter(|(_, values)| values.null_count() < frame.height()))
            .filter_map(|(column, values)| Some((column.name, column.set?, Cells::of(values))))
            .collect();
        for start in (0..frame.height()).step_by(BATCH) {
            let mut games = Vec::with_capacity(BATCH);
            for row in start..frame.height().min(start + BATCH) {
                let mut game = Game::default();
                for (name, set, cells) in &filled {
                    if cells.stored(row).is_some_and(|value| set(&mut game, value).is_none()) {
                        bail!("`{name}` holds an unknown value: a later nhaudit may read it");
                    }
                }
                games.push(game);
            }
            each(games);
        }
        Ok(())
    }
}

/// Gives a game from a saved audit what a receipt needs and no audit holds: its dumplog, and which
/// of its ruleset's rulebooks fits it.
pub(crate) fn reunite(game: &mut Game<&str>) -> Result<()> {
    if let Some(path) = game.restored.as_ref().and(game.dumplog_path()).map(str::to_owned) {
        let dumplog = read_again(game, &path).with_context(|| {
            format!(
                "a saved audit does not hold the game's dumplog, so name the log and --dumplogs \
                 instead; {path} cannot be used"
            )
        })?;
        (game.paired, game.restored) = (Some(Arc::new(Source { path, dumplog })), None);
    }
    let saved = game.clone();
    let mut trial =
        Game { line: saved.line, fields: saved.fields, paired: saved.paired, ..Game::default() };
    Judge { variant: saved.variant, ruleset: saved.ruleset, low_score: 0 }.judge(&mut trial, None);
    if trial.ruleset == game.ruleset {
        game.edition = trial.edition;
    }
    Ok(())
}

fn read_again(game: &Game<&str>, path: &str) -> Result<Dumplog> {
    // The user has not named it, so it is not fetched.
    if !Path::new(path).is_file() {
        bail!("it is no file here");
    }
    let dumplog = recognise::dumplog(&read_text(Path::new(path))?)?;
    if let Some(why) = pairing::objection(&game.fields, &dumplog) {
        bail!("{why}");
    }
    Ok(dumplog)
}
