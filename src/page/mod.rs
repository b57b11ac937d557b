//! What the checker page in `web/` asks of the engine: files and forms in, HTML out.
//!
//! Every error is a sentence for the page's user. All text from a log is escaped.

mod calculator;
mod evidence;
mod game;

use askama::Template;
use foldhash::HashMap;
use serde::Deserialize;

pub use calculator::{calculate, choices, tables};

use crate::audit::Game;
use crate::audit::Options;
use crate::columns::{TextFormat, TextWriter};
use crate::explain::Claim;
use crate::report::html::{Digest, GameList, Places, Roster, Sections, Totals};
use evidence::Exhibits;
use game::GameView;

/// More games than an xlogfile within the limit has. A logfile's lines are shorter.
const LISTED: usize = 300_000;

/// The logs that a user has handed in, and their audit.
pub struct Checker {
    evidence: Exhibits,
    options: Options,
    claim: Option<Claim>,
    places: Places,
    /// The listed games, by their addresses.
    rows: HashMap<String, u64>,
}

/// The form's fields, in which an empty one is left to the logs.
#[derive(Deserialize)]
struct Settings {
    ruleset: String,
    claim: String,
}

#[derive(Template)]
#[template(path = "outcome.html")]
struct Checked<'a> {
    is_unmatched: bool,
    games: Vec<String>,
    overview: Option<(Totals, &'a GameList<'a>, Sections)>,
}

impl Checker {
    /// The most bytes that the files of one check may have together.
    pub const LIMIT: usize = 100_000_000;

    /// Starts a check. `settings` is a JSON object with the texts `ruleset` and `claim`.
    pub fn new(settings: &str) -> Result<Checker, String> {
        let Settings { ruleset, claim } = form(settings)?;
        let claim = Some(claim.trim()).filter(|claim| !claim.is_empty()).map(str::parse);
        let claim = claim.transpose().map_err(|why| format!("The claim cannot be read: {why}."))?;
        let ruleset = (!ruleset.is_empty()).then(|| calculator::choice(&ruleset)).transpose()?;
        let options = Options { ruleset, ..Options::default() };
        let (evidence, places, rows) = Default::default();
        Ok(Checker { evidence, options, claim, places, rows })
    }

    /// Whether a file is a dumplog, and not a file of lines. It is an error to be neither.
    pub fn is_dumplog(name: &str, bytes: &[u8]) -> Result<bool, String> {
        let mut evidence = Exhibits::default();
        evidence.add(name, bytes)?;
        Ok(!evidence.dumplogs.is_empty())
    }

    /// Hands in a file or, with an empty name, pasted text.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.evidence.add(name, bytes)
    }

    /// Audits what was handed in: one game in full, and many as a summary with lists. `progress`
    /// hears what share is done.
    pub fn check(&mut self, progress: impl FnMut(f64)) -> String {
        let (mut digest, mut roster, mut count) = (Digest::default(), Roster::default(), 0);
        let has_one_dumplog = self.evidence.dumplogs.len() == 1;
        // The first line, in case it is the only one, and the game of an only dumplog.
        let (mut first, mut featured): (Option<Game>, Option<Game>) = (None, None);
        let skipped = self.evidence.audit(&self.options, progress, |games| {
            digest.absorb(Digest::of(games));
            roster.absorb(Roster::of(games, LISTED), LISTED);
            count += games.iter().filter(|game| game.line.is_some()).count();
            first = first.take().or_else(|| games.first().map(Game::owned));
            let has_dumplog = |game: &&Game<&str>| game.dumplog().is_some() || game.line.is_none();
            let found = games.iter().filter(|_| has_one_dumplog).find(has_dumplog);
            featured = featured.take().or_else(|| found.map(Game::owned));
        });
        digest.summary.lines_without_game = skipped;
        self.places = std::mem::take(&mut digest.places);
        let is_few = count <= 1 && self.evidence.dumplogs.len() <= 1 && first.is_some();
        let mut games: Vec<&Game> =
            featured.iter().chain(first.iter().filter(|_| is_few)).collect();
        games.dedup();
        let named: Vec<&Game> = digest.named().collect();
        let list = GameList::on_request(&roster, LISTED, &named, &self.places);
        let is_lone = |game: &Game| game.line.is_none() && game.dumplog().is_some();
        let outcome = Checked {
            is_unmatched: count > 0 && featured.as_ref().is_some_and(is_lone),
            games: games.into_iter().map(|game| self.view(game)).collect(),
            overview: (!is_few)
                .then(|| (Totals::of(&digest), &list, Sections::for_checker(&digest, &list))),
        };
        let html = outcome.to_string();
        self.rows = list.into_addresses();
        html
    }

    /// The game that has this address in the last check's list. The logs are audited again for it,
    /// since whole games would take several times their room.
    pub fn open(&self, address: &str) -> Option<String> {
        let (row, mut found) = (*self.rows.get(address)?, None);
        let take = |games: &[Game<&str>]| {
            found =
                found.take().or_else(|| games.iter().find(|it| it.row() == row).map(Game::owned));
        };
        self.evidence.audit(&self.options, |_| {}, take);
        found.map(|game| self.view(&game))
    }

    /// Every game as a row of CSV, as `audit --format csv` prints it.
    pub fn csv(&self, progress: impl FnMut(f64)) -> std::io::Result<Vec<u8>> {
        let mut writer = TextWriter::for_games(Vec::new(), TextFormat::Csv)?;
        let mut written = Ok(());
        self.evidence.audit(&self.options, progress, |games| {
            if written.is_ok() {
                let rows = TextFormat::Csv.games(&games.iter().collect::<Vec<_>>());
                written = rows.and_then(|rows| writer.write(&rows));
            }
        });
        written.and_then(|()| writer.finish())
    }

    fn view(&self, game: &Game) -> String {
        GameView::of(game, self.claim, &self.evidence, &self.places).to_string()
    }
}

fn form<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|fault| format!("The form cannot be read: {fault}."))
}
