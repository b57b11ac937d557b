//! Parquet and Arrow out and back in, and the difference between two audits.

mod account;
mod answer;
mod arrow;
mod batch;
mod cells;
mod checksum;
pub(crate) mod diff;
mod guard;
mod parquet;
mod read;
mod recount;
mod restore;
mod sizes;
mod sources;

pub(crate) use account::Account;
pub(crate) use answer::{Answer, Form};
pub(crate) use arrow::*;
pub(crate) use batch::*;
use guard::guarded;
pub(crate) use guard::is_guarded;
pub(crate) use parquet::*;
pub use read::Binary;
pub(crate) use read::{Saved, is_saved_audit, read_parquet};
pub(crate) use restore::reunite;
pub(crate) use sources::{Sources, stream};

pub(crate) use crate::columns::LOGGED;
