//! The games that a command's paths hold, be they logs or saved audits.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};

use super::inputs::Inputs;
use super::{Status, note};
use crate::audit::Options;
use crate::audit::recognise;
use crate::audit::{Exclusion, Game, Identity, Judge, LowScore, Repeats, Source, Verdict, pairing};
use crate::game::Dumplog;
use crate::input::read_text;
use crate::saved::{Saved, is_saved_audit};

impl Inputs {
    /// Opens the saved audits among the paths, and returns them and the rest.
    pub(super) fn split(&self, options: &Options) -> Result<(Vec<Saved>, Inputs)> {
        let (mut saved, mut logs) = (Vec::new(), Vec::new());
        for path in &self.paths {
            // A URL is downloaded whole only if its name says that it is an audit.
            let before_query = path.to_str().and_then(|url| url.split_once('?'));
            let name = before_query.map_or(path.as_path(), |(name, _)| Path::new(name));
            let is_named = ["parquet", "arrow", "feather", "ipc"].iter().any(|extension| {
                name.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
            });
            let file = if is_named { self.local(path, options)? } else { path.clone() };
            match is_saved_audit(&file) {
                Some(format) => saved.push(Saved::open(&file, format)?),
                None => logs.push(path.clone()),
            }
        }
        Ok((saved, self.only(logs)))
    }

    /// Calls `make` on each batch of games, on any thread, and then `take` on its results, in order.
    /// The games of saved audits come after those of logs.
    pub(super) fn stream<P: Send>(
        &self,
        options: &Options,
        make: impl Fn(&[Game<&str>]) -> P + Sync,
        mut take: impl FnMut(P) -> io::Result<()> + Send,
    ) -> io::Result<Status> {
        let (saved, logs) = self.split(options).map_err(as_io)?;
        let repeats = Mutex::new(Repeats::default());
        let seen = || repeats.lock().unwrap_or_else(PoisonError::into_inner);
        let make_and_remember = |games: &[Game<&str>]| {
            if !saved.is_empty() {
                mark_repeats(&mut seen(), &mut games.to_vec());
            }
            make(games)
        };
        let mut status = Status::Clean;
        if !logs.paths.is_empty() || !options.servers.is_empty() {
            status = logs.report(
                &logs.read(options, |plan| plan.run(options, make_and_remember, &mut take))?,
            );
        } else if !saved.is_empty() && self.judges() && !self.quiet {
            note(
                "a saved audit keeps its verdicts: --dumplogs, --variant and --ruleset apply only to logs",
            );
        }
        for audit in &saved {
            let each = |games: Vec<Game<&str>>| {
                let mut games: Vec<_> =
                    games.into_iter().map(|game| self.recount(game, options)).collect();
                mark_repeats(&mut seen(), &mut games);
                Ok(take(make(&games))?)
            };
            audit.games(each).map_err(as_io)?;
        }
        Ok(status)
    }

    fn judges(&self) -> bool {
        !self.dumplogs.is_empty() || self.variant.is_some() || self.ruleset.is_some()
    }

    /// A saved game under the flags that say which games count. Without them it counts as it did.
    fn recount<'a>(&self, mut game: Game<&'a str>, options: &'a Options) -> Game<&'a str> {
        let has_rules =
            self.rules.is_some() || self.year.is_some() || self.from.or(self.to).is_some();
        if self.acknowledge.is_some() {
            (game.acknowledged, game.reinstated) = (None, false);
            if game.excluded == Some(Exclusion::Ruling) {
                game.excluded = options.tournament.excludes(&game);
            }
        }
        if has_rules && game.verdict != Verdict::Unreadable {
            let by_rules = options.tournament.excludes(&game);
            game.excluded = match game.excluded {
                kept @ Some(Exclusion::Duplicate | Exclusion::Ruling) => {
                    by_rules.filter(|&reason| reason < Exclusion::Duplicate).or(kept)
                }
                _ => by_rules,
            };
        }
        options.acknowledgements.apply(&mut game);
        let is_judged = game.figures.in_play.is_some() && game.verdict != Verdict::Impossible;
        if game.is_ascension() && is_judged && matches!(game.low_score, None | Some(LowScore::Low))
        {
            game.low_score =
                (game.fields.points < Some(options.low_score)).then_some(LowScore::Low);
        }
        game
    }
}

/// Excludes the games that another input has had, and leaves their verdicts as they were saved.
fn mark_repeats(repeats: &mut Repeats, games: &mut [Game<&str>]) {
    for game in games {
        let (verdict, findings) = (game.verdict, game.findings.len());
        game.identity = Identity::of(game);
        repeats.mark(std::slice::from_mut(game));
        game.verdict = verdict;
        game.findings.truncate(findings);
    }
}

/// Keeps an I/O error what it is, so that a closed pipe still ends the program quietly.
pub(super) fn as_io(fault: anyhow::Error) -> io::Error {
    match fault.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(kind) => io::Error::new(kind, format!("{fault:#}")),
        None => io::Error::other(format!("{fault:#}")),
    }
}

/// Gives a game from a saved audit what a receipt needs and no audit holds: its dumplog, and which
/// of its ruleset's rulebooks fits it.
pub(super) fn with_dumplog(mut game: Game) -> Result<Game> {
    if let Some(source) = game.paired.take_if(|source| source.dumplog == Dumplog::default()) {
        let path = source.path.clone();
        let dumplog = read_again(&game, &path).with_context(|| {
            format!(
                "a saved audit does not hold the game's dumplog, so name the log and --dumplogs \
                 instead; {path} cannot be used"
            )
        })?;
        game.paired = Some(Arc::new(Source { path, dumplog }));
    }
    let saved = game.borrowed();
    let mut trial =
        Game { line: saved.line, fields: saved.fields, paired: saved.paired, ..Game::default() };
    Judge { variant: saved.variant, ruleset: saved.ruleset, low_score: 0 }.judge(&mut trial, None);
    if trial.ruleset == game.ruleset {
        game.edition = trial.edition;
    }
    Ok(game)
}

fn read_again(game: &Game, path: &str) -> Result<Dumplog> {
    // The user has not named it, so it is not fetched.
    if !Path::new(path).is_file() {
        bail!("it is no file here");
    }
    let dumplog = recognise::dumplog(&read_text(Path::new(path))?)?;
    if let Some(why) = pairing::objection(&game.borrowed().fields, &dumplog) {
        bail!("{why}");
    }
    Ok(dumplog)
}
