//! What the rules, acknowledgement and events files share: TOML, a format number, placed errors.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::wording::unknown;

/// The format of all three files. One with no `format` key has this one.
const FORMAT: i64 = 1;

/// A fault in a rules, acknowledgement or events file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct SettingsError {
    /// The line, counted from 1.
    pub line: usize,
    /// The cause.
    pub message: String,
}

impl SettingsError {
    pub(super) fn at(text: &str, span: Range<usize>, message: impl Into<String>) -> SettingsError {
        let before = text.as_bytes().get(..span.start).unwrap_or_default();
        SettingsError {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            message: message.into(),
        }
    }
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, SettingsError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<Spanned<i64>>,
    }
    let placed = |error: toml::de::Error| {
        let mut fault = SettingsError::at(
            text,
            error.span().unwrap_or_default(),
            with_nearest(error.message()),
        );
        if let Some(stray) = text.lines().nth(fault.line - 1).and_then(pasted_in) {
            fault.message += &format!(" (the line has {stray})");
        }
        fault
    };
    if let Some(format) = toml::from_str::<Versioned>(text).map_err(placed)?.format
        && *format.get_ref() != FORMAT
    {
        let message = format!("this nhaudit reads format {FORMAT}, not {}", format.get_ref());
        return Err(SettingsError::at(text, format.span(), message));
    }
    toml::from_str(text).map_err(placed)
}

/// What a web page or a word processor leaves in a line, and a reader can hardly see as the cause.
fn pasted_in(line: &str) -> Option<&'static str> {
    let strays =
        [("\u{a0}", "a no-break space"), ("\u{201c}", "curly quotes"), ("```", "a Markdown fence")];
    strays.into_iter().find(|(mark, _)| line.contains(mark)).map(|(_, name)| name)
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a suggestion.
fn with_nearest(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(' ').take(2).collect::<Vec<_>>().as_slice(), quoted.next()) {
        (["unknown", "field"], Some(name)) => unknown("key", name, quoted),
        (["unknown", "variant"], Some(name)) => unknown("value", name, quoted),
        _ => message.trim().to_owned(),
    }
}
