//! Joins. Polars pairs the rows with equal keys, and any other condition is a filter on those pairs.

use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use polars::prelude::*;
use sqlparser::ast::{BinaryOperator, Expr};

use super::expression::Rows;
use super::names::{Field, Relation, Scope, fresh, rewrite};
use super::tables::Tables;
use super::value::{Step, Value, indices, statement};
use crate::text::wording::commas;

/// The most rows that a join, or a window's frames together, may have.
const ROWS: usize = 50_000_000;

pub(super) fn within_limit(what: &str, rows: usize) -> Result<()> {
    ensure!(
        rows <= ROWS,
        "{what} would have {} rows, and the limit is {}",
        commas(rows),
        commas(ROWS)
    );
    Ok(())
}

/// A row of the left table and one of the right; `None` beside a row that found no match.
type Pair = [Option<usize>; 2];

impl Tables {
    /// A join in which each pair of columns with one of the `names` becomes one.
    pub(super) fn join_using(
        &self,
        left: &Relation,
        right: &Relation,
        names: Vec<String>,
        keeps: [bool; 2],
    ) -> Result<Relation> {
        ensure!(!names.is_empty(), "the tables have no column in common");
        let sides = |name: &String| {
            anyhow::Ok([
                Scope::of(&left.fields).resolve(None, name)?,
                Scope::of(&right.fields).resolve(None, name)?,
            ])
        };
        let pairs: Vec<[Expr; 2]> = names.iter().map(sides).collect::<Result<_>>()?;
        let equal = |[left, right]: [Expr; 2]| Expr::BinaryOp {
            left: left.into(),
            op: BinaryOperator::Eq,
            right: right.into(),
        };
        let mut both =
            self.join(left, right, &pairs.iter().cloned().map(equal).collect::<Vec<_>>(), keeps)?;
        for pair in &pairs {
            let is_merged = |field: &Field| pair.contains(&Expr::Identifier(field.column.clone()));
            let place = both.fields.iter().position(is_merged).context("USING names no column")?;
            both.fields.iter_mut().for_each(|field| field.is_merged |= is_merged(field));
            let (rows, name) = (Rows::new(self, &both.frame), both.fields[place].name.clone());
            let (merged, column) = (rows.call("coalesce", rows.values(pair)?)?, fresh(&name));
            both.frame.with_column(merged.named(&column.value))?;
            both.fields.insert(place, Field { table: None, name, column, is_merged: false });
        }
        Ok(both)
    }

    /// `keeps` says of each side whether its rows that find no match stay.
    pub(super) fn join(
        &self,
        left: &Relation,
        right: &Relation,
        conditions: &[Expr],
        keeps: [bool; 2],
    ) -> Result<Relation> {
        let keys: Vec<[&Expr; 2]> =
            conditions.iter().filter_map(|term| key(term, left, right)).collect();
        let mut pairs = self.pairs([&left.frame, &right.frame], &keys)?;
        let side_by_side = |pairs: &[Pair]| {
            let mut columns = Vec::new();
            for (side, relation) in [left, right].into_iter().enumerate() {
                let rows = indices(pairs.iter().map(|pair| pair[side]));
                for column in relation.frame.columns() {
                    columns.push(
                        Value::from(column.clone())
                            .take(&rows)?
                            .stored()
                            .named(column.name().clone()),
                    );
                }
            }
            anyhow::Ok(DataFrame::new(pairs.len(), columns)?)
        };
        for condition in conditions.iter().filter(|term| key(term, left, right).is_none()) {
            let holds = Rows::new(self, &side_by_side(&pairs)?).condition(condition)?.holds()?;
            let mut holds = holds.iter();
            pairs.retain(|_| holds.next() == Some(Some(true)));
        }
        for (side, relation) in
            [left, right].into_iter().enumerate().filter(|&(side, _)| keeps[side])
        {
            let mut is_matched = vec![false; relation.frame.height()];
            pairs.iter().filter_map(|pair| pair[side]).for_each(|row| is_matched[row] = true);
            let alone = (0..is_matched.len()).filter(|&row| !is_matched[row]);
            pairs.extend(
                alone.map(|row| if side == 0 { [Some(row), None] } else { [None, Some(row)] }),
            );
        }
        pairs.sort_unstable();
        Ok(Relation {
            fields: [&left.fields[..], &right.fields].concat(),
            frame: side_by_side(&pairs)?,
        })
    }

    /// The pairs of rows whose keys are equal.
    fn pairs(&self, frames: [&DataFrame; 2], keys: &[[&Expr; 2]]) -> Result<Vec<Pair>> {
        let [left, right] = frames.map(DataFrame::height);
        if keys.is_empty() {
            within_limit("a join with no equal keys", left.saturating_mul(right))?;
            return Ok((0..left)
                .flat_map(|a| (0..right).map(move |b| [Some(a), Some(b)]))
                .collect());
        }
        let (rows, mut steps, mut names) =
            (frames.map(|frame| Rows::new(self, frame)), <[Step; 2]>::default(), Vec::new());
        for [a, b] in keys {
            let key = rows[0].unified(&[rows[0].value(a)?, rows[1].value(b)?])?;
            steps[0].name(&key[0].hashable()?);
            names.push(steps[1].name(&key[1].hashable()?));
        }
        let (names, [a, b]) = (names.join(", "), steps);
        let tables = [
            ("a", a.frame()?.with_row_index("i".into(), None)?),
            ("b", b.frame()?.with_row_index("j".into(), None)?),
        ];
        if left.saturating_mul(right) > ROWS {
            let counted = |table| {
                format!(
                    "(SELECT {names}, CAST(count(*) AS BIGINT) AS n{table} FROM {table} GROUP BY {names}) AS {table}s"
                )
            };
            let sql = format!(
                "SELECT sum(na * nb) FROM {} JOIN {} USING ({names})",
                counted("a"),
                counted("b")
            );
            within_limit(
                "a join",
                statement(&sql, tables.clone())?[0].get(0)?.extract().unwrap_or(0),
            )?;
        }
        let pairs = statement(&format!("SELECT i, j FROM a JOIN b USING ({names})"), tables)?;
        let pairs = pairs[0].idx()?.iter().zip(pairs[1].idx()?.iter());
        Ok(pairs.map(|(a, b)| [a, b].map(|row| row.map(|row| row as usize))).collect())
    }
}

/// The two sides of `a = b`, if each reads one of the tables.
pub(super) fn key<'e>(
    condition: &'e Expr,
    left: &Relation,
    right: &Relation,
) -> Option<[&'e Expr; 2]> {
    let Expr::BinaryOp { left: a, op: BinaryOperator::Eq, right: b } = condition else {
        return None;
    };
    let reads = |expr: &Expr, relation: &Relation| {
        let mut is_inside = true;
        let _ = rewrite(&mut expr.clone(), |part| {
            is_inside &= !matches!(part, Expr::Identifier(name) if relation.frame.column(&name.value).is_err());
            Ok(ControlFlow::Continue(()))
        });
        is_inside
    };
    [[&**a, &**b], [&**b, &**a]].into_iter().find(|[a, b]| reads(a, left) && reads(b, right))
}
