//! Types on the way to DuckDB and back.

use polars::prelude::{DataType, TimeUnit, TimeZone};

use crate::columns::Kind;

pub(super) fn of_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Int64 => "BIGINT",
        Kind::UInt64 => "UBIGINT",
        Kind::Float64 => "DOUBLE",
        Kind::Datetime => "TIMESTAMPTZ",
        Kind::String => "VARCHAR",
        Kind::Boolean => "BOOLEAN",
    }
}

/// An expression that takes a `value` of DuckDB's type through Parquet unharmed, and the type that
/// it then has. Left to itself, DuckDB would write a sum of integers as a float.
pub(super) fn carrier(value: &str, of_type: &str, is_text: bool) -> (String, DataType) {
    if let Some((item_type, _)) = of_type.strip_suffix(']').and_then(|list| list.rsplit_once('[')) {
        let (item, dtype) = carrier("item", item_type, is_text);
        let list = format!("list_transform({value}, lambda item: {item})");
        return (list, DataType::List(dtype.into()));
    }
    let name = of_type.split('(').next().unwrap_or(of_type);
    let is_wide = matches!(name, "HUGEINT" | "UHUGEINT" | "BIGNUM")
        || (name == "DECIMAL" && of_type.ends_with(",0)"));
    let (cast, dtype) = match name {
        // Its digits, which are printed as a number.
        _ if is_wide && is_text => ("VARCHAR::BLOB", DataType::Binary),
        "UBIGINT" => ("UBIGINT", DataType::UInt64),
        _ if is_wide || name.ends_with("INT") || name.ends_with("INTEGER") => {
            ("BIGINT", DataType::Int64)
        }
        "FLOAT" | "DOUBLE" | "DECIMAL" => ("DOUBLE", DataType::Float64),
        "BOOLEAN" => ("BOOLEAN", DataType::Boolean),
        "DATE" if !is_text => ("DATE", DataType::Date),
        _ if name.starts_with("TIMESTAMP") => {
            let time =
                format!("if(isinf({value}), error('a time is infinite'), {value}::TIMESTAMPTZ)");
            return (time, DataType::Datetime(TimeUnit::Milliseconds, Some(TimeZone::UTC)));
        }
        "INTERVAL" => {
            return (format!("epoch_ms({value})"), DataType::Duration(TimeUnit::Milliseconds));
        }
        "STRUCT" | "MAP" | "TUPLE" => ("JSON::VARCHAR", DataType::String),
        _ => ("VARCHAR", DataType::String),
    };
    (format!("{value}::{cast}"), dtype)
}
