//! The numbers of an xlogfile's line, read by hand for speed.
//!
//! A line has some fourteen. `integer` takes less than half the instructions of nom's `i64`, or of
//! `str::parse` after `memchr`, as valgrind counts them on recorded games.

use nom::character::complete::{i64, u64};

/// What follows a value, and the value.
type Scanned<'a, T> = Option<(&'a [u8], T)>;

/// A word with this in each byte.
pub(super) const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// A decimal number. Its first eight digits are read as one word, with no loop.
#[inline(always)]
pub(super) fn integer(input: &[u8]) -> Scanned<'_, i64> {
    let Some(first) = input.first_chunk::<8>() else { return any_integer(input) };
    if first[0].is_ascii_digit() && !first[1].is_ascii_digit() {
        return Some((&input[1..], (first[0] - b'0').into()));
    }
    let digits = u64::from_le_bytes(*first) ^ each(b'0');
    let others = (digits.wrapping_add(each(0x80 - 10)) | digits) & each(0x80);
    let length = others.trailing_zeros() / 8;
    if length == 0 {
        return any_integer(input);
    }
    // Neighbours are merged three times: into pairs of digits, fours and all eight.
    let ones = digits << (64 - 8 * length);
    let pairs = ones.wrapping_mul(10).wrapping_add(ones >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100).wrapping_add(pairs >> 16) & 0x0000_ffff_0000_ffff;
    let value = fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff;
    let rest = &input[length as usize..];
    if length < 8 {
        return Some((rest, value.cast_signed()));
    }
    // Eighteen digits cannot overflow.
    let (rest, value) = more_digits::<10>(rest, value);
    if input.len() - rest.len() <= 18 {
        Some((rest, value.cast_signed()))
    } else {
        any_integer(input)
    }
}

/// One with a sign, near the end of the line, or very long.
#[cold]
fn any_integer(input: &[u8]) -> Scanned<'_, i64> {
    i64::<_, ()>(input).ok()
}

#[inline(always)]
pub(super) fn bitfield(input: &[u8]) -> Scanned<'_, u64> {
    let [b'0', b'x' | b'X', hex @ ..] = input else { return u64::<_, ()>(input).ok() };
    let (rest, bits) = more_digits::<16>(hex, 0);
    (1..=16).contains(&(hex.len() - rest.len())).then_some((rest, bits))
}

/// Appends digits to `value`. The caller counts them, which spares a check for overflow at each.
#[inline(always)]
fn more_digits<const RADIX: u32>(mut rest: &[u8], mut value: u64) -> (&[u8], u64) {
    while let [first, later @ ..] = rest
        && let Some(digit) = char::from(*first).to_digit(RADIX)
    {
        (value, rest) = (value.wrapping_mul(RADIX.into()).wrapping_add(digit.into()), later);
    }
    (rest, value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_integer_of_any_length_reads_as_the_standard_library_reads_it() {
        for digits in
            ["9223372036854775807123", "1000000000000000000000", "-90817263544536271809", "0070"]
        {
            for number in (0..=digits.len()).map(|length| &digits[..length]) {
                for after in ["", "\t", ":deathdnum=0", "/1234567", "é1234567"] {
                    let text = format!("{number}{after}");
                    let expected = number.parse().ok().map(|value| (after.as_bytes(), value));
                    assert_eq!(integer(text.as_bytes()), expected, "{text}");
                }
            }
        }
    }
}
