//! A column: how its value is taken from one game or a block of them, and how it is put back.

use std::borrow::Cow;

use super::dictionary::Recent;
use super::render::Rows;
use super::restore::Setter;
use super::values::BLOCK;
use super::{Cell, Values};
use crate::audit::Game;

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

type Fill = dyn Fn(&[&Row<'_>], &mut Values, &mut Recent) + Send + Sync;
type Get = dyn for<'a> Fn(&'a Row<'a>) -> Cell<'a> + Send + Sync;
type Render = dyn Fn(&Row<'_>, &mut Rows) + Send + Sync;

/// The getter is inlined into each of the three functions, which saves most of their time.
pub(crate) struct Column {
    pub name: &'static str,
    pub(crate) kind: Kind,
    pub(super) holds: &'static str,
    fill: Box<Fill>,
    get: Box<Get>,
    render: Box<Render>,
    /// `None` where the value follows from other columns.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) set: Option<Setter>,
}

impl Column {
    fn start(
        (name, kind, holds): (&'static str, Kind, &'static str),
        fill: impl Fn(&[&Row<'_>], &mut Values, &mut Recent) -> u32 + Shared,
        get: impl for<'a> Fn(&'a Row<'a>) -> Cell<'a> + Shared,
        render: impl Fn(&Row<'_>, &mut Rows) + Shared,
    ) -> Unfinished {
        let fill = move |block: &[&Row<'_>], values: &mut Values, recent: &mut Recent| {
            let present = fill(block, values, recent);
            values.present.push(present);
        };
        Unfinished(Column {
            name,
            kind,
            holds,
            fill: Box::new(fill),
            get: Box::new(get),
            render: Box::new(render),
            set: None,
        })
    }

    pub(super) fn fill(&self, block: &[&Row<'_>], values: &mut Values, recent: &mut Recent) {
        (self.fill)(block, values, recent);
    }

    pub(crate) fn cell<'a>(&self, game: &'a Row<'a>) -> Cell<'a> {
        (self.get)(game)
    }

    #[inline]
    pub(super) fn render(&self, game: &Row<'_>, rows: &mut Rows) {
        (self.render)(game, rows);
    }
}

/// A column that cannot join the list until it says how it is read back.
pub(super) struct Unfinished(Column);

impl Unfinished {
    pub(super) fn back(self, set: Setter) -> Column {
        Column { set: Some(set), ..self.0 }
    }

    /// For a column that other columns bring back with them.
    pub(super) fn derived(self) -> Column {
        self.0
    }
}

pub(super) trait Shared: Copy + Send + Sync + 'static {}
impl<T: Copy + Send + Sync + 'static> Shared for T {}

/// Gathers a block's values, and returns which rows have one.
#[inline(always)]
fn gather<'r, 'g, T>(
    block: &[&'r Row<'g>],
    into: &mut Vec<T>,
    mut get: impl FnMut(&'r Row<'g>) -> Option<T>,
) -> u32 {
    let mut present = 0;
    for (row, game) in block.iter().enumerate() {
        if let Some(value) = get(game) {
            into.push(value);
            present |= 1 << row;
        }
    }
    present
}

/// Most columns of numbers are full or empty, and then need no bit worked out for each row.
#[inline(always)]
fn gather_numbers(
    block: &[&Row<'_>],
    into: &mut Vec<i64>,
    get: impl Fn(&Row<'_>) -> Option<i64>,
) -> u32 {
    if let Ok(whole) = <&[_; BLOCK]>::try_from(block) {
        if whole.iter().all(|game| get(game).is_none()) {
            return 0;
        }
        if whole.iter().all(|game| get(game).is_some()) {
            into.extend(whole.iter().map(|game| get(game).unwrap_or_default()));
            return u32::MAX;
        }
    }
    gather(block, into, get)
}

fn numbers(
    description: (&'static str, Kind, &'static str),
    get: impl Fn(&Row<'_>) -> Option<i64> + Shared,
    cell: fn(i64) -> Cell<'static>,
    render: impl Fn(&mut Rows, i64) + Shared,
) -> Unfinished {
    Column::start(
        description,
        move |block, values, _| gather_numbers(block, &mut values.numbers, get),
        move |game| get(game).map(cell).into(),
        move |game, rows| match get(game) {
            Some(number) => render(rows, number),
            None => rows.null(),
        },
    )
}

pub(super) fn int(
    name: &'static str,
    holds: &'static str,
    get: impl Fn(&Row<'_>) -> Option<i64> + Shared,
) -> Unfinished {
    numbers((name, Kind::Int64, holds), get, Cell::Int, Rows::int)
}

pub(super) fn bits(
    name: &'static str,
    holds: &'static str,
    get: impl Fn(&Row<'_>) -> Option<u64> + Shared,
) -> Unfinished {
    numbers(
        (name, Kind::UInt64, holds),
        move |game| get(game).map(u64::cast_signed),
        |bits| Cell::Bits(bits.cast_unsigned()),
        |rows, bits| rows.integer(bits.cast_unsigned()),
    )
}

pub(super) fn time(
    name: &'static str,
    holds: &'static str,
    get: impl Fn(&Row<'_>) -> Option<i64> + Shared,
) -> Unfinished {
    /// RFC 3339 ends with the year 9999.
    const LAST: i64 = 253_402_300_799;
    let milliseconds = move |game: &Row<'_>| {
        get(game).filter(|time| (0..=LAST).contains(time)).map(|time| time * 1000)
    };
    numbers((name, Kind::Datetime, holds), milliseconds, Cell::Time, Rows::time)
}

pub(super) fn text(
    name: &'static str,
    holds: &'static str,
    get: impl for<'a> Fn(&'a Row<'a>) -> Option<&'a str> + Shared,
) -> Unfinished {
    texts::<false>(name, holds, get)
}

/// Text that the games share, such as a verdict or the file's name, and so is known by its address.
pub(super) fn label(
    name: &'static str,
    holds: &'static str,
    get: impl for<'a> Fn(&'a Row<'a>) -> Option<&'a str> + Shared,
) -> Unfinished {
    texts::<true>(name, holds, get)
}

fn texts<const IS_SHARED: bool>(
    name: &'static str,
    holds: &'static str,
    get: impl for<'a> Fn(&'a Row<'a>) -> Option<&'a str> + Shared,
) -> Unfinished {
    let fill = move |block: &[&Row<'_>], values: &mut Values, recent: &mut Recent| {
        gather(block, &mut values.codes, |game| {
            let (text, dictionary) = (get(game)?, &mut values.dictionary);
            Some(if IS_SHARED {
                recent.shared(dictionary, text)
            } else {
                recent.text(dictionary, text)
            })
        })
    };
    Column::start(
        (name, Kind::String, holds),
        fill,
        move |game| get(game).map(|text| Cell::Text(Cow::Borrowed(text))).into(),
        move |game, rows| rows.text(get(game)),
    )
}

/// A column whose value follows from a number, and so is seldom made.
pub(super) fn keyed(
    (name, kind, holds): (&'static str, Kind, &'static str),
    key: impl Fn(&Row<'_>) -> Option<u64> + Shared,
    value: impl Fn(&Row<'_>) -> Cell<'static> + Shared,
) -> Unfinished {
    let bytes = move |game: &Row<'_>| match value(game) {
        Cell::Float(number) => Cow::Owned(number.to_le_bytes().to_vec()),
        Cell::Text(Cow::Borrowed(text)) => Cow::Borrowed(text.as_bytes()),
        other => Cow::Owned(other.plain().as_bytes().to_vec()),
    };
    let fill = move |block: &[&Row<'_>], values: &mut Values, recent: &mut Recent| {
        gather(block, &mut values.codes, |game| {
            Some(recent.keyed(&mut values.dictionary, key(game)?, || bytes(game)))
        })
    };
    Column::start(
        (name, kind, holds),
        fill,
        move |game| key(game).map(|_| value(game)).into(),
        move |game, rows| match key(game) {
            Some(key) => rows.keyed(key, || value(game)),
            None => rows.null(),
        },
    )
}

/// A text column that few rows have.
pub(super) fn made(
    name: &'static str,
    holds: &'static str,
    make: impl Fn(&Row<'_>) -> Option<String> + Shared,
) -> Unfinished {
    let fill = move |block: &[&Row<'_>], values: &mut Values, recent: &mut Recent| {
        gather(block, &mut values.codes, |game| {
            Some(recent.text(&mut values.dictionary, &make(game)?))
        })
    };
    Column::start(
        (name, Kind::String, holds),
        fill,
        move |game| make(game).into(),
        move |game, rows| rows.text(make(game).as_deref()),
    )
}
