//! The value of an expression on every row, and the steps that polars' SQL takes on such values.

use anyhow::{Context, Result, anyhow, bail};
use polars::prelude::*;
use polars::sql::{SQLContext, sql_expr};
use sqlparser::ast;

pub(super) const TIME: DataType = DataType::Datetime(TimeUnit::Milliseconds, Some(TimeZone::UTC));

#[derive(Clone)]
pub(super) struct Value {
    pub column: Column,
    /// The constant, if the query spells this out as one.
    pub literal: Option<AnyValue<'static>>,
    /// For a decimal such as `1.5 * points`, its digits after the point. It is held as a float.
    pub scale: Option<i32>,
}

impl<T: IntoColumn> From<T> for Value {
    fn from(column: T) -> Value {
        let column = column.into_column();
        match column.dtype() {
            &DataType::Decimal(_, scale) if let Ok(column) = column.cast(&DataType::Float64) => {
                Value { column, literal: None, scale: Some(scale as i32) }
            }
            _ => Value { column, literal: None, scale: None },
        }
    }
}

impl Value {
    pub(super) fn constant(value: AnyValue<'static>, rows: usize) -> Value {
        let scalar = Scalar::new(value.dtype(), value.clone());
        Value { literal: Some(value), ..Column::new_scalar(PlSmallStr::EMPTY, scalar, rows).into() }
    }

    pub(super) fn literal(value: &ast::Value, rows: usize) -> Result<Value> {
        let whole = |number: i128| match (i32::try_from(number), i64::try_from(number)) {
            (Ok(number), _) => AnyValue::Int32(number),
            (_, Ok(number)) => AnyValue::Int64(number),
            _ => AnyValue::Int128(number),
        };
        let mut scale = None;
        let constant = match value {
            ast::Value::Null => AnyValue::Null,
            ast::Value::Boolean(value) => AnyValue::Boolean(*value),
            ast::Value::SingleQuotedString(text) => AnyValue::StringOwned(text.into()),
            ast::Value::DollarQuotedString(text) => {
                AnyValue::StringOwned(text.value.as_str().into())
            }
            ast::Value::HexStringLiteral(digits) => whole(i128::from_str_radix(digits, 16)?),
            ast::Value::Number(text, _) => match text.parse() {
                Ok(number) => whole(number),
                Err(_) => {
                    let digits = text.split_once('.').filter(|_| !text.contains(['e', 'E']));
                    scale = digits.map(|(_, digits)| digits.len() as i32);
                    AnyValue::Float64(
                        text.parse().ok().with_context(|| format!("`{text}` is no number"))?,
                    )
                }
            },
            other => bail!("the constant {other} is not supported"),
        };
        Ok(Value { scale, ..Value::constant(constant, rows) })
    }

    pub(super) fn dtype(&self) -> &DataType {
        self.column.dtype()
    }

    pub(super) fn text(&self) -> Option<&str> {
        self.literal.as_ref()?.get_str()
    }

    pub(super) fn integer(&self) -> Option<i128> {
        self.literal.as_ref().filter(|_| self.dtype().is_integer())?.extract()
    }

    pub(super) fn named(&self, name: impl Into<PlSmallStr>) -> Column {
        self.column.clone().with_name(name.into())
    }

    /// The values in these rows; `None` gives a null.
    pub(super) fn take(&self, rows: &IdxCa) -> Result<Value> {
        let column = match self.column.is_empty() {
            true => Column::full_null(PlSmallStr::EMPTY, rows.len(), self.dtype()),
            false => self.column.as_materialized_series().take(rows)?.into_column(),
        };
        Ok(Value { column, ..self.clone() })
    }

    /// The value for a table, where only its type can say that it is a decimal.
    pub(super) fn stored(&self) -> Value {
        /// The most digits that pass between a float and a decimal unchanged.
        const DIGITS: usize = 15;
        let decimal =
            |scale| self.column.strict_cast(&DataType::Decimal(DIGITS, scale as usize)).ok();
        let column = self.scale.and_then(decimal).unwrap_or_else(|| self.column.clone());
        Value { column, literal: None, scale: None }
    }

    /// The same value, as a decimal if it is picked from or sums `sources` that are all exact.
    pub(super) fn exact_like(self, sources: &[Value]) -> Value {
        let digits =
            |source: &Value| if source.dtype().is_float() { source.scale } else { Some(0) };
        let scale = sources.iter().try_fold(0, |most, source| Some(digits(source)?.max(most)));
        Value { scale: scale.filter(|_| self.dtype().is_float()), ..self }
    }

    /// An equal key for grouping and joining, since polars cannot hash 128-bit integers.
    pub(super) fn hashable(&self) -> Result<Value> {
        match self.dtype() {
            DataType::Int128 => Ok(self.column.cast(&DataType::String)?.into()),
            _ => Ok(self.clone()),
        }
    }

    /// Where a condition is true, which it is not where it is null.
    pub(super) fn holds(&self) -> Result<BooleanChunked> {
        Ok(self.column.bool()?.fill_null_with_values(false)?)
    }
}

pub(super) fn indices(rows: impl IntoIterator<Item = Option<usize>>) -> IdxCa {
    rows.into_iter().map(|row| row.map(|row| row as IdxSize)).collect()
}

/// The columns that a step works on.
#[derive(Default)]
pub(super) struct Step(Vec<Column>);

impl Step {
    /// Takes a value in, and returns its name in the step.
    pub(super) fn name(&mut self, value: &Value) -> String {
        let name = format!("c{}", self.0.len());
        self.0.push(value.named(&name));
        name
    }

    /// Puts the operands into `template`: `$1` is the first as a column, and `#1` as a constant.
    pub(super) fn fill(&mut self, template: &str, operands: &[Value]) -> String {
        let names: Vec<String> = operands.iter().map(|operand| self.name(operand)).collect();
        let (mut sql, mut characters) = (String::new(), template.chars());
        while let Some(character) = characters.next() {
            if !matches!(character, '$' | '#') {
                sql.push(character);
                continue;
            }
            let index =
                characters.next().and_then(|digit| digit.to_digit(10)).unwrap_or(1) as usize - 1;
            sql += &match (character, operands[index].text(), &operands[index].literal) {
                ('#', Some(text), _) => format!("'{}'", text.replace('\'', "''")),
                ('#', _, Some(AnyValue::Float64(number))) => format!("{number:?}"),
                ('#', _, Some(constant)) => constant.to_string(),
                _ => names[index].clone(),
            };
        }
        sql
    }

    pub(super) fn frame(self) -> Result<DataFrame> {
        Ok(DataFrame::new_infer_height(self.0)?)
    }

    /// Works out an expression on each row.
    pub(super) fn expression(self, sql: &str) -> Result<Value> {
        let frame = self.frame()?.lazy().with_column(sql_expr(sql).map_err(brief)?.alias("value"));
        widened(frame.select([col("value")]).collect().map_err(brief)?.column("value")?)
    }
}

/// One step of polars' SQL, as [`Step::fill`] writes it.
pub(super) fn step(template: &str, operands: &[Value]) -> Result<Value> {
    let mut step = Step::default();
    let sql = step.fill(template, operands);
    step.expression(&sql)
}

pub(super) fn statement<const N: usize>(
    sql: &str,
    tables: [(&str, DataFrame); N],
) -> Result<DataFrame> {
    let mut context = SQLContext::new();
    tables.into_iter().for_each(|(name, frame)| context.register(name, frame.lazy()));
    context.execute(sql).and_then(LazyFrame::collect).map_err(brief)
}

/// Polars gives counts and lengths in 32 unsigned bits, and times in several units.
pub(super) fn widened(column: &Column) -> Result<Value> {
    use DataType::*;
    let dtype = match column.dtype() {
        Int8 | Int16 | Int32 | UInt8 | UInt16 | UInt32 => Int64,
        Float32 => Float64,
        Datetime(..) => TIME,
        Duration(_) => Duration(TimeUnit::Milliseconds),
        _ => return Ok(column.clone().into()),
    };
    Ok(column.cast(&dtype)?.into())
}

/// Only the first line of polars' messages speaks of the query.
pub(super) fn brief(fault: PolarsError) -> anyhow::Error {
    anyhow!("{}", fault.to_string().lines().next().unwrap_or_default())
}
