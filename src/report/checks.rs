//! The checks' explanations, for the terminal and for docs/checks.md.

use std::io::{self, Write};

use super::terminal::{BOLD, wrapped};
use crate::audit::Check;

pub(crate) fn list(out: &mut impl Write) -> io::Result<()> {
    Check::all().try_for_each(|check| {
        wrapped(out, &format!("{:<23}{:<12}", check.code, check.severity), check.tests)
    })
}

pub(crate) fn explain(out: &mut impl Write, check: &Check) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#} (at most: {})\n", check.code, check.severity)?;
    wrapped(out, "Tests:            ", check.tests)?;
    wrapped(out, "Why:              ", check.why)?;
    wrapped(out, "Innocent causes:  ", check.innocent)
}

pub(crate) fn markdown(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# Checks\n\nThis page is the output of `nhaudit checks --markdown`.\n")?;
    writeln!(
        out,
        "A game's verdict is that of its gravest finding. `impossible` needs a proof from the game's rules, a judgement of likelihood is at most `suspicious`, and a note leaves the verdict alone. Of the checks on the sum itself, only the first that fails is reported.\n"
    )?;
    writeln!(out, "| Code | At most |\n|---|---|")?;
    Check::all().try_for_each(|check| {
        writeln!(out, "| [`{0}`](#{0}) | {1} |", check.code, check.severity)
    })?;
    Check::all().try_for_each(|Check { code, tests, why, innocent, .. }| {
        writeln!(out, "\n## {code}\n\n- **Tests:** {tests}\n- **Why:** {why}\n- **Innocent causes:** {innocent}")
    })
}
