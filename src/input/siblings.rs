//! Leaves out the lines of a logfile or record whose games a fuller log beside it has.

use std::collections::BTreeMap;

use super::chunks::Chunk;
use super::coverage::Remarks;
use crate::audit::pairing::siblings::Siblings;
pub(super) use crate::audit::pairing::siblings::{Kind, Sibling};
use crate::parse;
use crate::text::decode_lines;
use crate::text::wording::counted;

#[derive(Default)]
pub(super) struct Sieve {
    pub siblings: Siblings,
    tallies: BTreeMap<usize, Census>,
}

struct Census {
    label: String,
    sibling: Sibling,
    known: u64,
    others: u64,
}

impl Sieve {
    /// Drops the lines whose games have a row, and counts them. A record loses all its lines: it
    /// ranks top scores from before the logs began, and is no history.
    pub(super) fn sift(
        &mut self,
        log: usize,
        label: &str,
        sibling: Sibling,
        chunk: &mut Chunk,
    ) -> u64 {
        let fresh = || Census { label: label.to_owned(), sibling, known: 0, others: 0 };
        let tally = self.tallies.entry(log).or_insert_with(fresh);
        chunk.drop_lines(|line| {
            let text = decode_lines(line);
            if let Ok(line) = parse::line(&text) {
                if self.siblings.has_row(log, sibling, &line) {
                    tally.known += 1;
                    return true;
                }
                tally.others += 1;
            }
            sibling.kind == Kind::Record
        })
    }

    pub(super) fn report(self, skipped: &mut Remarks, notes: &mut Vec<String>) {
        for Census { label, sibling, known, others } in self.tallies.into_values() {
            let beside = format!("the {} beside it", sibling.fullest);
            match (sibling.kind, others) {
                (_, 0) => skipped.add(&label, format!("{beside} has the same games")),
                (Kind::Record, _) => skipped.add(
                    &label,
                    format!("it ranks some games that {beside} lacks; name it to audit them"),
                ),
                _ if known == 0 => {}
                _ => notes.push(format!(
                    "skipped {} in {label} that {beside} has",
                    counted(known, "game")
                )),
            }
        }
    }
}
