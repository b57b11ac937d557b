//! Sorts the files of a folder or an archive into logs, dumplogs and the rest.

use std::io::{self, ErrorKind};
use std::path::Path;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::examine::{Depth, Holding};
use super::{Finder, Pending};
use crate::input::archive::Members;
use crate::input::coverage::Remarks;
use crate::input::open::label;
use crate::input::place::Place;
use crate::input::siblings::{Kind, Sibling};

/// Files are examined this many at a time, so that what is learnt of them is not held twice.
const BATCH: usize = 4096;

impl Finder<'_> {
    pub(super) fn add_folder(&mut self, folder: &Path, given: bool) {
        let (problems, entries) = (self.coverage.problems.len(), self.entries.len());
        let files = self.files_under(folder);
        let has_any = self.add_files(files, given, Depth::Loose);
        if self.coverage.problems.len() > problems {
            return;
        }
        if given && !has_any {
            self.fail(&label(folder), "this folder holds no NetHack log");
        } else if !given && self.entries.len() == entries {
            self.coverage.warnings.push(format!("the folder {} holds no dumplog", label(folder)));
        }
    }

    /// Returns whether the archive holds any log or dumplog.
    pub(super) fn add_archive(&mut self, members: Members, given: bool) -> bool {
        for label in members.replaced.iter().filter(|_| given) {
            self.skipped.add(label, "the archive has a later copy, which is used instead");
        }
        self.add_files(members.files, given, Depth::InArchive)
    }

    fn add_files(&mut self, files: Vec<(String, Place)>, given: bool, depth: Depth) -> bool {
        let (mut logs, mut has_any, mut failures) = (Vec::new(), false, Remarks::default());
        for batch in files.chunks(BATCH) {
            for ((name, _), holding) in
                batch.iter().zip(self.examiner.examine_all(batch, given, depth))
            {
                has_any |= !matches!(
                    holding,
                    Ok(Holding::Other(_) | Holding::NoGames(_) | Holding::Archive(_))
                );
                match holding {
                    Ok(Holding::Log(log)) => logs.extend(given.then_some(log)),
                    Ok(Holding::Dumplog(entry)) => self.entries.push(entry),
                    Ok(Holding::Archive(members)) => has_any |= self.add_archive(*members, given),
                    Ok(Holding::Other(_)) if given => self.skipped.add(name, "no NetHack log"),
                    Ok(Holding::NoGames(why)) if given => self.skipped.add(name, why),
                    Ok(Holding::Other(_) | Holding::NoGames(_) | Holding::Nothing) => {}
                    Err(fault) if may_hide_games(name, &fault, depth) => failures.add(name, fault),
                    Err(fault) => self.skipped.add(name, fault),
                }
            }
        }
        self.coverage.problems.extend(failures.into_problems());
        self.logs.extend(with_siblings(logs));
        has_any
    }
}

/// A game's own folder has lock and level files that few may read, and any folder may have large
/// files that are no logs.
fn may_hide_games(name: &str, fault: &io::Error, depth: Depth) -> bool {
    match fault.kind() {
        ErrorKind::NotFound => false,
        ErrorKind::FileTooLarge => depth == Depth::InArchive,
        ErrorKind::PermissionDenied => {
            let file = folder_and_file(name).1;
            ["log", ".txt", ".htm", ".tar", ".tgz", ".zip"].iter().any(|part| file.contains(part))
        }
        _ => true,
    }
}

fn folder_and_file(label: &str) -> (&str, &str) {
    label.rsplit_once(std::path::is_separator).unwrap_or(("", label))
}

/// Marks the logs that lie beside another kind, and puts the fuller kinds first.
fn with_siblings(mut logs: Vec<Pending>) -> Vec<Pending> {
    mark_siblings(logs.iter_mut().collect(), false);
    logs.sort_by_key(|log| log.sibling.filter(|own| own.is_lesser()).map(|own| own.kind));
    logs
}

pub(super) fn mark_siblings(logs: Vec<&mut Pending>, is_named: bool) {
    let folder_and_kind = |pending: &Pending| {
        let (folder, file) = folder_and_file(&pending.log.label);
        (xxh3_64(folder.as_bytes()), Kind::of(file, pending.log.layout))
    };
    let mut folders: HashMap<u64, (Kind, bool)> = HashMap::default();
    for (folder, kind) in logs.iter().map(|log| folder_and_kind(log)) {
        let (fullest, is_mixed) = folders.entry(folder).or_insert((kind, false));
        *is_mixed |= kind != *fullest;
        *fullest = if is_named { *fullest } else { kind.min(*fullest) };
    }
    for log in logs {
        let (folder, kind) = folder_and_kind(log);
        let (fullest, is_mixed) = folders[&folder];
        log.sibling = is_mixed.then_some(Sibling { folder, kind, fullest, is_named });
    }
}
