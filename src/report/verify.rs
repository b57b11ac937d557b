//! The ruling on a claim, as text.

use std::io::{self, Write};

use super::receipt;
use super::terminal::{BAD, BOLD, DOUBTFUL, GOOD, wrapped};
use crate::explain::{Outcome, Ruling};
use crate::game::Span;
use crate::text::wording::range;

pub(crate) fn print(out: &mut impl Write, ruling: &Ruling) -> io::Result<()> {
    let style = match ruling.outcome {
        Outcome::Upheld => GOOD,
        Outcome::CannotTell => DOUBTFUL,
        Outcome::Refuted => BAD,
    };
    writeln!(out, "Claim:    {}: {style}{}{style:#}", ruling.claim, ruling.outcome)?;
    wrapped(out, "Why:      ", &ruling.reason)?;
    wrapped(out, "Evidence: ", ruling.evidence)?;
    ruling.remarks.iter().try_for_each(|remark| wrapped(out, "Note:     ", remark))?;
    if !ruling.account.is_empty() {
        writeln!(out, "\n{BOLD}Points above the minimum{BOLD:#}")?;
        for share in &ruling.account {
            writeln!(out, "  {:<11} {}", share.name, range(Span::new(share.min, share.max)))?;
        }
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
