//! Dumplog names and URLs in NetHack's own `DUMPLOGFILE` notation.

use std::path::{Component, Path, PathBuf};

use chrono::DateTime;

use crate::game::{Line, QUARTER_HOUR, day_number};

/// A path or URL with `%n %N %t %T %d %D %v %u` in it.
#[derive(Clone, Debug)]
pub(crate) struct Template(String);

const PLACEHOLDERS: &str = "nNtTdDvu%";

impl Template {
    pub(crate) fn for_paths(text: &str) -> Result<Template, String> {
        let mut characters = text.chars();
        while characters.any(|c| c == '%') {
            if !characters.next().is_some_and(|letter| PLACEHOLDERS.contains(letter)) {
                return Err(
                    "a template's placeholders are %n %N %t %T %d %D %v %u and %%".to_owned()
                );
            }
        }
        Ok(Template(text.to_owned()))
    }

    /// The folder that comes before any placeholder.
    pub(crate) fn folder(&self) -> Option<&str> {
        let fixed = self.0.split('%').next()?;
        fixed.rfind(std::path::is_separator).map(|slash| &fixed[..=slash])
    }

    pub(crate) fn for_urls(text: &str) -> Result<Template, String> {
        let scheme =
            text.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains('/'));
        match scheme {
            None | Some("http" | "https") => Ok(Template(text.to_owned())),
            Some(_) => Err("a dumplog URL is relative, or starts with http: or https:".to_owned()),
        }
    }

    pub(crate) fn url(&self, line: &Line<&str>) -> Option<String> {
        let encode = |byte: u8| match byte {
            b' ' | b'/' => "_".to_owned(),
            _ if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) => {
                char::from(byte).to_string()
            }
            _ => format!("%{byte:02X}"),
        };
        self.expand(line, 0, |value| value.bytes().map(encode).collect())
    }

    /// The files that could be this game's, the likeliest first. `%d` and `%D` are in the server's
    /// time zone, which no log states.
    pub(crate) fn paths<'a>(&'a self, line: &'a Line<&str>) -> impl Iterator<Item = PathBuf> + 'a {
        let zones = if self.0.contains("%d") || self.0.contains("%D") { 14 * 4 } else { 0 };
        let offsets =
            (0..=2 * zones).map(|n| QUARTER_HOUR * if n % 2 == 0 { n / 2 } else { -(n + 1) / 2 });
        let escape = |value: &str| value.replace([' ', '/', '\\', '\0'], "_");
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
        let (mut result, mut characters) = (String::new(), self.0.chars());
        while let Some(character) = characters.next() {
            if character != '%' {
                result.push(character);
                continue;
            }
            result.push_str(&match characters.next()? {
                'n' => escape(line.name?),
                'N' => escape(line.name?.chars().next()?.encode_utf8(&mut [0; 4])),
                't' => line.starttime?.to_string(),
                'T' => line.endtime?.to_string(),
                'd' => local(line.starttime, line.birthdate)?,
                'D' => local(line.endtime, line.deathdate)?,
                'v' => escape(line.version?),
                'u' => line.uid?.to_string(),
                '%' => "%".to_owned(),
                // A URL's own escape, such as %20.
                other => format!("%{other}"),
            });
        }
        Some(result)
    }
}
