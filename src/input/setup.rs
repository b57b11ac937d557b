//! From the plain values that a user gives to the options of an audit.

use std::path::{Path, PathBuf};

use super::{Problem, label, read_text};
use crate::audit::Options;
use crate::audit::typical::Model;
use crate::settings::acknowledgements::Acknowledgements;
use crate::settings::tournament::{PRESETS, Tournament};
use crate::settings::{self, Server, SettingsError, read_time};
use crate::text::wording::unknown;

/// The choices that name a file or have to be read, as the program's flags of the same names take
/// them. The others are plain fields of [`Options`].
///
/// ```
/// let mut setup = nhaudit::Setup::default();
/// (setup.rules, setup.year) = (Some("tnnt".into()), Some(2025));
/// let options = setup.options()?;
/// # Ok::<(), nhaudit::Problem>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// A tournament's rules: the name of a preset, or a TOML file.
    pub rules: Option<PathBuf>,
    /// Count only games in the rules' month of this year.
    pub year: Option<i32>,
    /// Count only games that start at or after this date or time, in UTC unless it has an offset.
    pub from: Option<String>,
    /// Count only games that end by this time, or by the end of this day.
    pub to: Option<String>,
    /// A TOML file of an admin's rulings and acknowledgements.
    pub acknowledge: Option<PathBuf>,
    /// A TOML file of servers.
    pub servers: Option<PathBuf>,
    /// A model of typical scores, as `nhaudit calibrate` writes it.
    pub model: Option<PathBuf>,
    /// The game that wrote the logs, such as `unnethack`, or `other:NAME` for an unknown one.
    pub variant: Option<String>,
    /// The rules for logs that state no known version, such as `3.6`.
    pub ruleset: Option<String>,
}

impl Setup {
    /// Reads the files and checks the values. The error's `path` is the file, or the choice's name.
    pub fn options(&self) -> Result<Options, Problem> {
        let acknowledge = |path| read_settings(path, Acknowledgements::from_toml);
        let model = |path| read_settings(path, Model::from_toml);
        Ok(Options {
            variant: value("variant", &self.variant, settings::variant)?,
            ruleset: value("ruleset", &self.ruleset, settings::ruleset)?,
            tournament: self.tournament()?,
            acknowledgements: file(&self.acknowledge, acknowledge)?,
            model: file(&self.model, model)?,
            servers: file(&self.servers, servers)?,
            ..Options::default()
        })
    }

    fn tournament(&self) -> Result<Tournament, Problem> {
        let mut tournament = file(&self.rules, rules)?;
        if let Some(year) = self.year {
            let dated = tournament.in_year(year).filter(|_| (1970..=9999).contains(&year));
            tournament = dated.ok_or_else(|| Problem::new("year", "there is no such year"))?;
        }
        let from = value("from", &self.from, |text| read_time(text, false))?;
        let to = value("to", &self.to, |text| read_time(text, true))?;
        let tournament = tournament.between(from, to);
        if tournament.ends_before_start() {
            return Err(Problem::new("from, to and year", "the window ends before it starts"));
        }
        Ok(tournament)
    }
}

fn value<T>(
    name: &str,
    text: &Option<String>,
    read: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, Problem> {
    text.as_deref().map(read).transpose().map_err(|cause| Problem::new(name, cause))
}

fn file<'a, T: Default>(
    path: &'a Option<PathBuf>,
    read: impl FnOnce(&'a Path) -> Result<T, Problem>,
) -> Result<T, Problem> {
    path.as_deref().map_or_else(|| Ok(T::default()), read)
}

/// Reads a TOML file, and puts its name on any fault.
pub(crate) fn read_settings<T>(
    path: &Path,
    read: impl FnOnce(&str) -> Result<T, SettingsError>,
) -> Result<T, Problem> {
    let text = read_text(path).map_err(|fault| Problem::new(&label(path), fault))?;
    read(&text).map_err(|fault| Problem::new(&label(path), fault))
}

fn rules(path: &Path) -> Result<Tournament, Problem> {
    if let Some(preset) = path.to_str().and_then(Tournament::preset) {
        return Ok(preset);
    }
    if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
        let presets = PRESETS.map(|(name, _)| name);
        return Err(Problem::new("rules", unknown("rules", &label(path), presets)));
    }
    read_settings(path, Tournament::from_toml)
}

/// A servers file's relative paths start in its own folder.
fn servers(path: &Path) -> Result<Vec<Server>, Problem> {
    let mut servers = read_settings(path, Server::list_from_toml)?;
    let folder = path.parent().filter(|_| path.is_file()).unwrap_or(Path::new(""));
    servers.iter_mut().for_each(|server| server.start_in(folder));
    Ok(servers)
}
