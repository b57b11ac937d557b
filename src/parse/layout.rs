//! Tells a file of lines from its first bytes.

use super::{html_to_text, is_html, resembles_dumplog, resembles_xlogfile};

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
        let (page, returns_only) = (is_html(head), !head.contains('\n') && head.contains('\r'));
        let (mut damaged, mut title) = (None, String::new());
        for (line, number) in head.split(if returns_only { '\r' } else { '\n' }).zip(1..) {
            let shown =
                if page && resembles_xlogfile(line) { html_to_text(line) } else { line.to_owned() };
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
            if resembles_xlogfile(&shown.to_ascii_lowercase()) && !page {
                damaged.get_or_insert(number);
            }
            title.extend([line, "\n"]);
        }
        // A log whose only lines are damaged.
        let opens_as_log =
            head.trim_start_matches('\u{feff}').lines().next().is_some_and(|first| {
                first.starts_with("version=") && first.contains([':', '\t'])
                    || first.contains("version=") && first.contains("points=")
            });
        (opens_as_log && !page).then_some(Layout { first_game: 1, page, returns_only, keyed: true })
    }
}
