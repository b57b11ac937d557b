//! The bounds of a column in one row group, by which a reader can skip the group.

use polars_parquet_format::Statistics;

use crate::columns::{Kind, Values};

/// Longer bounds are left out, since every reader has to load the footer.
const LONGEST_BOUND: usize = 128;

pub(super) fn of(kind: Kind, values: &Values, rows: usize) -> Statistics {
    let (min_value, max_value) = bounds(kind, values).unzip();
    let is_exact = min_value.is_some().then_some(true);
    Statistics {
        null_count: Some((rows - values.count()) as i64),
        min_value,
        max_value,
        is_min_value_exact: is_exact,
        is_max_value_exact: is_exact,
        min: None,
        max: None,
        distinct_count: None,
    }
}

/// The least and the most in the type's own order, as a page would hold them.
fn bounds(kind: Kind, values: &Values) -> Option<(Vec<u8>, Vec<u8>)> {
    let numbers = values.numbers.iter().copied();
    let entries = values.dictionary.entries();
    let bytes = |[least, most]: [[u8; 8]; 2]| (least.to_vec(), most.to_vec());
    match kind {
        Kind::String => {
            let [least, most] = extremes(entries)?;
            (least.len().max(most.len()) <= LONGEST_BOUND).then(|| (least.to_vec(), most.to_vec()))
        }
        Kind::Float64 => Some(bytes(extremes(values.floats())?.map(f64::to_le_bytes))),
        Kind::UInt64 => {
            Some(bytes(extremes(numbers.map(i64::cast_unsigned))?.map(u64::to_le_bytes)))
        }
        _ => Some(bytes(extremes(numbers)?.map(i64::to_le_bytes))),
    }
}

fn extremes<T: PartialOrd + Copy>(mut values: impl Iterator<Item = T>) -> Option<[T; 2]> {
    let first = values.next()?;
    let (mut least, mut most) = (first, first);
    for value in values {
        // Few values are a new extreme, and a branch that is seldom taken costs less than a choice.
        if value < least || value > most {
            std::hint::cold_path();
            *(if value < least { &mut least } else { &mut most }) = value;
        }
    }
    Some([least, most])
}
