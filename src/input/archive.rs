//! Tar and zip archives, read as their folders would be. Nothing is unpacked under its own name, so
//! that is only a label.

mod formats;

use std::io::{self, ErrorKind, Read};

use foldhash::{HashMap, HashSet};

use super::open::Reader;
use super::place::{Place, Spool};

/// The most that the list of one archive's members may take, by [`MEMBER_COST`].
const LIST_LIMIT: usize = 256 << 20;
/// What a member takes in the indexes, beside the copies of its name.
const MEMBER_COST: usize = 400;
const LONGEST_NAME: usize = 1000;
/// How many links are followed in a row.
const MOST_LINKS: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Tar,
    Zip,
}

impl Format {
    /// The format of a file that starts so, if it is an archive.
    pub(super) fn of(head: &[u8]) -> Option<Format> {
        match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Format::Zip),
            _ => formats::is_tar(head).then_some(Format::Tar),
        }
    }
}

pub(super) struct Members {
    /// Each file's label and content, in the order of their names. Hidden ones are left out.
    pub files: Vec<(String, Place)>,
    /// The files of which a later copy was added, as by `tar -r`.
    pub replaced: Vec<String>,
}

/// A member as its format gives it.
enum Stored<'a> {
    File(&'a mut dyn Read),
    /// With the name of an earlier member.
    HardLink(&'a str),
    Symlink(&'a str),
}

enum Member {
    File(Place),
    /// With the name that it leads to.
    Symlink(String),
}

/// The members so far, by name.
#[derive(Default)]
struct List {
    members: HashMap<String, Member>,
    replaced: Vec<String>,
    cost: usize,
}

impl Members {
    /// Reads to the last checksum. Damage anywhere leaves no member to be trusted.
    pub(super) fn read(
        format: Format,
        reader: Reader,
        archive: &str,
        spool: &Spool,
    ) -> io::Result<Members> {
        let mut list = List::default();
        let add = |name: &str, stored: Stored<'_>| list.add(name, stored, spool);
        let read = match format {
            Format::Tar => formats::read_tar(reader, add),
            Format::Zip => formats::read_zip(reader, add),
        };
        read.map(|()| list.finish(archive)).map_err(|fault| match fault.kind() {
            ErrorKind::OutOfMemory | ErrorKind::StorageFull | ErrorKind::Unsupported => fault,
            _ => io::Error::new(
                ErrorKind::InvalidData,
                format!("the archive is damaged, so nothing in it was used: {fault}"),
            ),
        })
    }
}

impl List {
    fn add(&mut self, name: &str, stored: Stored<'_>, spool: &Spool) -> io::Result<()> {
        let name = plain(name);
        let member = match stored {
            Stored::File(content) => Member::File(spool.keep(content)?),
            Stored::Symlink(target) if target.starts_with('/') => Member::File(outside()),
            Stored::Symlink(target) => Member::Symlink(plain(&format!("{name}/../{target}"))),
            Stored::HardLink(target) => match self.members.get(&plain(target)) {
                Some(Member::File(place)) => Member::File(place.clone()),
                _ => Member::Symlink(plain(target)),
            },
        };
        self.cost += MEMBER_COST + 2 * name.len();
        if self.cost > LIST_LIMIT {
            let why = "the list of its members is over the limit of 256 MiB: unpack it first";
            return Err(io::Error::new(ErrorKind::OutOfMemory, why));
        }
        self.replaced.extend(self.members.insert(name.clone(), member).map(|_| name));
        Ok(())
    }

    fn finish(self, archive: &str) -> Members {
        // Such as the `._` twin that macOS gives each file.
        let file_name_shows = |name: &&str| !name.rsplit('/').next().is_some_and(is_hidden);
        let mut names: Vec<&str> =
            self.members.keys().map(String::as_str).filter(file_name_shows).collect();
        names.sort_unstable_by(|a, b| a.split('/').cmp(b.split('/')));
        // The folder that was packed may itself be hidden, as `.nethack` is.
        let shared = |(first, last): (&&str, &&str)| {
            first.split('/').zip(last.split('/')).take_while(|(a, b)| a == b).count()
        };
        let depth = names.first().zip(names.last()).map_or(0, shared);
        let shows = |name: &str| !name.split('/').skip(depth).any(is_hidden);
        names.retain(|name| shows(name));
        let parents =
            names.iter().flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at]));
        let folders: HashSet<&str> = parents.chain([""]).collect();
        let label = |name: &str| format!("{archive}/{name}");
        Members {
            files: names.iter().map(|name| (label(name), self.place(name, &folders))).collect(),
            replaced: self
                .replaced
                .iter()
                .filter(|name| shows(name))
                .map(|name| label(name))
                .collect(),
        }
    }

    fn place<'a>(&'a self, mut name: &'a str, folders: &HashSet<&str>) -> Place {
        for _ in 0..MOST_LINKS {
            match self.members.get(name) {
                Some(Member::File(place)) => return place.clone(),
                Some(Member::Symlink(target)) => name = target,
                None if folders.contains(name) => {
                    return Place::Refused(
                        ErrorKind::NotFound,
                        "a link to a folder that is read already",
                    );
                }
                None => break,
            }
        }
        outside()
    }
}

fn outside() -> Place {
    let why = "it is a link to something that the archive lacks: pack it with `tar -h`";
    Place::Refused(ErrorKind::Unsupported, why)
}

fn is_hidden(part: &str) -> bool {
    part.starts_with('.') && part != ".."
}

/// The name with no `.`, no spare slash, and no `..` but at its start.
fn plain(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/").chars().take(LONGEST_NAME).collect()
}
