//! The flags that say what to read and which games count, and the progress bar over that reading.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use chrono::{DateTime, Utc};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, complain, note};
use crate::auditor::Options;
use crate::game::{Ruleset, VARIANTS};
use crate::input::{Outcome, Plan, read_text};
use crate::settings::read_time;
use crate::text::wording::{misspelt, unknown};
use crate::tournament::{Acknowledgements, PRESETS, Tournament};

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// xlogfiles, logfiles, record files, dumplogs, folders or tar archives; - is standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Where to find each line's dumplog: a folder, a tar archive, or a template with
    /// %n %N %t %T %d %D %v %u. Repeatable
    #[arg(long, value_name = "DIR|TEMPLATE", help_heading = "Reading")]
    dumplogs: Vec<String>,
    /// The game that wrote the logs, such as nethack or unnethack
    #[arg(long, value_name = "NAME", value_parser = variant, help_heading = "Reading")]
    variant: Option<String>,
    /// The rules for logs that state no known version: 3.4.3, 3.6, 3.7 or 5.0
    #[arg(long, value_name = "R", value_parser = ruleset, help_heading = "Reading")]
    ruleset: Option<Ruleset>,
    /// Use at most this many threads; the output is the same
    #[arg(long, value_name = "N", help_heading = "Reading")]
    threads: Option<NonZeroUsize>,
    /// A tournament's rules: tnnt, junethack, scoreboard or a TOML file
    #[arg(long, value_name = "NAME|FILE", help_heading = "Which games count")]
    rules: Option<PathBuf>,
    /// Count only games in the rules' month of this year
    #[arg(long, value_parser = clap::value_parser!(i32).range(1970..=9999), help_heading = "Which games count")]
    year: Option<i32>,
    /// Count only games that start at or after this date or time, in UTC
    #[arg(long, value_name = "DATE", value_parser = |text: &str| read_time(text, false), help_heading = "Which games count")]
    from: Option<DateTime<Utc>>,
    /// Count only games that end by this time, or by the end of this day, in UTC
    #[arg(long, value_name = "DATE", value_parser = |text: &str| read_time(text, true), help_heading = "Which games count")]
    to: Option<DateTime<Utc>>,
    /// Below this score an ascension is a low-score candidate
    #[arg(long, value_name = "POINTS", default_value_t = Options::default().low_score, help_heading = "Which games count")]
    low_score: i64,
    /// A TOML file of flagged games that should not set the exit status
    #[arg(long, value_name = "FILE", help_heading = "Which games count")]
    acknowledge: Option<PathBuf>,
    #[command(flatten)]
    model: super::calibrate::ModelFlag,
    /// No progress bar, summary or notes
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

pub(super) fn ruleset(text: &str) -> Result<Ruleset, String> {
    Ruleset::of_version(text).ok_or_else(|| "the rulesets are 3.4.3, 3.6, 3.7 and 5.0".to_owned())
}

fn variant(text: &str) -> Result<String, String> {
    misspelt("variant", text, &VARIANTS).map_or_else(|| Ok(text.to_lowercase()), Err)
}

/// Reads a TOML file, and puts its name on any fault.
pub(super) fn settings<T>(
    path: &Path,
    read: impl FnOnce(&str) -> Result<T, crate::SettingsError>,
) -> Result<T> {
    let parsed = read_text(path).map_err(anyhow::Error::from).and_then(|text| Ok(read(&text)?));
    parsed.with_context(|| path.display().to_string())
}

impl Inputs {
    pub(super) fn options(&self) -> Result<Options> {
        Ok(Options {
            dumplogs: self.dumplogs.clone(),
            variant: self.variant.clone(),
            ruleset: self.ruleset,
            low_score: self.low_score,
            tournament: self.tournament()?,
            acknowledgements: self
                .acknowledge
                .as_ref()
                .map(|path| settings(path, Acknowledgements::from_toml))
                .transpose()?
                .unwrap_or_default(),
            threads: self.threads,
            model: self.model.model()?,
            ..Options::default()
        })
    }

    fn tournament(&self) -> Result<Tournament> {
        let mut tournament = match &self.rules {
            None => Tournament::default(),
            Some(path) => match path.to_str().and_then(Tournament::preset) {
                Some(preset) => preset,
                None if !path.exists()
                    && path.extension().is_none()
                    && path.components().count() == 1 =>
                {
                    bail!(
                        "--rules: {}",
                        unknown("rules", &path.to_string_lossy(), PRESETS.map(|(name, _)| name))
                    )
                }
                None => settings(path, Tournament::from_toml)?,
            },
        };
        if let Some(year) = self.year {
            tournament = tournament.in_year(year).context("--year: there is no such year")?;
        }
        let tournament = tournament.between(self.from, self.to);
        if tournament.ends_before_start() {
            bail!("the window ends before it starts: check --from, --to and --year");
        }
        Ok(tournament)
    }

    /// Every file that the flags name, none of which an output may replace.
    pub(super) fn files(&self) -> Vec<&Path> {
        let named =
            self.paths.iter().chain(&self.rules).chain(&self.acknowledge).map(PathBuf::as_path);
        named.chain(self.dumplogs.iter().map(Path::new)).collect()
    }

    /// Runs `work` on a plan of the inputs, under a progress bar.
    pub(super) fn read<T>(
        &self,
        options: &Options,
        work: impl FnOnce(Plan) -> io::Result<T>,
    ) -> io::Result<T> {
        const PATIENCE: Duration = Duration::from_millis(200);
        let plan = Plan::new(&self.paths, options);
        if self.quiet || !io::IsTerminal::is_terminal(&io::stderr()) {
            return work(plan);
        }
        let (size, progress) = (plan.size(), std::sync::Arc::clone(&plan.progress));
        let (done, waiting) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            // The readers only add to a counter, so the bar costs them nothing.
            scope.spawn(move || {
                let mut bar = None;
                while waiting.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    bar.get_or_insert_with(|| progress_bar(size))
                        .set_position(progress.load(Ordering::Relaxed));
                }
                bar.inspect(ProgressBar::finish_and_clear);
            });
            let result = work(plan);
            drop(done);
            result
        })
    }

    /// Tells of the inputs that were skipped or could not be read.
    pub(super) fn report(&self, outcome: &Outcome) -> Status {
        outcome.notes.iter().filter(|_| !self.quiet).for_each(note);
        outcome.problems.iter().map(complain).max().unwrap_or(Status::Clean)
    }
}

fn progress_bar(size: Option<u64>) -> ProgressBar {
    let (bar, template) = match size {
        Some(size) => (
            ProgressBar::new(size),
            "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner} {bytes}  {bytes_per_sec}  {elapsed}"),
    };
    match ProgressStyle::with_template(template) {
        Ok(style) => bar.with_style(style),
        Err(_) => bar,
    }
}
