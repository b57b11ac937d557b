//! A saved audit's rows as games again.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use super::Saved;
use super::cells::Cells;
use crate::audit::{Code, Finding, Game, Origin, Search, Source};
use crate::columns::{COLUMNS, Cell};
use crate::game::{Dumplog, Span};

/// The most games that are handed over at once.
const BATCH: usize = 4096;

/// Puts a value that is not null into a game; `None` if this nhaudit does not know the value.
type Setter = for<'a> fn(&mut Game<&'a str>, Cell<'a>) -> Option<()>;

impl Saved {
    /// Hands over the games in batches. An audit does not hold the dumplogs, so a game that had one
    /// has its path and an empty [`Dumplog`].
    pub(crate) fn games(&self, mut each: impl FnMut(Vec<Game<&str>>) -> Result<()>) -> Result<()> {
        let stored = COLUMNS.iter().filter(|column| self.has(column.name));
        let (columns, setters): (Vec<_>, Vec<_>) =
            stored.filter_map(|column| Some((column, setter(column.name)?))).unzip();
        let lacks_gold = !self.has("logged_gold");
        self.read(&columns, |mut frame| {
            frame.rechunk_mut();
            let cells: Vec<Cells<'_>> = frame.columns().iter().map(Cells::of).collect();
            let restore = |row: usize| {
                let mut game = Game::default();
                for ((cells, set), column) in cells.iter().zip(&setters).zip(&columns) {
                    let cell = cells.get(row);
                    if !matches!(cell, Cell::Null) {
                        set(&mut game, cell).with_context(|| {
                            let path = self.path.display();
                            format!(
                                "{path}: `{}` holds an unknown value: upgrade nhaudit",
                                column.name
                            )
                        })?;
                    }
                }
                // With no dumplog, the gold that was scored can only have come from the line.
                if lacks_gold && game.paired.is_none() {
                    game.fields.gold = game.figures.gold;
                }
                Ok(game)
            };
            (0..frame.height()).step_by(BATCH).try_for_each(|start| {
                let rows = start..frame.height().min(start + BATCH);
                each(rows.map(restore).collect::<Result<Vec<_>>>()?)
            })
        })
    }
}

/// `None` for a column that follows from the others, or that only a dumplog could hold.
fn setter(column: &str) -> Option<Setter> {
    macro_rules! set {
        ($($field:ident).+, $read:ident) => {
            |game, cell| $read(cell).map(|value| game.$($field).+ = Some(value))
        };
    }
    Some(match column {
        "source" => |game, cell| text(cell).map(|source| game.source = source),
        "line" => set!(line, int),
        "dumplog" => |game, cell| {
            let source = Source { path: text(cell)?.to_owned(), dumplog: Dumplog::default() };
            (game.paired, game.search) = (Some(Arc::new(source)), Search::Made);
            Some(())
        },
        "verdict" => |game, cell| named(cell).map(|verdict| game.verdict = verdict),
        "reasons" => |game, cell| {
            game.findings = text(cell)?.split('\n').map(finding).collect::<Option<_>>()?;
            Some(())
        },
        "variant" => set!(variant, name),
        "ruleset" => set!(ruleset, named),
        "mode" => set!(mode, name),
        "ending" => set!(ending, named),
        "low_score" => set!(low_score, named),
        "excluded" => set!(excluded, named),
        "acknowledged" => set!(acknowledged, text),
        "ruling" => |game, cell| text(cell).map(|ruling| game.reinstated = ruling == "reinstated"),
        "origin" => |game, cell| {
            game.origin =
                Some(Arc::new(Origin { name: text(cell)?.to_owned(), dumplog_url: None }));
            Some(())
        },

        "depth" => set!(figures.depth, int),
        "gold" => set!(figures.gold, int),
        "multiplier" => set!(figures.multiplier, float),
        "valuables_points" => set!(figures.valuables_points, int),
        "artifact_points" => set!(figures.artifact_points, int),
        "pets" => set!(figures.pets, int),
        "in_play_min" => {
            |game, cell| int(cell).map(|min| game.figures.in_play = Some(Span::at_least(min)))
        }
        "in_play_max" => |game, cell| {
            game.figures.in_play.as_mut()?.max = int(cell)?;
            Some(())
        },
        "floor" => set!(figures.floor, int),
        "ceiling" => set!(figures.ceiling, int),
        "expected" => set!(figures.expected, int),
        "discrepancy" => set!(figures.discrepancy, int),
        "minimum" => set!(figures.minimum, int),
        "excess" => set!(figures.excess, int),
        "typical" => set!(figures.typical, int),

        "name" => set!(fields.name, text),
        "version" => set!(fields.version, text),
        "points" => set!(fields.points, int),
        "death" => set!(fields.death, text),
        "while" => set!(fields.helpless, text),
        "role" => set!(fields.role, text),
        "race" => set!(fields.race, text),
        "gender" => set!(fields.gender, text),
        "align" => set!(fields.align, text),
        "gender0" => set!(fields.gender0, text),
        "align0" => set!(fields.align0, text),
        "deathdnum" => set!(fields.deathdnum, int),
        "deathlev" => set!(fields.deathlev, int),
        "maxlvl" => set!(fields.maxlvl, int),
        "hp" => set!(fields.hp, int),
        "maxhp" => set!(fields.maxhp, int),
        "deaths" => set!(fields.deaths, int),
        "turns" => set!(fields.turns, int),
        "realtime" => set!(fields.realtime, int),
        "starttime" => set!(fields.starttime, int),
        "endtime" => set!(fields.endtime, int),
        "birthdate" => set!(fields.birthdate, int),
        "deathdate" => set!(fields.deathdate, int),
        "uid" => set!(fields.uid, int),
        "conduct" => set!(fields.conduct, bits),
        "achieve" => set!(fields.achieve, bits),
        "flags" => set!(fields.flags, bits),
        "conductX" => set!(fields.conduct_x, text),
        "achieveX" => set!(fields.achieve_x, text),
        "server" => set!(fields.server, text),
        "logged_gold" => set!(fields.gold, int),
        "logged_mode" => set!(fields.mode, text),
        "extra" => |game, cell| {
            let extra = text(cell)?;
            (game.fields.extra, game.fields.colons) = (Some(extra), !extra.contains('\t'));
            Some(())
        },
        _ => return None,
    })
}

/// A whole number, or a time in seconds.
fn int(cell: Cell<'_>) -> Option<i64> {
    match cell {
        Cell::Int(number) => Some(number),
        Cell::Time(milliseconds) => Some(milliseconds / 1000),
        _ => None,
    }
}

fn bits(cell: Cell<'_>) -> Option<u64> {
    if let Cell::Bits(bits) = cell { Some(bits) } else { None }
}

fn float<T: TryFrom<f64>>(cell: Cell<'_>) -> Option<T> {
    if let Cell::Float(number) = cell { number.try_into().ok() } else { None }
}

fn text(cell: Cell<'_>) -> Option<&str> {
    if let Cell::Text(Cow::Borrowed(text)) = cell { Some(text) } else { None }
}

fn name<'a, T: From<&'a str>>(cell: Cell<'a>) -> Option<T> {
    text(cell).map(T::from)
}

fn named<T: DeserializeOwned>(cell: Cell<'_>) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(text(cell)?)).ok()
}

/// Reads `severity code: message`.
fn finding(reason: &str) -> Option<Finding> {
    let (head, message) = reason.split_once(": ")?;
    let (severity, code) = head.split_once(' ')?;
    let severity = named(Cell::Text(severity.into()))?;
    Some(Finding { code: Code(code.to_owned().into()), severity, message: message.to_owned() })
}
