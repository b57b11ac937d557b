//! Window functions. Polars ignores ties, nulls and most frames, so the rows are sorted first and
//! each one's frame is found by counting.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::*;
use sqlparser::ast::{
    Expr, Function, OrderByOptions, WindowFrame, WindowFrameBound, WindowFrameUnits, WindowType,
};

use super::aggregates::{Aggregate, is_aggregate, summarise};
use super::expression::Rows;
use super::functions::{self, arguments};
use super::join::within_limit;
use super::names::shown;
use super::select::sorted;
use super::types::Kind;
use super::value::{Value, indices, step};

/// For each row in the window's order, the rows of its partition and those that tie with it.
struct Window {
    order: IdxCa,
    partitions: Vec<Range<usize>>,
    peers: Vec<Range<usize>>,
}

impl Rows<'_> {
    pub(super) fn window(&self, call: &Function) -> Result<Value> {
        let (Some(WindowType::WindowSpec(spec)), true) = (&call.over, self.allows_windows) else {
            bail!("the window `{}` cannot stand there: use QUALIFY or a subquery", shown(call))
        };
        let rows = Rows::new(self.tables, self.frame);
        let partition = rows.values(&spec.partition_by)?;
        let mut keys: Vec<_> =
            partition.iter().map(|key| (key.clone(), OrderByOptions::default())).collect();
        for key in &spec.order_by {
            keys.push((rows.value(&key.expr)?, key.options));
        }
        let order = sorted(self.frame.height(), &keys)?;
        let keys: Vec<Value> =
            keys.iter().map(|(key, _)| key.take(&order)).collect::<Result<_>>()?;
        let (partitions, peers) =
            (runs(order.len(), &keys[..partition.len()])?, runs(order.len(), &keys)?);
        let window = Window { order, partitions, peers };
        let frames = window.frames(&spec.window_frame.clone().unwrap_or_default())?;
        let value = match is_aggregate(call) {
            true => window.aggregate(Aggregate::of(&rows, call)?, &frames)?,
            false => window.function(&rows, call, &frames)?,
        };
        let mut places = vec![None; frames.len()];
        window
            .order
            .into_no_null_iter()
            .enumerate()
            .for_each(|(place, row)| places[row as usize] = Some(place));
        Ok(value.take(&indices(places))?.column.into())
    }
}

/// For each row, the run of rows with the same keys.
fn runs(rows: usize, keys: &[Value]) -> Result<Vec<Range<usize>>> {
    let mut begins = vec![false; rows];
    for key in keys.iter().filter(|key| key.kind() != Kind::Null) {
        let above = key.take(&indices((0..rows).map(|row| row.checked_sub(1))))?;
        let differs = step("$1 IS DISTINCT FROM $2", &[key.clone(), above])?.holds()?;
        begins
            .iter_mut()
            .zip(differs.iter())
            .for_each(|(begins, differs)| *begins |= differs == Some(true));
    }
    let mut runs = Vec::with_capacity(rows);
    for run in begins.chunk_by(|_, begins| !begins) {
        let run = runs.len()..runs.len() + run.len();
        runs.resize(run.end, run);
    }
    Ok(runs)
}

impl Window {
    fn frames(&self, frame: &WindowFrame) -> Result<Vec<Range<usize>>> {
        let by_rows = frame.units == WindowFrameUnits::Rows;
        let offset = |bound: &WindowFrameBound| {
            let count = |count: &Expr| {
                ensure!(by_rows, "only a ROWS frame can have an offset");
                count
                    .to_string()
                    .parse::<u32>()
                    .map(i64::from)
                    .context("a frame's offset is no count")
            };
            Ok(match bound {
                WindowFrameBound::CurrentRow => 0,
                WindowFrameBound::Preceding(rows) => {
                    -rows.as_deref().map_or(Ok(i64::MAX), count)?
                }
                WindowFrameBound::Following(rows) => rows.as_deref().map_or(Ok(i64::MAX), count)?,
            })
        };
        let first: i64 = offset(&frame.start_bound)?;
        let last = frame.end_bound.as_ref().map_or(anyhow::Ok(0), offset)?;
        ensure!(
            first <= last && first != i64::MAX && last != -i64::MAX,
            "a frame ends before it starts"
        );
        let frames =
            self.partitions.iter().zip(&self.peers).enumerate().map(|(row, (partition, peers))| {
                let current = if by_rows { row..row + 1 } else { peers.clone() };
                let moved = |from: usize, by: i64| {
                    from.saturating_add_signed(by as isize).clamp(partition.start, partition.end)
                };
                moved(current.start, first)..moved(current.end, last)
            });
        Ok(frames.collect())
    }

    fn function(&self, rows: &Rows<'_>, call: &Function, frames: &[Range<usize>]) -> Result<Value> {
        let operands = rows.values(arguments(call)?)?;
        let operands: Vec<Value> =
            operands.iter().map(|value| value.take(&self.order)).collect::<Result<_>>()?;
        let places = || self.partitions.iter().zip(&self.peers).enumerate();
        let counts = |counts: Vec<usize>| {
            Ok(Column::new(
                PlSmallStr::EMPTY,
                counts.iter().map(|&count| count as i64).collect::<Vec<_>>(),
            )
            .into())
        };
        match (functions::name(call).as_str(), &operands[..]) {
            ("row_number", []) => {
                counts(places().map(|(row, (all, _))| row - all.start + 1).collect())
            }
            ("rank", []) => {
                counts(places().map(|(_, (all, peers))| peers.start - all.start + 1).collect())
            }
            ("dense_rank", []) => {
                let ranks = places().scan(0, |rank, (row, (all, peers))| {
                    *rank =
                        if row == all.start { 1 } else { *rank + usize::from(row == peers.start) };
                    Some(*rank)
                });
                counts(ranks.collect())
            }
            ("first_value", [value]) => {
                value.take(&indices(frames.iter().map(|frame| frame.clone().next())))
            }
            ("last_value", [value]) => {
                value.take(&indices(frames.iter().map(|frame| frame.clone().next_back())))
            }
            (name @ ("lag" | "lead"), [value, rest @ ..]) if rest.len() <= 2 => {
                let by = rest
                    .first()
                    .map_or(Some(1), Value::integer)
                    .and_then(|by| i32::try_from(by).ok());
                let by = by.context("lag and lead take a constant offset")? as isize
                    * if name == "lag" { -1 } else { 1 };
                let others = indices(places().map(|(row, (all, _))| {
                    row.checked_add_signed(by).filter(|row| all.contains(row))
                }));
                let otherwise =
                    rest.get(1).cloned().unwrap_or_else(|| rows.constant(AnyValue::Null));
                let mut operands =
                    rows.unified(&[value.take(&others)?.column.into(), otherwise])?;
                operands.push(others.is_not_null().into_series().into());
                step("CASE WHEN $3 THEN $1 ELSE $2 END", &operands)
            }
            _ => bail!(
                "`{}` is not supported: docs/queries.md lists the window functions",
                shown(call)
            ),
        }
    }

    fn aggregate(&self, mut aggregate: Aggregate, frames: &[Range<usize>]) -> Result<Value> {
        for operand in &mut aggregate.operands {
            *operand = operand.take(&self.order)?;
        }
        let is_count = aggregate.name == "count";
        let value = match self.running(&aggregate, frames)? {
            Some(running) => running,
            None => each_frame(aggregate, frames)?,
        };
        if is_count { step("coalesce($1, 0)", &[value]) } else { Ok(value) }
    }

    /// The quick way, where every frame grows from its partition's start.
    fn running(&self, aggregate: &Aggregate, frames: &[Range<usize>]) -> Result<Option<Value>> {
        let value = &aggregate.operands[0];
        let grows =
            frames.iter().zip(&self.partitions).all(|(frame, all)| frame.start == all.start);
        let is_number = matches!(value.kind(), Kind::Integer | Kind::Float | Kind::Time);
        let template = match aggregate.name.as_str() {
            _ if !grows || aggregate.is_distinct || frames == self.partitions => return Ok(None),
            "count" => "sum(CAST($1 IS NOT NULL AS BIGINT)) @",
            "sum" if is_number => "sum($1) @",
            "min" if is_number => "min($1) @",
            "max" if is_number => "max($1) @",
            "avg" if value.kind() == Kind::Float => {
                "sum($1) @ / sum(CAST($1 IS NOT NULL AS BIGINT)) @"
            }
            _ => return Ok(None),
        };
        let partition =
            indices(self.partitions.iter().map(|all| Some(all.start))).into_series().into();
        let row = indices((0..frames.len()).map(Some)).into_series().into();
        let template = template.replace('@', "OVER (PARTITION BY $2 ORDER BY $3)");
        let running = step(&template, &[value.clone(), partition, row])?;
        running.take(&indices(frames.iter().map(|frame| frame.clone().next_back()))).map(Some)
    }
}

/// Makes a group of each frame, which neighbours with the same frame share.
fn each_frame(mut aggregate: Aggregate, frames: &[Range<usize>]) -> Result<Value> {
    let (mut groups, mut group_of): (Vec<&Range<usize>>, _) = (Vec::new(), Vec::new());
    for frame in frames {
        if !frame.is_empty() && groups.last() != Some(&frame) {
            groups.push(frame);
        }
        group_of.push((!frame.is_empty()).then(|| groups.len() - 1));
    }
    within_limit("a window's frames", groups.iter().map(|frame| frame.len()).sum())?;
    let members = indices(groups.iter().flat_map(|&frame| frame.clone().map(Some)));
    let keys = groups
        .iter()
        .enumerate()
        .flat_map(|(group, frame)| std::iter::repeat_n(Some(group), frame.len()));
    for operand in &mut aggregate.operands {
        *operand = operand.take(&members)?;
    }
    let (_, values) =
        summarise(members.len(), &[indices(keys).into_series().into()], &[aggregate])?;
    values[0].take(&indices(group_of))
}
