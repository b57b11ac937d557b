//! Operators, `IN` and `CAST`, with their operands brought to one type first.

use std::slice;

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::{self as pl, *};
use polars::sql::sql_expr;
use sqlparser::ast::{self, BinaryOperator, ExactNumberInfo, Expr, UnaryOperator};

use super::expression::{Rows, negated};
use super::types::{Kind, common, try_cast};
use super::value::{TIME, Value, brief, step, widened};

impl Rows<'_> {
    pub(super) fn unary(&self, operator: &UnaryOperator, operand: &Expr) -> Result<Value> {
        let zero = self.constant(AnyValue::Int32(0));
        match (operator, operand) {
            (
                UnaryOperator::Minus,
                Expr::Value(ast::ValueWithSpan { value: ast::Value::Number(digits, _), .. }),
            ) => Value::literal(
                &ast::Value::Number(format!("-{digits}"), false),
                self.frame.height(),
            ),
            (UnaryOperator::Minus, _) => self.arithmetic("-", zero, self.value(operand)?),
            (UnaryOperator::Plus, _) => self.arithmetic("+", zero, self.value(operand)?),
            (UnaryOperator::Not, _) => negated(true, self.condition(operand)?),
            _ => bail!("the operator `{operator}` is not supported"),
        }
    }

    pub(super) fn binary(
        &self,
        left: &Expr,
        operator: &BinaryOperator,
        right: &Expr,
    ) -> Result<Value> {
        use BinaryOperator::*;
        let symbol = operator.to_string().to_lowercase();
        match (operator, right) {
            (And | Or, _) => {
                let left = self.condition(left)?;
                let settles = left.column.bool()?.fill_null_with_values(*operator == And)?;
                let open = if *operator == And { settles } else { !settles };
                step(&format!("$1 {symbol} $2"), &[left, self.only(&open).condition(right)?])
            }
            // Months have no fixed length, so such an interval is no value of its own.
            (Plus | Minus, Expr::Interval(interval)) if !matches!(left, Expr::Interval(_)) => {
                let left = self.value(left)?;
                match left.kind() {
                    Kind::Time | Kind::Date => step(
                        &format!("$1 {symbol} {}", interval_sql(interval)?),
                        &[self.cast(&left, &TIME)?],
                    ),
                    _ => self.arithmetic(&symbol, left, self.value(right)?),
                }
            }
            (Eq | NotEq | Lt | LtEq | Gt | GtEq | Spaceship, _) => {
                self.compare(&symbol, self.value(left)?, self.value(right)?)
            }
            (Plus | Minus | Multiply | Divide | DuckIntegerDivide | Modulo, _)
            | (BitwiseAnd | BitwiseOr | Xor | PGBitwiseShiftLeft | PGBitwiseShiftRight, _) => {
                self.arithmetic(&symbol, self.value(left)?, self.value(right)?)
            }
            _ => self.call(&symbol, self.values([left, right])?),
        }
    }

    pub(super) fn compare(&self, operator: &str, left: Value, right: Value) -> Result<Value> {
        let mut operands = self.unified(&[left, right])?;
        if operands[0].kind() == Kind::Null {
            operands.fill(self.cast(&self.constant(AnyValue::Null), &DataType::Boolean)?);
        }
        step(&format!("$1 {operator} $2"), &operands)
    }

    pub(super) fn in_list(&self, value: Value, list: &[Expr]) -> Result<Value> {
        if list.iter().all(|item| matches!(item, Expr::Value(_))) {
            let one_row = DataFrame::empty_with_height(1);
            return self.in_set(value, Rows::new(self.tables, &one_row).values(list)?);
        }
        list.iter().try_fold(self.constant(AnyValue::Boolean(false)), |found, item| {
            step("$1 OR $2", &[found, self.compare("=", value.clone(), self.value(item)?)?])
        })
    }

    /// Whether the value is in any row of the `parts`. Not being found beside a null is unknown.
    pub(super) fn in_set(&self, value: Value, parts: Vec<Value>) -> Result<Value> {
        let dtype = common(&[slice::from_ref(&value), &parts].concat())?;
        let set = Rows::new(self.tables, self.frame).stacked(&parts, &dtype)?;
        if set.is_empty() {
            return Ok(self.constant(AnyValue::Boolean(false)));
        }
        let set = Value::from(set).hashable()?.column.take_materialized_series();
        let has_null = lit(set.null_count() > 0).and(lit(pl::NULL).cast(DataType::Boolean));
        let found = col("value").is_in(lit(set.rechunk()).implode(false), false).or(has_null);
        let frame = self.cast(&value, &dtype)?.hashable()?.named("value").into_frame();
        widened(frame.lazy().with_column(found).collect().map_err(brief)?.column("value")?)
    }

    /// `[1, 2]`, of constants.
    pub(super) fn array(&self, elements: &[Expr]) -> Result<Value> {
        let one_row = DataFrame::empty_with_height(1);
        let rows = Rows::new(self.tables, &one_row);
        let elements = rows.values(elements).context("a list must be of constants")?;
        let list = rows.stacked(&elements, &common(&elements)?)?.implode()?;
        Ok(list.into_series().new_from_index(0, self.frame.height()).into())
    }

    /// The rows of all the `parts`, one under another.
    pub(super) fn stacked(&self, parts: &[Value], dtype: &DataType) -> Result<Series> {
        let mut all = Series::new_empty(PlSmallStr::EMPTY, dtype);
        for part in parts {
            all.append(self.cast(part, dtype)?.column.as_materialized_series())?;
        }
        Ok(all)
    }

    pub(super) fn subquery(&self, query: &ast::Query) -> Result<Value> {
        match self.tables.query(query)?.columns() {
            [column] => Ok(column.clone().into()),
            _ => bail!("a subquery that is used as a value must have one column"),
        }
    }

    /// `CAST` or `TRY_CAST`.
    pub(super) fn convert(
        &self,
        value: &Value,
        to: &ast::DataType,
        is_strict: bool,
    ) -> Result<Value> {
        let cast = |value, to: &DataType| {
            if is_strict { self.cast(value, to) } else { try_cast(value, to) }
        };
        let dtype = match to {
            ast::DataType::Timestamp(..) | ast::DataType::Datetime(_) => TIME,
            ast::DataType::Decimal(size)
            | ast::DataType::Dec(size)
            | ast::DataType::Numeric(size) => {
                let (digits, scale) = match *size {
                    ExactNumberInfo::PrecisionAndScale(digits, scale) => {
                        (digits as i32, scale as i32)
                    }
                    ExactNumberInfo::Precision(digits) => (digits as i32, 0),
                    ExactNumberInfo::None => (18, 3),
                };
                ensure!((0..=digits).contains(&scale) && digits <= 38, "there is no type {to}");
                let rounded = self.round(&cast(value, &DataType::Float64)?, scale)?;
                let limit = self.constant(AnyValue::Float64(10_f64.powi(digits - scale)));
                let fitting =
                    step("CASE WHEN abs($1) < $2 THEN $1 END", &[rounded.clone(), limit])?;
                ensure!(
                    !is_strict || self.first_lost(&fitting, &[&rounded]).is_none(),
                    "a value overflows {to}"
                );
                return Ok(Value { scale: Some(scale), ..fitting });
            }
            // Polars knows the names of the other types.
            _ => match &sql_expr(format!("CAST(x AS {to})")).map_err(brief)? {
                pl::Expr::Cast { dtype, .. } => {
                    dtype.as_literal().cloned().unwrap_or(DataType::Null)
                }
                _ => bail!("there is no type {to}"),
            },
        };
        let dtype = if dtype.is_float() { DataType::Float64 } else { dtype };
        Ok(cast(value, &dtype)?.column.into())
    }
}

/// Polars takes only the form `INTERVAL '2 days'`.
pub(super) fn interval_sql(interval: &ast::Interval) -> Result<String> {
    let amount = interval.value.to_string().replace('\'', "");
    let unit = interval.leading_field.as_ref().map(ToString::to_string).unwrap_or_default();
    let is_plain = amount.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ' || c == ',');
    ensure!(is_plain && interval.last_field.is_none(), "write an interval as INTERVAL '2 days'");
    Ok(format!("INTERVAL '{}'", format!("{amount} {unit}").trim().to_lowercase()))
}
