use anyhow::{Result, bail};

use super::inputs::Inputs;
use super::{Status, note};
use crate::audit::{Exclusion, Game};
use crate::auditor::Options;
use crate::settings::read_time;
use crate::text::wording::{commas, counted};

/// The flags that pick one game.
#[derive(clap::Args)]
pub(super) struct Choice {
    /// The game of this player, with its starttime if there are several
    #[arg(long, value_name = "NAME[:STARTTIME]")]
    game: Option<String>,
    /// The game on this line
    #[arg(long, value_name = "N")]
    line: Option<i64>,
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
        self.line.is_none_or(|line| game.line == Some(line))
            && self.game.as_deref().is_none_or(is_wanted)
    }

    /// The one game that matches and that `prefer` accepts, or else the one that matches.
    pub(super) fn pick(
        &self,
        inputs: &Inputs,
        options: &Options,
        prefer: impl Fn(&Game<&str>) -> bool + Sync,
    ) -> Result<(Game, Status)> {
        const SHOWN: usize = 8;
        // The first few, and how many: of the matches, and of the preferred ones.
        let mut found: [(Vec<Game>, usize); 2] = Default::default();
        let make = |games: &[Game<&str>]| {
            // The same game from a second log is no second choice, unless its line was asked for.
            let is_repeat = |game: &Game<&str>| {
                game.excluded == Some(Exclusion::Duplicate) && self.line.is_none()
            };
            let all: Vec<&Game<&str>> =
                games.iter().filter(|game| self.matches(game) && !is_repeat(game)).collect();
            let preferred = all.iter().copied().filter(|game| prefer(game)).collect();
            [all, preferred].map(|games| {
                (games.iter().take(SHOWN).map(|game| game.owned()).collect::<Vec<_>>(), games.len())
            })
        };
        let take = |parts: [(Vec<Game>, usize); 2]| {
            for ((kept, total), (games, count)) in found.iter_mut().zip(parts) {
                kept.extend(games.into_iter().take(SHOWN - kept.len()));
                *total += count;
            }
            Ok(())
        };
        let status = inputs.stream(options, make, take)?;
        let [all, preferred] = found;
        let (mut games, count) = if preferred.1 > 0 { preferred } else { all };
        match count {
            0 if self.is_given() => bail!("no game matches --game or --line"),
            0 => bail!("the input holds no game"),
            1 => Ok((games.remove(0), status)),
            _ => {
                for game in &games {
                    let (line, name) =
                        (&game.fields, game.fields.name.as_deref().unwrap_or_default());
                    let start = line.starttime.map(|start| format!(":{start}")).unwrap_or_default();
                    let points =
                        line.points.map(|points| counted(points, "point")).unwrap_or_default();
                    note(format!("{}  {name}{start}  {points}", game.borrowed().place()));
                }
                bail!(
                    "{} games match: pick one with --game NAME:STARTTIME or --line N",
                    commas(count)
                )
            }
        }
    }
}
