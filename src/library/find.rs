//! Finding one game, to explain it or to settle a claim about it.

use std::io;
use std::path::Path;
use std::str::FromStr;

use super::{Error, Partial};
use crate::audit::{Exclusion, Game, Options};
use crate::explain::{Claim, Ruling};
use crate::input::Coverage;
use crate::saved::{Sources, reunite};
use crate::settings::read_time;
use crate::text::wording::{commas, counted};

/// How many of several matches are named.
const SHOWN: usize = 8;

/// Which game is meant. The default fits every game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Choice {
    /// Its player as `NAME`, or with its start as `NAME:STARTTIME`.
    pub game: Option<String>,
    /// Its line.
    pub line: Option<Place>,
}

/// The one game that fits `choice`, for [`Receipt::of`](crate::Receipt::of). No other game's
/// dumplog is downloaded.
///
/// ```
/// let mut choice = nhaudit::Choice::default();
/// choice.line = Some("xlogfile:7".parse()?);
/// let game = nhaudit::find_game(&["fixtures/server"], &nhaudit::Options::default(), &choice)?;
/// assert_eq!(game.line, Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_game(
    paths: &[impl AsRef<Path>],
    options: &Options,
    choice: &Choice,
) -> Result<Game, Error> {
    settled(choice.find(paths, options)?)
}

/// Judges a low-score claim about the game that fits `choice`, or of several about the only win.
/// With an `xlogfile`, the game is that of the dumplog in `paths`, paired with its line there.
///
/// ```
/// use nhaudit::{Choice, Claim, Options, Outcome};
///
/// let dumplog = ["fixtures/server/dumplogs/pqr/1677770021.txt"];
/// let (options, choice) = (Options::default(), Choice::default());
/// let answer = nhaudit::verify(&dumplog, None, &options, &choice, Claim::Minimum)?;
/// assert_eq!(answer.outcome, Outcome::Upheld);
/// # Ok::<(), nhaudit::Error>(())
/// ```
pub fn verify(
    paths: &[impl AsRef<Path>],
    xlogfile: Option<&Path>,
    options: &Options,
    choice: &Choice,
    claim: Claim,
) -> Result<Ruling, Error> {
    settled(choice.verify(paths, xlogfile, options, claim)?)
}

/// What came of a search, and what there is to say of its inputs.
pub(crate) type Found<T> = (Result<T, Error>, Coverage);

/// A result from part of the evidence could be taken for one from all of it.
fn settled<T>((result, coverage): Found<T>) -> Result<T, Error> {
    Partial::from(coverage).whole().and(result)
}

/// A game's place as the program prints it, parsed from `812` or `xlogfile:812`.
#[derive(Clone, Debug)]
pub struct Place {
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
    /// Whether a game or a line was asked for.
    is_asked: bool,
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

    /// The one game, with its dumplog if it comes from a saved audit.
    fn into_game(self) -> Result<Game, Error> {
        let message = match &self.games[..] {
            [] if self.is_asked => "no game matches --game or --line".to_owned(),
            [] => "the input holds no game".to_owned(),
            [only] => {
                let mut game = only.borrowed();
                reunite(&mut game).map_err(|why| io::Error::other(format!("{why:#}")))?;
                return Ok(game.owned());
            }
            [first, rest @ ..] => {
                let line = if rest.iter().all(|game| game.source == first.source) {
                    "N"
                } else {
                    "FILE:N"
                };
                let count = commas(self.count);
                format!("{count} games match: pick one with --game NAME:STARTTIME or --line {line}")
            }
        };
        Err(Error::NoSingleGame { message, candidates: self.games.iter().map(describe).collect() })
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
        Matches { fit, games, count: all.len(), is_asked: self.is_given() }
    }

    /// The games that match and that `prefer` accepts, or else those that match.
    fn search(
        &self,
        sources: Sources,
        options: &Options,
        prefer: impl Fn(&Game<&str>) -> bool + Sync,
    ) -> io::Result<(Matches, Coverage)> {
        let (mut options, choice) = (options.clone(), self.clone());
        options.fetch_only(move |game: &Game<&str>| choice.matches(game));
        let mut found = Matches { is_asked: self.is_given(), ..Matches::default() };
        let take = |later| {
            found.absorb(later);
            Ok(())
        };
        let (coverage, result) =
            sources.run(&options, |games| self.matches_in(games, &prefer), take);
        result.map(|()| (found, coverage))
    }

    pub(crate) fn find(
        &self,
        paths: &[impl AsRef<Path>],
        options: &Options,
    ) -> io::Result<Found<Game>> {
        let (matches, coverage) = self.search(Sources::open(paths, options), options, |_| false)?;
        Ok((matches.into_game(), coverage))
    }

    pub(crate) fn verify(
        &self,
        paths: &[impl AsRef<Path>],
        xlogfile: Option<&Path>,
        options: &Options,
        claim: Claim,
    ) -> io::Result<Found<Ruling>> {
        let refusal = |why| io::Error::new(io::ErrorKind::InvalidInput, why);
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).chain(xlogfile).collect();
        let sources = Sources::open(&paths, options);
        if xlogfile.is_some() && !sources.saved.is_empty() {
            return Err(refusal(
                "a dumplog cannot be held against a saved audit: give --xlogfile the log itself",
            ));
        }
        let (matches, coverage) = self.search(sources, options, |game| match xlogfile {
            Some(_) => {
                game.line.is_none()
                    || game.dumplog().is_some()
                    || game.findings.iter().any(|finding| finding.code == "unusable-dumplog")
            }
            None => game.is_ascension(),
        })?;
        let (_, is_preferred) = matches.fit;
        if xlogfile.is_some() && !is_preferred && !self.is_given() {
            return Ok((
                Err(refusal("no dumplog was read to hold against the xlogfile").into()),
                coverage,
            ));
        }
        let answer = |game: Game| match Ruling::on(&game, claim) {
            answer if xlogfile.is_some() && game.line.is_none() && game.dumplog().is_some() => {
                answer.without_its_line()
            }
            answer => answer,
        };
        Ok((matches.into_game().map(answer), coverage))
    }
}

fn describe(game: &Game) -> String {
    let (line, name) = (&game.fields, game.fields.name.as_deref().unwrap_or_default());
    let start = line.starttime.map(|start| format!(":{start}")).unwrap_or_default();
    let points = line.points.map(|points| counted(points, "point")).unwrap_or_default();
    format!("{}  {name}{start}  {points}", game.borrowed().place())
}
