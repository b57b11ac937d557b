//! What a run has to say besides its games.

use std::collections::BTreeMap;
use std::path::is_separator;

use crate::text::wording::counted;

/// An input that could not be read, in whole or in part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
#[non_exhaustive]
pub struct Problem {
    /// The file, folder or URL.
    pub path: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(path: &str, cause: impl ToString) -> Problem {
        Problem { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// What a run has to say besides its games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// How many lines were blank, or held a title or markup.
    pub lines_without_game: u64,
    /// The inputs that could not be read. The others were audited.
    pub problems: Vec<Problem>,
    /// What looks like a slip, such as a template that matched no dumplog.
    pub warnings: Vec<String>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
}

/// How many files one message names.
const NAMED: usize = 5;

/// Files grouped by what is to be said of them, so that thousands make one message.
#[derive(Default)]
pub(super) struct Remarks(BTreeMap<String, Files>);

#[derive(Default)]
struct Files {
    count: usize,
    /// The first in alphabetical order, which does not depend on threads.
    first: Vec<String>,
    /// The folder that they all lie under, with its last slash.
    folder: String,
}

impl Files {
    fn add(&mut self, file: &str) {
        let Err(place) = self.first.binary_search_by(|other| other.as_str().cmp(file)) else {
            return;
        };
        let known = if self.count == 0 { file } else { &self.folder };
        let mut folders = known.rmatch_indices(is_separator).map(|(slash, _)| &known[..=slash]);
        self.folder =
            folders.find(|folder| file.starts_with(folder)).unwrap_or_default().to_owned();
        self.count += 1;
        self.first.insert(place, file.to_owned());
        self.first.truncate(NAMED);
    }

    /// `dir/a`, or `9 files in dir/ (a, b, ...)`.
    fn describe(&self) -> String {
        let Files { count, first, folder } = self;
        if *count == 1 {
            return first.concat();
        }
        let names = first.iter().map(|file| &file[folder.len()..]);
        let names: Vec<&str> = names.chain((*count > NAMED).then_some("...")).collect();
        let within = if folder.is_empty() { "" } else { " in " };
        format!("{}{within}{folder} ({})", counted(*count, "file"), names.join(", "))
    }
}

impl Remarks {
    pub(super) fn add(&mut self, file: &str, remark: impl ToString) {
        self.0.entry(remark.to_string()).or_default().add(file);
    }

    pub(super) fn into_skipped(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(why, files)| format!("skipped {}: {why}", files.describe()))
    }

    pub(super) fn into_problems(self) -> impl Iterator<Item = Problem> {
        self.0.into_iter().flat_map(|(cause, files)| {
            let more = files.count - files.first.len();
            let rest = (more > 0).then(|| counted(more, "more file"));
            files.first.into_iter().chain(rest).map(move |path| Problem::new(&path, &cause))
        })
    }
}
