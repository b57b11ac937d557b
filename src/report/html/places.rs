//! Names for logs that give away nothing of the folders that they lie in.

use std::collections::BTreeMap;

use crate::audit::Game;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The files of lines that were read, each with its server's name.
#[derive(Default)]
pub(crate) struct Places(BTreeMap<String, Option<String>>);

impl Places {
    pub(super) fn of(games: &[Game<&str>]) -> Places {
        let runs = games.chunk_by(|a, b| a.source == b.source).map(|run| &run[0]);
        let server = |game: &Game<&str>| game.origin.as_ref().map(|origin| origin.name.clone());
        let logs = runs.filter(|game| game.line.is_some());
        Places(logs.map(|game| (game.source.into(), server(game))).collect())
    }

    pub(super) fn absorb(&mut self, later: Places) {
        self.0.extend(later.0);
    }

    pub(crate) fn of_game(&self, game: &Game<&str>) -> String {
        self.shorten(&game.place())
    }

    /// An input that could not be read. Every server has an `xlogfile`, so that keeps its folder.
    pub(super) fn of_unread(path: &str) -> String {
        let mut kept: Vec<&str> =
            parts(path).take(if path.ends_with("xlogfile") { 2 } else { 1 }).collect();
        kept.reverse();
        kept.join("/")
    }

    /// A path or `path:line` by its server's name. Where that is missing or names several logs, the
    /// file's name follows, with only the folders that tell two logs apart.
    pub(super) fn shorten(&self, place: &str) -> String {
        let split = place.rsplit_once(':').filter(|(_, line)| line.parse::<u64>().is_ok());
        let path = split.map_or(place, |(path, _)| path);
        let server = self.0.get(path);
        let shared =
            |other: &String| parts(path).zip(parts(other)).take_while(|(a, b)| a == b).count();
        let others = self.0.iter().filter(|&(other, own)| other != path && Some(own) == server);
        let server = server.and_then(Option::as_deref);
        let depth = match others.map(|(other, _)| shared(other)).max() {
            Some(shared) => 1 + shared,
            None => usize::from(server.is_none()),
        };
        let mut kept: Vec<&str> = parts(path).take(depth).chain(server).collect();
        kept.reverse();
        kept.join("/") + &place[path.len()..]
    }

    /// A finding's message, with other games' places as their own rows give them.
    pub(super) fn in_message(&self, message: &str) -> String {
        let named = self.0.keys().filter(|log| message.contains(&format!("{log}:")));
        let Some(log) = named.max_by_key(|log| log.len()) else { return without_folders(message) };
        let pieces: Vec<String> = message.split(&format!("{log}:")).map(without_folders).collect();
        pieces.join(&format!("{}:", self.shorten(log)))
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
        let places = Places(logs.map(|log| (log.into(), None)).into());
        assert_eq!(places.shorten("/srv/eu/xlogfile:7"), "eu/xlogfile:7");
        assert_eq!(places.shorten("/srv/au.xlog:7"), "au.xlog:7");
        assert_eq!(places.shorten("https://a:b@c.org/xlogfile?key:7"), "c.org/xlogfile:7");
        assert_eq!(places.shorten(r"C:\dumps\Ann\1.txt"), "1.txt");
    }

    #[test]
    fn logs_that_share_a_servers_name_are_told_apart() {
        let logs = [("/a/xlogfile", "us"), ("/b/xlogfile", "eu"), ("/b/old", "eu")];
        let places = Places(logs.map(|(log, server)| (log.into(), Some(server.into()))).into());
        assert_eq!(places.shorten("/a/xlogfile:7"), "us:7");
        assert_eq!(places.shorten("/b/old:7"), "eu/old:7");
        assert_eq!(places.in_message("it repeats /b/xlogfile:2"), "it repeats eu/xlogfile:2");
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
