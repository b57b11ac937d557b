//! The forms of expression that are known to come out right.

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::*;
use sqlparser::ast::{
    AccessExpr, BinaryOperator, CaseWhen, CastKind, CeilFloorKind, DateTimeField, Expr, Subscript,
    TrimWhereField,
};

use super::names::shown;
use super::operators::interval_sql;
use super::tables::Tables;
use super::value::{Value, step};

/// `unnest` gives no row for an empty list.
pub(super) const EACH_ELEMENT: ExplodeOptions =
    ExplodeOptions { empty_as_null: false, keep_nulls: false };

/// The rows that expressions are worked out on. Their names have been bound to its columns.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    pub tables: &'a Tables,
    pub frame: &'a DataFrame,
    pub allows_windows: bool,
    /// Inside a `CASE`, the rows that take this branch. A fault in the others is no fault.
    pub reached: Option<BooleanChunked>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(tables: &'a Tables, frame: &'a DataFrame) -> Rows<'a> {
        Rows { tables, frame, allows_windows: false, reached: None }
    }

    pub(super) fn values<'e>(&self, all: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Value>> {
        all.into_iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn value(&self, expr: &Expr) -> Result<Value> {
        match expr {
            Expr::Identifier(name) => match self.frame.column(&name.value) {
                Ok(column) => Ok(column.clone().into()),
                Err(_) => {
                    bail!("`{}` must be in GROUP BY or inside an aggregate", shown(&name.value))
                }
            },
            Expr::Value(constant) => Value::literal(&constant.value, self.frame.height()),
            Expr::TypedString(typed) => {
                let text = Value::literal(&typed.value.value, self.frame.height())?;
                self.convert(&text, &typed.data_type, true)
            }
            Expr::Interval(interval) => {
                step(&interval_sql(interval)?, &[self.constant(AnyValue::Null)])
            }
            Expr::Array(list) => self.array(&list.elem),
            Expr::Function(function) => self.function(function),
            Expr::UnaryOp { op, expr } => self.unary(op, expr),
            Expr::BinaryOp { left, op, right } => self.binary(left, op, right),
            Expr::Cast { kind, expr, data_type, array: false, format: None } => {
                let is_strict = matches!(kind, CastKind::Cast | CastKind::DoubleColon);
                self.convert(&self.value(expr)?, data_type, is_strict)
            }
            Expr::Case { operand, conditions, else_result, .. } => {
                self.case(operand.as_deref(), conditions, else_result.as_deref())
            }
            Expr::Subquery(subquery) => {
                let value = self.subquery(subquery)?;
                ensure!(
                    value.column.len() <= 1,
                    "a subquery that is used as a value has several rows"
                );
                value.take(&IdxCa::full(PlSmallStr::EMPTY, 0, self.frame.height()))
            }
            _ => self.predicate(expr),
        }
    }

    fn predicate(&self, expr: &Expr) -> Result<Value> {
        let is_null = |operand| self.call("is null", vec![self.value(operand)?]);
        let test = |template: &str, operand| step(template, &[self.condition(operand)?]);
        match expr {
            Expr::IsNull(operand) | Expr::IsUnknown(operand) => is_null(operand),
            Expr::IsNotNull(operand) | Expr::IsNotUnknown(operand) => {
                negated(true, is_null(operand)?)
            }
            Expr::IsTrue(operand) => test("coalesce($1, false)", operand),
            Expr::IsNotTrue(operand) => test("NOT coalesce($1, false)", operand),
            Expr::IsFalse(operand) => test("NOT coalesce($1, true)", operand),
            Expr::IsNotFalse(operand) => test("coalesce($1, true)", operand),
            Expr::IsDistinctFrom(a, b) => {
                self.compare("IS DISTINCT FROM", self.value(a)?, self.value(b)?)
            }
            Expr::IsNotDistinctFrom(a, b) => self.compare("<=>", self.value(a)?, self.value(b)?),
            Expr::Between { expr, negated: not, low, high } => {
                let operands = self.unified(&self.values([&**expr, low, high])?)?;
                negated(*not, step("$1 >= $2 AND $1 <= $3", &operands)?)
            }
            Expr::InList { expr, list, negated: not } => {
                negated(*not, self.in_list(self.value(expr)?, list)?)
            }
            Expr::AnyOp { left, compare_op: BinaryOperator::Eq, right, .. } => match &**right {
                Expr::Array(list) => self.in_list(self.value(left)?, &list.elem),
                Expr::Subquery(subquery) => {
                    self.in_set(self.value(left)?, vec![self.subquery(subquery)?])
                }
                list => {
                    let (list, value) = (self.list(list)?, self.value(left)?);
                    let has_nulls = list.column.list()?.get_inner().has_nulls();
                    ensure!(!has_nulls, "`= ANY` does not take a list that holds nulls");
                    let found = self.call("array_contains", vec![list.clone(), value])?;
                    // As in a subquery with no rows, not even a null is in a list that is null.
                    step("CASE WHEN array_length($1) > 0 THEN $2 ELSE FALSE END", &[list, found])
                }
            },
            Expr::InSubquery { expr, subquery, negated: not } => {
                negated(*not, self.in_set(self.value(expr)?, vec![self.subquery(subquery)?])?)
            }
            Expr::Exists { subquery, negated } => {
                let exists = self.tables.query(subquery)?.height() > 0;
                Ok(self.constant(AnyValue::Boolean(exists != *negated)))
            }
            _ => self.keyword_call(expr),
        }
    }

    /// The functions that have a syntax of their own.
    fn keyword_call(&self, expr: &Expr) -> Result<Value> {
        let call = |name: &str, operands: &[&Expr]| {
            self.call(name, self.values(operands.iter().copied())?)
        };
        let unscaled = &CeilFloorKind::DateTimeField(DateTimeField::NoDateTime);
        match expr {
            Expr::Like { negated: not, any: false, expr, pattern, escape_char: None } => {
                negated(*not, call("like", &[expr, pattern])?)
            }
            Expr::ILike { negated: not, any: false, expr, pattern, escape_char: None } => {
                negated(*not, call("ilike", &[expr, pattern])?)
            }
            Expr::RLike { negated: not, expr, pattern, .. } => {
                negated(*not, call("~", &[expr, pattern])?)
            }
            Expr::Ceil { expr, field } if field == unscaled => call("ceil", &[expr]),
            Expr::Floor { expr, field } if field == unscaled => call("floor", &[expr]),
            Expr::Position { expr, r#in } => call("strpos", &[r#in, expr]),
            Expr::Extract { field, expr, .. } => {
                self.extract(&field.to_string(), self.value(expr)?)
            }
            Expr::Substring { expr, substring_from: Some(from), substring_for, .. } => self.call(
                "substr",
                self.values([&**expr, from].into_iter().chain(substring_for.as_deref()))?,
            ),
            Expr::Trim { expr, trim_where, trim_what, trim_characters } => {
                let name = match trim_where {
                    Some(TrimWhereField::Leading) => "ltrim",
                    Some(TrimWhereField::Trailing) => "rtrim",
                    Some(TrimWhereField::Both) | None => "trim",
                };
                let characters =
                    trim_what.as_deref().into_iter().chain(trim_characters.iter().flatten());
                self.call(name, self.values([&**expr].into_iter().chain(characters))?)
            }
            Expr::CompoundFieldAccess { root, access_chain } => match &access_chain[..] {
                [AccessExpr::Subscript(Subscript::Index { index })] => {
                    call("array_get", &[root, index])
                }
                _ => bail!("`{}` is not supported", shown(expr)),
            },
            _ => bail!("`{}` is not supported", shown(expr)),
        }
    }

    pub(super) fn constant(&self, value: AnyValue<'static>) -> Value {
        Value::constant(value, self.frame.height())
    }

    pub(super) fn condition(&self, expr: &Expr) -> Result<Value> {
        self.cast(&self.value(expr)?, &DataType::Boolean)
    }

    pub(super) fn list(&self, expr: &Expr) -> Result<Value> {
        let list = self.value(expr)?;
        ensure!(list.dtype().is_list(), "`{}` is no list", shown(expr));
        Ok(list)
    }

    /// The same rows, of which only those that `mask` accepts are reached.
    pub(super) fn only(&self, mask: &BooleanChunked) -> Rows<'a> {
        let reached = self.reached.as_ref().map_or_else(|| mask.clone(), |reached| reached & mask);
        Rows { reached: Some(reached), ..self.clone() }
    }

    /// The first row that is reached, and where `result` is null though no operand is.
    pub(super) fn first_lost(&self, result: &Value, operands: &[&Value]) -> Option<usize> {
        if result.column.null_count() == 0 {
            return None;
        }
        let present = operands.iter().map(|operand| operand.column.is_not_null());
        let reached = self.reached.clone().filter(|reached| reached.len() == result.column.len());
        let lost = present.chain(reached).fold(result.column.is_null(), |lost, mask| lost & mask);
        lost.iter().position(|is_lost| is_lost == Some(true))
    }

    pub(super) fn case(
        &self,
        operand: Option<&Expr>,
        arms: &[CaseWhen],
        otherwise: Option<&Expr>,
    ) -> Result<Value> {
        let operand = operand.map(|operand| self.value(operand)).transpose()?;
        let (mut rest, mut conditions, mut results) = (self.clone(), Vec::new(), Vec::new());
        for arm in arms {
            let condition = match &operand {
                Some(operand) => rest.compare("=", operand.clone(), rest.value(&arm.condition)?)?,
                None => rest.condition(&arm.condition)?,
            };
            let holds = condition.holds()?;
            results.push(rest.only(&holds).value(&arm.result)?);
            rest = rest.only(&!holds);
            conditions.push(condition);
        }
        results.push(
            otherwise.map_or_else(|| Ok(self.constant(AnyValue::Null)), |expr| rest.value(expr))?,
        );
        let mut unified = self.alternatives(&results)?;
        let last = unified.pop().context("CASE has no result")?;
        let chosen = conditions.into_iter().zip(unified).try_rfold(
            last,
            |otherwise, (condition, result)| {
                step("CASE WHEN $1 THEN $2 ELSE $3 END", &[condition, result, otherwise])
            },
        );
        Ok(chosen?.exact_like(&results))
    }
}

pub(super) fn negated(not: bool, condition: Value) -> Result<Value> {
    if not { step("NOT $1", &[condition]) } else { Ok(condition) }
}

/// The terms of `a AND b AND c`.
pub(super) fn terms(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::BinaryOp { left, op: BinaryOperator::And, right } => {
            [terms(left), terms(right)].concat()
        }
        Expr::Nested(inner) => terms(inner),
        _ => vec![expr],
    }
}
