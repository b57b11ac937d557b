//! What the TOML files share: a format number, dates and placed errors.

use std::ops::Range;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, Utc};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::scrubbed;
use crate::text::wording::unknown;

/// The format of all these files. One with no `format` key has this one.
const FORMAT: i64 = 1;
/// Parsing can take a hundred times a file's size in memory. This holds over 10,000 rulings.
const SIZE_LIMIT: usize = 2 << 20;

/// A fault in a TOML file, such as the rules.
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
    pub(crate) fn at(text: &str, span: Range<usize>, message: impl Into<String>) -> SettingsError {
        let before = text.as_bytes().get(..span.start).unwrap_or_default();
        SettingsError {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            message: scrubbed(&message.into()),
        }
    }
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, SettingsError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<Spanned<i64>>,
    }
    if text.len() > SIZE_LIMIT {
        let why = "the file goes over the limit of 2 MiB for TOML";
        return Err(SettingsError::at(text, SIZE_LIMIT..text.len(), why));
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
        _ => in_plain_words(message.trim()),
    }
}

/// Serde names the Rust type that it wanted.
fn in_plain_words(message: &str) -> String {
    let Some((fault, wanted)) = message.rsplit_once("expected ") else { return message.to_owned() };
    let wanted = match wanted {
        "u8" => "a whole number from 0 to 255",
        "i8" => "a whole number from -128 to 127",
        "u16" => "a whole number from 0 to 65,535",
        "u32" => "a whole number from 0 to 4,294,967,295",
        "i64" => "a whole number",
        "a sequence" => "a list in [brackets], or tables under [[double brackets]]",
        other if other.starts_with("struct ") => "a table of keys",
        other => other,
    };
    format!("{fault}expected {wanted}")
}

/// A date or time, in quotes or not, as Unix seconds.
pub(crate) fn time(
    text: &str,
    value: &Spanned<toml::Value>,
    is_end: bool,
) -> Result<i64, SettingsError> {
    let written = match value.get_ref() {
        toml::Value::String(text) => text.clone(),
        toml::Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    };
    let time = read_time(&written, is_end);
    time.map(|time| time.timestamp()).map_err(|fault| SettingsError::at(text, value.span(), fault))
}

/// Reads a date or a time, in UTC unless it names an offset. A date alone means its first second,
/// or its last if `is_end`.
pub(crate) fn read_time(text: &str, is_end: bool) -> Result<DateTime<Utc>, String> {
    let text = text.trim();
    let spaced = text.trim_end_matches('Z').replacen('T', " ", 1);
    let whole_day = || {
        NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().and_then(|day| match is_end {
            true => day.and_hms_opt(23, 59, 59),
            false => day.and_hms_opt(0, 0, 0),
        })
    };
    let naive = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M"]
        .iter()
        .find_map(|form| NaiveDateTime::parse_from_str(&spaced, form).ok());
    (DateTime::parse_from_rfc3339(text).ok().map(|time| time.to_utc()))
        .or(naive.or_else(whole_day).map(|time| time.and_utc()))
        .filter(|time| (1970..=9999).contains(&time.year()))
        .ok_or_else(|| {
            format!("`{text}` is no date: write it as 2024-11-30 or 2024-11-30T23:59:59")
        })
}
