//! The ruling on a claim, as text.

use std::io::{self, Write};

use super::receipt;
use super::terminal::{BAD, BOLD, DOUBTFUL, GOOD, wrapped};
use crate::explain::{Outcome, Ruling};
use crate::game::Span;
use crate::text::wording::{commas, range};

pub(crate) fn print(out: &mut impl Write, ruling: &Ruling) -> io::Result<()> {
    let style = match ruling.outcome {
        Outcome::Upheld => GOOD,
        Outcome::CannotTell => DOUBTFUL,
        Outcome::Refuted => BAD,
    };
    writeln!(out, "Ruling:   {style}{}{style:#}, on {}", ruling.outcome, ruling.basis())?;
    writeln!(out, "Claim:    {}", ruling.claim)?;
    wrapped(out, "Why:      ", &ruling.reason)?;
    if let Some(unseen) = ruling.unseen() {
        wrapped(out, "Evidence: ", &format!("{}. {unseen}", ruling.evidence))?;
    }
    ruling.remarks.iter().try_for_each(|remark| wrapped(out, "Note:     ", remark))?;
    if !ruling.account.is_empty() {
        writeln!(out, "\n{BOLD}Points above the minimum{BOLD:#}")?;
        print_account(out, ruling)?;
    }
    if !ruling.awards.is_empty() {
        writeln!(out, "\n{BOLD}The in-play points, most simply{BOLD:#}")?;
        ruling.awards.iter().try_for_each(|set| wrapped(out, "  ", set))?;
    }
    if !ruling.savings.is_empty() {
        writeln!(out, "\n{BOLD}What would have scored less{BOLD:#}")?;
        for saving in &ruling.savings {
            wrapped(
                out,
                "  ",
                &format!("{}: saves {}", saving.advice, range(Span::new(saving.min, saving.max))),
            )?;
        }
    }
    writeln!(out)?;
    receipt::print(out, &ruling.receipt)
}

/// Shares that the logs leave equally open stand on one line.
fn print_account(out: &mut impl Write, ruling: &Ruling) -> io::Result<()> {
    let (mut known, mut open): (Vec<_>, Vec<_>) =
        ruling.account.iter().partition(|share| share.min > 0);
    if open.len() < 3 {
        (known, open) = (ruling.account.iter().collect(), Vec::new());
    }
    for share in known {
        writeln!(out, "  {:<11} {}", share.name, range(Span::new(share.min, share.max)))?;
    }
    let Some(most) = open.iter().map(|share| share.max).max() else { return Ok(()) };
    let names: Vec<&str> = open.iter().map(|share| share.name).collect();
    wrapped(
        out,
        &format!("  {:<11} ", "not shown"),
        &format!("up to {}, from any of: {}", commas(most), names.join(", ")),
    )
}
