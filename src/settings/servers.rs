//! The servers file: where a tournament's logs and dumplogs are.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::names::{bare_label, variant};
use super::{SettingsError, Template, has_placeholder, is_url, read};
use crate::game::{Named, Variant};

/// One source of games, local or remote.
///
/// ```
/// let text = "[[server]]\nname = 'eu'\nxlogfile = 'eu/xlogfile'\ndumplogs = ['eu/dumplogs']";
/// let mut options = nhaudit::Options::default();
/// options.servers = nhaudit::Server::list_from_toml(text)?;
/// assert_eq!(options.servers[0].name, "eu");
/// # Ok::<(), nhaudit::SettingsError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Server {
    /// Its name. A server with several logs is listed once for each.
    pub name: String,
    /// The path or URL of its log.
    pub xlogfile: String,
    /// Folders, archives, or templates of paths or URLs, in which to find its dumplogs.
    pub dumplogs: Vec<String>,
    /// The game that wrote its log.
    pub variant: Option<Named<Variant>>,
    /// The template for links to its dumplogs.
    pub dumplog_url: Option<String>,
    /// What to tell the user about its entry.
    pub(crate) warning: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(default)]
    server: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    name: Spanned<String>,
    xlogfile: Spanned<String>,
    #[serde(default)]
    dumplogs: Vec<Spanned<String>>,
    variant: Option<Spanned<String>>,
    dumplog_url: Option<Spanned<String>>,
}

fn filled(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("this value is empty".to_owned()),
        text => Ok(text.to_owned()),
    }
}

fn dumplog_place(text: &str) -> Result<String, String> {
    let place = filled(text)?;
    if is_url(&place) {
        Template::for_downloads(&place)?;
    }
    Ok(place)
}

fn link(text: &str) -> Result<String, String> {
    Template::for_urls(&filled(text)?).map(|template| template.for_publishing())
}

impl Server {
    /// Reads the `[[server]]` tables of a servers file.
    pub fn list_from_toml(text: &str) -> Result<Vec<Server>, SettingsError> {
        fn checked<T>(
            text: &str,
            value: &Spanned<String>,
            check: fn(&str) -> Result<T, String>,
        ) -> Result<T, SettingsError> {
            check(value.get_ref()).map_err(|fault| SettingsError::at(text, value.span(), fault))
        }
        let server = |table: &Table| {
            let dumplogs = table.dumplogs.iter().map(|place| checked(text, place, dumplog_place));
            let bare = table.variant.as_ref().and_then(|name| bare_label(name.get_ref()));
            let (label, warning) = bare.unzip();
            let named = table.variant.as_ref().filter(|_| label.is_none());
            Ok(Server {
                name: checked(text, &table.name, filled)?,
                xlogfile: checked(text, &table.xlogfile, filled)?,
                dumplogs: dumplogs.collect::<Result<_, _>>()?,
                variant: named.map(|name| checked(text, name, variant)).transpose()?.or(label),
                warning,
                dumplog_url: table
                    .dumplog_url
                    .as_ref()
                    .map(|url| checked(text, url, link))
                    .transpose()?,
            })
        };
        let File { server: tables, .. } = read(text)?;
        if tables.is_empty() {
            return Err(SettingsError::at(text, 0..0, "the file has no [[server]] table"));
        }
        tables.iter().map(server).collect()
    }

    /// Takes its relative paths to start in `folder`.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn start_in(&mut self, folder: &Path) {
        for place in self.dumplogs.iter_mut().chain([&mut self.xlogfile]) {
            if !is_url(place) {
                let folder = folder.to_string_lossy();
                let percent = if has_placeholder(place) { "%%" } else { "%" };
                let folder = folder.replace('%', percent);
                *place = Path::new(&folder).join(&place).to_string_lossy().into_owned();
            }
        }
    }
}
