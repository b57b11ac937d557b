//! The audit for programs: columns, file formats and SQL. Only this module uses polars.

mod arrow;
mod batch;
mod cell;
mod columns;
mod dictionary;
mod pages;
mod parquet;
mod row_group;
mod saved;
pub(crate) mod sql;
mod text;

pub(crate) use arrow::{Arrays, ArrowWriter, Collector, write_table};
pub(crate) use batch::Batch;
pub(crate) use cell::{Cell, Table, printable};
pub(crate) use columns::{COLUMNS, documentation};
pub(crate) use parquet::{ParquetPart, ParquetWriter};
pub use polars::frame::DataFrame;
pub(crate) use saved::{Binary, is_saved_audit};
pub(crate) use text::{TextFormat, TextWriter, write_json};
