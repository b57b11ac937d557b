//! Which types go together, and casts between them.

use anyhow::{Result, bail};
use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};
use polars::prelude::*;

use super::expression::Rows;
use super::numbers;
use super::value::{TIME, Value, step};

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
pub(super) enum Kind {
    #[strum(to_string = "NULL")]
    Null,
    #[strum(to_string = "a boolean")]
    Boolean,
    #[strum(to_string = "a whole number")]
    Integer,
    #[strum(to_string = "a number")]
    Float,
    #[strum(to_string = "text")]
    Text,
    #[strum(to_string = "a time")]
    Time,
    #[strum(to_string = "a date")]
    Date,
    #[strum(to_string = "a time of day")]
    Clock,
    #[strum(to_string = "an interval")]
    Interval,
    #[strum(to_string = "a list")]
    List,
    #[strum(to_string = "that type")]
    Other,
}

impl Kind {
    pub(super) fn of(dtype: &DataType) -> Kind {
        match dtype {
            DataType::Null => Kind::Null,
            DataType::Boolean => Kind::Boolean,
            DataType::String => Kind::Text,
            DataType::Datetime(..) => Kind::Time,
            DataType::Date => Kind::Date,
            DataType::Time => Kind::Clock,
            DataType::Duration(_) => Kind::Interval,
            DataType::List(_) => Kind::List,
            _ if dtype.is_integer() => Kind::Integer,
            _ if dtype.is_float() => Kind::Float,
            _ => Kind::Other,
        }
    }
}

impl Value {
    pub(super) fn kind(&self) -> Kind {
        Kind::of(self.dtype())
    }

    /// Whether it is a constant that this integer type can hold.
    fn fits(&self, dtype: &DataType) -> bool {
        let cast = |number| AnyValue::Int128(number).strict_cast(dtype).is_some();
        self.integer().is_some_and(cast)
    }
}

/// The one type that holds all the values. Constants give way to the others.
pub(super) fn common(values: &[Value]) -> Result<DataType> {
    use Kind::*;
    let mut values: Vec<&Value> = values.iter().collect();
    values.sort_by_key(|value| (value.literal.is_some(), value.text().is_some()));
    values.into_iter().try_fold(DataType::Null, |common, value| {
        let is_narrow = |dtype: &DataType| dtype.is_signed_integer() && *dtype != DataType::Int128;
        Ok(match (Kind::of(&common), value.kind()) {
            (Null, _) => value.dtype().clone(),
            (_, Null) => common,
            _ if common == *value.dtype() || value.text().is_some() => common,
            (Integer, Integer) if value.fits(&common) => common,
            (Integer, Integer) if is_narrow(&common) && is_narrow(value.dtype()) => DataType::Int64,
            (Integer, Integer) => DataType::Int128,
            (Integer, Boolean) => common,
            (Boolean, Integer) => value.dtype().clone(),
            (Integer | Float, Integer | Float) => DataType::Float64,
            (Time | Date, Time | Date) => TIME,
            (one @ (Time | Interval), other @ (Integer | Float))
            | (other @ (Integer | Float), one @ (Time | Interval)) => {
                bail!("{one} does not go with {other}: extract(epoch FROM ...) gives its seconds")
            }
            (one, other) => bail!("{one} does not go with {other}: cast one of them"),
        })
    })
}

impl Rows<'_> {
    pub(super) fn unified(&self, values: &[Value]) -> Result<Vec<Value>> {
        let common = common(values)?;
        values.iter().map(|value| self.cast(value, &common)).collect()
    }

    /// The results that a `CASE` or `coalesce` picks from. Words among numbers make all of them text.
    pub(super) fn alternatives(&self, values: &[Value]) -> Result<Vec<Value>> {
        let reads_as = |dtype: &DataType, text: &str| {
            let constant = Value::constant(AnyValue::StringOwned(text.into()), 1);
            try_cast(&constant, dtype).is_ok_and(|read| read.column.null_count() == 0)
        };
        let go_together = common(values).is_ok_and(|dtype| {
            values.iter().filter_map(Value::text).all(|text| reads_as(&dtype, text))
        });
        if !go_together && values.iter().any(|value| value.kind() == Kind::Text) {
            return self.texts(values);
        }
        self.unified(values)
    }

    pub(super) fn texts(&self, values: &[Value]) -> Result<Vec<Value>> {
        values.iter().map(|value| self.cast(value, &DataType::String)).collect()
    }

    pub(super) fn cast(&self, value: &Value, to: &DataType) -> Result<Value> {
        let cast = try_cast(value, to)?;
        if let Some(row) = self.first_lost(&cast, &[value]) {
            let shown = value.column.get(row)?;
            bail!("{} cannot be read as {} ({to})", shown.str_value(), Kind::of(to));
        }
        Ok(cast)
    }
}

/// A cast that gives null where it fails.
pub(super) fn try_cast(value: &Value, to: &DataType) -> Result<Value> {
    use Kind::*;
    if value.dtype() == to {
        return Ok(value.clone());
    }
    let texts = || value.column.str().map(|texts| texts.iter().map(|text| text.map(str::trim)));
    let ready: Value = match (value.kind(), Kind::of(to)) {
        (Text, Integer) => {
            texts()?.map(|text| read_integer(text?)).collect::<Int128Chunked>().into_series().into()
        }
        (Text, Float) => texts()?
            .map(|text| text?.parse::<f64>().ok())
            .collect::<Float64Chunked>()
            .into_series()
            .into(),
        (Text, Time | Date) => {
            let times: Int64Chunked = texts()?.map(|text| read_time(text?)).collect();
            times.cast(&TIME)?.into()
        }
        (Text, Clock) => step("time($1)", std::slice::from_ref(value))?,
        (Float, Text) if let Some(digits) = value.scale => {
            let text = |number: Option<f64>| Some(format!("{:.*}", digits as usize, number?));
            value.column.f64()?.iter().map(text).collect::<StringChunked>().into_series().into()
        }
        (Float, Integer) => numbers::nearest(value)?,
        (Time, Text) => {
            step("strftime($1, '%Y-%m-%d %H:%M:%S%.f+00')", std::slice::from_ref(value))?
        }
        (Null, _)
        | (Boolean | Integer | Float, Boolean | Integer | Float | Text)
        | (Time | Date, Time | Date | Text)
        | (Time, Clock)
        | (Time | Interval, Integer)
        | (Clock, Text) => value.clone(),
        (from @ (Time | Interval), Float) => {
            bail!("{from} cannot be cast to a fraction: extract(epoch FROM ...) gives its seconds")
        }
        (from, into) => bail!("{from} cannot be cast to {into}"),
    };
    Ok(ready.column.cast(to)?.into())
}

/// Logs write bits in hexadecimal.
fn read_integer(text: &str) -> Option<i128> {
    let rounded = || text.parse::<f64>().ok().filter(|number| number.abs() < 1e15).map(f64::round);
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => text.parse().ok().or_else(|| rounded().map(|number| number as i128)),
    }
}

/// Unix milliseconds. A time is in UTC unless it names an offset.
fn read_time(text: &str) -> Option<i64> {
    let text = text.replacen('T', " ", 1);
    let with_clock = ["%F %T%.f", "%F %R"].iter().find_map(|form| {
        let zoned = DateTime::parse_from_str(&text, &format!("{form}%#z"));
        zoned
            .map(|time| time.naive_utc())
            .or_else(|_| NaiveDateTime::parse_from_str(&text, form))
            .ok()
    });
    let midnight = || Some(NaiveDate::parse_from_str(&text, "%F").ok()?.and_time(NaiveTime::MIN));
    Some(with_clock.or_else(midnight)?.and_utc().timestamp_millis())
}
