//! The audit of text that is already in memory. Every way into nhaudit comes through here.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::{Log, Options, Tail, lines};
use crate::audit::recognise;
use crate::audit::{Exclusion, Game, Identity, Judge, LowScore, Repeats, Source, pairing, reading};
use crate::game::{Named, Variant};
use crate::parse::{Damage, Layout};
use crate::text::{normalised, without_bom};

/// What the games of a text with no file are said to come from.
const LINE_SOURCE: &str = "xlogfile";
const DUMPLOG_SOURCE: &str = "dumplog";

/// Audits a line, a dumplog's text or both, with no files and no threads.
///
/// Text that cannot be read gives an `unreadable` game, which says why.
///
/// ```
/// use nhaudit::{Auditor, Claim, Options, Outcome, Receipt, Ruling, Verdict};
///
/// let options = Options::default();
/// let game = Auditor::new(&options).line("version=3.4.3:points=24400:maxlvl=45:death=ascended");
/// assert_eq!(game.verdict, Verdict::Consistent);
/// assert_eq!(Receipt::of(&game).points, Some(24_400));
/// assert_eq!(Ruling::on(&game, Claim::Minimum).outcome, Outcome::CannotTell);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Auditor<'a> {
    pub(crate) options: &'a Options,
    variant: Option<Named<Variant, &'a str>>,
}

/// The games that [`Auditor::remember`] has seen, in some twenty bytes each.
#[derive(Default)]
pub struct Memory {
    repeats: Repeats,
    lines: i64,
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").field("lines", &self.lines).finish_non_exhaustive()
    }
}

impl<'a> Auditor<'a> {
    /// An auditor with these choices. Those that name files or threads do not bear on it.
    pub fn new(options: &'a Options) -> Auditor<'a> {
        Auditor { options, variant: options.variant.as_ref().map(Named::borrowed) }
    }

    /// The same auditor for one server's logs, if the servers file names its variant.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn for_variant(self, variant: Option<&'a Named<Variant>>) -> Auditor<'a> {
        Auditor { variant: variant.map(Named::borrowed).or(self.variant), ..self }
    }

    /// Audits one line of an xlogfile, logfile or record file.
    pub fn line(&self, line: &str) -> Game {
        self.line_with(line, |_| {})
    }

    /// Audits a dumplog, as text or HTML.
    pub fn dumplog(&self, dumplog: &str) -> Game {
        self.lone_dumplog(DUMPLOG_SOURCE, &load(dumplog)).owned()
    }

    /// Audits a line against its dumplog. One that is damaged, or tells of another game, is set
    /// aside with a note.
    pub fn paired(&self, line: &str, dumplog: &str) -> Game {
        self.line_with(line, |game| {
            let source = load(dumplog).and_then(|source| {
                pairing::objection(&game.fields, &source.dumplog)
                    .map_or(Ok(source), |why| Err(why.to_owned()))
            });
            match source {
                Ok(source) => game.paired = Some(source),
                Err(why) => game.findings.push(reading::unusable_dumplog("the dumplog", why)),
            }
        })
    }

    /// Audits a whole xlogfile, logfile or record file, and marks the games that it repeats.
    pub fn log(&self, text: &str) -> Result<Vec<Game>, Damage> {
        let text = normalised(text);
        let layout = Layout::of(&text[..text.floor_char_boundary(Layout::HEAD)]);
        let log = Log { label: LINE_SOURCE.to_owned(), layout: layout.ok_or(Damage::NoGame)? };
        let (text, tail) = (log.text(text.as_bytes()), Tail::of(&text));
        let mut games = Vec::new();
        log.audit(&text, 1, Some(&tail), *self, &|_| {}, &mut games);
        self.mark_repeats(&mut Repeats::default(), &mut games);
        Ok(games.iter().map(Game::owned).collect())
    }

    /// Holds a game against those that came before it, for duplicates, other endings and replays.
    /// The lines are numbered as they come, so that a finding can name an earlier one.
    ///
    /// ```
    /// let options = nhaudit::Options::default();
    /// let (auditor, mut memory) = (nhaudit::Auditor::new(&options), Default::default());
    /// let line = "version=3.4.3:points=420:name=Ann:death=quit:starttime=1200000000";
    /// let [first, again] = [line; 2].map(|line| auditor.remember(&mut memory, &auditor.line(line)));
    /// assert_eq!((first.excluded, again.excluded), (None, Some(nhaudit::Exclusion::Duplicate)));
    /// ```
    #[must_use]
    pub fn remember(&self, memory: &mut Memory, game: &Game) -> Game {
        let mut game = game.borrowed();
        if game.source == LINE_SOURCE {
            memory.lines += 1;
            game.line = Some(memory.lines);
        }
        game.identity = Identity::of(&game);
        self.mark_repeats(&mut memory.repeats, std::slice::from_mut(&mut game));
        game.owned()
    }

    fn line_with(&self, line: &str, pair: impl Fn(&mut Game<&str>)) -> Game {
        let mut game = Game { source: LINE_SOURCE, line: Some(1), ..Game::default() };
        if let Err(damage) = lines::audit_line(without_bom(line), None, *self, &pair, &mut game) {
            self.refuse(&mut game, damage);
        }
        game.owned()
    }

    /// The game of a dumplog that no line has claimed.
    pub(crate) fn lone_dumplog(
        self,
        label: &'a str,
        loaded: &'a Result<Arc<Source>, String>,
    ) -> Game<&'a str> {
        let mut game = Game { source: label, ..Game::default() };
        match loaded {
            Ok(source) => {
                (game.fields, game.paired) = (source.dumplog.as_line(), Some(Arc::clone(source)));
                self.settle(&mut game, source.dumplog.variant.as_ref().map(Named::borrowed));
            }
            Err(why) => self.refuse(&mut game, why),
        }
        game
    }

    /// Says of a lone dumplog's game that a log should have had its line. The log is the record, so
    /// the game is not ranked.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn miss_line(self, game: &mut Game<&'a str>, start: i64, end: Option<i64>) {
        (game.fields.starttime, game.fields.endtime) = (Some(start), end);
        game.add(reading::no_line());
        game.excluded = self.options.tournament.excludes(game).or(Some(Exclusion::NoLine));
        self.options.acknowledgements.apply(game);
    }

    /// Holds games against those that came before them.
    pub(crate) fn mark_repeats(self, repeats: &mut Repeats, games: &mut [Game<&'a str>]) {
        repeats.mark(games);
        // That can flag a game which an admin has seen already, or take one from under a ruling.
        let changed = games
            .iter_mut()
            .filter(|game| !game.findings.is_empty() || game.acknowledged.is_some());
        changed.for_each(|game| self.options.acknowledgements.apply(game));
    }

    /// Audits a game whose source, fields and dumplog are filled in. `marked` is the variant that
    /// the line's keys or the dumplog's header name.
    #[inline]
    pub(super) fn settle(self, game: &mut Game<&'a str>, marked: Option<Named<Variant, &'a str>>) {
        let options = self.options;
        let judge =
            Judge { variant: self.variant, ruleset: options.ruleset, low_score: options.low_score };
        judge.judge(game, marked);
        options.model.apply(game);
        game.excluded = options.tournament.excludes(game);
        game.identity = Identity::of(game);
        options.acknowledgements.apply(game);
        if game.reinstated && game.is_ascension() && game.low_score.is_none() {
            let is_low =
                game.fields.points.is_some_and(|points| (0..options.low_score).contains(&points));
            game.low_score = is_low.then_some(LowScore::Low);
        }
    }

    /// Makes the game an `unreadable` row, which keeps none of its fields.
    #[cold]
    pub(super) fn refuse(self, game: &mut Game<&'a str>, why: impl Display) {
        game.fields = Default::default();
        game.add(reading::unreadable(why));
        self.options.acknowledgements.apply(game);
    }
}

fn load(dumplog: &str) -> Result<Arc<Source>, String> {
    let dumplog = recognise::dumplog(dumplog).map_err(|damage| damage.to_string())?;
    Ok(Arc::new(Source { path: DUMPLOG_SOURCE.to_owned(), dumplog }))
}
