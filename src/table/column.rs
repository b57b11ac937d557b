//! A column: how its value is taken from one game, and from a block of them.

use std::borrow::Cow;

use super::{BLOCK, Cell, Values};
use crate::audit::{Figures, Game};

pub(super) type Row<'a> = Game<&'a str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Kind {
    Int64,
    UInt64,
    Float64,
    Datetime,
    String,
    /// Only in a [`Table`](super::Table), never among the games' columns.
    Boolean,
}

impl Kind {
    pub(crate) fn has_dictionary(self) -> bool {
        matches!(self, Kind::String | Kind::Float64)
    }
}

type Fill = dyn Fn(&[&Row<'_>], &mut Values) + Send + Sync;
type Get = dyn for<'a> Fn(&'a Row<'a>) -> Cell<'a> + Send + Sync;
type Key = dyn Fn(&Row<'_>) -> Option<u64> + Send + Sync;

pub(crate) struct Column {
    pub name: &'static str,
    pub(crate) kind: Kind,
    pub(super) holds: &'static str,
    /// One call for a block of rows, so that the getter is inlined into the loop.
    fill: Box<Fill>,
    get: Box<Get>,
    /// The number that the value follows from, if the value is worth making only once.
    pub(super) key: Option<Box<Key>>,
}

impl Column {
    pub(crate) fn fill(&self, block: &[&Row<'_>], values: &mut Values) {
        (self.fill)(block, values);
    }

    pub(crate) fn cell<'a>(&self, game: &'a Row<'a>) -> Cell<'a> {
        (self.get)(game)
    }
}

pub(super) trait Shared: Copy + Send + Sync + 'static {}
impl<T: Copy + Send + Sync + 'static> Shared for T {}

/// Gathers a block's values without a branch for each null, and returns which rows have one.
#[inline(always)]
fn gather<'r, 'g, T: Copy + Default>(
    block: &[&'r Row<'g>],
    into: &mut Vec<T>,
    mut get: impl FnMut(&'r Row<'g>) -> Option<T>,
) -> u32 {
    let (mut dense, mut count, mut present) = ([T::default(); BLOCK], 0, 0);
    for (index, game) in block.iter().enumerate() {
        let value = get(game);
        dense[count % BLOCK] = value.unwrap_or_default();
        count += usize::from(value.is_some());
        present |= u32::from(value.is_some()) << (index % BLOCK);
    }
    into.extend_from_slice(&dense[..count]);
    present
}

fn numbers(
    name: &'static str,
    kind: Kind,
    holds: &'static str,
    get: impl Fn(&Row<'_>) -> Option<i64> + Shared,
) -> Column {
    let fill = move |block: &[&Row<'_>], values: &mut Values| {
        values.present.push(gather(block, &mut values.numbers, get))
    };
    let cell = move |value: i64| match kind {
        Kind::UInt64 => Cell::Bits(value.cast_unsigned()),
        Kind::Datetime => Cell::Time(value),
        _ => Cell::Int(value),
    };
    Column {
        name,
        kind,
        holds,
        fill: Box::new(fill),
        get: Box::new(move |game| get(game).map(cell).into()),
        key: None,
    }
}

pub(super) fn int(
    name: &'static str,
    holds: &'static str,
    get: impl Fn(&Row<'_>) -> Option<i64> + Shared,
) -> Column {
    numbers(name, Kind::Int64, holds, get)
}

pub(super) fn figure(
    name: &'static str,
    holds: &'static str,
    get: impl Fn(&Figures) -> Option<i64> + Shared,
) -> Column {
    int(name, holds, move |game| get(&game.figures))
}

pub(super) fn bits(
    name: &'static str,
    holds: &'static str,
    get: impl Fn(&Row<'_>) -> Option<u64> + Shared,
) -> Column {
    numbers(name, Kind::UInt64, holds, move |game| get(game).map(u64::cast_signed))
}

pub(super) fn time(
    name: &'static str,
    holds: &'static str,
    get: impl Fn(&Row<'_>) -> Option<i64> + Shared,
) -> Column {
    /// RFC 3339 ends with the year 9999.
    const LAST: i64 = 253_402_300_799;
    numbers(name, Kind::Datetime, holds, move |game| {
        get(game).filter(|time| (0..=LAST).contains(time)).map(|time| time * 1000)
    })
}

pub(super) fn text(
    name: &'static str,
    holds: &'static str,
    get: impl for<'a> Fn(&'a Row<'a>) -> Option<&'a str> + Shared,
) -> Column {
    let fill = move |block: &[&Row<'_>], values: &mut Values| {
        // The row above often has the very same text, such as the file's name.
        let mut last: Option<(&str, u32)> = None;
        let present = gather(block, &mut values.codes, |game| {
            let text = get(game)?;
            let code = match last {
                Some((last, code)) if std::ptr::eq(last, text) => code,
                _ => values.dictionary.text(text),
            };
            last = Some((text, code));
            Some(code)
        });
        values.present.push(present);
    };
    let get = Box::new(constrain(move |game| {
        get(game).map(|text| Cell::Text(Cow::Borrowed(text))).into()
    }));
    Column { name, kind: Kind::String, holds, fill: Box::new(fill), get, key: None }
}

/// Tells the compiler that a cell borrows from its row.
fn constrain<F: for<'a> Fn(&'a Row<'a>) -> Cell<'a>>(get: F) -> F {
    get
}

/// A column whose value follows from a number, and so is seldom made.
pub(super) fn keyed(
    (name, kind, holds): (&'static str, Kind, &'static str),
    key: impl Fn(&Row<'_>) -> Option<u64> + Shared,
    value: impl Fn(&Row<'_>) -> Cell<'static> + Shared,
) -> Column {
    let fill = move |block: &[&Row<'_>], values: &mut Values| {
        let bytes = |game: &Row<'_>| match value(game) {
            Cell::Float(number) => number.to_le_bytes().to_vec(),
            Cell::Text(text) => text.into_owned().into_bytes(),
            other => other.plain().as_bytes().to_vec(),
        };
        let code = |game: &Row<'_>| Some(values.dictionary.keyed(key(game)?, || bytes(game)));
        let present = gather(block, &mut values.codes, code);
        values.present.push(present);
    };
    Column {
        name,
        kind,
        holds,
        fill: Box::new(fill),
        get: Box::new(move |game| key(game).map(|_| value(game)).into()),
        key: Some(Box::new(key)),
    }
}

/// A text column that few rows have.
pub(super) fn made(
    name: &'static str,
    holds: &'static str,
    make: impl Fn(&Row<'_>) -> Option<String> + Shared,
) -> Column {
    let fill = move |block: &[&Row<'_>], values: &mut Values| {
        let present =
            gather(block, &mut values.codes, |game| Some(values.dictionary.text(&make(game)?)));
        values.present.push(present);
    };
    Column {
        name,
        kind: Kind::String,
        holds,
        fill: Box::new(fill),
        get: Box::new(move |game| make(game).into()),
        key: None,
    }
}
