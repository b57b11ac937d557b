use anyhow::{Result, anyhow};

use super::output::Output;
use super::{Status, print};
use crate::audit::Check;
use crate::columns::{Cell, Table};
use crate::report::checks;
use crate::text::wording::unknown;

/// List the checks, or explain one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  nhaudit checks\n  nhaudit checks above-ceiling")]
pub(super) struct Args {
    /// The code of the check to explain
    code: Option<String>,
    /// Print the manual's page about the checks
    #[arg(long, conflicts_with_all = ["code", "format", "output"])]
    markdown: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    if args.markdown {
        print(checks::markdown)?;
        return Ok(Status::Clean);
    }
    let find = |code: &String| {
        let found = Check::all().find(|check| check.code.eq_ignore_ascii_case(code));
        found.ok_or_else(|| anyhow!(unknown("check", code, Check::all().map(|check| check.code))))
    };
    let chosen = args.code.as_ref().map(find).transpose()?;
    let rows = Check::all().filter(|check| chosen.is_none_or(|chosen| chosen.code == check.code));
    let rows = rows.map(|check| {
        [check.code, check.severity.into(), check.tests, check.why, check.innocent]
            .map(Cell::text)
            .to_vec()
    });
    let table = Table::new(&["code", "severity", "tests", "why", "innocent"], rows);
    args.output.for_table(&[])?.write(&table, |out| match chosen {
        Some(check) => checks::explain(out, check),
        None => checks::list(out),
    })?;
    Ok(Status::Clean)
}
