//! Tells a file of lines from its first bytes.

use super::logfile::is_end_of_line;
use super::{html_to_text, is_html, resembles_dumplog, resembles_logfile, resembles_xlogfile};

/// How the games lie in a file of lines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    /// Lines before this one are a title.
    pub first_game: i64,
    /// Whether it is a saved web page.
    pub page: bool,
    /// Whether it is an xlogfile, and not a logfile or record.
    pub keyed: bool,
}

impl Layout {
    /// Room for a title or a page's head, and one overlong line.
    pub(crate) const HEAD: usize = 256 << 10;

    /// The longest line of a page that is read, which can hold all of its games.
    pub(crate) const PAGE_LINE: usize = 16 << 20;

    /// `None` if `head` is not the start of a file of lines.
    pub(crate) fn of(head: &str) -> Option<Layout> {
        let (page, lines) = (is_html(head), head.split('\n'));
        let first =
            lines.clone().enumerate().find_map(|(index, line)| Some((index, game_in(line, page)?)));
        let Some((index, keyed)) = first else {
            let is_log = !page && head.lines().next().is_some_and(opens_damaged_log);
            return is_log.then_some(Layout { first_game: 1, page, keyed: true });
        };
        let title: Vec<&str> = lines.take(index).collect();
        let torn = title.iter().position(|line| !page && is_torn_game(line));
        let first_game = 1 + torn.unwrap_or(index) as i64;
        (!is_dumplog(head, &title, keyed)).then_some(Layout { first_game, page, keyed })
    }
}

/// Whether the game on this line, if it has a whole one, is an xlogfile's.
fn game_in(line: &str, page: bool) -> Option<bool> {
    let keyed = |line: &str| super::line(line).ok().map(|_| line.contains("points="));
    if !line.contains("points") && !line.split('>').any(resembles_logfile) {
        None
    } else if page {
        html_to_text(line).lines().find_map(keyed)
    } else {
        keyed(line)
    }
}

/// A post can quote the xlogfile line beside the dumplog, whose messages can imitate one.
fn is_dumplog(head: &str, title: &[&str], keyed: bool) -> bool {
    let others: Vec<&str> = head.lines().filter(|line| !resembles_xlogfile(line)).collect();
    let is_only_line = keyed && others.len() + 1 == head.lines().count();
    let has_title = title.iter().any(|line| !line.trim().is_empty());
    (is_only_line || has_title)
        && resembles_dumplog(&(if keyed { &others[..] } else { title }).join("\n"))
}

/// Whether a file with no whole game is a log all the same.
fn opens_damaged_log(first: &str) -> bool {
    first.starts_with("version=") && first.contains([':', '\t'])
        || first.contains("version=") && first.contains("points=")
        || super::resaved(first).is_some()
        || resembles_logfile(first) && first.contains('\0')
}

/// Whether a line above the first whole game is a piece of a game, and so no title.
fn is_torn_game(line: &str) -> bool {
    let is_field = |field: &str| {
        field.split_once('=').is_some_and(|(key, _)| {
            !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        })
    };
    let line = line.trim_end();
    let is_start_of_key =
        line.len() > 2 && ["version", "server"].iter().any(|key| key.starts_with(line));
    resembles_xlogfile(&line.to_ascii_lowercase())
        || line
            .rsplit(['\t', ':'])
            .next()
            .is_some_and(|last| is_field(last) && !line.starts_with('#'))
        || is_start_of_key
        || super::resaved(line).is_some()
        || resembles_logfile(line)
        || is_end_of_line(line)
}
