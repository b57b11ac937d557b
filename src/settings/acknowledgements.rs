//! What an admin has decided about games and players.

#[cfg(feature = "files")]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod amend;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashMap;
use serde::Deserialize;
use toml::Spanned;

use crate::settings::{self, SettingsError, without_secrets};
#[cfg(feature = "files")]
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use amend::{Amended, Amendment, Subject};

/// The games that an admin has looked at, and the rulings on games and players. Such games keep
/// their findings but set no exit status.
#[derive(Clone, Debug, Default)]
pub struct Acknowledgements {
    pub(crate) by_start: HashMap<i64, Vec<Decision>>,
    /// By line; a lone dumplog has none.
    pub(crate) by_place: HashMap<Option<i64>, Vec<Decision>>,
    pub(crate) by_player: HashMap<String, Decision>,
    pub(crate) has_rulings: bool,
    is_given: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(default, alias = "games")]
    game: Vec<Spanned<Decision>>,
    #[serde(default, alias = "players")]
    player: Vec<Spanned<Player>>,
}

/// Of two that cover one game, the greater holds.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Sanction {
    /// The findings have been seen, and no rank changes.
    #[default]
    Acknowledged,
    Reinstated,
    Disqualified,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Decision {
    pub name: Option<String>,
    starttime: Option<Spanned<toml::Value>>,
    pub source: Option<String>,
    pub line: Option<i64>,
    pub points: Option<i64>,
    #[serde(default)]
    pub ruling: Sanction,
    pub reason: String,
    /// Whether it has borne on a game.
    #[serde(skip)]
    pub used: Arc<AtomicBool>,
    /// Whether its line is a repeat, whose first row it does not reach.
    #[serde(skip)]
    pub is_void: Arc<AtomicBool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Player {
    name: String,
    ruling: Sanction,
    reason: String,
}

impl Acknowledgements {
    /// Reads an acknowledgement file, as docs/tournaments.md describes it.
    pub fn from_toml(text: &str) -> Result<Acknowledgements, SettingsError> {
        let file: File = settings::read(text)?;
        let mut all = Acknowledgements::default();
        for game in file.game {
            let (span, game) = (game.span(), game.into_inner().with_plain_source());
            let start = game.start(text)?;
            let added = all.add_game(game, start);
            added.map_err(|fault| SettingsError::at(text, span, fault))?;
        }
        for player in file.player {
            let span = player.span();
            let added = all.add_player(player.into_inner());
            added.map_err(|fault| SettingsError::at(text, span, fault))?;
        }
        let has_rulings = all.decisions().any(|decision| decision.ruling != Sanction::Acknowledged);
        Ok(Acknowledgements { has_rulings, is_given: true, ..all })
    }

    /// Whether they come from a file, even an empty one.
    pub(crate) fn is_given(&self) -> bool {
        self.is_given
    }

    fn add_game(&mut self, game: Decision, start: Option<i64>) -> Result<(), &'static str> {
        let others = match (&game.name, start, &game.source) {
            _ if game.reason.trim().is_empty() => return Err("`reason` is empty"),
            (Some(_), Some(start), _) => self.by_start.entry(start).or_default(),
            (_, _, Some(_)) => self.by_place.entry(game.line).or_default(),
            _ => return Err("a game needs `name` and `starttime`, or `source` and its `line`"),
        };
        if others.iter().any(|other| other.contradicts(&game)) {
            return Err("an earlier entry has another ruling on this game");
        }
        others.push(game);
        Ok(())
    }

    fn add_player(&mut self, player: Player) -> Result<(), &'static str> {
        if player.name.is_empty() {
            return Err("`name` is empty");
        }
        if player.reason.trim().is_empty() {
            return Err("`reason` is empty");
        }
        match self.by_player.insert(player.name.clone(), player.into()) {
            Some(_) => Err("an earlier entry has a ruling on this player"),
            None => Ok(()),
        }
    }

    /// The names or sources of the acknowledgements that no flagged game has matched, which may be
    /// mistyped.
    pub(crate) fn unused(&self) -> Vec<&str> {
        self.unused_with(Sanction::Acknowledged)
    }

    /// A sentence about those.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn unmatched_acknowledgements(&self) -> Option<String> {
        let names = Some(self.unused()).filter(|names| !names.is_empty())?;
        Some(format!("no flagged game matches what is acknowledged for {}", names.join(", ")))
    }

    /// A sentence about the rulings that have borne on no game.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn unmatched_rulings(&self) -> Option<String> {
        let kinds = [
            (Sanction::Disqualified, "no game matches what is disqualified"),
            (Sanction::Reinstated, "no flagged game matches what is reinstated"),
        ];
        let clauses = kinds.into_iter().filter_map(|(ruling, words)| {
            let names = self.unused_with(ruling);
            (!names.is_empty()).then(|| format!("{words} for {}", names.join(", ")))
        });
        let is_void = |decision: &&Decision| {
            decision.ruling == Sanction::Disqualified && decision.is_void.load(Ordering::Relaxed)
        };
        let mut void: Vec<String> = self.decisions().filter(is_void).map(Decision::place).collect();
        void.sort_unstable();
        let void = (!void.is_empty()).then(|| {
            let places = void.join(", ");
            format!("{places} only repeats an earlier row: disqualify that game by `name` and `starttime`")
        });
        clauses.chain(void).reduce(|first, second| format!("{first}; {second}"))
    }

    fn unused_with(&self, ruling: Sanction) -> Vec<&str> {
        let mut names: Vec<&str> = (self.decisions())
            .filter(|decision| decision.ruling == ruling && !decision.used.load(Ordering::Relaxed))
            .filter_map(|decision| decision.name.as_deref().or(decision.source.as_deref()))
            .collect();
        names.sort_unstable();
        names
    }

    fn decisions(&self) -> impl Iterator<Item = &Decision> {
        let on_games = self.by_start.values().chain(self.by_place.values()).flatten();
        on_games.chain(self.by_player.values())
    }
}

impl From<Player> for Decision {
    fn from(Player { name, ruling, reason }: Player) -> Decision {
        Decision { name: Some(name), ruling, reason, ..Decision::default() }
    }
}

impl Decision {
    /// `text` is the file's, to place a fault.
    fn start(&self, text: &str) -> Result<Option<i64>, SettingsError> {
        let start = self.starttime.as_ref().map(|start| {
            start.get_ref().as_integer().map_or_else(|| settings::time(text, start, false), Ok)
        });
        start.transpose()
    }

    /// Takes `xlogfile:812`, as the other commands print a place. A game's source has no secrets.
    fn with_plain_source(self) -> Decision {
        let place = self.source.as_deref().filter(|_| self.line.is_none());
        let parts = place.and_then(|place| place.rsplit_once(':'));
        let parts = parts.and_then(|(file, line)| Some((Some(file), Some(line.parse().ok()?))));
        let (source, line) = parts.unwrap_or((self.source.as_deref(), self.line));
        Decision { source: source.map(|source| without_secrets(source).to_string()), line, ..self }
    }

    fn place(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        self.source.clone().unwrap_or_default() + &line
    }

    fn contradicts(&self, other: &Decision) -> bool {
        self.ruling != other.ruling
            && self.ruling.min(other.ruling) != Sanction::Acknowledged
            && (&self.name, &self.source, self.line, self.points)
                == (&other.name, &other.source, other.line, other.points)
    }
}
