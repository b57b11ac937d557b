//! Reads the fields of a line, in two passes.
//!
//! Every build writes its fields in nearly one order, so the first pass tries each key where it
//! usually comes. That costs one comparison with a constant and no search. Whatever is left, be it
//! an unknown field, another order or stray spaces, goes field by field through the second.

use std::ops::Range;

use super::cursor::Cursor;
use super::keys::{Set, set};
use super::unquoted;
use crate::game::Line;
use crate::parse::Damage;
use crate::parse::marks::{Key, Keys};

/// More repeated keys than a monster's name has room for.
const RUN_TOGETHER: usize = 10;

pub(super) struct Fields<'a, 'line> {
    cursor: Cursor<'a>,
    line: &'line mut Line<&'a str>,
    /// The telling keys among those that have no member.
    keys: Keys,
    /// From the first of those fields to the end of the last.
    extra: Option<Range<usize>>,
}

impl<'a, 'line> Fields<'a, 'line> {
    pub(super) fn new(cursor: Cursor<'a>, line: &'line mut Line<&'a str>) -> Fields<'a, 'line> {
        Fields { cursor, line, keys: Keys::default(), extra: None }
    }

    /// Completes the line, and returns its telling keys.
    #[inline(always)]
    pub(super) fn finish(self) -> Keys {
        let extra = self.extra.and_then(|extra| self.cursor.slice(extra.start, extra.len()));
        self.line.extra = extra.map(str::trim_ascii_end);
        self.keys
    }

    /// The fields up to the death text, which every build writes. Returns whether it got that far.
    #[inline(always)]
    pub(super) fn usual_head(&mut self) -> bool {
        self.line.server = self.cursor.text(b"server=");
        self.line.version = self.cursor.text(b"version=");
        self.line.points = self.cursor.number(b"points=");
        self.line.deathdnum = self.cursor.number(b"deathdnum=");
        self.other(b"deathdname=", None);
        self.line.deathlev = self.cursor.number(b"deathlev=");
        self.line.maxlvl = self.cursor.number(b"maxlvl=");
        self.other(b"dlev_name=", None);
        let (line, cursor) = (&mut *self.line, &mut self.cursor);
        line.hp = cursor.number(b"hp=");
        line.maxhp = cursor.number(b"maxhp=");
        line.deaths = cursor.number(b"deaths=");
        line.deathdate = cursor.number(b"deathdate=");
        line.birthdate = cursor.number(b"birthdate=");
        line.uid = cursor.number(b"uid=");
        line.role = cursor.code(b"role=");
        line.race = cursor.code(b"race=");
        line.gender = cursor.code(b"gender=");
        line.align = cursor.code(b"align=");
        line.name = cursor.text(b"name=");
        line.death = cursor.text(b"death=");
        line.helpless = cursor.text(b"while=");
        line.death.is_some()
    }

    /// The fields that most builds write after it.
    #[inline(always)]
    pub(super) fn usual_tail(&mut self) {
        // The 3.4.3 patch has the flags here.
        self.line.flags = self.cursor.bits(b"flags=");
        self.line.conduct = self.cursor.bits(b"conduct=");
        self.line.turns = self.cursor.number(b"turns=");
        self.line.achieve = self.cursor.bits(b"achieve=");
        self.line.realtime = self.cursor.number(b"realtime=");
        if self.line.realtime.is_none() {
            self.before_times();
        }
        self.line.starttime = self.cursor.number(b"starttime=");
        self.line.endtime = self.cursor.number(b"endtime=");
        self.line.gender0 = self.cursor.code(b"gender0=");
        self.line.align0 = self.cursor.code(b"align0=");
        self.other(b"race0=", Some(Key::Race0));
        self.line.flags = self.line.flags.or_else(|| self.cursor.bits(b"flags="));
        if !self.cursor.is_done() {
            self.last_fields();
        }
    }

    /// What 3.7 and the variants write between `achieve` and the times.
    fn before_times(&mut self) {
        self.other(b"dnetachieve=", Some(Key::Dnetachieve));
        self.kill_counts();
        self.other(b"event=", None);
        self.other(b"carried=", None);
        self.line.achieve_x = self.cursor.text(b"achieveX=");
        self.line.conduct_x = self.cursor.text(b"conductX=");
        self.line.realtime = self.cursor.number(b"realtime=");
    }

    /// What 3.7, TNNT and the variants write after the fields of 3.6.
    fn last_fields(&mut self) {
        self.other(b"elbereths=", Some(Key::Elbereths));
        self.other(b"xplevel=", Some(Key::Xplevel));
        self.other(b"exp=", None);
        self.line.mode = self.cursor.text(b"mode=");
        self.line.gold = self.cursor.number(b"gold=");
        self.other(b"wish_cnt=", None);
        self.other(b"magic_wish_cnt=", None);
        self.other(b"arti_wish_cnt=", None);
        self.other(b"bones=", Some(Key::Bones));
        self.other(b"rerolls=", Some(Key::Rerolls));
        self.other(b"polyinit=", Some(Key::Polyinit));
        self.other(b"tnntachieve0=", Some(Key::Tnntachieve0));
        while self.other(b"tnntachieve", None) {}
        self.other(b"src=", None);
        self.kill_counts();
    }

    fn kill_counts(&mut self) {
        if self.other(b"killed_uniques=", None) {
            self.other(b"killed_nazgul=", None);
            self.other(b"killed_erinyes=", None);
            self.other(b"killed_archangels=", Some(Key::KilledArchangels));
            self.other(b"killed_weeping_archangels=", None);
        }
    }

    /// Takes the next field if it starts with `start`, as one that has no member of its own.
    #[inline(always)]
    fn other<const N: usize>(&mut self, start: &[u8; N], key: Option<Key>) -> bool {
        let Some(field) = self.cursor.skip(start) else { return false };
        self.add_extra(field, key);
        true
    }

    #[inline(always)]
    fn add_extra(&mut self, field: Range<usize>, key: Option<Key>) {
        self.extra.get_or_insert(field.clone()).end = field.end;
        self.keys.add(key);
    }

    pub(super) fn any_order(&mut self) -> Result<(), Damage> {
        let mut repeats = 0;
        while !self.cursor.is_done() {
            let start = self.cursor.offset();
            let field = unquoted(self.cursor.field());
            let Some(equals) = field.find('=') else {
                self.keyless(field, start)?;
                continue;
            };
            let (key, value) =
                (field[..equals].trim_ascii_end(), field[equals + 1..].trim_ascii_start());
            match set(self.line, key, value) {
                Set::Done => {}
                Set::Repeated => {
                    repeats += 1;
                    self.line.repeated.get_or_insert(field);
                }
                Set::Unknown => {
                    let start = self.cursor.offset_of(field);
                    self.add_extra(start..start + field.len(), key.parse().ok());
                }
                Set::BadNumber => {
                    let field = field.chars().take(40).collect();
                    return Err(Damage::BadNumber { field, offset: start + 1 });
                }
            }
        }
        if repeats >= RUN_TOGETHER { Err(Damage::RunTogether) } else { Ok(()) }
    }

    /// Some servers leave colons or tabs in free text. `piece` has no key, and begins at `start`.
    fn keyless(&mut self, piece: &'a str, start: usize) -> Result<(), Damage> {
        if piece.is_empty() {
            return Ok(());
        }
        if let Some(death) = self.line.death
            && self.cursor.offset_of(death) + death.len() + 1 == start
        {
            self.line.death = self.cursor.between(death, piece);
            return Ok(());
        }
        let is_free_text = |key: &str| {
            matches!(key, "name" | "death" | "while")
                || matches!(set(&mut Line::default(), key, ""), Set::Unknown)
        };
        // The last piece can be a key that was cut short, which leaves the rest whole.
        let is_sound =
            self.cursor.is_done() || self.cursor.key_before(start).is_none_or(is_free_text);
        if is_sound { Ok(()) } else { Err(Damage::Stray(start)) }
    }
}
