//! Dumplog names and URLs in NetHack's own `DUMPLOGFILE` notation.

use std::fmt::{self, Debug, Display, Formatter};
use std::path::{Component, Path, PathBuf};

use chrono::DateTime;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::address::{Address, is_url, keeping, without_secrets};
use crate::game::{Line, QUARTER_HOUR, day_number};

/// A path or URL with placeholders such as `%n` and `%t` in it. It prints as an [`Address`] does.
#[derive(Clone)]
pub(crate) struct Template(String);

const PLACEHOLDERS: &str = "nNtTdDvVulLp";
const UNKNOWN_PLACEHOLDER: &str =
    "a template's placeholders are %n %N %t %T %d %D %v %V %u %l %L %p and %%";

/// What is escaped in a value that goes into a URL.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// The text after each `%`, but for `%%`.
fn after_percents(text: &str) -> impl Iterator<Item = &str> {
    text.split("%%").flat_map(|piece| piece.match_indices('%').map(|(at, _)| &piece[at + 1..]))
}

fn is_placeholder(after_percent: &str) -> bool {
    // As `%D0%B0` is, in a URL copied from a browser.
    let is_escaped_letter = matches!(
        after_percent.as_bytes(),
        [b'D' | b'd', digit, b'%', b'8' | b'9' | b'A' | b'B' | b'a' | b'b', ..] if digit.is_ascii_hexdigit()
    );
    after_percent.starts_with(|letter| PLACEHOLDERS.contains(letter)) && !is_escaped_letter
}

/// Whether the text stands for another file for each game.
pub(crate) fn has_placeholder(text: &str) -> bool {
    after_percents(text).any(is_placeholder)
}

/// How many of a URL's segments are `.` or `..`.
fn dot_segments(url: &str) -> usize {
    url.split(['/', '?', '#']).filter(|segment| matches!(*segment, "." | "..")).count()
}

/// The NetHack4 family logs `12_30_05` for a file that has `12:30:05` in its name.
fn with_colons(name: &str) -> String {
    let is_time = |bytes: &[u8]| {
        bytes.iter().zip(b"00_00_00").all(|(byte, shape)| match shape {
            b'_' => byte == shape,
            _ => byte.is_ascii_digit(),
        })
    };
    match name.as_bytes().windows(8).position(is_time) {
        Some(at) => [&name[..at], &name[at..at + 8].replace('_', ":"), &name[at + 8..]].concat(),
        None => name.to_owned(),
    }
}

impl Display for Template {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&without_secrets(&self.0))
    }
}

impl Debug for Template {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A value as part of a file's name. On Windows, `C:` at the start of a path names a drive.
fn in_file_name(value: &str, is_windows: bool) -> String {
    value.replace(|c| matches!(c, '\\' | '\0') || is_windows && c == ':', "_")
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Template {
    pub(crate) fn for_paths(text: &str) -> Result<Template, String> {
        if !after_percents(text).all(is_placeholder) {
            return Err(UNKNOWN_PLACEHOLDER.to_owned());
        }
        Ok(Template(text.to_owned()))
    }

    /// The folder that comes before any placeholder.
    pub(crate) fn folder(&self) -> Option<&str> {
        let fixed = self.0.split('%').next()?;
        fixed.rfind(std::path::is_separator).map(|slash| &fixed[..=slash])
    }

    /// A template for links, which may be relative.
    pub(crate) fn for_urls(text: &str) -> Result<Template, String> {
        let scheme =
            text.split_once(':').filter(|(scheme, _)| !scheme.contains('/')).map(|parts| parts.0);
        if scheme.is_some() && !is_url(text) {
            return Err("a dumplog URL is relative, or starts with http: or https:".to_owned());
        }
        let from_host = text[scheme.map_or(0, |scheme| scheme.len() + 1)..].strip_prefix("//");
        let host = from_host.and_then(|rest| rest.split(['/', '?', '#']).find(|s| !s.is_empty()));
        if host.is_some_and(has_placeholder) {
            return Err("a placeholder in the host would let a player choose it".to_owned());
        }
        Ok(Template(text.to_owned()))
    }

    /// A template for downloads, where a slip would cost a server many requests.
    pub(crate) fn for_downloads(text: &str) -> Result<Template, String> {
        let is_escape = |rest: &str| {
            rest.get(..2).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))
        };
        if !after_percents(text).all(|rest| is_placeholder(rest) || is_escape(rest)) {
            return Err(UNKNOWN_PLACEHOLDER.to_owned());
        }
        Template::for_urls(text)
    }

    /// The template without its secrets, but with each query value that has a placeholder.
    pub(super) fn for_publishing(&self) -> String {
        keeping(&self.0, has_placeholder)
    }

    /// A link to this game's dumplog, which anyone may see.
    pub(crate) fn url(&self, line: &Line<&str>) -> Option<String> {
        Template(self.for_publishing()).filled(line)
    }

    /// Where to download this game's dumplog.
    pub(crate) fn address(&self, line: &Line<&str>) -> Option<Address> {
        Address::new(&self.filled(line)?)
    }

    /// This game's URL, with `%d` and `%D` in UTC. `None` if the line lacks a field, or if a name
    /// such as `..` would lead elsewhere.
    fn filled(&self, line: &Line<&str>) -> Option<String> {
        let encode = |value: &str| utf8_percent_encode(value, RESERVED).to_string();
        self.expand(line, 0, encode).filter(|url| dot_segments(url) == dot_segments(&self.0))
    }

    /// The files that could be this game's, the likeliest first. `%d` and `%D` are in the server's
    /// time zone, which no log states.
    pub(crate) fn paths<'a>(&'a self, line: &'a Line<&str>) -> impl Iterator<Item = PathBuf> + 'a {
        let zones = if self.0.contains("%d") || self.0.contains("%D") { 14 * 4 } else { 0 };
        let offsets =
            (0..=2 * zones).map(|n| QUARTER_HOUR * if n % 2 == 0 { n / 2 } else { -(n + 1) / 2 });
        let escape = |value: &str| in_file_name(value, cfg!(windows));
        let climbs =
            |path: &Path| path.components().filter(|part| *part == Component::ParentDir).count();
        let paths =
            offsets.filter_map(move |offset| self.expand(line, offset, escape)).map(PathBuf::from);
        // A name of ".." must not lead out of the folder.
        paths.filter(move |path| climbs(path) == climbs(Path::new(&self.0)))
    }

    fn expand(
        &self,
        line: &Line<&str>,
        offset: i64,
        escape: impl Fn(&str) -> String,
    ) -> Option<String> {
        let local = |time: Option<i64>, logged_day: Option<i64>| {
            let time = DateTime::from_timestamp(time?.checked_add(offset)?, 0)?;
            (offset == 0 || logged_day.is_none_or(|day| day == day_number(time)))
                .then(|| time.format("%Y%m%d%H%M%S").to_string())
        };
        let file = |value: &str| (!value.is_empty()).then(|| escape(&value.replace('/', "_")));
        // As the game does in a file's name.
        let word = |value: &str| file(&value.replace(' ', "_"));
        let (mut result, mut characters) = (String::new(), self.0.chars());
        while let Some(character) = characters.next() {
            if character != '%' {
                result.push(character);
                continue;
            }
            let has_value = is_placeholder(characters.as_str());
            result.push_str(&match characters.next()? {
                '%' => "%".to_owned(),
                // A URL's own escape, such as %20.
                other if !has_value => format!("%{other}"),
                'n' => word(line.name?)?,
                'N' => word(line.name?.chars().next()?.encode_utf8(&mut [0; 4]))?,
                't' => line.starttime?.to_string(),
                'T' => line.endtime?.to_string(),
                'd' => local(line.starttime, line.birthdate)?,
                'D' => local(line.endtime, line.deathdate)?,
                'v' => word(line.version?)?,
                'V' => word(&line.version?.replace('.', ""))?,
                'l' => file(line.extra_field("dumplog")?)?,
                'L' => file(&with_colons(line.extra_field("dumplog")?))?,
                'u' => line.uid?.to_string(),
                // `%p`, which only marks a value as public.
                _ => String::new(),
            });
        }
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(template: &str, name: &str) -> Option<String> {
        let line = Line {
            name: Some(name),
            version: Some("3.6.7"),
            extra: Some("dumplog=2024-06-01 12_30_05, a_b, quit.txt"),
            ..Line::default()
        };
        Template::for_downloads(template).unwrap().url(&line)
    }

    #[test]
    fn a_name_stays_one_segment() {
        let url = |name| url("http://host/%N/%n/x", name);
        assert_eq!(url("a/../b?c#d").unwrap(), "http://host/a/a_.._b%3Fc%23d/x");
        assert_eq!(url("%2e%2e").unwrap(), "http://host/%25/%252e%252e/x");
        assert_eq!([url(".."), url("."), url("")], [None, None, None]);
    }

    #[test]
    fn a_name_cannot_be_the_host() {
        for template in ["https://%n.example.org/x", "http://example.org%n", "//%n/x", "http:///%n"]
        {
            assert!(Template::for_urls(template).is_err(), "{template}");
        }
    }

    #[test]
    fn a_name_cannot_be_a_drive() {
        assert_eq!([true, false].map(|is_windows| in_file_name("C:", is_windows)), ["C_", "C:"]);
    }

    #[test]
    fn a_link_keeps_only_the_query_values_that_have_a_placeholder() {
        let link = url("http://ann:pw@host/d?key=k3y&who=%n&game=nh%p", "x");
        assert_eq!(link.unwrap(), "http://host/d?key=REDACTED&who=x&game=nh");
    }

    #[test]
    fn spells_the_names_that_servers_use() {
        assert_eq!(url("http://host/a%20b.nh%V", "x").unwrap(), "http://host/a%20b.nh367");
        assert_eq!(
            url("http://host/%L", "x").unwrap(),
            "http://host/2024-06-01%2012%3A30%3A05%2C%20a_b%2C%20quit.txt"
        );
        assert_eq!(url("http://host/%D0%B0/%n", "x").unwrap(), "http://host/%D0%B0/x");
        assert!(Template::for_downloads("http://host/%s.txt").is_err());
    }
}
