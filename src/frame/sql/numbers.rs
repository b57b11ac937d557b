//! Arithmetic and rounding. Polars wraps integers, floors quotients and rounds halves to even.

use anyhow::{Result, bail, ensure};
use polars::prelude::*;

use super::expression::Rows;
use super::types::{Kind, common};
use super::value::{Value, step};

/// The most digits after the point that a float keeps through arithmetic.
const DIGITS: i32 = 12;

impl Rows<'_> {
    pub(super) fn arithmetic(&self, operator: &str, left: Value, right: Value) -> Result<Value> {
        use Kind::*;
        match (left.kind(), operator, right.kind()) {
            (
                Integer | Null,
                "+" | "-" | "*" | "//" | "%" | "&" | "|" | "xor" | "<<" | ">>",
                Integer | Null,
            ) => self.on_integers(operator, left, right),
            (Integer | Float | Null, "+" | "-" | "*" | "/" | "%", Integer | Float | Null) => {
                self.on_floats(operator, &left, &right)
            }
            (Integer | Float | Null, "//", Integer | Float | Null) => {
                self.cast(&self.on_floats(operator, &left, &right)?, &DataType::Int64)
            }
            (Boolean, "&" | "|" | "xor", Boolean)
            | (Time, "+" | "-", Interval)
            | (Interval, "+", Time)
            | (Interval, "+" | "-", Interval)
            | (Interval, "*" | "/", Integer) => step(&format!("$1 {operator} $2"), &[left, right]),
            (Date, "-", Date) => step("CAST($1 AS BIGINT) - CAST($2 AS BIGINT)", &[left, right]),
            (Date, "+" | "-", Integer) => {
                step(&format!("CAST(CAST($1 AS BIGINT) {operator} $2 AS DATE)"), &[left, right])
            }
            (Time, "-", Time | Date | Text) | (Date | Text, "-", Time) => {
                step("$1 - $2", &self.unified(&[left, right])?)
            }
            (left, _, right) => bail!("`{operator}` does not take {left} and {right}"),
        }
    }

    fn on_integers(&self, operator: &str, left: Value, right: Value) -> Result<Value> {
        let apply: fn(i128, i128) -> Option<i128> = match operator {
            "+" => i128::checked_add,
            "-" => i128::checked_sub,
            "*" => i128::checked_mul,
            "//" => i128::checked_div,
            "%" => i128::checked_rem,
            "&" => |a, b| Some(a & b),
            "|" => |a, b| Some(a | b),
            "xor" => |a, b| Some(a ^ b),
            "<<" => {
                |a, b| a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?).filter(|_| a >= 0)
            }
            _ => |a, b| a.checked_shr(b.try_into().ok()?),
        };
        let operands = [left, right];
        let dtype = match common(&operands)? {
            DataType::Null => DataType::Int64,
            dtype => dtype,
        };
        let [left, right] = &operands;
        let (a, b) = (left.column.cast(&DataType::Int128)?, right.column.cast(&DataType::Int128)?);
        let (a, b) = (a.i128()?, b.i128()?);
        let exact: Int128Chunked = a.iter().zip(b.iter()).map(|(a, b)| apply(a?, b?)).collect();
        let result = Value::from(exact.cast(&dtype)?);
        match self.first_lost(&result, &[left, right]).and_then(|row| a.get(row).zip(b.get(row))) {
            None => Ok(result),
            Some((a, 0)) => bail!("{a} {operator} 0 divides by zero: nullif(x, 0) avoids that"),
            Some((a, b)) => {
                bail!(
                    "{a} {operator} {b} overflows its type ({dtype}): cast to HUGEINT or DOUBLE first"
                )
            }
        }
    }

    fn on_floats(&self, operator: &str, left: &Value, right: &Value) -> Result<Value> {
        let apply: fn(f64, f64) -> Option<f64> = match operator {
            "+" => |a, b| Some(a + b),
            "-" => |a, b| Some(a - b),
            "*" => |a, b| Some(a * b),
            "/" => |a, b| Some(a / b),
            "//" => |a, b| (b != 0.0).then(|| (a / b).trunc()),
            _ => |a, b| (b != 0.0).then(|| a % b),
        };
        let digits =
            |value: &Value| if value.kind() == Kind::Float { value.scale } else { Some(0) };
        let scale = digits(left).zip(digits(right)).filter(|_| operator != "/");
        let scale = scale.map(|(a, b)| if operator == "*" { a + b } else { a.max(b) });
        let scale = scale.filter(|&scale| scale <= DIGITS);
        let (a, b) =
            (left.column.cast(&DataType::Float64)?, right.column.cast(&DataType::Float64)?);
        // Rounding a decimal to its digits makes 100 * 1.1 equal 110.
        let exact = |number: f64| scale.map_or(number, |scale| to_digits(number, scale));
        let work_out = |a: f64, b: f64| match (operator, scale) {
            // As floats, 0.1 goes into 0.3 only twice. In tenths it goes three times.
            ("//" | "%", Some(scale)) => {
                let unit = 10_f64.powi(scale);
                let result = apply((a * unit).round(), (b * unit).round())?;
                Some(if operator == "%" { result / unit } else { result })
            }
            _ => apply(a, b).map(exact),
        };
        let pairs = a.f64()?.iter().zip(b.f64()?.iter());
        let result: Float64Chunked = pairs.map(|(a, b)| work_out(a?, b?)).collect();
        let result = Value { scale, ..result.into_series().into() };
        ensure!(self.first_lost(&result, &[left, right]).is_none(), "`{operator}` divides by zero");
        Ok(result)
    }

    /// Halves go away from zero.
    pub(super) fn round(&self, value: &Value, digits: i32) -> Result<Value> {
        match value.kind() {
            Kind::Float => {}
            Kind::Integer | Kind::Null if digits >= 0 => return Ok(value.column.clone().into()),
            Kind::Integer => {
                let unit = 10_i128.saturating_pow(digits.unsigned_abs());
                let wide = value.column.cast(&DataType::Int128)?;
                let rounded = wide.i128()?.apply_values(|number| {
                    number.saturating_add(number.signum() * (unit / 2)) / unit * unit
                });
                return self.cast(&rounded.into_series().into(), value.dtype());
            }
            other => bail!("round does not take {other}"),
        }
        let rounded = value.column.f64()?.apply_values(|number| match value.scale {
            // The float nearest to 2.675 is below it, but the decimal is a half.
            Some(scale) if scale > digits => {
                let unit = 10_f64.powi(digits);
                to_digits(number * unit, scale - digits).round() / unit
            }
            _ => to_digits(number, digits),
        });
        Ok(Value {
            scale: value.scale.map(|scale| scale.min(digits.max(0))),
            ..rounded.into_series().into()
        })
    }
}

/// The nearest whole number, for a cast: a decimal's halves go away from zero, a float's to even.
pub(super) fn nearest(value: &Value) -> Result<Value> {
    let round = if value.scale.is_some() { f64::round } else { f64::round_ties_even };
    Ok(value.column.f64()?.apply_values(round).into_series().into())
}

fn to_digits(number: f64, digits: i32) -> f64 {
    let unit = 10_f64.powi(digits.abs());
    let rounded =
        if digits < 0 { (number / unit).round() * unit } else { (number * unit).round() / unit };
    if rounded.is_finite() { rounded } else { number }
}
