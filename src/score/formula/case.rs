//! One game under one rulebook.

use std::fmt::Display;

use super::{Citation, Term};
use crate::game::{Branch, Dumplog, Ending, Line, Mode, Named, Severity, Span};
use crate::score::Rules;
use crate::score::rulebook::Victory;

/// What the logs state of one game, and the rules that it is tried under.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    /// The line's fields, or those that a lone dumplog states.
    pub line: &'a Line<&'a str>,
    pub dumplog: Option<&'a Dumplog>,
    /// The log and the line's number; `None` for a lone dumplog.
    pub place: Option<(&'a str, i64)>,
    pub dumplog_path: Option<&'a str>,
    pub points: i64,
    pub ending: Ending,
    /// `None` where the logs do not tell.
    pub mode: Option<Named<Mode, &'a str>>,
    /// The deepest depth, the Quest included.
    pub depth: Span,
    /// Whether no log gives the depth of this ascension, and the Sanctum's is taken for granted.
    pub depth_assumed: bool,
    pub rules: Rules,
}

impl Case<'_> {
    pub(crate) fn is_wizard(&self) -> bool {
        self.mode == Some(Named::Known(Mode::Wizard))
    }

    /// How grave it is to break a rule that wizard mode can skip; `None` in wizard mode.
    pub(crate) fn unless_wizard(&self) -> Option<Severity> {
        // Wizard mode's overview would have named the Planes' levels.
        let overview = self.dumplog.and_then(|dumplog| dumplog.overview.as_ref());
        match self.mode {
            _ if self.is_wizard() => None,
            None if overview.and_then(|overview| overview.branch(Branch::PLANES)).is_none() => {
                Some(Severity::Suspicious)
            }
            _ => Some(Severity::Impossible),
        }
    }

    /// The special kind of win that it is.
    pub(crate) fn victory(&self) -> Option<&'static Victory> {
        self.rules.victory(self.line.death.filter(|_| self.ending == Ending::Ascended)?)
    }

    /// Puts on a term those of the line's `fields` that it has, and these lines of the dumplog.
    pub(crate) fn cited<T: Display, const N: usize>(
        &self,
        term: Term,
        fields: [(&str, Option<T>); N],
        lines: impl IntoIterator<Item = usize>,
    ) -> Term {
        let fields: Vec<String> = fields
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key}={}", value?)))
            .collect();
        let from_line = self.place.filter(|_| !fields.is_empty()).map(|(source, line)| Citation {
            source: source.to_owned(),
            line,
            text: fields.join(" "),
        });
        let from_dumplog = lines.into_iter().filter_map(|line| {
            let quote = self.dumplog?.quotes.iter().find(|quote| quote.line == line)?;
            Some(Citation {
                source: self.dumplog_path?.to_owned(),
                line: line as i64,
                text: quote.value.clone(),
            })
        });
        Term { evidence: from_line.into_iter().chain(from_dumplog).collect(), ..term }
    }
}
