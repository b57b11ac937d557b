//! Parquet's page encodings, applied straight to a batch's values.
//!
//! A batch already holds what a page needs: no nulls, and text as codes into a dictionary. Going
//! through a data frame would expand that, only for its writer to work it out again.

use polars_parquet::parquet::encoding::{bitpacked, uleb128};
use polars_parquet_format::Encoding;

use crate::columns::Values;

/// A column's one data page, and how its values are encoded.
pub(super) fn data(values: &Values, rows: usize) -> (Vec<u8>, Encoding) {
    let mut page = start(values, rows);
    let encoding = if !values.codes.is_empty() {
        dictionary_codes(&mut page, &values.codes, values.dictionary.len());
        Encoding::RLE_DICTIONARY
    } else if !values.numbers.is_empty() {
        deltas(&mut page, &values.numbers);
        Encoding::DELTA_BINARY_PACKED
    } else {
        Encoding::PLAIN
    };
    (page, encoding)
}

fn varint(page: &mut Vec<u8>, value: u64) {
    let mut buffer = [0; 10];
    let length = uleb128::encode(value, &mut buffer);
    page.extend_from_slice(&buffer[..length]);
}

fn zigzag(page: &mut Vec<u8>, value: i64) {
    varint(page, (value << 1 ^ value >> 63).cast_unsigned());
}

/// A run of `count` times `value`, in the RLE and bit-packing hybrid, at a width of one bit.
fn run(page: &mut Vec<u8>, count: usize, value: bool) {
    varint(page, (count as u64) << 1);
    page.push(value.into());
}

/// The head of a bit-packed run in that hybrid, which counts in eights.
fn packed_header(page: &mut Vec<u8>, count: usize) {
    varint(page, (count.div_ceil(8) as u64) << 1 | 1);
}

/// Starts a page with its definition levels, which say which rows are null.
fn start(values: &Values, rows: usize) -> Vec<u8> {
    let count = values.count();
    let mut levels = Vec::new();
    if count == 0 || count == rows {
        run(&mut levels, rows, count > 0);
    } else {
        packed_header(&mut levels, rows);
        levels.extend(values.bitmap().take(rows.div_ceil(8)));
    }
    let mut page = Vec::with_capacity(levels.len() + 2 * count + 64);
    page.extend_from_slice(&(levels.len() as u32).to_le_bytes());
    page.extend_from_slice(&levels);
    page
}

/// Appends `codes` as `RLE_DICTIONARY`.
fn dictionary_codes(page: &mut Vec<u8>, codes: &[u32], entries: usize) {
    if entries == 1 {
        page.push(1);
        return run(page, codes.len(), false);
    }
    let width = (entries - 1).ilog2() as usize + 1;
    page.push(width as u8);
    packed_header(page, codes.len());
    let start = page.len();
    page.resize(start + codes.len().div_ceil(32) * 4 * width, 0);
    bitpacked::encode(codes, width, &mut page[start..]);
    page.truncate(start + codes.len().div_ceil(8) * width);
}

/// Appends `numbers` as `DELTA_BINARY_PACKED`, in blocks of one miniblock.
fn deltas(page: &mut Vec<u8>, numbers: &[i64]) {
    const BLOCK: usize = 128;
    for figure in [BLOCK, 1, numbers.len()] {
        varint(page, figure as u64);
    }
    zigzag(page, numbers.first().copied().unwrap_or(0));
    for (later, earlier) in
        numbers.get(1..).unwrap_or_default().chunks(BLOCK).zip(numbers.chunks(BLOCK))
    {
        let mut steps = [0; BLOCK];
        let mut least = i64::MAX;
        for ((step, later), earlier) in steps.iter_mut().zip(later).zip(earlier) {
            let delta = later.wrapping_sub(*earlier);
            (*step, least) = (delta.cast_unsigned(), least.min(delta));
        }
        let mut all_bits = 0;
        for step in &mut steps[..later.len()] {
            *step = step.wrapping_sub(least.cast_unsigned());
            all_bits |= *step;
        }
        let width = (u64::BITS - all_bits.leading_zeros()) as usize;
        zigzag(page, least);
        page.push(width as u8);
        if width > 0 {
            let start = page.len();
            page.resize(start + BLOCK / 8 * width, 0);
            bitpacked::encode(&steps, width, &mut page[start..]);
        }
    }
}
