//! Which games were added, removed or changed between two audits.
//!
//! Each side is read once, since it may be a pipe, into temporary files. Games are matched by two
//! hashes, and only the records of those that differ are read again.

mod record;
mod side;

use std::io;
use std::path::Path;

use super::Sources;
use crate::audit::Options;
use crate::columns::{Cell, Kind};
use crate::input::Coverage;
use record::{Layout, Record};
use side::{Part, Side};

pub(crate) const COLUMNS: [(&str, Kind); 12] = [
    ("change", Kind::String),
    ("name", Kind::String),
    ("starttime", Kind::Datetime),
    ("points", Kind::Int64),
    ("verdict", Kind::String),
    ("findings", Kind::String),
    ("fields", Kind::String),
    ("details", Kind::String),
    ("attention", Kind::Boolean),
    ("source", Kind::String),
    ("line", Kind::Int64),
    ("old_line", Kind::Int64),
];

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

    /// A row of [`COLUMNS`].
    pub(crate) fn row(&self) -> Vec<Cell<'static>> {
        let (game, text) = (&self.game, |text: Option<&str>| text.map(Cell::text).into());
        vec![
            text(Some(self.change.into())),
            text(game.name()),
            game.starttime().map(|start| Cell::Time(start * 1000)).into(),
            game.points().into(),
            text(game.verdict()),
            text(game.findings()),
            self.joined(|[key, ..]| key.clone(), ",").into(),
            self.details().into(),
            Cell::Bool(self.needs_attention()),
            text(game.source()),
            game.line().into(),
            self.old().and_then(Record::line).into(),
        ]
    }
}

/// Two sides that were read whole.
pub(crate) struct Comparison {
    layout: Layout,
    old: Side,
    new: Side,
}

impl Comparison {
    /// `None` if a side could not be read whole, since the games that it lacks would seem to differ.
    pub(crate) fn of(
        old: &Path,
        new: &Path,
        options: &Options,
    ) -> io::Result<(Option<Comparison>, Coverage)> {
        let refusal = |why| Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        if !options.servers.is_empty() {
            return refusal("diff takes two paths and no servers: save an audit of those first");
        }
        if old == new && old.as_os_str() == "-" {
            return refusal("only one of OLD and NEW can be standard input");
        }
        let [old, new] = [old, new].map(|path| Sources::open(&[path], options));
        let layout = Layout::new(&[old.unknown_columns(), new.unknown_columns()].concat());
        let mut coverage = Coverage::default();
        let mut read = |mut sources: Sources| {
            let mut side = Side::new()?;
            sources.columns.retain(|column| layout.needs(column.name));
            let (own, result) =
                sources.run(options, |games| Part::of(games, &layout), |part| side.push(part?));
            coverage.absorb(own);
            result.map(|()| side)
        };
        let (old, new) = (read(old)?, read(new)?);
        Ok((coverage.problems.is_empty().then_some(Comparison { layout, old, new }), coverage))
    }

    /// How many games the old side has, and the new.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn games(&self) -> [usize; 2] {
        [self.old.games(), self.new.games()]
    }

    /// The changed games, then the removed and then the added, each in their order.
    pub(crate) fn differences(
        mut self,
    ) -> io::Result<impl Iterator<Item = io::Result<Difference>>> {
        let (old_hashes, new_hashes) = (self.old.hashes()?, self.new.hashes()?);
        // Mostly the new log is the old one and more.
        let same = old_hashes.iter().zip(&new_hashes).take_while(|(old, new)| old == new).count();
        let sides = [&old_hashes, &new_hashes];
        let mut unpaired = sides.map(|side| (same as u32..side.len() as u32).collect::<Vec<u32>>());
        // Whole matches go first, since two games can begin alike.
        pair_off(&mut unpaired, |side, row| sides[side][row].content, |_| {});
        let mut changed = Vec::new();
        pair_off(&mut unpaired, |side, row| sides[side][row].identity, |pair| changed.push(pair));
        changed.sort_unstable_by_key(|&[_, row]| row);
        unpaired.iter_mut().for_each(|rows| rows.sort_unstable());
        let [removed, added] = unpaired;
        let pairs = (changed.into_iter().map(|pair| pair.map(Some)))
            .chain(removed.into_iter().map(|row| [Some(row), None]))
            .chain(added.into_iter().map(|row| [None, Some(row)]));
        Ok(pairs.filter_map(move |rows| self.difference(rows).transpose()))
    }

    fn difference(&mut self, [old, new]: [Option<u32>; 2]) -> io::Result<Option<Difference>> {
        let old = old.map(|row| self.old.record(row)).transpose()?;
        let new = new.map(|row| self.new.record(row)).transpose()?;
        let alone = |change, game| Difference { change, game, before: None, fields: Vec::new() };
        Ok(match (old, new) {
            (Some(before), Some(game)) => {
                let fields = self.layout.differences(&before, &game);
                let change = Change::Changed;
                // Fields that only changed places make no difference.
                (!fields.is_empty()).then_some(Difference {
                    change,
                    game,
                    before: Some(before),
                    fields,
                })
            }
            (_, Some(game)) => Some(alone(Change::Added, game)),
            // A torn line was still being written.
            (old, None) => old.filter(|old| !old.is_torn()).map(|old| alone(Change::Removed, old)),
        })
    }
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
