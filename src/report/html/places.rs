//! Names for logs that give away nothing of the folders that they lie in.

use std::collections::BTreeSet;

use crate::audit::Game;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The files of lines that were read.
#[derive(Default)]
pub(crate) struct Places(BTreeSet<String>);

impl Places {
    pub(super) fn of(games: &[Game<&str>]) -> Places {
        let runs = games.chunk_by(|a, b| a.source == b.source).map(|run| &run[0]);
        Places(runs.filter(|game| game.line.is_some()).map(|game| game.source.into()).collect())
    }

    pub(super) fn absorb(&mut self, later: Places) {
        self.0.extend(later.0);
    }

    /// Where a game is from: its server's name, if it has one, or else its file's.
    pub(super) fn of_game(&self, game: &Game<&str>) -> String {
        match (&game.origin, game.line) {
            (Some(origin), Some(line)) => format!("{}:{line}", origin.name),
            _ => self.shorten(&game.place()),
        }
    }

    /// An input that could not be read. Every server has an `xlogfile`, so that keeps its folder.
    pub(super) fn of_unread(path: &str) -> String {
        let mut kept: Vec<&str> =
            parts(path).take(if path.ends_with("xlogfile") { 2 } else { 1 }).collect();
        kept.reverse();
        kept.join("/")
    }

    /// A path or `path:line` by the file's name, with only the folders that tell two logs apart.
    pub(super) fn shorten(&self, place: &str) -> String {
        let split = place.rsplit_once(':').filter(|(_, line)| line.parse::<u64>().is_ok());
        let path = split.map_or(place, |(path, _)| path);
        let shared =
            |other: &String| parts(path).zip(parts(other)).take_while(|(a, b)| a == b).count();
        let others = self.0.iter().filter(|other| *other != path && self.0.contains(path));
        let mut kept: Vec<&str> =
            parts(path).take(1 + others.map(shared).max().unwrap_or(0)).collect();
        kept.reverse();
        kept.join("/") + &place[path.len()..]
    }
}

/// From the file's name upward. A URL loses its query and its password.
fn parts(path: &str) -> impl Iterator<Item = &str> {
    let path = match path.split_once("://") {
        Some((_, url)) => {
            let url = url.split('?').next().unwrap_or(url);
            let host = url.split('/').next().unwrap_or(url);
            &url[host.rfind('@').map_or(0, |at| at + 1)..]
        }
        None => path,
    };
    path.rsplit(SEPARATORS).filter(|part| !part.is_empty())
}

/// A finding's message with each path cut to its file's name. A path can hold spaces, so it runs to
/// the last separator in its clause.
pub(super) fn without_folders(message: &str) -> String {
    let is_rooted = |rest: &str| {
        let word = rest.split(' ').next().unwrap_or_default();
        let has_drive = word.get(1..3) == Some(":\\");
        let starts = ["/", "\\\\", "./", "../"].iter().any(|root| word.starts_with(root));
        word.len() > 1 && (starts || has_drive || word.contains("://"))
    };
    let clean = |clause: &str| {
        let mut words = clause.match_indices([' ', '(', '`']).map(|(at, _)| at + 1);
        let start =
            if is_rooted(clause) { Some(0) } else { words.find(|&at| is_rooted(&clause[at..])) };
        match start.zip(clause.trim_end_matches(SEPARATORS).rfind(SEPARATORS)) {
            Some((start, last)) if last < start => clause.to_owned(),
            Some((start, last)) => format!("{}{}", &clause[..start], &clause[last + 1..]),
            None => clause.to_owned(),
        }
    };
    message.split_inclusive(": ").map(clean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_keeps_only_the_folders_that_tell_logs_apart() {
        let logs = [
            "/srv/us/xlogfile",
            "/srv/eu/xlogfile",
            "/srv/au.xlog",
            "https://a:b@c.org/xlogfile?key",
        ];
        let places = Places(logs.map(String::from).into());
        assert_eq!(places.shorten("/srv/eu/xlogfile:7"), "eu/xlogfile:7");
        assert_eq!(places.shorten("/srv/au.xlog:7"), "au.xlog:7");
        assert_eq!(places.shorten("https://a:b@c.org/xlogfile?key:7"), "c.org/xlogfile:7");
        assert_eq!(places.shorten(r"C:\dumps\Ann\1.txt"), "1.txt");
    }

    #[test]
    fn a_message_loses_folders_but_not_arithmetic() {
        assert_eq!(
            without_folders("/my games/a/1.txt was not used: why"),
            "1.txt was not used: why"
        );
        assert_eq!(without_folders(r"cannot read D:\a\1.txt: denied"), "cannot read 1.txt: denied");
        assert_eq!(without_folders("there is no folder /a/b/"), "there is no folder b/");
        assert_eq!(without_folders("1,200 / 4 is 3/2 of it"), "1,200 / 4 is 3/2 of it");
    }
}
