//! Which games were added, removed or changed between two audits.
//!
//! Each side is read once, since it may be a pipe, into temporary files. Games are matched by two
//! hashes, and only the records of those that differ are read again.

mod record;
mod side;

use anyhow::Result;
use polars::prelude::*;

pub(crate) use record::{Layout, Record};
pub(crate) use side::{Part, Side};

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Change {
    Changed,
    Removed,
    Added,
}

/// One game that differs.
pub(crate) struct Difference {
    pub change: Change,
    /// The game as it now is, or as it was if it has gone.
    pub game: Record,
    /// What a changed game was.
    pub before: Option<Record>,
    /// The keys whose values differ, with the old value and the new.
    pub fields: Vec<[String; 3]>,
}

impl Difference {
    /// Whether it is flagged, and was not, or not as gravely.
    pub(crate) fn is_newly_flagged(&self) -> bool {
        self.change != Change::Removed
            && self.game.needs_attention()
            && !self.game.is_torn()
            && self.before.as_ref().is_none_or(|before| before.flag() < self.game.flag())
    }

    /// Whether it sets the exit status. A log only grows, so an edited or vanished line does.
    pub(crate) fn needs_attention(&self) -> bool {
        let is_edited = self.fields.iter().any(|[key, ..]| key != record::VERDICT);
        self.change == Change::Removed || is_edited || self.is_newly_flagged()
    }

    /// `points: 10 -> 20; turns: none -> 5`
    pub(crate) fn details(&self) -> Option<String> {
        let detail = |[key, old, new]: &[String; 3]| {
            let [old, new] = [old, new].map(|value| if value.is_empty() { "none" } else { value });
            format!("{key}: {old} -> {new}")
        };
        self.joined(detail, "; ")
    }

    fn joined(&self, part: impl Fn(&[String; 3]) -> String, separator: &str) -> Option<String> {
        (!self.fields.is_empty())
            .then(|| self.fields.iter().map(part).collect::<Vec<_>>().join(separator))
    }

    fn old(&self) -> Option<&Record> {
        self.before.as_ref().or((self.change == Change::Removed).then_some(&self.game))
    }

    pub(crate) fn frame(all: &[Difference]) -> Result<DataFrame> {
        let text = |name: &str, get: fn(&Difference) -> Option<&str>| {
            StringChunked::from_iter_options(name.into(), all.iter().map(get)).into_column()
        };
        let made = |name: &str, get: fn(&Difference) -> Option<String>| {
            StringChunked::from_iter_options(name.into(), all.iter().map(get)).into_column()
        };
        let int = |name: &str, get: fn(&Difference) -> Option<i64>| {
            Int64Chunked::from_iter_options(name.into(), all.iter().map(get))
        };
        let columns = vec![
            text("change", |one| Some(one.change.into())),
            text("name", |one| one.game.name()),
            int("starttime", |one| Some(one.game.starttime()? * 1000))
                .into_datetime(TimeUnit::Milliseconds, Some(TimeZone::UTC))
                .into_column(),
            int("points", |one| one.game.points()).into_column(),
            text("verdict", |one| one.game.verdict()),
            text("findings", |one| one.game.findings()),
            made("fields", |one| one.joined(|[key, ..]| key.clone(), ",")),
            made("details", Difference::details),
            Column::new(
                "attention".into(),
                all.iter().map(Difference::needs_attention).collect::<Vec<_>>(),
            ),
            text("source", |one| one.game.source()),
            int("line", |one| one.game.line()).into_column(),
            int("old_line", |one| one.old()?.line()).into_column(),
        ];
        Ok(DataFrame::new(all.len(), columns)?)
    }
}

/// Calls `each` for the changed games, then the removed and then the added, each in their order.
pub(crate) fn compare(
    layout: &Layout,
    mut old: Side,
    mut new: Side,
    mut each: impl FnMut(Difference) -> Result<()>,
) -> Result<()> {
    let (old_hashes, new_hashes) = (old.hashes()?, new.hashes()?);
    // Mostly the new log is the old one and more.
    let same = old_hashes.iter().zip(&new_hashes).take_while(|(old, new)| old == new).count();
    let sides = [&old_hashes, &new_hashes];
    let mut unpaired = sides.map(|side| (same as u32..side.len() as u32).collect::<Vec<u32>>());
    // Whole matches go first, since two games can begin alike.
    pair_off(&mut unpaired, |side, row| sides[side][row].content, |_| {});
    let mut changed = Vec::new();
    pair_off(&mut unpaired, |side, row| sides[side][row].identity, |pair| changed.push(pair));
    drop((old_hashes, new_hashes));

    changed.sort_unstable_by_key(|&[_, row]| row);
    for [old_row, new_row] in changed {
        let (before, game) = (old.record(old_row)?, new.record(new_row)?);
        let fields = layout.differences(&before, &game);
        // Fields that only changed places make no difference.
        if !fields.is_empty() {
            each(Difference { change: Change::Changed, game, before: Some(before), fields })?;
        }
    }
    for ((change, side), mut rows) in
        [(Change::Removed, &mut old), (Change::Added, &mut new)].into_iter().zip(unpaired)
    {
        rows.sort_unstable();
        for row in rows {
            let game = side.record(row)?;
            // The game was still writing that line.
            if change == Change::Added || !game.is_torn() {
                each(Difference { change, game, before: None, fields: Vec::new() })?;
            }
        }
    }
    Ok(())
}

/// Takes the rows that have the same hash off both lists, the earliest of each together.
fn pair_off(
    rows: &mut [Vec<u32>; 2],
    hash: impl Fn(usize, usize) -> u64,
    mut paired: impl FnMut([u32; 2]),
) {
    if rows.iter().any(Vec::is_empty) {
        return;
    }
    // In words of 32 bits, so that an entry needs no padding.
    let [mut old, mut new] = [0, 1].map(|side| {
        let entry = |row: u32| {
            let hash = hash(side, row as usize);
            ([(hash >> 32) as u32, hash as u32], row)
        };
        let mut entries: Vec<_> = std::mem::take(&mut rows[side]).into_iter().map(entry).collect();
        entries.sort_unstable();
        entries.into_iter().peekable()
    });
    while let (Some(a), Some(b)) = (old.peek().copied(), new.peek().copied()) {
        match a.0.cmp(&b.0) {
            std::cmp::Ordering::Less => rows[0].extend(old.next().map(|(_, row)| row)),
            std::cmp::Ordering::Greater => rows[1].extend(new.next().map(|(_, row)| row)),
            std::cmp::Ordering::Equal => {
                paired([a.1, b.1]);
                _ = (old.next(), new.next());
            }
        }
    }
    rows[0].extend(old.map(|(_, row)| row));
    rows[1].extend(new.map(|(_, row)| row));
}
