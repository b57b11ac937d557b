//! `GROUP BY` and the aggregates, which polars is given only as calls on whole columns.

use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use polars::prelude::*;
use sqlparser::ast::{
    DuplicateTreatment, Expr, Function, FunctionArgumentClause, FunctionArgumentList,
    FunctionArguments, OrderByOptions,
};

use super::expression::Rows;
use super::functions::{self, Signature, arguments};
use super::names::{fresh, rewrite, shown};
use super::types::Kind;
use super::value::{Step, Value, statement, step, widened};

/// The arguments, to which `DISTINCT` and `ORDER BY` are added. See [`Signature`].
#[rustfmt::skip]
pub(super) const AGGREGATES: &[Signature] = &[
    ("count,sum,total,avg,median,min,max,first,last,array_agg", "a", "$1"),
    ("stddev,stddev_samp,stdev,stdev_samp,var,variance,var_samp", "f", "$1"),
    ("corr,covar,covar_pop,covar_samp", "ff", "$1, $2"),
    ("quantile_cont,quantile_disc", "nN", "$1, #2"),
    ("string_agg,listagg,group_concat", "s", "$1"),
    ("string_agg,listagg,group_concat", "sT", "$1, #2"),
];

pub(super) fn is_aggregate(call: &Function) -> bool {
    let name = functions::name(call);
    AGGREGATES.iter().any(|(names, ..)| names.split(',').any(|own| own == name))
}

/// A call of an aggregate, with its operands worked out.
pub(super) struct Aggregate {
    pub name: String,
    pub is_distinct: bool,
    /// What stands between the brackets and after them, as a template.
    template: String,
    pub operands: Vec<Value>,
}

impl Aggregate {
    pub(super) fn plain(name: &str, value: Value) -> Aggregate {
        let (name, template) = (name.to_owned(), "($1)".to_owned());
        Aggregate { name, is_distinct: false, template, operands: vec![value] }
    }

    pub(super) fn of(rows: &Rows<'_>, call: &Function) -> Result<Aggregate> {
        let (name, arguments) = (functions::name(call), arguments(call)?);
        let filter = call.filter.as_ref().map(|filter| rows.condition(filter)).transpose()?;
        let rows = &filter
            .as_ref()
            .map_or_else(|| anyhow::Ok(rows.clone()), |filter| Ok(rows.only(&filter.holds()?)))?;
        let mut operands = rows.values(arguments.iter().copied())?;
        if name == "count" && operands.is_empty() {
            operands.push(rows.constant(AnyValue::Boolean(true)));
        }
        let (mut inside, mut operands) = rows.checked(AGGREGATES, &name, operands)?;
        operands[0] = summable(rows, &name, &operands[0])?;
        let FunctionArguments::List(list) = &call.args else { bail!("`{name}` takes arguments") };
        inside += &clauses(rows, call, list, &mut operands)?;
        let is_distinct = list.duplicate_treatment == Some(DuplicateTreatment::Distinct);
        let mut template = format!("({}{inside})", if is_distinct { "DISTINCT " } else { "" });
        match filter {
            // These three would keep a null.
            Some(filter) if matches!(name.as_str(), "first" | "last" | "array_agg") => {
                operands.push(filter);
                template += &format!(" FILTER (WHERE ${})", operands.len());
            }
            Some(filter) => {
                operands[0] = step("CASE WHEN $1 THEN $2 END", &[filter, operands[0].clone()])?
                    .exact_like(&operands[..1])
            }
            None => {}
        }
        Ok(Aggregate { name, is_distinct, template, operands })
    }
}

/// The `ORDER BY` and `LIMIT` among a call's arguments, whose keys are added to its operands.
fn clauses(
    rows: &Rows<'_>,
    call: &Function,
    list: &FunctionArgumentList,
    operands: &mut Vec<Value>,
) -> Result<String> {
    /// A template names its operands by one digit.
    const MOST_KEYS: usize = 6;
    let (mut sql, argument) = (String::new(), arguments(call)?.first().copied());
    for clause in &list.clauses {
        match clause {
            FunctionArgumentClause::OrderBy(keys) if keys.len() <= MOST_KEYS => {
                for (index, key) in keys.iter().enumerate() {
                    let value = rows.value(&key.expr)?;
                    let is_argument =
                        argument == Some(&key.expr) && value.dtype() == operands[0].dtype();
                    ensure!(
                        is_argument || list.duplicate_treatment.is_none(),
                        "with DISTINCT, `{}` is not supported",
                        shown(call)
                    );
                    operands.push(value);
                    let number = if is_argument { 1 } else { operands.len() };
                    let lead = if index == 0 { " ORDER BY" } else { "," };
                    sql += &format!("{lead} ${number} {}", direction(&key.options));
                }
            }
            FunctionArgumentClause::Limit(Expr::Value(limit)) => {
                sql += &format!(" LIMIT {}", limit.to_string().parse::<usize>()?);
            }
            _ => bail!("`{}` is not supported", shown(call)),
        }
    }
    Ok(sql)
}

/// Integers are summed in 128 bits, which no number of scores can overflow.
fn summable(rows: &Rows<'_>, name: &str, value: &Value) -> Result<Value> {
    match (name, value.kind()) {
        ("sum" | "total", Kind::Integer | Kind::Boolean | Kind::Null) => {
            if *value.dtype() == DataType::Int128 {
                // This fails unless there is room for the most rows that a table can have.
                rows.arithmetic("*", value.clone(), rows.constant(AnyValue::Int64(1 << 32)))?;
            }
            rows.cast(value, &DataType::Int128)
        }
        ("count", _) => value.hashable(),
        ("avg" | "median", Kind::Integer) | ("avg", Kind::Boolean) | (_, Kind::Null) => {
            rows.cast(value, &DataType::Float64)
        }
        ("sum" | "total" | "avg" | "median", Kind::Float | Kind::Interval)
        | ("avg" | "median", Kind::Time) => Ok(value.clone()),
        ("sum" | "total" | "avg" | "median", kind) => bail!("`{name}` does not take {kind}"),
        _ => Ok(value.clone()),
    }
}

fn direction(options: &OrderByOptions) -> String {
    let order = if options.asc == Some(false) { "DESC" } else { "ASC" };
    format!("{order} NULLS {}", if options.nulls_first == Some(true) { "FIRST" } else { "LAST" })
}

/// The first row of each group, in order, and each aggregate's value for it. With no keys, all the
/// rows are one group.
pub(super) fn summarise(
    rows: usize,
    keys: &[Value],
    aggregates: &[Aggregate],
) -> Result<(IdxCa, Vec<Value>)> {
    let mut step = Step::default();
    let row = step.name(
        &IdxCa::from_vec(PlSmallStr::EMPTY, (0..rows as IdxSize).collect()).into_series().into(),
    );
    let mut sql = format!("SELECT min({row}) AS head");
    for (index, Aggregate { name, template, operands, .. }) in aggregates.iter().enumerate() {
        // Polars sorts only for these, of which the first or the last can then be taken.
        let is_sorted_end =
            matches!(name.as_str(), "first" | "last") && template.contains("ORDER BY");
        let name = if is_sorted_end { "array_agg" } else { name };
        sql += &format!(", {name}{} AS a{index}", step.fill(template, operands));
    }
    sql += " FROM t";
    let keys: Vec<String> =
        keys.iter().map(|key| Ok(step.name(&key.hashable()?))).collect::<Result<_>>()?;
    if !keys.is_empty() {
        sql += &format!(" GROUP BY {} ORDER BY head", keys.join(", "));
    }
    let groups = statement(&sql, [("t", step.frame()?)])?;
    let values = groups.columns()[1..].iter().zip(aggregates).map(|(column, aggregate)| {
        let value = widened(column)?;
        let is_gathered = aggregate.template.contains("ORDER BY");
        let last_step = match aggregate.name.as_str() {
            "array_agg" => "CASE WHEN array_length($1) > 0 THEN $1 END",
            "first" if is_gathered => "array_get($1, 1)",
            "last" if is_gathered => "array_get($1, -1)",
            "sum" | "min" | "max" => return Ok(value.exact_like(&aggregate.operands[..1])),
            _ => return Ok(value),
        };
        super::value::step(last_step, &[value])
    });
    Ok((groups.column("head")?.idx()?.clone(), values.collect::<Result<_>>()?))
}

pub(super) fn has_aggregate(expr: &Expr) -> bool {
    let mut found = false;
    let _ = rewrite(&mut expr.clone(), |part| {
        found |= as_aggregate(part).is_some();
        Ok(ControlFlow::Continue(()))
    });
    found
}

fn as_aggregate(expr: &Expr) -> Option<&Function> {
    match expr {
        Expr::Function(call) if call.over.is_none() && is_aggregate(call) => Some(call),
        _ => None,
    }
}

/// A row for each group. The keys and aggregates in `exprs` become the names of its columns.
pub(super) fn group<'e>(
    rows: &Rows<'_>,
    keys: &[Expr],
    exprs: impl Iterator<Item = &'e mut Expr>,
) -> Result<DataFrame> {
    let key_names: Vec<_> = keys.iter().map(|_| fresh("key")).collect();
    let mut calls: Vec<(Function, sqlparser::ast::Ident)> = Vec::new();
    for expr in exprs {
        rewrite(expr, |part| {
            let key = keys.iter().position(|key| key == part && !matches!(key, Expr::Value(_)));
            let name = match (key, as_aggregate(part)) {
                (Some(key), _) => key_names[key].clone(),
                (None, Some(call)) => {
                    let index =
                        calls.iter().position(|(own, _)| own == call).unwrap_or(calls.len());
                    if index == calls.len() {
                        calls.push((call.clone(), fresh(&functions::name(call))));
                    }
                    calls[index].1.clone()
                }
                (None, None) => return Ok(ControlFlow::Continue(())),
            };
            *part = Expr::Identifier(name);
            Ok(ControlFlow::Break(()))
        })?;
    }
    let keys = rows.values(keys)?;
    let aggregates: Vec<_> =
        calls.iter().map(|(call, _)| Aggregate::of(rows, call)).collect::<Result<_>>()?;
    let (heads, values) = summarise(rows.frame.height(), &keys, &aggregates)?;
    let mut columns = Vec::new();
    for (key, name) in keys.iter().zip(&key_names) {
        columns.push(key.take(&heads)?.stored().named(&name.value));
    }
    columns.extend(
        values.iter().zip(&calls).map(|(value, (_, name))| value.stored().named(&name.value)),
    );
    Ok(DataFrame::new(heads.len(), columns)?)
}
