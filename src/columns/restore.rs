//! How a saved value gets back into a game.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use super::column::Row;
use crate::audit::{Code, Finding, Origin, Search, Source};
use crate::game::{Dumplog, Span};

/// A saved value that is not null. Unlike a cell it needs no dropping, which would cost more than
/// the reading.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Stored<'a> {
    Int(i64),
    Bits(u64),
    Float(f64),
    /// Unix milliseconds.
    Time(i64),
    Text(&'a str),
}

/// Puts a value into a game; `None` if this nhaudit does not know the value.
/// Columns are put back in the list's order.
pub(crate) type Setter = for<'a> fn(&mut Row<'a>, Stored<'a>) -> Option<()>;

pub(super) fn source<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    text(value).map(|source| game.source = source)
}

/// An audit does not hold the dumplog, so the game gets its path and an empty one.
pub(super) fn dumplog<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    let source = Source { path: text(value)?.to_owned(), dumplog: Dumplog::default() };
    (game.paired, game.search) = (Some(Arc::new(source)), Search::Made);
    game.restored = Some(Arc::default());
    Some(())
}

pub(super) fn no_dumplog<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    game.search = match text(value)? {
        "not-found" => Search::Made,
        "not-fetched" => Search::Spared,
        _ => return None,
    };
    Some(())
}

pub(super) fn verdict<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    named(value).map(|verdict| game.verdict = verdict)
}

pub(super) fn findings<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    game.findings = text(value)?.split('\n').map(finding).collect::<Option<_>>()?;
    Some(())
}

pub(super) fn in_play_min<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    int(value).map(|min| game.figures.in_play = Some(Span::at_least(min)))
}

pub(super) fn in_play_max<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    game.figures.in_play.as_mut()?.max = int(value)?;
    Some(())
}

pub(super) fn extra<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    let extra = text(value)?;
    (game.fields.extra, game.fields.colons) = (Some(extra), !extra.contains('\t'));
    Some(())
}

pub(super) fn vanquished<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    Arc::make_mut(game.restored.as_mut()?).vanquished = Some(text(value)?.to_owned());
    Some(())
}

pub(super) fn items<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    Arc::make_mut(game.restored.as_mut()?).items = Some(text(value)?.to_owned());
    Some(())
}

/// With no dumplog, the level is in `extra`.
pub(super) fn experience_level<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    let level = int(value)?;
    game.restored
        .iter_mut()
        .for_each(|restored| Arc::make_mut(restored).experience_level = Some(level));
    Some(())
}

pub(super) fn ruling<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    text(value).map(|ruling| game.reinstated = ruling == "reinstated")
}

pub(super) fn origin<'a>(game: &mut Row<'a>, value: Stored<'a>) -> Option<()> {
    game.origin = Some(Arc::new(Origin { name: text(value)?.to_owned(), dumplog_url: None }));
    Some(())
}

pub(super) fn int(value: Stored<'_>) -> Option<i64> {
    if let Stored::Int(number) = value { Some(number) } else { None }
}

pub(super) fn time(value: Stored<'_>) -> Option<i64> {
    if let Stored::Time(milliseconds) = value { Some(milliseconds / 1000) } else { None }
}

pub(super) fn bits(value: Stored<'_>) -> Option<u64> {
    if let Stored::Bits(bits) = value { Some(bits) } else { None }
}

pub(super) fn float(value: Stored<'_>) -> Option<f64> {
    if let Stored::Float(number) = value { Some(number) } else { None }
}

pub(super) fn text(value: Stored<'_>) -> Option<&str> {
    if let Stored::Text(text) = value { Some(text) } else { None }
}

pub(super) fn name<'a, T: From<&'a str>>(value: Stored<'a>) -> Option<T> {
    text(value).map(T::from)
}

pub(super) fn named<T: DeserializeOwned>(value: Stored<'_>) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(text(value)?)).ok()
}

/// Reads `severity code: message`.
fn finding(reason: &str) -> Option<Finding> {
    let (head, message) = reason.split_once(": ")?;
    let (severity, code) = head.split_once(' ')?;
    let severity = named(Stored::Text(severity))?;
    Some(Finding { code: Code(code.to_owned().into()), severity, message: message.to_owned() })
}
