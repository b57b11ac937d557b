//! The flags that say what to read and which games count.

mod network;
mod progress;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::console::warn;
use super::{Status, complain, note};
use crate::audit::Options;
use crate::game::{Named, Ruleset, Variant};
use crate::input::{Coverage, Setup, read_settings};
pub(super) use crate::settings::ruleset;
use crate::settings::{read_time, variant};

#[derive(Clone, clap::Args)]
pub(super) struct Inputs {
    /// xlogfiles, logfiles, record files, dumplogs, folders, tar or zip archives, or http(s) URLs;
    /// - is standard input
    #[arg(value_name = "PATH", required_unless_present = "servers")]
    pub paths: Vec<PathBuf>,
    /// Where to find each line's dumplog: a folder, an archive, or a path or URL with
    /// %n %N %t %T %d %D %v %V %u %l %L. Repeatable
    #[arg(long, value_name = "DIR|TEMPLATE", help_heading = "Reading")]
    pub dumplogs: Vec<String>,
    /// A TOML file of servers, each with its log, dumplogs and variant
    #[arg(long, value_name = "FILE", help_heading = "Reading")]
    pub servers: Option<PathBuf>,
    /// The game that wrote the logs, such as nethack or unnethack; other:NAME labels one that nhaudit
    /// does not know
    #[arg(long, value_name = "NAME", value_parser = variant, help_heading = "Reading")]
    pub variant: Option<Named<Variant>>,
    /// The rules for logs that state no known version: 3.4.3, 3.6, 3.7 or 5.0
    #[arg(long, value_name = "R", value_parser = ruleset, help_heading = "Reading")]
    pub ruleset: Option<Ruleset>,
    /// Use at most this many threads; the output is the same
    #[arg(long, value_name = "N", help_heading = "Reading")]
    threads: Option<NonZeroUsize>,
    /// A tournament's rules: tnnt, junethack, scoreboard or a TOML file
    #[arg(long, value_name = "NAME|FILE", help_heading = "Which games count")]
    pub rules: Option<PathBuf>,
    /// Count only games in the rules' month of this year
    #[arg(long, value_parser = clap::value_parser!(i32).range(1970..=9999), help_heading = "Which games count")]
    pub year: Option<i32>,
    /// Count only games that start at or after this date or time, in UTC
    #[arg(long, value_name = "DATE", value_parser = |text: &str| read_time(text, false).map(|_| text.to_owned()), help_heading = "Which games count")]
    pub from: Option<String>,
    /// Count only games that end by this time, or by the end of this day, in UTC
    #[arg(long, value_name = "DATE", value_parser = |text: &str| read_time(text, true).map(|_| text.to_owned()), help_heading = "Which games count")]
    pub to: Option<String>,
    /// Below this score an ascension is a low-score candidate
    #[arg(long, value_name = "POINTS", default_value_t = Options::default().low_score, help_heading = "Which games count")]
    low_score: i64,
    /// A TOML file of rulings, as `nhaudit rule` writes it: games that are accepted, reinstated or
    /// disqualified
    #[arg(long, value_name = "FILE", help_heading = "Which games count")]
    pub acknowledge: Option<PathBuf>,
    #[command(flatten)]
    model: super::calibrate::ModelFlag,
    #[command(flatten)]
    network: network::Flags,
    /// No progress bar, summary or notes
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

/// Reads a TOML file, and puts its name on any fault.
pub(super) fn settings<T>(
    path: &Path,
    read: impl FnOnce(&str) -> Result<T, crate::SettingsError>,
) -> Result<T> {
    Ok(read_settings(path, read)?)
}

impl Inputs {
    pub(super) fn options(&self) -> Result<Options> {
        let Inputs { rules, year, from, to, acknowledge, servers, .. } = self.clone();
        let model = self.model.path.clone();
        let setup =
            Setup { rules, year, from, to, acknowledge, servers, model, ..Setup::default() };
        Ok(Options {
            dumplogs: self.dumplogs.clone(),
            variant: self.variant.clone(),
            ruleset: self.ruleset,
            low_score: self.low_score,
            threads: self.threads,
            network: self.network.network(),
            ..setup.options()?
        })
    }

    /// The same flags with other paths.
    pub(super) fn only(&self, paths: Vec<PathBuf>) -> Inputs {
        Inputs { paths, ..self.clone() }
    }

    /// Every file that the flags name, none of which an output may replace.
    pub(super) fn files(&self) -> Vec<&Path> {
        let settings = [&self.rules, &self.acknowledge, &self.servers, &self.model.path];
        let named = self.paths.iter().chain(settings.into_iter().flatten()).map(PathBuf::as_path);
        named.chain(self.dumplogs.iter().map(Path::new)).collect()
    }

    /// Runs `work` under a bar that shows the progress of these options.
    pub(super) fn with_bar<T>(&self, options: &Options, work: impl FnOnce() -> T) -> T {
        progress::with_bar(!self.quiet, &options.progress, work)
    }

    /// Tells of the inputs that were skipped or could not be read.
    pub(super) fn report(&self, coverage: &Coverage) -> Status {
        coverage.notes.iter().filter(|_| !self.quiet).for_each(note);
        coverage.warnings.iter().for_each(warn);
        coverage.problems.iter().map(complain).max().unwrap_or(Status::Clean)
    }
}
