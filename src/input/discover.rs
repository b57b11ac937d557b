//! From the paths that a user names to the logs and dumplogs to read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use foldhash::HashSet;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::Problem;
use super::archive::read_archive;
use super::open::{Reader, label, open};
use super::shelf::{Entry, Origin, Shelf, time_in_name};
use super::sniff::{Content, sniff};
use crate::auditor::{Log, Options};
use crate::settings::Template;
use crate::text::wording::counted;

/// A log that is yet to be read.
pub(super) struct Pending {
    pub log: Log,
    pub path: PathBuf,
    /// A pipe cannot be opened twice, so it stays open.
    pub pipe: Option<Reader<'static>>,
}

/// Everything that a run will read.
#[derive(Default)]
pub(crate) struct Plan {
    pub(super) logs: Vec<Pending>,
    pub(super) shelf: Shelf,
    pub problems: Vec<Problem>,
    /// Files in folders that were passed over.
    pub notes: Vec<String>,
    /// The bytes read so far.
    pub progress: Arc<AtomicU64>,
    /// Whether batches may be small, which suits the cache but not a columnar file.
    pub small_batches: bool,
}

/// What one file turned out to be.
enum Found {
    Log(Pending),
    Dumplogs(Vec<Entry>, Vec<Problem>),
    Empty,
    Other(&'static str),
}

impl Plan {
    pub(crate) fn new(paths: &[impl AsRef<Path>], options: &Options) -> Plan {
        let mut plan = Plan::default();
        let (mut entries, mut templates) = (Vec::new(), Vec::new());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(super::thread_count(options));
        let (mut pool, mut builder) = (None, Some(pool));
        let given = paths.iter().map(|path| (path.as_ref(), true));
        for (path, given) in
            given.chain(options.dumplogs.iter().map(|place| (Path::new(place), false)))
        {
            let name = label(path);
            if path.is_dir() {
                pool = pool.or_else(|| builder.take()?.build().ok());
                plan.add_folder(path, given, pool.as_ref(), &mut entries);
            } else if !given && name.contains('%') && !path.exists() {
                match Template::for_paths(&name) {
                    Ok(template) => match template.folder() {
                        Some(folder) if !Path::new(folder).is_dir() => plan
                            .problems
                            .push(Problem::new(&name, format!("there is no folder {folder}"))),
                        _ => templates.push(template),
                    },
                    Err(cause) => plan.problems.push(Problem::new(&name, cause)),
                }
            } else {
                match examine(path, given, &plan.progress) {
                    Ok(Found::Log(_)) if !given => plan
                        .problems
                        .push(Problem::new(&name, "this is a log of games, not a dumplog")),
                    Ok(Found::Log(log)) => plan.logs.push(log),
                    Ok(Found::Dumplogs(found, problems)) => {
                        entries.extend(found);
                        plan.problems.extend(problems);
                    }
                    Ok(Found::Empty) => {}
                    Ok(Found::Other(cause)) => plan.problems.push(Problem::new(&name, cause)),
                    Err(fault) => plan.problems.push(Problem::new(&name, fault)),
                }
            }
        }
        plan.shelf = Shelf::new(entries, templates);
        plan
    }

    /// The bytes to read, unless a pipe hides that.
    pub(crate) fn size(&self) -> Option<u64> {
        let size = |log: &Pending| {
            log.path.metadata().ok().filter(|_| log.pipe.is_none()).map(|file| file.len())
        };
        let dumplogs = if self.logs.is_empty() {
            self.shelf.unclaimed().iter().map(|entry| entry.size()).sum()
        } else {
            0
        };
        self.logs.iter().map(size).sum::<Option<u64>>().map(|logs| logs + dumplogs)
    }

    fn add_folder(
        &mut self,
        folder: &Path,
        given: bool,
        pool: Option<&rayon::ThreadPool>,
        entries: &mut Vec<Entry>,
    ) {
        let files = self.files_under(folder);
        let look = |path: &PathBuf| {
            let name = label(path);
            let file_name = label(Path::new(path.file_name().unwrap_or_default()));
            // A name that is a time will do: most dumplogs in a server's folder are never needed.
            let is_dumplog = time_in_name(&name).is_some()
                && (file_name.contains(".txt") || file_name.contains(".htm"));
            if is_dumplog && !file_name.contains("logfile") && !file_name.contains("xlog") {
                return Ok(Found::Dumplogs(
                    vec![Entry::new(name, Origin::File(path.clone()), given, None)],
                    Vec::new(),
                ));
            }
            examine(path, given, &self.progress)
        };
        let found: Vec<io::Result<Found>> = match pool {
            Some(pool) => pool.install(|| files.par_iter().map(look).collect()),
            None => files.iter().map(look).collect(),
        };
        let (mut logs, mut others, mut has_any) = (Vec::new(), Vec::new(), false);
        for (path, found) in files.iter().zip(found) {
            has_any |= !matches!(found, Ok(Found::Other(_)) | Err(_));
            match found {
                Ok(Found::Log(log)) => logs.push(log),
                Ok(Found::Dumplogs(found, problems)) => {
                    entries.extend(found);
                    self.problems.extend(problems);
                }
                Ok(Found::Empty) => {}
                Ok(Found::Other(_)) => {
                    others.push(label(path.strip_prefix(folder).unwrap_or(path)))
                }
                Err(fault) if fault.kind() == io::ErrorKind::InvalidData => {
                    self.problems.push(Problem::new(&label(path), fault))
                }
                Err(fault) => self.notes.push(format!("skipped {}: {fault}", label(path))),
            }
        }
        if !given {
            return;
        }
        if !has_any {
            self.problems.push(Problem::new(&label(folder), "this folder holds no NetHack log"));
        } else if !others.is_empty() {
            let more = if others.len() > 5 { ", ..." } else { "" };
            let (count, first) =
                (counted(others.len(), "other file"), others[..others.len().min(5)].join(", "));
            self.notes.push(format!("skipped {count} in {}: {first}{more}", label(folder)));
        }
        self.add_fullest(logs);
    }

    fn files_under(&mut self, folder: &Path) -> Vec<PathBuf> {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        // Links can lead into one folder by many ways.
        let mut folders = HashSet::default();
        let mut repeats = Vec::new();
        let mut is_new = |entry: &walkdir::DirEntry| {
            let is_new = !entry.file_type().is_dir()
                || folders.insert(entry.path().canonicalize().unwrap_or_default());
            repeats.extend((!is_new).then(|| {
                format!("skipped {}: a link to a folder that is read already", label(entry.path()))
            }));
            is_new
        };
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| !is_hidden(entry) && is_new(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(fault) => {
                    let cause =
                        fault.io_error().map_or_else(|| fault.to_string(), io::Error::to_string);
                    self.notes.push(format!(
                        "skipped {}: {cause}",
                        label(fault.path().unwrap_or(folder))
                    ));
                }
            }
        }
        self.notes.append(&mut repeats);
        files
    }

    /// An xlogfile supersedes the logfile and record beside it, and a logfile the record.
    fn add_fullest(&mut self, logs: Vec<Pending>) {
        let rank = |log: &Pending| match log.path.file_name().unwrap_or_default().as_encoded_bytes()
        {
            _ if log.log.layout.keyed => 2,
            name if name.starts_with(b"record") => 0,
            _ => 1,
        };
        let folder = |log: &Pending| log.path.parent().map(Path::to_owned);
        let present: HashSet<_> = logs.iter().map(|log| (folder(log), rank(log))).collect();
        for log in logs {
            match (rank(&log) + 1..=2).rfind(|&fuller| present.contains(&(folder(&log), fuller))) {
                Some(fuller) => {
                    let fuller = if fuller == 2 { "xlogfile" } else { "logfile" };
                    self.notes.push(format!(
                        "skipped {}: the {fuller} beside it has the same games",
                        log.log.label
                    ));
                }
                None => self.logs.push(log),
            }
        }
    }
}

fn examine(path: &Path, given: bool, progress: &Arc<AtomicU64>) -> io::Result<Found> {
    let name = label(path);
    let is_pipe = path == Path::new("-") || !path.metadata()?.is_file();
    Ok(match sniff(open(path, is_pipe.then(|| Arc::clone(progress)))?)? {
        Content::Empty => Found::Empty,
        Content::Other(cause) => Found::Other(cause),
        Content::Log(layout, reader) => Found::Log(Pending {
            log: Log { label: name, layout },
            path: path.to_owned(),
            pipe: is_pipe.then_some(reader),
        }),
        Content::Dumplog(read) if is_pipe => {
            Found::Dumplogs(vec![Entry::kept(name, read, given)], Vec::new())
        }
        Content::Dumplog(read) => Found::Dumplogs(
            vec![Entry::new(name, Origin::File(path.to_owned()), given, read.as_deref().ok())],
            Vec::new(),
        ),
        Content::Archive(reader) => {
            let (mut entries, mut problems) = (Vec::new(), Vec::new());
            if let Err(fault) = read_archive(reader, &name, given, &mut entries, &mut problems) {
                problems.push(Problem::new(&name, format!("the archive is damaged: {fault}")));
            } else if entries.is_empty() && problems.is_empty() {
                return Ok(Found::Other("this archive holds no dumplog"));
            }
            Found::Dumplogs(entries, problems)
        }
    })
}
