//! Tells which game wrote a line, or a dumplog's title. What stays open is `unknown`.
//!
//! The version is not enough: AceHack says 3.6.0, dNetHack once said 3.7.0 and xNetHack 5.0.0, and
//! five games have had a 0.2.0.

use crate::game::{Line, Named, Role, Ruleset, Variant};

/// A key that only some games write. The parser notes it, because it tells of a variant or because
/// every line would otherwise be searched for it.
#[derive(Clone, Copy, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Key {
    Bones,
    Charname,
    #[strum(serialize = "difficulty", serialize = "scoring")]
    Difficulty,
    Dnetachieve,
    Elbereths,
    Gamemode,
    KilledArchangels,
    Modes,
    #[strum(serialize = "name64")]
    Name64,
    Polyinit,
    #[strum(serialize = "race0")]
    Race0,
    Rerolls,
    #[strum(serialize = "tnntachieve0")]
    Tnntachieve0,
    Ttyrecname,
    Variant,
    Xplevel,
}

/// The ones that a line has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Keys(u32);

impl Keys {
    #[inline(always)]
    pub(crate) fn add(&mut self, key: Option<Key>) {
        self.0 |= key.map_or(0, |key| 1 << key as u32);
    }

    pub(crate) fn has(self, key: Key) -> bool {
        self.0 & 1 << key as u32 != 0
    }
}

/// Days before which no server ran these versions of NetHack, as YYYYMMDD.
const FIRST_360: i64 = 2015_11_01;
const FIRST_370: i64 = 2019_01_01;
const FIRST_500: i64 = 2026_04_01;

/// SpliceHack and Hack'EM had both left 1.0 and 1.1 behind by this day, and other games began there.
const LAST_EARLY_ONE: i64 = 2024_01_01;

/// The roles that Hack'EM added while it still had EvilHack's version and fields.
const HACKEM_ROLES: [&str; 8] = ["Car", "Fla", "Ice", "Jed", "Nec", "Pir", "Und", "Yeo"];

/// The variant of an xlogfile's line. `None` if it has no version and no key that tells.
#[inline]
pub(crate) fn xlogfile_line<'a>(
    line: &Line<&'a str>,
    keys: Keys,
) -> Option<Named<Variant, &'a str>> {
    let stated = keys.has(Key::Variant).then(|| stated_variant(line)).flatten();
    stated.or_else(|| Signs { line, keys, is_logfile: false }.name())
}

/// The variant of a line of a logfile or record, which has only its version and dates to go by.
pub(crate) fn logfile_line(line: &Line<&str>) -> Option<Named<Variant, &'static str>> {
    Signs { line, keys: Keys::default(), is_logfile: true }.name()
}

/// The variant for the game and version in a dumplog's title.
pub(crate) fn titled(game: &str, version: &str) -> Named<Variant> {
    let game = game.to_ascii_lowercase().replace('\'', "");
    let renamed = match game.parse() {
        // From 1.0 on it kept vanilla's title.
        Ok(Variant::NetHack) if version.starts_with("1.") => Variant::SpliceHack,
        Ok(Variant::DNetHack) if is_dated(version) => Variant::NotDNetHack,
        _ => return game.as_str().into(),
    };
    Named::Known(renamed)
}

/// Whether a version is a date, as notdNetHack's are: `2022.5.30`.
fn is_dated(version: &str) -> bool {
    version.split('.').next().is_some_and(|major| major.len() == "2022".len())
}

/// The game that a `variant` field names, unless that is NetHack.
#[cold]
fn stated_variant<'a>(line: &Line<&'a str>) -> Option<Named<Variant, &'a str>> {
    let mut fields = line.extra?.split(if line.colons { ':' } else { '\t' });
    let name = fields.find_map(|field| field.trim().strip_prefix("variant="))?;
    match name.to_ascii_lowercase().parse() {
        Ok(Variant::NetHack) => None,
        Ok(known) => Some(Named::Known(known)),
        Err(_) => (!name.is_empty()).then_some(Named::Other(name)),
    }
}

struct Signs<'a> {
    line: &'a Line<&'a str>,
    keys: Keys,
    is_logfile: bool,
}

impl Signs<'_> {
    #[inline]
    fn name(&self) -> Option<Named<Variant, &'static str>> {
        let variant = match self.by_own_key() {
            Some(variant) => Some(variant),
            None => self.by_version(self.line.version?),
        };
        Some(Named::Known(variant.unwrap_or(Variant::Unknown)))
    }

    #[inline]
    fn by_own_key(&self) -> Option<Variant> {
        if self.keys.has(Key::Tnntachieve0) {
            Some(Variant::Tnnt)
        } else if self.keys.has(Key::Polyinit) {
            Some(Variant::XNetHack)
        } else {
            self.keys.has(Key::Dnetachieve).then(|| self.dnethack())
        }
    }

    fn dnethack(&self) -> Variant {
        let version = self.line.version.unwrap_or_default();
        match version.split_once("DNH-").unwrap_or(("", version)) {
            ("", number) if !is_dated(number) => Variant::DNetHack,
            ("" | "N", _) => Variant::NotDNetHack,
            _ => Variant::Unknown,
        }
    }

    fn is_before(&self, day: i64) -> bool {
        self.line.day().is_some_and(|last| last.0 < day)
    }

    #[inline]
    fn by_version(&self, version: &str) -> Option<Variant> {
        let line = self.line;
        // Since 3.6, NetHack writes tabs. A server's clock can be wrong, so a date alone is no sign.
        let is_older_than = |day: i64| (line.colons || self.is_logfile) && self.is_before(day);
        match Ruleset::of_version(version) {
            Some(Ruleset::V36)
                if version == "3.6.0"
                    && (self.is_before(FIRST_360) || line.colons && line.flags.is_none()) =>
            {
                Some(Variant::AceHack)
            }
            Some(Ruleset::V36) if is_older_than(FIRST_360) => None,
            Some(Ruleset::V37) if is_older_than(FIRST_370) => None,
            Some(Ruleset::V50) if self.is_before(FIRST_500) && !self.keys.has(Key::Rerolls) => {
                Some(Variant::XNetHack)
            }
            Some(_) if line.role.is_some_and(|role| Role::from_name(role).is_none()) => None,
            Some(_) => line.death.map_or(Some(Variant::NetHack), by_language),
            None => self.by_other_version(version),
        }
    }

    fn by_other_version(&self, version: &str) -> Option<Variant> {
        let has = |key: Key| self.keys.has(key);
        if version.starts_with("UNH") {
            return Some(Variant::UnNetHack);
        } else if version.contains("DNH-") {
            return Some(self.dnethack());
        }
        let mut numbers = version.split('.').map(|number| number.parse::<u16>().ok());
        let (major, minor) = (numbers.next()??, numbers.next()??);
        // NitroHack's forks log a character's name, and the turns in their logfiles.
        let is_nitrohacks = has(Key::Charname) || self.is_logfile && self.line.turns.is_some();
        Some(match (major, minor) {
            (3, 0) if is_nitrohacks => Variant::Fourk,
            (3, ..=4) => Variant::NetHack,
            _ if has(Key::Difficulty) => Variant::GnollHack,
            (4, _) if has(Key::Name64) || is_nitrohacks && version == "4.3.1" => Variant::FiqHack,
            (4, 2 | 3) if is_nitrohacks => Variant::NetHack4,
            (4, 2 | 3) if self.is_logfile => Variant::GnollHack,
            _ if has(Key::KilledArchangels) || has(Key::Race0) => {
                self.evilhack_or_fork(major, minor)?
            }
            // SporkHack wrote colons at first.
            (0, _) if has(Key::Elbereths) && self.line.colons && minor < 6 => Variant::GruntHack,
            (0, _) if has(Key::Elbereths) => Variant::SporkHack,
            (0, 5..) if is_nitrohacks => Variant::DynaHack,
            (0, 0) => Variant::SlashEm,
            // It had the fields of 3.6 or of 3.7, until 6.0 added one of its own.
            (5 | 6, _) if self.has_later_fields() && self.is_before(FIRST_500) => Variant::XNetHack,
            // The rest have the fields of 3.7 and none of their own.
            _ if self.line.achieve_x.is_none() || has(Key::Rerolls) => return None,
            (0, 5..) | (1, 2) => Variant::SpliceHack,
            (1, ..2) if self.is_before(LAST_EARLY_ONE) => Variant::SpliceHack,
            _ => return None,
        })
    }

    /// Whether the line has the tabs and flags of 3.6, and is older than the rerolls of 3.7.
    fn has_later_fields(&self) -> bool {
        !self.line.colons && self.line.flags.is_some() && !self.keys.has(Key::Rerolls)
    }

    fn evilhack_or_fork(&self, major: u16, minor: u16) -> Option<Variant> {
        let has_hackem_role = self.line.role.is_some_and(|role| HACKEM_ROLES.contains(&role));
        let is_early = self.is_before(LAST_EARLY_ONE) || !self.keys.has(Key::Race0);
        match major {
            1 if minor >= 2 || is_early || has_hackem_role => Some(Variant::HackEm),
            _ => (!has_hackem_role).then_some(Variant::EvilHack),
        }
    }
}

/// A translation keeps vanilla's version, but not the English words that start every death.
#[inline]
fn by_language(death: &str) -> Option<Variant> {
    let is_english = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    if death.is_ascii() || death.split([' ', ',']).next().is_some_and(is_english) {
        return Some(Variant::NetHack);
    }
    let is_kana = |c: char| ('\u{3040}'..='\u{30ff}').contains(&c);
    death.contains(is_kana).then_some(Variant::JNetHack)
}
