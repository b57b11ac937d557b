//! Data frames, Arrow, Parquet, saved audits and SQL. Only this module uses polars.

mod arrow;
mod batch;
mod parquet;
mod saved;
pub(crate) mod sql;

pub(crate) use arrow::{ArrowWriter, Collector, write_table};
pub(crate) use batch::Batch;
pub(crate) use parquet::{ParquetPart, ParquetWriter};
pub use polars::frame::DataFrame;
pub(crate) use saved::{Binary, is_saved_audit};
