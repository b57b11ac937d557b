//! xlogfile lines: `key=value` fields between tabs or colons.
//!
//! Every build writes its fields in nearly one order, so a first pass tries each key where it
//! usually comes. That costs one comparison with a constant and no search. Whatever is left, be it
//! an unknown field, another order or stray spaces, goes field by field through a second pass.

use nom::IResult;
use nom::character::complete::{i64, u64};

use super::Damage;
use crate::game::{Line, Ruleset, TNNT};

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// The variant that alone writes one of a line's keys, if any.
type Marked<'a> = Result<Option<&'a str>, Damage>;

/// More repeated keys than a monster's name has room for.
const RUN_TOGETHER: usize = 10;

pub(super) fn line<'a>(text: &'a str, line: &mut Line<&'a str>) -> Marked<'a> {
    let has_tab = find(b'\t', text.as_bytes()).is_some();
    let text = if has_tab { text } else { unquoted(text) };
    let read = Fields::read(text, if has_tab { b'\t' } else { b':' }, line);
    // A colon-separated line can hold a tab in a name.
    if read.is_err() && has_tab && text.contains(":points=") {
        *line = Line::default();
        return Fields::read(text, b':', line);
    }
    if read.is_err() && !has_tab && text.contains(" points=") && text.contains(" death=") {
        return Err(Damage::Spaces);
    }
    read
}

/// Whether a line that could not be read was meant to hold a game, unlike a title.
pub(crate) fn resembles_xlogfile(text: &str) -> bool {
    ["version=", "points=", "death=", "turns=", "endtime=", "align0=", "flags="]
        .iter()
        .any(|key| text.contains(key))
}

/// Whether a last line with no line break lacks fields that its build writes last, or that the line
/// before it has.
pub(crate) fn is_torn(text: &str, line: &Line<&str>, previous: Option<&Line<&str>>) -> bool {
    if !text.contains("points=") {
        // A logfile line ends in free text, so only a cut in its first words shows.
        let death = line.death.unwrap_or_default();
        let whole_words = ["killed by an ", "escaped", "ascended", "quit"];
        return whole_words.iter().any(|words| words.starts_with(death) && *words != death);
    }
    let last_field = text.rsplit(if line.colons { ':' } else { '\t' }).next().unwrap_or_default();
    let cut_in_field = !last_field.contains('=') && !last_field.trim().is_empty()
        || last_field.ends_with('=')
        || last_field.ends_with("=0x")
        || last_field == "flags=0" && text.contains("conduct=0x")
        || line.align0.is_some_and(|align| align.len() < 3);
    let tail = |line: &Line<&str>| -> [usize; 7] {
        let extras = line.extra.map_or(0, |extra| extra.matches('=').count());
        let [a, b, c, d, e, f] = [
            line.conduct.is_some(),
            line.turns.is_some(),
            line.endtime.is_some(),
            line.align0.is_some(),
            line.flags.is_some(),
            line.gold.is_some(),
        ]
        .map(usize::from);
        [a, b, c, d, e, f, extras]
    };
    let lacks_fields = match previous {
        Some(previous) if previous.version == line.version => {
            tail(line).into_iter().zip(tail(previous)).any(|(own, usual)| own < usual)
        }
        _ if !line.colons && line.version.and_then(Ruleset::of_version) >= Some(Ruleset::V36) => {
            line.flags.is_none() || line.achieve_x.is_some() && line.gold.is_none()
        }
        _ => (line.conduct.is_some() || line.flags.is_some()) && line.align0.is_none(),
    };
    cut_in_field || lacks_fields
}

/// Takes up to `MOST` digits, which is as many as cannot overflow. Unlike nom's own number parsers
/// it then needs no check for each digit, and it is inlined.
#[inline(always)]
fn digits<const RADIX: u32, const MOST: usize>(input: &[u8]) -> Parsed<'_, u64> {
    let (mut value, mut rest) = (0, input);
    while let [first, later @ ..] = rest
        && let Some(digit) = char::from(*first).to_digit(RADIX)
    {
        (value, rest) = (u64::wrapping_mul(value, RADIX.into()).wrapping_add(digit.into()), later);
    }
    let length = input.len() - rest.len();
    if (1..=MOST).contains(&length) { Ok((rest, value)) } else { Err(nom::Err::Error(())) }
}

#[inline(always)]
fn integer(input: &[u8]) -> Parsed<'_, i64> {
    // Not nom's `or`, which is too large to be inlined.
    match digits::<10, 18>(input) {
        Ok((rest, value)) => Ok((rest, value.cast_signed())),
        Err(_) => i64(input),
    }
}

#[inline(always)]
fn bitfield(input: &[u8]) -> Parsed<'_, u64> {
    match input {
        [b'0', b'x' | b'X', hex @ ..] => digits::<16, 16>(hex),
        _ => u64(input),
    }
}

/// `memchr` for fields, which are mostly too short to repay its call: eight bytes at a time.
#[inline(always)]
fn find(wanted: u8, bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(wanted));
        let zero_bytes = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zero_bytes != 0 {
            return Some(8 * index + zero_bytes.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|&byte| byte == wanted).map(|index| 8 * words.len() + index)
}

struct Fields<'a> {
    text: &'a str,
    /// From the start of the next field.
    rest: &'a [u8],
    separator: u8,
}

impl<'a> Fields<'a> {
    fn read(text: &'a str, separator: u8, line: &mut Line<&'a str>) -> Marked<'a> {
        let mut fields = Fields { text, rest: without_id(text.as_bytes()), separator };
        line.colons = separator == b':';
        fields.usual_order(line);
        let other_order = fields.any_order(line);
        if line.version.is_none() && line.points.is_none() && !resembles_xlogfile(text) {
            return Err(Damage::NoGame);
        }
        let marked = other_order?;
        line.points.ok_or(Damage::Missing("points"))?;
        line.death.ok_or(Damage::Missing("death"))?;
        Ok(marked)
    }

    fn usual_order(&mut self, line: &mut Line<&'a str>) {
        line.server = self.text(b"server=");
        line.version = self.text(b"version=");
        line.points = self.number(b"points=", integer);
        line.deathdnum = self.number(b"deathdnum=", integer);
        line.deathlev = self.number(b"deathlev=", integer);
        line.maxlvl = self.number(b"maxlvl=", integer);
        line.hp = self.number(b"hp=", integer);
        line.maxhp = self.number(b"maxhp=", integer);
        line.deaths = self.number(b"deaths=", integer);
        line.deathdate = self.number(b"deathdate=", integer);
        line.birthdate = self.number(b"birthdate=", integer);
        line.uid = self.number(b"uid=", integer);
        line.role = self.code(b"role=");
        line.race = self.code(b"race=");
        line.gender = self.code(b"gender=");
        line.align = self.code(b"align=");
        line.name = self.text(b"name=");
        line.death = self.text(b"death=");
        line.helpless = self.text(b"while=");
        // nethack.alt.org's 3.4.3 has the flags here.
        line.flags = self.number(b"flags=", bitfield);
        line.conduct = self.number(b"conduct=", bitfield);
        line.turns = self.number(b"turns=", integer);
        line.achieve = self.number(b"achieve=", bitfield);
        line.achieve_x = self.text(b"achieveX=");
        line.conduct_x = self.text(b"conductX=");
        line.realtime = self.number(b"realtime=", integer);
        line.starttime = self.number(b"starttime=", integer);
        line.endtime = self.number(b"endtime=", integer);
        line.gender0 = self.code(b"gender0=");
        line.align0 = self.code(b"align0=");
        line.flags = line.flags.or_else(|| self.number(b"flags=", bitfield));
        line.gold = self.number(b"gold=", integer);
    }

    /// Takes the next field if it is `key` and a number, and nothing else.
    #[inline(always)]
    fn number<const N: usize, T>(
        &mut self,
        key: &[u8; N],
        number: impl Fn(&'a [u8]) -> Parsed<'a, T>,
    ) -> Option<T> {
        let (after, value) = number(self.rest.strip_prefix(key)?).ok()?;
        self.rest = match after {
            [] => after,
            [next, rest @ ..] if *next == self.separator => rest,
            _ => return None,
        };
        Some(value)
    }

    /// Takes the next field if it is `key` and text that is likely three letters long.
    #[inline(always)]
    fn code<const N: usize>(&mut self, key: &[u8; N]) -> Option<&'a str> {
        match self.rest.strip_prefix(key)? {
            [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', next, rest @ ..] if *next == self.separator => {
                let start = self.offset() + N;
                self.rest = rest;
                self.text.get(start..start + 3)
            }
            _ => self.text(key),
        }
    }

    /// Takes the next field if it is `key`.
    #[inline(always)]
    fn text<const N: usize>(&mut self, key: &[u8; N]) -> Option<&'a str> {
        self.rest = self.rest.strip_prefix(key)?;
        Some(self.field()).filter(|text| !text.is_empty())
    }

    /// Takes the text up to the next separator.
    #[inline(always)]
    fn field(&mut self) -> &'a str {
        let start = self.offset();
        let length = find(self.separator, self.rest).unwrap_or(self.rest.len());
        self.rest = self.rest.get(length + 1..).unwrap_or_default();
        self.text.get(start..start + length).unwrap_or_default().trim_ascii()
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Where a part of the line starts in it.
    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The line from the start of `first` to the end of `last`.
    fn between(&self, first: &str, last: &str) -> Option<&'a str> {
        self.text.get(self.offset_of(first)..self.offset_of(last) + last.len())
    }

    fn any_order(&mut self, line: &mut Line<&'a str>) -> Marked<'a> {
        let (mut repeats, mut marked) = (0, None);
        while !self.rest.is_empty() {
            let start = self.offset();
            let field = unquoted(self.field());
            let Some(equals) = find(b'=', field.as_bytes()) else {
                // Some servers leave colons in the death text.
                if let Some(death) = line.death
                    && !field.is_empty()
                    && self.offset_of(death) + death.len() + 1 == start
                {
                    line.death = self.between(death, field);
                }
                continue;
            };
            let (key, value) =
                (field[..equals].trim_ascii_end(), field[equals + 1..].trim_ascii_start());
            match set(line, key, value) {
                Set::Done => {}
                Set::Repeated => {
                    repeats += 1;
                    line.repeated.get_or_insert(field);
                }
                Set::Unknown => {
                    line.extra = self.between(line.extra.unwrap_or(field), field);
                    marked = marked.or_else(|| variant_marked_by(key, value));
                }
                Set::BadNumber => {
                    let field = field.chars().take(40).collect();
                    return Err(Damage::BadNumber { field, offset: start + 1 });
                }
            }
        }
        if repeats >= RUN_TOGETHER { Err(Damage::RunTogether) } else { Ok(marked) }
    }
}

/// A spreadsheet saves a cell in quotes: a field, or all of a line that has no tabs.
#[inline]
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| inner.contains('=')).unwrap_or(cell)
}

/// Skips an id such as `15-439 `, which the /dev/null tournament puts first, or grep's `file:12:`.
fn without_id(line: &[u8]) -> &[u8] {
    if line.starts_with(b"version=") || line.starts_with(b"server=") {
        return line;
    }
    let head = line.split(|&byte| byte == b'=').next().unwrap_or_default().trim_ascii_end();
    let id_end = head.iter().rposition(|&byte| byte.is_ascii_whitespace() || byte == b':');
    id_end.map_or(line, |end| &line[end + 1..])
}

enum Set {
    Done,
    Repeated,
    Unknown,
    BadNumber,
}

fn set<'a>(line: &mut Line<&'a str>, key: &str, value: &'a str) -> Set {
    fn fill<T>(slot: &mut Option<T>, text: &str, value: Option<T>) -> Set {
        match value {
            _ if slot.is_some() => Set::Repeated,
            _ if text.is_empty() => Set::Done,
            None => Set::BadNumber,
            value => {
                *slot = value;
                Set::Done
            }
        }
    }
    let number = |slot: &mut Option<i64>| fill(slot, value, value.parse().ok());
    let text = |slot: &mut Option<&'a str>| fill(slot, value, Some(value));
    let bits = |slot: &mut Option<u64>| {
        let whole = bitfield(value.as_bytes()).ok().filter(|(rest, _)| rest.is_empty());
        fill(slot, value, whole.map(|(_, bits)| bits))
    };
    match key {
        "points" => number(&mut line.points),
        "deathdnum" => number(&mut line.deathdnum),
        "deathlev" => number(&mut line.deathlev),
        "maxlvl" => number(&mut line.maxlvl),
        "hp" => number(&mut line.hp),
        "maxhp" => number(&mut line.maxhp),
        "deaths" => number(&mut line.deaths),
        "deathdate" => number(&mut line.deathdate),
        "birthdate" => number(&mut line.birthdate),
        "uid" => number(&mut line.uid),
        "turns" => number(&mut line.turns),
        "realtime" => number(&mut line.realtime),
        "starttime" => number(&mut line.starttime),
        "endtime" => number(&mut line.endtime),
        "gold" => number(&mut line.gold),
        "conduct" => bits(&mut line.conduct),
        "achieve" => bits(&mut line.achieve),
        "flags" => bits(&mut line.flags),
        "version" => text(&mut line.version),
        "role" => text(&mut line.role),
        "race" => text(&mut line.race),
        "gender" => text(&mut line.gender),
        "align" => text(&mut line.align),
        "name" => text(&mut line.name),
        "death" => text(&mut line.death),
        "while" => text(&mut line.helpless),
        "achieveX" => text(&mut line.achieve_x),
        "conductX" => text(&mut line.conduct_x),
        "gender0" => text(&mut line.gender0),
        "align0" => text(&mut line.align0),
        "mode" => text(&mut line.mode),
        "server" => text(&mut line.server),
        _ => Set::Unknown,
    }
}

fn variant_marked_by<'a>(key: &str, value: &'a str) -> Option<&'a str> {
    match key {
        "tnntachieve0" => Some(TNNT),
        "polyinit" => Some("xnethack"),
        "dnetachieve" => Some("dnethack"),
        "variant" if value.eq_ignore_ascii_case("fourk") => Some("fourk"),
        "variant" if value.is_empty() || value.eq_ignore_ascii_case("nethack") => None,
        "variant" => Some(value),
        _ => None,
    }
}
