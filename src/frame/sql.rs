//! SQL over an audit, which is either right or refused.
//!
//! Polars' SQL is dependable for plain steps: one operator on columns of the types that it expects,
//! aggregates of columns, a join on equal keys. Given more at once it wraps integers, compares
//! unlike types and mistakes the order of the clauses. So one pass over the parsed query checks
//! each construct against a list, and hands it to polars as such a step. What is not listed is
//! refused. `.ci/sql` holds the answers against DuckDB's.

mod aggregates;
mod answer;
mod expression;
mod from;
mod functions;
mod items;
mod join;
mod names;
mod numbers;
mod operators;
mod parse;
mod select;
mod sets;
mod tables;
mod types;
mod value;
mod windows;

use std::ops::Range;

use anyhow::{Context, Result};
use polars::prelude::DataFrame;

pub(crate) use answer::{Answer, Form};

use super::{Batch, Collector, Saved, guarded};
use crate::table::{COLUMNS, Column};
use parse::Parsed;
use tables::Tables;
use value::Value;

/// A query that is being fed its games.
pub(crate) struct Query {
    parsed: Parsed,
    /// Only the columns that the query can mention are built or read.
    pub columns: Vec<&'static Column>,
    progress: Progress,
}

enum Progress {
    /// Each batch can be answered alone. These of the rows to come are within the `LIMIT`.
    Streaming(Range<usize>),
    Collecting(Collector),
}

impl Query {
    /// Tries the query on no games, so that a fault in it shows before any log is read.
    pub(crate) fn new(sql: &str) -> Result<Query> {
        let mut parsed = deep(|| Parsed::new(sql))?;
        answer(&parsed, Batch::new(&[], COLUMNS.iter()).into_frame()?)?;
        let columns: Vec<_> = COLUMNS.iter().filter(|column| parsed.needs(column.name)).collect();
        let progress = if parsed.is_row_by_row {
            let rows = sets::limits(&parsed.tree)?;
            (parsed.tree.limit_clause, parsed.tree.fetch) = (None, None);
            Progress::Streaming(rows)
        } else {
            Progress::Collecting(Collector::new(Batch::new(&[], columns.iter().copied()))?)
        };
        Ok(Query { parsed, columns, progress })
    }

    pub(crate) fn add_saved(&mut self, saved: &Saved, out: &mut Answer<'_>) -> Result<()> {
        saved.read(&self.columns.clone(), |games| self.add(games, out))
    }

    pub(crate) fn add(&mut self, games: DataFrame, out: &mut Answer<'_>) -> Result<()> {
        match &mut self.progress {
            Progress::Collecting(all) => Ok(all.push(games)?),
            Progress::Streaming(wanted) if wanted.end == 0 => Ok(()),
            Progress::Streaming(wanted) => {
                let rows = answer(&self.parsed, games)?;
                out.write(sets::slice(&rows, wanted))?;
                let passed = rows.height();
                *wanted = wanted.start.saturating_sub(passed)..wanted.end.saturating_sub(passed);
                Ok(())
            }
        }
    }

    pub(crate) fn finish(self, out: &mut Answer<'_>) -> Result<()> {
        let games = match self.progress {
            Progress::Collecting(all) => all.finish(),
            // An answer with no rows still has its columns.
            Progress::Streaming(_) => Batch::new(&[], self.columns).into_frame()?,
        };
        out.write(answer(&self.parsed, games)?)
    }
}

fn answer(parsed: &Parsed, games: DataFrame) -> Result<DataFrame> {
    deep(|| {
        let frame = Tables::of(games, |name| parsed.mentions(name))?.query(&parsed.tree)?;
        // Decimals leave as floats.
        let columns = frame.columns().iter().map(|column| Value::from(column.clone()).column);
        Ok(DataFrame::new(frame.height(), columns.collect())?)
    })
}

/// Runs `work` on a stack with room for the deepest query, whatever thread this is.
fn deep<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    const STACK: usize = 256 << 20;
    let result = guarded(|| {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    });
    result.context("in the query")
}
