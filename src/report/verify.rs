//! The answer to a claim, as text.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use super::receipt;
use super::terminal::{BAD, BOLD, DOUBTFUL, GOOD, wrapped};
use crate::explain::{Outcome, Ruling};
use crate::game::Span;
use crate::text::wording::{commas, range};

/// The answer as `nhaudit verify` prints it.
impl Display for Ruling {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        receipt::plain(f, |out| print(out, self))
    }
}

pub(crate) fn print(out: &mut impl Write, answer: &Ruling) -> io::Result<()> {
    let style = match answer.outcome {
        Outcome::Upheld => GOOD,
        Outcome::CannotTell => DOUBTFUL,
        Outcome::Refuted => BAD,
    };
    writeln!(out, "Answer:   {style}{}{style:#}, on {}", answer.outcome, answer.basis())?;
    writeln!(out, "Claim:    {}", answer.claim)?;
    wrapped(out, "Why:      ", &answer.reason)?;
    if let Some(unseen) = answer.unseen() {
        wrapped(out, "Evidence: ", &format!("{}. {unseen}", answer.evidence))?;
    }
    answer.remarks.iter().try_for_each(|remark| wrapped(out, "Note:     ", remark))?;
    if !answer.account.is_empty() {
        writeln!(out, "\n{BOLD}Points above the minimum{BOLD:#}")?;
        print_account(out, answer)?;
    }
    if !answer.awards.is_empty() {
        writeln!(out, "\n{BOLD}The in-play points, most simply{BOLD:#}")?;
        answer.awards.iter().try_for_each(|set| wrapped(out, "  ", set))?;
    }
    if !answer.savings.is_empty() {
        writeln!(out, "\n{BOLD}What would have scored less{BOLD:#}")?;
        for saving in &answer.savings {
            wrapped(
                out,
                "  ",
                &format!("{}: saves {}", saving.advice, range(Span::new(saving.min, saving.max))),
            )?;
        }
    }
    writeln!(out)?;
    receipt::print(out, &answer.receipt)
}

/// Shares that the logs leave equally open stand on one line.
fn print_account(out: &mut impl Write, answer: &Ruling) -> io::Result<()> {
    let (mut known, mut open): (Vec<_>, Vec<_>) =
        answer.account.iter().partition(|share| share.min > 0);
    if open.len() < 3 {
        (known, open) = (answer.account.iter().collect(), Vec::new());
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
