//! One audited game: a row of the frame.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::repeats::Identity;
use super::restored::Restored;
use super::{Finding, Severity, reading, typical};
use crate::game::{Day, Dumplog, Ending, Line, Mode, Named, Ruleset, Variant};
use crate::parse::{Key, Keys};
use crate::score::{Case, Figures, Formula, LowScore, Rules, depth};

/// What the audit makes of a game, from the mildest to the gravest.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Recomputed to the point from the dumplog's running score.
    Exact,
    /// Every check that could run passed.
    Consistent,
    /// Unknown rules, an overflowed score, or too few facts.
    #[default]
    Unchecked,
    /// Possible, but unlikely.
    Suspicious,
    /// The rules cannot produce it, or the logs contradict each other.
    Impossible,
    /// A damaged line or dumplog.
    Unreadable,
}

impl Verdict {
    /// Whether someone should look at the game.
    pub fn is_flagged(self) -> bool {
        self >= Verdict::Suspicious
    }
}

/// Why a game is not ranked. The first that applies wins.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Exclusion {
    /// Wizard (debug) mode.
    Wizard,
    /// Explore (discover) mode.
    Explore,
    /// Another mode that does not count.
    Mode,
    /// It repeats an earlier row.
    Duplicate,
    /// Start-scummed, by the tournament's rule.
    Scum,
    /// Outside the tournament's dates.
    Window,
    /// Disqualified by an admin. It stands in place of `Scum` and `Window`.
    Ruling,
    /// A dumplog whose line is missing from the log.
    NoLine,
}

/// What became of the search for a line's dumplog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Search {
    /// The user named no place to look.
    #[default]
    NotAsked,
    /// The places named were looked in; `paired` has what was found.
    Made,
    /// It would have had to be downloaded, and the game did not call for that.
    Spared,
}

/// The server that a game's log came from, as a servers file describes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub name: String,
    /// The template for links to its dumplogs.
    pub dumplog_url: Option<String>,
}

/// A dumplog and where it was found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub path: String,
    pub dumplog: Dumplog,
}

/// One audited game, or one damaged line. `Game<&str>` borrows from the log; `Game` owns its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(deserialize = "S: Deserialize<'de> + AsRef<str>"))]
#[non_exhaustive]
pub struct Game<S = String> {
    /// The file that it came from, or `-`.
    pub source: S,
    /// Its line there; `None` for a dumplog.
    pub line: Option<i64>,
    /// The line's fields, or those that a lone dumplog states.
    pub fields: Line<S>,
    pub(crate) paired: Option<Arc<Source>>,
    /// The game that wrote the logs.
    pub variant: Option<Named<Variant, S>>,
    /// The rules that it was judged by.
    pub ruleset: Option<Ruleset>,
    /// `None` where the logs do not say.
    pub mode: Option<Named<Mode, S>>,
    /// How it ended.
    pub ending: Option<Ending>,
    /// The arithmetic.
    pub figures: Figures,
    /// The verdict.
    pub verdict: Verdict,
    /// What the checks found.
    pub findings: Vec<Finding>,
    /// How low an ascension's score is.
    pub low_score: Option<LowScore>,
    /// Why it is not ranked.
    pub excluded: Option<Exclusion>,
    /// The reason that an admin gave for accepting its findings, or for a ruling on it.
    pub acknowledged: Option<S>,
    /// Whether an admin has ruled that it is ranked although it is `impossible`.
    #[serde(default)]
    pub reinstated: bool,
    #[serde(default)]
    pub(crate) search: Search,
    pub(crate) origin: Option<Arc<Origin>>,
    /// Which of the ruleset's rulebooks it was judged by.
    #[serde(default)]
    pub(crate) edition: u8,
    /// A hash of a line that could not be read, so that an edit to it shows.
    #[serde(default)]
    pub(crate) line_hash: Option<u64>,
    #[serde(default)]
    pub(crate) restored: Option<Arc<Restored>>,
    /// Worked out while the line is still in the processor's cache, and taken when it is looked up.
    #[serde(skip)]
    pub(crate) identity: Option<Identity>,
    /// The keys that the parser met, while `fields` is as it left them.
    #[serde(skip)]
    pub(crate) keys: Option<Keys>,
}

impl<S> Game<S> {
    /// The dumplog behind the game.
    pub fn dumplog(&self) -> Option<&Dumplog> {
        self.paired.as_ref().map(|source| &source.dumplog)
    }

    /// Where that dumplog was found.
    pub fn dumplog_path(&self) -> Option<&str> {
        self.paired.as_ref().map(|source| source.path.as_str())
    }

    pub(crate) fn is_ascension(&self) -> bool {
        self.ending == Some(Ending::Ascended)
    }

    /// Whether its dumplog was looked for in vain.
    pub(crate) fn lacks_dumplog(&self) -> bool {
        self.search == Search::Made && self.paired.is_none()
    }

    /// Whether it is a dumplog whose line is missing from a log that should have it.
    pub(crate) fn has_no_line(&self) -> bool {
        self.findings.iter().any(|finding| finding.is(&reading::NO_LINE))
    }

    /// A panic writes no line, and in some games nor does a mode that does not count.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn should_have_line(&self) -> bool {
        self.ending != Some(Ending::Panicked)
            && self.excluded.is_none_or(|reason| reason >= Exclusion::Duplicate)
    }

    /// How many times the typical score it claims, if that was found `unusual`.
    pub(crate) fn unusual_ratio(&self) -> Option<f64> {
        self.findings.iter().find(|finding| finding.is(&typical::UNUSUAL))?;
        Some(self.fields.points? as f64 / self.figures.usual()?.max(1) as f64)
    }

    /// The code of each finding.
    pub(crate) fn codes(&self) -> Vec<&str> {
        self.findings.iter().map(|finding| &*finding.code).collect()
    }

    /// Whether it sets the exit status.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn needs_attention(&self) -> bool {
        self.verdict.is_flagged() && self.acknowledged.is_none()
    }

    pub(crate) fn add(&mut self, finding: Finding) {
        self.verdict = self.verdict.max(match finding.severity {
            Severity::Note => Verdict::Exact,
            Severity::Unchecked => Verdict::Unchecked,
            Severity::Suspicious => Verdict::Suspicious,
            Severity::Impossible => Verdict::Impossible,
            Severity::Unreadable => Verdict::Unreadable,
        });
        self.findings.push(finding);
    }

    fn map<'a, T>(&'a self, convert: impl Fn(&'a S) -> T) -> Game<T> {
        Game {
            source: convert(&self.source),
            line: self.line,
            fields: self.fields.map(&convert),
            paired: self.paired.clone(),
            variant: self.variant.as_ref().map(|variant| variant.map(&convert)),
            ruleset: self.ruleset,
            mode: self.mode.as_ref().map(|mode| mode.map(&convert)),
            ending: self.ending,
            figures: self.figures,
            verdict: self.verdict,
            findings: self.findings.clone(),
            low_score: self.low_score,
            excluded: self.excluded,
            acknowledged: self.acknowledged.as_ref().map(&convert),
            reinstated: self.reinstated,
            search: self.search,
            origin: self.origin.clone(),
            edition: self.edition,
            line_hash: self.line_hash,
            restored: self.restored.clone(),
            identity: self.identity,
            keys: None,
        }
    }
}

impl Game {
    pub(crate) fn borrowed(&self) -> Game<&str> {
        self.map(String::as_str)
    }
}

impl Game<&str> {
    pub(crate) fn owned(&self) -> Game {
        self.map(|&text| text.to_owned())
    }

    /// A field that few lines have, without a search of those that are known to lack it.
    #[inline]
    pub(crate) fn rare_field(&self, key: Key) -> Option<&str> {
        let may_have = self.keys.is_none_or(|keys| keys.has(key));
        may_have.then(|| self.fields.extra_field(key.into()))?
    }

    /// `file:line`, or just the file for a dumplog.
    pub(crate) fn place(&self) -> String {
        match self.line {
            Some(line) => format!("{}:{line}", self.source),
            None => self.source.to_owned(),
        }
    }

    /// The rules that it was judged by.
    pub(crate) fn rules(&self) -> Option<Rules> {
        Some(self.adapt(Rules::edition(self.ruleset?, self.edition)))
    }

    /// A rulebook as it stood for this game's day and role.
    #[inline]
    pub(crate) fn adapt(&self, rules: Rules) -> Rules {
        let rules = self.day_of_rules().map_or(rules, |day| rules.on(day));
        self.fields.role.map_or(rules, |role| rules.for_role(role))
    }

    /// Its last day. A build that is younger shows that the server's clock was slow.
    pub(crate) fn day_of_rules(&self) -> Option<Day> {
        let built = self.dumplog().and_then(|dumplog| dumplog.built).map(Day);
        self.fields.day().map(|day| built.map_or(day, |built| built.max(day)))
    }

    /// What its logs state, for a formula or a check under these rules.
    #[inline]
    pub(crate) fn case(&self, rules: Rules) -> Option<Case<'_>> {
        let (line, dumplog, ending) = (&self.fields, self.dumplog(), self.ending?);
        let (rules, mode) = (self.adapt(rules), self.mode);
        let (depth, depth_assumed) =
            depth::deepest(line, dumplog, ending, self.played_in() == Some(Mode::Wizard), &rules);
        Some(Case {
            line,
            dumplog,
            place: self.line.map(|number| (self.source, number)),
            dumplog_path: self.dumplog_path(),
            points: line.points?,
            ending,
            mode,
            depth,
            depth_assumed,
            rules,
        })
    }

    /// The formula that it was judged by, and its case.
    pub(crate) fn judged(&self) -> Option<(&'static dyn Formula, Case<'_>)> {
        let rules = self.rules()?;
        Some((rules.book().formula?, self.case(rules)?))
    }

    /// Its mode, if that is logged and has a meaning here.
    #[inline]
    pub(crate) fn played_in(&self) -> Option<Mode> {
        self.mode?.known()
    }

    /// The findings' messages, the gravest first.
    pub(crate) fn reasons(&self) -> String {
        let mut findings: Vec<&Finding> = self.findings.iter().collect();
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        let messages: Vec<&str> = findings.iter().map(|finding| finding.message.as_str()).collect();
        messages.join("; ")
    }
}
