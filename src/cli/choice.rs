use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};

use super::inputs::Inputs;
use super::reading::with_dumplog;
use super::{Status, note};
use crate::audit::Options;
use crate::audit::{Exclusion, Game};
use crate::settings::read_time;
use crate::text::wording::{commas, counted};

/// How many of several matches are named.
const SHOWN: usize = 8;

/// The flags that pick one game.
#[derive(Clone, clap::Args)]
pub(super) struct Choice {
    /// The game of this player, with its starttime if there are several
    #[arg(long, value_name = "NAME[:STARTTIME]")]
    game: Option<String>,
    /// The game on this line, of this file or server if there are several
    #[arg(long, value_name = "[FILE:]N")]
    line: Option<Place>,
}

/// A game's place, as the other commands print it.
#[derive(Clone)]
struct Place {
    /// The end of a log's path, or a server's name.
    file: Option<String>,
    line: i64,
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Place, &'static str> {
        let (file, line) = text.rsplit_once(':').unwrap_or(("", text));
        let line = line.parse().map_err(|_| "write a line's number, as 812 or xlogfile:812")?;
        Ok(Place { file: (!file.is_empty()).then(|| file.to_owned()), line })
    }
}

impl Place {
    fn holds(&self, game: &Game<&str>) -> bool {
        let is_in = |file: &str| {
            Path::new(game.source).ends_with(file.trim_start_matches("./")) || self.names(game)
        };
        game.line == Some(self.line) && self.file.as_deref().is_none_or(is_in)
    }

    /// Whether it gives the game's log or server in full.
    fn names(&self, game: &Game<&str>) -> bool {
        self.file.as_deref().is_some_and(|file| {
            file.trim_start_matches("./") == game.source.trim_start_matches("./")
                || game.origin.as_ref().is_some_and(|origin| origin.name == file)
        })
    }
}

/// The first few of the games that match best, and how many those are.
#[derive(Default)]
struct Matches {
    /// Whether their log is named in full, and whether the command prefers them.
    fit: (bool, bool),
    games: Vec<Game>,
    count: usize,
}

impl Matches {
    fn absorb(&mut self, later: Matches) {
        if later.fit > self.fit {
            *self = later;
        } else if later.fit == self.fit {
            self.games.extend(later.games.into_iter().take(SHOWN - self.games.len()));
            self.count += later.count;
        }
    }
}

impl Choice {
    fn is_given(&self) -> bool {
        self.game.is_some() || self.line.is_some()
    }

    fn matches(&self, game: &Game<&str>) -> bool {
        let is_named =
            |name: &str| game.fields.name.is_some_and(|own| own.eq_ignore_ascii_case(name));
        let started = |start: &str| {
            let start =
                start.parse().ok().or_else(|| Some(read_time(start, false).ok()?.timestamp()));
            // A lone dumplog has its start time only in its file name.
            start.is_some_and(|start: i64| {
                game.fields
                    .starttime
                    .map_or_else(|| game.source.contains(&start.to_string()), |own| own == start)
            })
        };
        let is_wanted = |wanted: &str| {
            is_named(wanted)
                || wanted
                    .split_once(':')
                    .is_some_and(|(name, start)| is_named(name) && started(start))
        };
        self.line.as_ref().is_none_or(|place| place.holds(game))
            && self.game.as_deref().is_none_or(is_wanted)
    }

    fn matches_in(&self, games: &[Game<&str>], prefer: impl Fn(&Game<&str>) -> bool) -> Matches {
        // The same game from a second log is no second choice, unless its line was asked for.
        let is_repeat =
            |game: &Game<&str>| game.excluded == Some(Exclusion::Duplicate) && self.line.is_none();
        let fit_of = |game: &Game<&str>| {
            (self.line.as_ref().is_some_and(|place| place.names(game)), prefer(game))
        };
        let mut all: Vec<&Game<&str>> =
            games.iter().filter(|game| self.matches(game) && !is_repeat(game)).collect();
        let fit = all.iter().map(|game| fit_of(game)).max().unwrap_or_default();
        all.retain(|game| fit_of(game) == fit);
        let games = all.iter().take(SHOWN).map(|game| game.owned()).collect();
        Matches { fit, games, count: all.len() }
    }

    /// The one game that matches and that `prefer` accepts, or else the one that matches.
    pub(super) fn pick(
        &self,
        inputs: &Inputs,
        options: &Options,
        prefer: impl Fn(&Game<&str>) -> bool + Sync,
    ) -> Result<(Game, Status)> {
        let (mut options, choice) = (options.clone(), self.clone());
        options.fetch_only(move |game: &Game<&str>| choice.matches(game));
        let mut found = Matches::default();
        let take = |later| {
            found.absorb(later);
            Ok(())
        };
        let status = inputs.stream(&options, |games| self.matches_in(games, &prefer), take)?;
        match found.count {
            0 if self.is_given() => bail!("no game matches --game or --line"),
            0 => bail!("the input holds no game"),
            1 => Ok((with_dumplog(found.games.remove(0))?, status)),
            _ => Err(ask_which(&found)),
        }
    }
}

fn ask_which(Matches { games, count, .. }: &Matches) -> anyhow::Error {
    for game in games {
        let (line, name) = (&game.fields, game.fields.name.as_deref().unwrap_or_default());
        let start = line.starttime.map(|start| format!(":{start}")).unwrap_or_default();
        let points = line.points.map(|points| counted(points, "point")).unwrap_or_default();
        note(format!("{}  {name}{start}  {points}", game.borrowed().place()));
    }
    let in_one_file = games.iter().all(|game| game.source == games[0].source);
    let line = if in_one_file { "N" } else { "FILE:N" };
    anyhow!("{} games match: pick one with --game NAME:STARTTIME or --line {line}", commas(*count))
}
