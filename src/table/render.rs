//! Rows of CSV and JSON, as bytes.
//!
//! With the csv crate's writer and chrono's formatting, a million games to CSV took 6.6 s of
//! processor time.

use std::io;

use chrono::{DateTime, Datelike, Timelike};

use super::{Cell, TextFormat};
use crate::text::{is_unprintable, printable};

/// Rows that are being rendered, a cell at a time.
pub(super) struct Rows {
    format: TextFormat,
    out: Vec<u8>,
    /// Where the current row's cells start.
    start: usize,
}

/// What comes before a column's value in every row: a comma, and in JSON the key.
pub(super) struct Lead {
    /// Padded, since a copy of a fixed size needs no call.
    bytes: Vec<u8>,
    length: usize,
}

const PADDED: usize = 32;

impl Lead {
    pub(super) fn all(format: TextFormat, names: &[&str]) -> io::Result<Vec<Lead>> {
        let lead = |(index, name): (usize, &&str)| {
            let mut bytes = if index == 0 { Vec::new() } else { vec![b','] };
            if format != TextFormat::Csv {
                serde_json::to_writer(&mut bytes, name)?;
                bytes.push(b':');
            }
            let length = bytes.len();
            bytes.resize(length.max(PADDED), 0);
            Ok(Lead { bytes, length })
        };
        names.iter().enumerate().map(lead).collect()
    }
}

impl Rows {
    pub(super) fn new(format: TextFormat, capacity: usize) -> Rows {
        Rows { format, out: Vec::with_capacity(capacity), start: 0 }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.out
    }

    pub(super) fn begin_row(&mut self) {
        self.out.extend_from_slice(match self.format {
            TextFormat::Csv => b"",
            TextFormat::Ndjson => b"{",
            TextFormat::Json => b",\n{",
        });
        self.start = self.out.len();
    }

    pub(super) fn end_row(&mut self) {
        if self.format != TextFormat::Csv {
            escape_controls(&mut self.out, self.start);
        }
        self.out.extend_from_slice(match self.format {
            // Readers skip an empty line.
            TextFormat::Csv if self.out.len() == self.start => b"\"\"\n",
            TextFormat::Csv => b"\n",
            TextFormat::Ndjson => b"}\n",
            TextFormat::Json => b"}",
        });
    }

    #[inline(always)]
    pub(super) fn lead(&mut self, lead: &Lead) {
        let end = self.out.len() + lead.length;
        match <&[u8; PADDED]>::try_from(&lead.bytes[..]) {
            Ok(padded) => self.out.extend_from_slice(padded),
            Err(_) => self.out.extend_from_slice(&lead.bytes),
        }
        self.out.truncate(end);
    }

    /// Adds a value that was rendered before.
    #[inline(always)]
    pub(super) fn rendered(&mut self, bytes: &[u8]) {
        self.out.extend_from_slice(bytes);
    }

    #[inline(always)]
    pub(super) fn value(&mut self, cell: &Cell<'_>) -> io::Result<()> {
        let is_csv = self.format == TextFormat::Csv;
        match cell {
            Cell::Null if is_csv => {}
            Cell::Null => self.out.extend_from_slice(b"null"),
            Cell::Int(value @ 0..=9) => self.out.push(b'0' + *value as u8),
            Cell::Int(value) => self.rendered(itoa::Buffer::new().format(*value).as_bytes()),
            Cell::Bits(value) => self.rendered(itoa::Buffer::new().format(*value).as_bytes()),
            Cell::Time(time) if let Some(quoted) = whole_second(*time) => {
                self.rendered(if is_csv { &quoted[1..quoted.len() - 1] } else { &quoted });
            }
            Cell::Text(text) if is_csv => csv_text(&mut self.out, text),
            Cell::Text(text) => serde_json::to_writer(&mut self.out, text)?,
            other if is_csv => csv_field(&mut self.out, "", &other.plain()),
            other => serde_json::to_writer(&mut self.out, other)?,
        }
        Ok(())
    }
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

/// The bytes that may need quotes or spelling out in CSV.
static NEEDS_CARE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, ..b' ' | b'"' | b',' | 0x7f..);
        byte += 1;
    }
    table
};

fn csv_text(out: &mut Vec<u8>, text: &str) {
    // A spreadsheet would run these as formulas. A lone dash is standard input's name.
    let is_formula = !text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric)
        && text.trim_start().starts_with(['=', '+', '-', '@'])
        && text != "-";
    if is_formula || text.bytes().any(|byte| NEEDS_CARE[usize::from(byte)]) {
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
        fn times_are_written_as_chrono_does(seconds in -70_000_000_000_i64..300_000_000_000, part in 0_i64..2) {
            let time = Cell::Time(seconds * 1000 + part);
            let text = time.plain().into_owned();
            prop_assert_eq!(rendered(TextFormat::Csv, time.clone()), format!("{text}\n").into_bytes());
            prop_assert_eq!(rendered(TextFormat::Ndjson, time), format!("{{\"only\":\"{text}\"}}\n").into_bytes());
        }
    }
}
