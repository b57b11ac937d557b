//! What stands around a `SELECT`: `WITH`, `UNION` and its kin, `VALUES` and `LIMIT`.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::*;
use sqlparser::ast::{Expr, LimitClause, Query, SetExpr, SetOperator, SetQuantifier};

use super::aggregates::summarise;
use super::expression::Rows;
use super::from::renamed;
use super::names::Scope;
use super::parse;
use super::tables::Tables;
use super::types::{Kind, common};
use super::value::{Value, indices, step};

impl Tables {
    pub(super) fn query(&self, query: &Query) -> Result<DataFrame> {
        let has_others = !query.locks.is_empty()
            || !query.pipe_operators.is_empty()
            || query.for_clause.is_some()
            || query.settings.is_some()
            || query.format_clause.is_some();
        ensure!(!has_others, "nothing but ORDER BY, LIMIT, OFFSET and FETCH can end a query");
        ensure!(
            query.with.as_ref().is_none_or(|with| !with.recursive),
            "WITH RECURSIVE is not supported"
        );
        let mut tables = self.clone();
        for table in query.with.iter().flat_map(|with| &with.cte_tables) {
            tables
                .add(&table.alias.name.value, renamed(tables.query(&table.query)?, &table.alias)?);
        }
        let limits = limits(query)?;
        match (&*query.body, &query.order_by) {
            (SetExpr::Select(select), order) => tables.select(select, order.as_ref(), &limits),
            (body, None) => Ok(slice(&tables.body(body)?, &limits)),
            (body, order) => {
                tables.add("result", tables.body(body)?);
                let all =
                    Query { order_by: order.clone(), ..parse::query("SELECT * FROM result")? };
                Ok(slice(&tables.query(&all)?, &limits))
            }
        }
    }

    fn body(&self, body: &SetExpr) -> Result<DataFrame> {
        match body {
            SetExpr::Select(select) => self.select(select, None, &(0..usize::MAX)),
            SetExpr::Query(query) => self.query(query),
            SetExpr::Values(values) => {
                let one_row = DataFrame::empty_with_height(1);
                let row = |exprs: &Vec<Expr>| {
                    let value = |(index, expr)| {
                        let value = Rows::new(self, &one_row).value(&Scope::of(&[]).bind(expr)?)?;
                        Ok(value.named(format!("column_{index}")))
                    };
                    Ok(DataFrame::new(
                        1,
                        exprs.iter().enumerate().map(value).collect::<Result<_>>()?,
                    )?)
                };
                self.stacked(
                    &values
                        .rows
                        .iter()
                        .map(|exprs| row(&exprs.content))
                        .collect::<Result<Vec<_>>>()?,
                )
            }
            SetExpr::SetOperation { left, op, set_quantifier, right } => {
                let sides = [self.body(left)?, self.body(right)?];
                let both = self.stacked(&sides)?;
                match (op, set_quantifier) {
                    (SetOperator::Union, SetQuantifier::All) => Ok(both),
                    (_, SetQuantifier::Distinct | SetQuantifier::None) => {
                        distinct(&both, sides[0].height(), op)
                    }
                    _ => bail!("`{op} {set_quantifier}` is not supported"),
                }
            }
            _ => bail!("`{body}` is not supported"),
        }
    }

    /// The tables one under another, with the first one's column names.
    fn stacked(&self, frames: &[DataFrame]) -> Result<DataFrame> {
        let first = frames.first().context("there are no rows")?;
        ensure!(
            frames.iter().all(|frame| frame.width() == first.width()),
            "the parts differ in their number of columns"
        );
        let rows = Rows::new(self, first);
        let column = |(index, column): (usize, &Column)| {
            let parts: Vec<Value> =
                frames.iter().map(|frame| frame[index].clone().into()).collect();
            let has_text = parts.iter().any(|part| part.kind() == Kind::Text);
            let dtype = if has_text { DataType::String } else { common(&parts)? };
            Ok(rows.stacked(&parts, &dtype)?.with_name(column.name().clone()).into_column())
        };
        Ok(DataFrame::new_infer_height(
            first.columns().iter().enumerate().map(column).collect::<Result<_>>()?,
        )?)
    }
}

/// The distinct rows that `operator` keeps of two tables, of which the first has `left` rows.
fn distinct(both: &DataFrame, left: usize, operator: &SetOperator) -> Result<DataFrame> {
    let keys: Vec<Value> = both.columns().iter().map(|column| column.clone().into()).collect();
    let row = Value::from(indices((0..both.height()).map(Some)).into_series());
    let last = super::aggregates::Aggregate::plain("max", row);
    let (firsts, lasts) = summarise(both.height(), &keys, &[last])?;
    let test = match operator {
        SetOperator::Union => "$1 >= 0".to_owned(),
        SetOperator::Intersect => format!("$1 < {left} AND $2 >= {left}"),
        SetOperator::Except | SetOperator::Minus => format!("$2 < {left}"),
    };
    let kept = step(&test, &[firsts.clone().into_series().into(), lasts[0].clone()])?.holds()?;
    Ok(both.take(&firsts.filter(&kept)?)?)
}

/// The rows that `OFFSET` and `LIMIT` or `FETCH` leave.
pub(super) fn limits(query: &Query) -> Result<Range<usize>> {
    let count = |expr: &Expr| {
        expr.to_string()
            .parse::<usize>()
            .ok()
            .with_context(|| format!("`{expr}` is no count of rows"))
    };
    let (offset, limit) = match &query.limit_clause {
        None => (None, None),
        Some(LimitClause::OffsetCommaLimit { offset, limit }) => (Some(offset), Some(limit)),
        Some(LimitClause::LimitOffset { limit, offset, limit_by }) if limit_by.is_empty() => {
            (offset.as_ref().map(|offset| &offset.value), limit.as_ref())
        }
        Some(other) => bail!("`{}` is not supported", other.to_string().trim()),
    };
    let length = match (&query.fetch, limit) {
        (None, limit) => limit.map_or(Ok(usize::MAX), count)?,
        (Some(fetch), None) if !fetch.percent && !fetch.with_ties => {
            fetch.quantity.as_ref().map_or(Ok(1), count)?
        }
        (Some(fetch), _) => bail!("`{fetch}` is not supported there"),
    };
    let start = offset.map_or(Ok(0), count)?;
    Ok(start..start.saturating_add(length))
}

pub(super) fn slice(frame: &DataFrame, rows: &Range<usize>) -> DataFrame {
    let [start, end] = [rows.start, rows.end].map(|row| row.min(frame.height()));
    frame.slice(start as i64, end - start)
}
