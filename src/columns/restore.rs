//! How a saved value gets back into a game.

use std::borrow::Cow;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use super::Cell;
use super::column::Row;
use crate::audit::{Code, Finding, Origin, Search, Source};
use crate::game::{Dumplog, Span};

/// Puts a value that is not null into a game; `None` if this nhaudit does not know the value.
/// Columns are put back in the list's order.
pub(crate) type Setter = for<'a> fn(&mut Row<'a>, Cell<'a>) -> Option<()>;

pub(super) fn source<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    text(cell).map(|source| game.source = source)
}

/// An audit does not hold the dumplog, so the game gets its path and an empty one.
pub(super) fn dumplog<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    let source = Source { path: text(cell)?.to_owned(), dumplog: Dumplog::default() };
    (game.paired, game.search) = (Some(Arc::new(source)), Search::Made);
    game.restored = Some(Arc::default());
    Some(())
}

pub(super) fn no_dumplog<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    game.search = match text(cell)? {
        "not-found" => Search::Made,
        "not-fetched" => Search::Spared,
        _ => return None,
    };
    Some(())
}

pub(super) fn verdict<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    named(cell).map(|verdict| game.verdict = verdict)
}

pub(super) fn findings<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    game.findings = text(cell)?.split('\n').map(finding).collect::<Option<_>>()?;
    Some(())
}

pub(super) fn in_play_min<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    int(cell).map(|min| game.figures.in_play = Some(Span::at_least(min)))
}

pub(super) fn in_play_max<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    game.figures.in_play.as_mut()?.max = int(cell)?;
    Some(())
}

pub(super) fn extra<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    let extra = text(cell)?;
    (game.fields.extra, game.fields.colons) = (Some(extra), !extra.contains('\t'));
    Some(())
}

pub(super) fn vanquished<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    Arc::make_mut(game.restored.as_mut()?).vanquished = Some(text(cell)?.to_owned());
    Some(())
}

pub(super) fn items<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    Arc::make_mut(game.restored.as_mut()?).items = Some(text(cell)?.to_owned());
    Some(())
}

/// With no dumplog, the level is in `extra`.
pub(super) fn experience_level<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    let level = int(cell)?;
    game.restored
        .iter_mut()
        .for_each(|restored| Arc::make_mut(restored).experience_level = Some(level));
    Some(())
}

pub(super) fn ruling<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    text(cell).map(|ruling| game.reinstated = ruling == "reinstated")
}

pub(super) fn origin<'a>(game: &mut Row<'a>, cell: Cell<'a>) -> Option<()> {
    game.origin = Some(Arc::new(Origin { name: text(cell)?.to_owned(), dumplog_url: None }));
    Some(())
}

pub(super) fn int(cell: Cell<'_>) -> Option<i64> {
    if let Cell::Int(number) = cell { Some(number) } else { None }
}

pub(super) fn time(cell: Cell<'_>) -> Option<i64> {
    if let Cell::Time(milliseconds) = cell { Some(milliseconds / 1000) } else { None }
}

pub(super) fn bits(cell: Cell<'_>) -> Option<u64> {
    if let Cell::Bits(bits) = cell { Some(bits) } else { None }
}

pub(super) fn float(cell: Cell<'_>) -> Option<f64> {
    if let Cell::Float(number) = cell { Some(number) } else { None }
}

pub(super) fn text(cell: Cell<'_>) -> Option<&str> {
    if let Cell::Text(Cow::Borrowed(text)) = cell { Some(text) } else { None }
}

pub(super) fn name<'a, T: From<&'a str>>(cell: Cell<'a>) -> Option<T> {
    text(cell).map(T::from)
}

pub(super) fn named<T: DeserializeOwned>(cell: Cell<'_>) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(text(cell)?)).ok()
}

/// Reads `severity code: message`.
fn finding(reason: &str) -> Option<Finding> {
    let (head, message) = reason.split_once(": ")?;
    let (severity, code) = head.split_once(' ')?;
    let severity = named(Cell::Text(severity.into()))?;
    Some(Finding { code: Code(code.to_owned().into()), severity, message: message.to_owned() })
}
