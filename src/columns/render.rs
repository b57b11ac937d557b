//! Rows of CSV and JSON, as bytes.
//!
//! CSV's quoting and the usual times are written by hand. Through the csv crate's writer and
//! chrono's formatting, an audit to CSV took over three times the processor time.

use chrono::{DateTime, Datelike, Timelike};
use foldhash::HashMap;
use serde::Serialize;

use super::{Cell, TextFormat};
use crate::text::{is_unprintable, printable};

/// Rows that are being rendered, a value at a time.
pub(super) struct Rows {
    format: TextFormat,
    out: Vec<u8>,
    /// The column whose value comes next.
    column: usize,
    /// Where in `out` a value lies, by its column and key.
    rendered: HashMap<(usize, u64), (usize, usize)>,
}

/// What comes before a column's value in every row: a comma, and in JSON the key.
struct Lead {
    /// Padded, since a copy of a fixed size needs no call.
    bytes: Vec<u8>,
    length: usize,
}

const PADDED: usize = 32;

impl Lead {
    fn new(format: TextFormat, column: usize, name: &str) -> Lead {
        let mut bytes = if column == 0 { Vec::new() } else { vec![b','] };
        if format != TextFormat::Csv {
            json(&mut bytes, name);
            bytes.push(b':');
        }
        let length = bytes.len();
        bytes.resize(length.max(PADDED), 0);
        Lead { bytes, length }
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        match <&[u8; PADDED]>::try_from(&self.bytes[..]) {
            Ok(padded) => out.extend_from_slice(padded),
            Err(_) => out.extend_from_slice(&self.bytes),
        }
        out.truncate(end);
    }
}

impl Rows {
    /// Renders each of `rows`, which gives a value for each of `names`. `put` adds one value.
    pub(super) fn render<V>(
        format: TextFormat,
        names: &[&str],
        rows: impl Iterator<Item = impl Iterator<Item = V>>,
        put: impl Fn(&mut Rows, V),
    ) -> Vec<u8> {
        let leads: Vec<Lead> = names
            .iter()
            .enumerate()
            .map(|(column, name)| Lead::new(format, column, name))
            .collect();
        let (opening, closing, usual_size): (&[u8], &[u8], _) = match format {
            TextFormat::Csv => (b"", b"\n", 12),
            TextFormat::Ndjson => (b"{", b"}\n", 24),
            TextFormat::Json => (b",\n{", b"}", 24),
        };
        let out = Vec::with_capacity(rows.size_hint().0 * names.len() * usual_size);
        let mut all = Rows { format, out, column: 0, rendered: HashMap::default() };
        for row in rows {
            all.out.extend_from_slice(opening);
            let start = all.out.len();
            for (column, (lead, value)) in leads.iter().zip(row).enumerate() {
                lead.write(&mut all.out);
                all.column = column;
                put(&mut all, value);
            }
            if all.is_csv() && all.out.len() == start {
                // Readers skip an empty line.
                all.out.extend_from_slice(b"\"\"");
            }
            all.out.extend_from_slice(closing);
        }
        all.out
    }

    #[inline(always)]
    fn is_csv(&self) -> bool {
        self.format == TextFormat::Csv
    }

    #[inline]
    pub(super) fn null(&mut self) {
        if !self.is_csv() {
            self.out.extend_from_slice(b"null");
        }
    }

    #[inline]
    pub(super) fn int(&mut self, value: i64) {
        match value {
            0..=9 => self.out.push(b'0' + value as u8),
            _ => self.integer(value),
        }
    }

    #[inline(never)]
    pub(super) fn integer(&mut self, value: impl itoa::Integer) {
        self.out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
    }

    pub(super) fn time(&mut self, milliseconds: i64) {
        match whole_second(milliseconds) {
            Some([_, bare @ .., _]) if self.is_csv() => self.out.extend_from_slice(&bare),
            Some(quoted) => self.out.extend_from_slice(&quoted),
            None => self.any(&Cell::Time(milliseconds)),
        }
    }

    #[inline]
    pub(super) fn text(&mut self, text: Option<&str>) {
        match text {
            None => self.null(),
            Some(text) if self.is_csv() => csv_text(&mut self.out, text),
            Some(text) => json_text(&mut self.out, text),
        }
    }

    /// Adds the value that `key` stands for in this column, which is made only once.
    pub(super) fn keyed(&mut self, key: u64, make: impl FnOnce() -> Cell<'static>) {
        if let Some(&(start, end)) = self.rendered.get(&(self.column, key)) {
            return self.out.extend_from_within(start..end);
        }
        let start = self.out.len();
        self.cell(&make());
        self.rendered.insert((self.column, key), (start, self.out.len()));
    }

    pub(super) fn cell(&mut self, cell: &Cell<'_>) {
        match cell {
            Cell::Null => self.null(),
            Cell::Int(value) => self.int(*value),
            Cell::Bits(value) => self.integer(*value),
            Cell::Time(time) => self.time(*time),
            Cell::Text(text) => self.text(Some(text)),
            other => self.any(other),
        }
    }

    /// The slow way, which suits every kind of cell but CSV's text.
    fn any(&mut self, cell: &Cell<'_>) {
        if self.is_csv() {
            csv_field(&mut self.out, "", &cell.plain())
        } else {
            json(&mut self.out, cell)
        }
    }
}

fn json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    let start = out.len();
    serde_json::to_writer(&mut *out, value).expect("text and cells are valid JSON");
    escape_controls(out, start);
}

fn json_text(out: &mut Vec<u8>, text: &str) {
    if !is_plain(text) {
        return json(out, text);
    }
    out.push(b'"');
    out.extend_from_slice(text.as_bytes());
    out.push(b'"');
}

/// The usual kind of time in RFC 3339, in quotes.
fn whole_second(milliseconds: i64) -> Option<[u8; 22]> {
    let time = DateTime::from_timestamp_millis(milliseconds)?.naive_utc();
    let year = u32::try_from(time.year()).ok().filter(|&year| year < 10_000)?;
    let mut text = *b"\"YYYY-MM-DDThh:mm:ssZ\"";
    let pairs = [
        year / 100,
        year % 100,
        time.month(),
        time.day(),
        time.hour(),
        time.minute(),
        time.second(),
    ];
    for (place, pair) in [1, 3, 6, 9, 12, 15, 18].into_iter().zip(pairs) {
        (text[place], text[place + 1]) = (b'0' + (pair / 10) as u8, b'0' + (pair % 10) as u8);
    }
    (milliseconds % 1000 == 0).then_some(text)
}

/// The bytes that one of the formats may have to quote, escape or spell out.
static NEEDS_CARE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, ..b' ' | b'"' | b',' | b'\\' | 0x7f..);
        byte += 1;
    }
    table
};

#[inline]
fn is_plain(text: &str) -> bool {
    !text.bytes().any(|byte| NEEDS_CARE[usize::from(byte)])
}

fn csv_text(out: &mut Vec<u8>, text: &str) {
    // A spreadsheet would run these as formulas. A lone dash is standard input's name.
    let is_formula = !text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric)
        && text.trim_start().starts_with(['=', '+', '-', '@'])
        && text != "-";
    if is_formula || !is_plain(text) {
        csv_field(out, if is_formula { "'" } else { "" }, text);
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}

fn csv_field(out: &mut Vec<u8>, prefix: &str, text: &str) {
    let quote: &[u8] =
        if memchr::memchr2(b',', b'"', text.as_bytes()).is_some() { b"\"" } else { b"" };
    out.extend_from_slice(quote);
    out.extend_from_slice(prefix.as_bytes());
    let is_special = |&byte: &u8| NEEDS_CARE[usize::from(byte)] && byte != b',';
    let mut rest = text;
    while let Some(place) = rest.as_bytes().iter().position(is_special) {
        let (plain, special) = rest.split_at(place);
        out.extend_from_slice(plain.as_bytes());
        let (character, later) = special.split_at(special.ceil_char_boundary(1));
        match character {
            "\"" => out.extend_from_slice(b"\"\""),
            // Tabs part the fields of `extra`, and so are common.
            "\t" => out.extend_from_slice(b"\\t"),
            other => out.extend_from_slice(printable(other).as_bytes()),
        }
        rest = later;
    }
    out.extend_from_slice(rest.as_bytes());
    out.extend_from_slice(quote);
}

/// JSON leaves DEL, the C1 controls and direction overrides raw, and a terminal acts on them.
pub(super) fn escape_controls(json: &mut Vec<u8>, start: usize) {
    if json[start..].iter().fold(0, |most, &byte| most.max(byte)) < 0x7f {
        return;
    }
    let rest = json.split_off(start);
    for character in String::from_utf8_lossy(&rest).chars() {
        if is_unprintable(character) && character != '\n' {
            json.extend_from_slice(format!("\\u{:04x}", u32::from(character)).as_bytes());
        } else {
            json.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn rendered(format: TextFormat, cell: Cell<'_>) -> Vec<u8> {
        format.rows(&["only"], [[cell].into_iter()].into_iter()).unwrap()
    }

    fn by_the_csv_crate(field: &str) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record([field]).unwrap();
        writer.into_inner().unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn text_is_quoted_as_the_csv_crate_does(text in "[a ,\"\t\r\n\\\\é\u{7f}\u{9b}\u{202e}]{0,8}") {
            let cell = |text: &str| rendered(TextFormat::Csv, Cell::text(text));
            prop_assert_eq!(cell(&text), by_the_csv_crate(&printable(&text)));
            prop_assert_eq!(cell(&format!(" ={text}")), by_the_csv_crate(&format!("' ={}", printable(&text))));
        }

        #[test]
        fn text_comes_back_from_json(text in "[a ,\"\t\r\n\\\\é\u{7f}\u{9b}\u{202e}]{0,8}") {
            let row = String::from_utf8(rendered(TextFormat::Ndjson, Cell::text(&text))).unwrap();
            prop_assert!(!row.trim_end().contains(is_unprintable));
            prop_assert_eq!(serde_json::from_str::<serde_json::Value>(&row)?, serde_json::json!({"only": text}));
        }

        #[test]
        fn times_are_written_as_chrono_does(seconds in -70_000_000_000_i64..300_000_000_000, part in 0_i64..2) {
            let time = Cell::Time(seconds * 1000 + part);
            let text = time.plain().into_owned();
            prop_assert_eq!(rendered(TextFormat::Csv, time.clone()), format!("{text}\n").into_bytes());
            prop_assert_eq!(rendered(TextFormat::Ndjson, time), format!("{{\"only\":\"{text}\"}}\n").into_bytes());
        }
    }
}
