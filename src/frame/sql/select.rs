//! One `SELECT`, clause by clause in the standard's order.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::*;
use sqlparser::ast::{
    self, Distinct, Expr, GroupByExpr, OrderBy, OrderByKind, OrderByOptions, Select,
};

use super::aggregates::{self, has_aggregate, summarise};
use super::expression::{EACH_ELEMENT, Rows};
use super::functions::{self, arguments};
use super::items::{Item, distinct_names, items};
use super::names::Scope;
use super::sets::slice;
use super::tables::Tables;
use super::types::Kind;
use super::value::{Step, Value, indices};

/// A `SELECT` after its `WHERE`, with every name bound.
struct Clauses {
    items: Vec<Item>,
    keys: Vec<Expr>,
    having: Option<Expr>,
    qualify: Option<Expr>,
    order: Vec<(Expr, OrderByOptions)>,
    /// Of the rows that agree in these, the first stays.
    distinct: Vec<Expr>,
}

impl Tables {
    pub(super) fn select(
        &self,
        select: &Select,
        order: Option<&OrderBy>,
        limits: &Range<usize>,
    ) -> Result<DataFrame> {
        refuse_other_clauses(select)?;
        let input = self.from(select)?;
        let scope = Scope { windows: &select.named_window, ..Scope::of(&input.fields) };
        let (mut clauses, mut frame) = (Clauses::bind(select, order, scope)?, input.frame);
        let keys = std::mem::take(&mut clauses.keys);
        if !keys.is_empty()
            || clauses.having.is_some()
            || clauses.exprs().any(|expr| has_aggregate(expr))
        {
            frame = aggregates::group(&Rows::new(self, &frame), &keys, clauses.exprs())?;
        }
        if let Some(having) = &clauses.having {
            frame = self.filter(&frame, having)?;
        }
        clauses.answer(&Rows { allows_windows: true, ..Rows::new(self, &frame) }, limits)
    }
}

impl Clauses {
    fn bind(select: &Select, order: Option<&OrderBy>, scope: Scope<'_>) -> Result<Clauses> {
        let items = items(&select.projection, &scope)?;
        let named = |item: &Item| (item.name.clone(), item.expr.clone());
        let mut aliases: Vec<_> = items.iter().filter(|item| !item.is_guessed).map(named).collect();
        let is_free = |item: &Item| {
            has_aggregate(&item.expr) || matches!(scope.field(None, &item.name), Ok(None))
        };
        aliases.extend(items.iter().filter(|item| item.is_guessed && is_free(item)).map(named));
        let scope = Scope { aliases: &aliases, ..scope };
        let all = || items.iter().map(|item| item.expr.clone());
        let key = |expr: &Expr| match expr {
            Expr::Value(place) => {
                let place =
                    place.to_string().parse::<usize>().ok().and_then(|place| place.checked_sub(1));
                place
                    .and_then(|place| all().nth(place))
                    .with_context(|| format!("{expr} is no column's number"))
            }
            Expr::UnaryOp { expr: inner, .. } if matches!(**inner, Expr::Value(_)) => {
                bail!("{expr} is no column's number")
            }
            _ => scope.bind(expr),
        };
        // Here a bare name is first an item's, and only then a column's.
        let output = |expr: &Expr| match expr {
            Expr::Identifier(name) => scope.alias(&name.value).map_or_else(|| key(expr), Ok),
            _ => key(expr),
        };
        let keys = match &select.group_by {
            GroupByExpr::Expressions(keys, modifiers) if modifiers.is_empty() => {
                keys.iter().map(key).collect::<Result<_>>()?
            }
            GroupByExpr::All(modifiers) if modifiers.is_empty() => all()
                .filter(|expr| !has_aggregate(expr) && !matches!(expr, Expr::Value(_)))
                .collect(),
            other => bail!("`{other}` is not supported"),
        };
        let is_all = |expr: &Expr| expr.to_string().eq_ignore_ascii_case("all");
        let order = match order.map(|order| &order.kind) {
            None => Vec::new(),
            Some(OrderByKind::All(options)) => all().map(|expr| (expr, *options)).collect(),
            Some(OrderByKind::Expressions(keys)) => match &keys[..] {
                [key] if is_all(&key.expr) => all().map(|expr| (expr, key.options)).collect(),
                _ => keys
                    .iter()
                    .map(|key| Ok((output(&key.expr)?, key.options)))
                    .collect::<Result<_>>()?,
            },
        };
        let distinct = match &select.distinct {
            Some(Distinct::Distinct) => all().collect(),
            Some(Distinct::On(keys)) => keys.iter().map(output).collect::<Result<_>>()?,
            Some(Distinct::All) | None => Vec::new(),
        };
        let bind = |clause: &Option<Expr>| clause.as_ref().map(|expr| scope.bind(expr)).transpose();
        Ok(Clauses {
            keys,
            having: bind(&select.having)?,
            qualify: bind(&select.qualify)?,
            order,
            distinct,
            items,
        })
    }

    /// The expressions that are worked out after grouping.
    fn exprs(&mut self) -> impl Iterator<Item = &mut Expr> {
        (self.items.iter_mut().map(|item| &mut item.expr))
            .chain(self.order.iter_mut().map(|(expr, _)| expr))
            .chain(self.having.iter_mut().chain(&mut self.qualify).chain(&mut self.distinct))
    }

    fn answer(&self, rows: &Rows<'_>, limits: &Range<usize>) -> Result<DataFrame> {
        let mut outputs = Outputs::of(rows, &self.items)?;
        let mut order = Vec::new();
        for (expr, options) in &self.order {
            order.push((outputs.place(rows, expr)?, *options));
        }
        let distinct = self
            .distinct
            .iter()
            .map(|expr| outputs.place(rows, expr))
            .collect::<Result<Vec<_>>>()?;
        let mut frame = outputs.step.frame()?;
        if let Some(qualify) = &self.qualify {
            frame = frame.filter(&rows.condition(qualify)?.holds()?)?;
        }
        if let Some(list) = outputs.unnested {
            let list = frame[list].name().clone();
            frame = frame.explode([list], EACH_ELEMENT)?;
        }
        let column = |place: usize| Value::from(frame[place].clone());
        let frame = if order.is_empty() && distinct.is_empty() {
            slice(&frame, limits)
        } else {
            // Only the keys are moved until it is known which rows stay.
            let keys: Vec<_> =
                order.iter().map(|&(place, options)| (column(place), options)).collect();
            let mut kept = sorted(frame.height(), &keys)?;
            if !distinct.is_empty() {
                let keys = distinct.iter().map(|&place| column(place).take(&kept));
                let (heads, _) = summarise(kept.len(), &keys.collect::<Result<Vec<_>>>()?, &[])?;
                kept = kept.take(&heads)?;
            }
            frame.take(slice(&kept.into_series().into_frame(), limits)[0].idx()?)?
        };
        let columns = frame.columns().iter().zip(distinct_names(&self.items));
        Ok(DataFrame::new(
            frame.height(),
            columns.map(|(column, name)| column.clone().with_name(name.into())).collect(),
        )?)
    }
}

/// The items' values, and after them those that only sorting or `DISTINCT ON` needs.
#[derive(Default)]
struct Outputs<'e> {
    exprs: Vec<&'e Expr>,
    step: Step,
    /// The item that gives a row for each element of its list.
    unnested: Option<usize>,
}

impl<'e> Outputs<'e> {
    fn of(rows: &Rows<'_>, items: &'e [Item]) -> Result<Outputs<'e>> {
        let mut outputs = Outputs::default();
        for Item { expr, .. } in items {
            let value = match expr {
                Expr::Function(call)
                    if functions::name(call) == "unnest" && outputs.unnested.is_none() =>
                {
                    outputs.unnested = Some(outputs.exprs.len());
                    let [list] = arguments(call)?[..] else { bail!("unnest takes one list") };
                    rows.list(list)?
                }
                _ => rows.value(expr)?,
            };
            outputs.step.name(&value.stored());
            outputs.exprs.push(expr);
        }
        Ok(outputs)
    }

    fn place(&mut self, rows: &Rows<'_>, expr: &'e Expr) -> Result<usize> {
        if let Some(place) = self.exprs.iter().position(|&own| own == expr) {
            return Ok(place);
        }
        self.step.name(&rows.value(expr)?);
        self.exprs.push(expr);
        Ok(self.exprs.len() - 1)
    }
}

/// The rows in the keys' order. Ties keep their order, and nulls come last unless asked for first.
pub(super) fn sorted(rows: usize, keys: &[(Value, OrderByOptions)]) -> Result<IdxCa> {
    let keys: Vec<_> = keys.iter().filter(|(key, _)| key.kind() != Kind::Null).collect();
    let unsorted = indices((0..rows).map(Some));
    if keys.is_empty() {
        return Ok(unsorted);
    }
    let mut step = Step::default();
    let names: Vec<String> = keys.iter().map(|(key, _)| step.name(key)).collect();
    let row = step.name(&unsorted.into_series().into());
    let options = SortMultipleOptions::new()
        .with_order_descending_multi(keys.iter().map(|(_, options)| options.asc == Some(false)))
        .with_nulls_last_multi(keys.iter().map(|(_, options)| options.nulls_first != Some(true)))
        .with_maintain_order(true);
    Ok(step.frame()?.sort(names, options)?.column(&row)?.idx()?.clone())
}

fn refuse_other_clauses(select: &Select) -> Result<()> {
    let rest = Select {
        distinct: None,
        projection: Vec::new(),
        from: Vec::new(),
        selection: None,
        group_by: GroupByExpr::Expressions(Vec::new(), Vec::new()),
        having: None,
        named_window: Vec::new(),
        qualify: None,
        flavor: ast::SelectFlavor::Standard,
        ..select.clone()
    };
    let rest = rest.to_string();
    ensure!(
        rest.trim() == "SELECT",
        "`{}` is not supported",
        rest.trim_start_matches("SELECT").trim()
    );
    Ok(())
}
