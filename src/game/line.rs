use std::fmt::{self, Display, Formatter};

use chrono::DateTime;
use serde::{Deserialize, Serialize};

/// Declares the struct and its field-by-field conversions from one list.
macro_rules! line {
    (
        numbers { $($(#[$number_doc:meta])* $number:ident,)* }
        bitfields { $($(#[$bits_doc:meta])* $bits:ident,)* }
        texts { $($(#[$text_doc:meta])* $text:ident = $key:literal,)* }
    ) => {
        /// One line of an xlogfile, logfile or record file. A field that it lacks is `None`.
        ///
        /// `Line<&str>` borrows from the log; `Line` owns its text.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Line<S = String> {
            $($(#[$number_doc])* pub $number: Option<i64>,)*
            $($(#[$bits_doc])* pub $bits: Option<u64>,)*
            $($(#[$text_doc])* #[serde(rename = $key)] pub $text: Option<S>,)*
            /// The line from its first unknown field to its last, as written.
            pub extra: Option<S>,
            /// The first field whose key had come before, as written. The earlier value is kept.
            pub repeated: Option<S>,
            /// Whether colons separate the fields, and not tabs.
            pub colons: bool,
        }

        impl<S> Line<S> {
            pub(crate) fn map<'a, T>(&'a self, convert: impl Fn(&'a S) -> T) -> Line<T> {
                Line {
                    $($number: self.$number,)*
                    $($bits: self.$bits,)*
                    $($text: self.$text.as_ref().map(&convert),)*
                    extra: self.extra.as_ref().map(&convert),
                    repeated: self.repeated.as_ref().map(&convert),
                    colons: self.colons,
                }
            }
        }

        /// Prints the known fields as an xlogfile line.
        impl<S: Display> Display for Line<S> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let mut fields: Vec<String> = Vec::new();
                $(fields.extend(self.$text.as_ref().map(|text| format!("{}={text}", $key)));)*
                $(fields.extend(self.$number.map(|n| format!("{}={n}", stringify!($number))));)*
                $(fields.extend(self.$bits.map(|n| format!("{}={n:#x}", stringify!($bits))));)*
                f.write_str(&fields.join(if self.colons { ":" } else { "\t" }))
            }
        }
    };
}

line! {
    numbers {
        /// The score that the game claims.
        points,
        /// The number of the branch where the game ended, which varies by build.
        deathdnum,
        /// The depth where the game ended; negative on the Planes.
        deathlev,
        /// The deepest depth reached outside the Quest.
        maxlvl,
        /// Hit points at the end.
        hp,
        /// Maximum hit points at the end.
        maxhp,
        /// Deaths, those survived included.
        deaths,
        /// The last day, as YYYYMMDD in the server's time.
        deathdate,
        /// The first day, as YYYYMMDD in the server's time.
        birthdate,
        /// The Unix user that ran the game.
        uid,
        /// Turns played.
        turns,
        /// Seconds played.
        realtime,
        /// The start, in Unix seconds.
        starttime,
        /// The end, in Unix seconds.
        endtime,
        /// Gold carried (3.7 on). It reads 0 after a death that left bones.
        gold,
    }
    bitfields {
        /// The conducts kept: see [`Conduct`](super::Conduct).
        conduct,
        /// The achievements: see [`Achievement`](super::Achievement).
        achieve,
        /// Bit 0 is wizard mode and bit 1 explore mode.
        flags,
    }
    texts {
        /// The game's version.
        version = "version",
        /// The role's three-letter code.
        role = "role",
        /// The race's three-letter code.
        race = "race",
        /// The final gender.
        gender = "gender",
        /// The final alignment.
        align = "align",
        /// The player's name.
        name = "name",
        /// How the game ended.
        death = "death",
        /// Why the hero was helpless.
        helpless = "while",
        /// The achievements by name (3.7 on).
        achieve_x = "achieveX",
        /// The conducts by name (3.7 on).
        conduct_x = "conductX",
        /// The starting gender.
        gender0 = "gender0",
        /// The starting alignment.
        align0 = "align0",
        /// The game's mode, in variants that log one.
        mode = "mode",
        /// The server, as TNNT logs it.
        server = "server",
    }
}

impl Line<&str> {
    /// Copies the text out of the log.
    pub fn into_owned(self) -> Line {
        self.map(|&text| text.to_owned())
    }

    /// The value of a field that has no member of its own.
    pub fn extra_field(&self, key: &str) -> Option<&str> {
        let (extra, separator) = (self.extra?, if self.colons { ':' } else { '\t' });
        // Most lines lack the key, which a search of the whole text tells at once.
        if !extra.contains(key) {
            return None;
        }
        extra.split(separator).find_map(|field| field.trim().strip_prefix(key)?.strip_prefix('='))
    }

    /// Its conducts. Servers filled in 0 for games that are older than the field.
    #[inline]
    pub(crate) fn logged_conduct(&self) -> Option<u64> {
        self.conduct.filter(|&bits| bits != 0)
    }

    /// The day on which the game ended.
    pub(crate) fn day(&self) -> Option<super::Day> {
        Some(super::Day(match self.deathdate {
            // Before 3.3 the year had two digits.
            Some(day @ 1..1_000_000) => day + 19_000_000,
            Some(day @ 1..) => day,
            _ => super::day_number(DateTime::from_timestamp(self.endtime?, 0)?),
        }))
    }
}
