//! What is kept of a game to compare it: what was logged, and whether it is flagged.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::audit::Game;
use crate::columns::{Cell, Column, LOGGED, column, other_fields};
use crate::parse::Damage;

pub(super) const VERDICT: &str = "verdict";

/// Ends a value, and a record. UTF-8 has neither byte.
const VALUE_END: u8 = 0xff;
pub(super) const RECORD_END: u8 = 0xfe;

/// The order of a record's values. Those from `Flag` on are compared, and the logged keys follow
/// in the order of [`LOGGED`].
#[derive(Clone, Copy)]
enum Slot {
    Source,
    Line,
    Verdict,
    Findings,
    Acknowledged,
    HasDumplog,
    Flag,
    Extra,
    Name,
    Starttime,
    Points,
}

/// The flag of a last line that was cut short, which is graver than the verdicts' own digits.
const TORN: &str = "torn";

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hashes {
    /// Of what tells one game from another.
    pub identity: u64,
    pub content: u64,
}

/// The logged keys that both sides hold, and their columns.
pub(super) struct Layout {
    keys: Vec<(&'static str, &'static Column)>,
    has_line_hashes: bool,
    torn: String,
}

impl Layout {
    /// An audit that is older than a column cannot say whether it has changed.
    pub(super) fn new(unknown_columns: &[String]) -> Layout {
        let is_known = |name: &str| unknown_columns.iter().all(|unknown| unknown != name);
        let held = LOGGED.iter().filter(|(_, name)| is_known(name));
        let keys = held.filter_map(|&(key, name)| Some((key, column(name)?)));
        let torn = Damage::TornTail.to_string();
        Layout { keys: keys.collect(), has_line_hashes: is_known("line_hash"), torn }
    }

    /// Whether a record needs this column of a saved audit.
    pub(super) fn needs(&self, name: &str) -> bool {
        const BESIDES: [&str; 8] = [
            "source",
            "line",
            "dumplog",
            "verdict",
            "reasons",
            "acknowledged",
            "extra",
            "line_hash",
        ];
        BESIDES.contains(&name) || self.keys.iter().any(|(_, column)| column.name == name)
    }

    pub(super) fn write(&self, game: &Game<&str>, out: &mut Vec<u8>) -> Hashes {
        let text = |text| Cell::Text(std::borrow::Cow::Borrowed(text));
        put(out, text(game.source));
        put(out, game.line.into());
        put(out, text(game.verdict.into()));
        put(out, game.codes().join(",").into());
        put(out, game.acknowledged.map(|_| 1).into());
        put(out, game.dumplog().map(|_| 1).into());
        let start = out.len();
        // A dumplog or a newer nhaudit moves a game among the verdicts that flag nothing.
        if game.fields.points.is_none()
            && game.findings.iter().any(|finding| finding.message == self.torn)
        {
            put(out, text(TORN));
        } else {
            put(out, game.verdict.is_flagged().then_some(game.verdict as i64).into());
        }
        put(out, game.fields.extra.map(text).into());
        self.keys.iter().for_each(|(_, column)| put(out, column.cell(game)));
        let damaged_line = game.line_hash.filter(|_| self.has_line_hashes);
        let content = xxh3_64(&out[start..]) ^ damaged_line.unwrap_or(0);
        out.push(RECORD_END);
        Hashes { identity: identity(game).unwrap_or(content), content }
    }

    /// The keys whose values differ, with the old value and the new.
    pub(super) fn differences(&self, old: &Record, new: &Record) -> Vec<[String; 3]> {
        let [old_values, new_values] =
            [old, new].map(|record| record.values().skip(Slot::Name as usize));
        let known = self
            .keys
            .iter()
            .zip(old_values.zip(new_values))
            .map(|((key, _), (old, new))| [*key, old, new]);
        let mut others = BTreeMap::<&str, [Vec<&str>; 2]>::new();
        for (side, record) in [old, new].into_iter().enumerate() {
            for (key, value) in other_fields(record.get(Slot::Extra).unwrap_or_default()) {
                others.entry(key).or_default()[side].push(value);
            }
        }
        let verdicts =
            [VERDICT, old.verdict().unwrap_or_default(), new.verdict().unwrap_or_default()];
        let mut all: Vec<_> =
            known.filter(|[_, old, new]| old != new).map(|row| row.map(str::to_owned)).collect();
        all.extend(
            others.iter().map(|(&key, [old, new])| [key.to_owned(), old.join(","), new.join(",")]),
        );
        // What only a dumplog showed is not cleared by reading the line alone.
        let knows_less = old.get(Slot::HasDumplog) > new.get(Slot::HasDumplog);
        all.extend(
            (old.flag() < new.flag() || old.flag() > new.flag() && !knows_less)
                .then(|| verdicts.map(str::to_owned)),
        );
        all.retain(|[_, old, new]| old != new);
        all
    }
}

/// Who began the game and when; `None` for a damaged line. A logfile has only the day.
fn identity(game: &Game<&str>) -> Option<u64> {
    let line = &game.fields;
    line.points?;
    let hash =
        |seed, text: Option<&str>| xxh3_64_with_seed(text.unwrap_or_default().as_bytes(), seed);
    Some(match line.starttime.filter(|&start| start > 0) {
        Some(start) => hash(start.cast_unsigned(), line.name),
        None => [line.name, line.role, line.race]
            .into_iter()
            .fold(line.birthdate.unwrap_or(0).cast_unsigned(), hash),
    })
}

/// Writes a value as a line has it.
#[inline(always)]
fn put(out: &mut Vec<u8>, cell: Cell<'_>) {
    let mut digits = itoa::Buffer::new();
    match cell {
        Cell::Int(number) => out.extend_from_slice(digits.format(number).as_bytes()),
        Cell::Time(time) => out.extend_from_slice(digits.format(time / 1000).as_bytes()),
        Cell::Bits(bits) => {
            // By hand, since `{:#x}` would cost as much as the rest of the record.
            let digit = |place| b"0123456789abcdef"[(bits >> (4 * place)) as usize & 0xf];
            out.extend_from_slice(b"0x");
            out.extend((0..=bits.checked_ilog2().unwrap_or(0) / 4).rev().map(digit));
        }
        Cell::Text(text) => out.extend_from_slice(text.as_bytes()),
        Cell::Null => {}
        other => out.extend_from_slice(other.plain().as_bytes()),
    }
    out.push(VALUE_END);
}

pub(crate) struct Record(pub(super) Vec<u8>);

impl Record {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.0
            .split(|&byte| byte == VALUE_END)
            .map(|value| str::from_utf8(value).unwrap_or_default())
    }

    fn get(&self, slot: Slot) -> Option<&str> {
        let value = self.0.split(|&byte| byte == VALUE_END).nth(slot as usize)?;
        str::from_utf8(value).ok().filter(|value| !value.is_empty())
    }

    pub(crate) fn source(&self) -> Option<&str> {
        self.get(Slot::Source)
    }

    pub(crate) fn line(&self) -> Option<i64> {
        self.get(Slot::Line)?.parse().ok()
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.get(Slot::Name)
    }

    pub(crate) fn starttime(&self) -> Option<i64> {
        self.get(Slot::Starttime)?.parse().ok()
    }

    pub(crate) fn points(&self) -> Option<i64> {
        self.get(Slot::Points)?.parse().ok()
    }

    pub(crate) fn verdict(&self) -> Option<&str> {
        self.get(Slot::Verdict)
    }

    pub(crate) fn findings(&self) -> Option<&str> {
        self.get(Slot::Findings)
    }

    /// Sorts by how gravely the game is flagged.
    pub(super) fn flag(&self) -> Option<&str> {
        self.get(Slot::Flag)
    }

    pub(super) fn is_torn(&self) -> bool {
        self.flag() == Some(TORN)
    }

    pub(super) fn needs_attention(&self) -> bool {
        self.flag().is_some() && self.get(Slot::Acknowledged).is_none()
    }
}
