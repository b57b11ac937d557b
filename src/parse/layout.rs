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
    /// Whether carriage returns alone end its lines.
    pub returns_only: bool,
    /// Whether it is an xlogfile, and not a logfile or record.
    pub keyed: bool,
}

impl Layout {
    /// Room for a title or a page's head, and one overlong line.
    pub(crate) const HEAD: usize = 256 << 10;

    /// `None` if `head` is not the start of a file of lines.
    pub(crate) fn of(head: &str) -> Option<Layout> {
        let head = crate::text::without_bom(head);
        let (page, returns_only) = (is_html(head), !head.contains('\n') && head.contains('\r'));
        let (mut damaged, mut title) = (None, String::new());
        for (line, number) in head.split(if returns_only { '\r' } else { '\n' }).zip(1..) {
            let shown =
                if page && may_hold_game(line) { html_to_text(line) } else { line.to_owned() };
            let layout =
                Layout { first_game: number, page, returns_only, keyed: shown.contains("points=") };
            if shown.lines().any(|line| super::line(line).is_ok()) {
                // A post can quote the xlogfile line beside the dumplog, whose messages can imitate one.
                let others: Vec<&str> =
                    head.lines().filter(|line| !resembles_xlogfile(line)).collect();
                let is_only_line = layout.keyed && others.len() + 1 == head.lines().count();
                let is_dumplog = (is_only_line || !title.trim().is_empty())
                    && resembles_dumplog(&if layout.keyed { others.join("\n") } else { title });
                return (!is_dumplog)
                    .then_some(Layout { first_game: damaged.unwrap_or(number), ..layout });
            }
            if !page && is_torn_game(&shown) {
                damaged.get_or_insert(number);
            }
            title.extend([line, "\n"]);
        }
        // A log whose only lines are damaged.
        let opens_as_log = head.lines().next().is_some_and(|first| {
            first.starts_with("version=") && first.contains([':', '\t'])
                || first.contains("version=") && first.contains("points=")
        });
        (opens_as_log && !page).then_some(Layout { first_game: 1, page, returns_only, keyed: true })
    }
}

/// Spares the work of taking the markup off a line of a page that has no game.
fn may_hold_game(line: &str) -> bool {
    resembles_xlogfile(line) || is_end_of_line(line) || line.split('>').any(resembles_logfile)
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
        || resembles_logfile(line)
        || is_end_of_line(line)
}
