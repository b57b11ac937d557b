//! Parquet and Arrow out and back in, and the difference between two audits.

mod account;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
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
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use answer::{Answer, Form};
pub(crate) use arrow::*;
pub(crate) use batch::*;
use guard::guarded;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use guard::is_guarded;
pub(crate) use parquet::*;
pub use read::Binary;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use read::{Saved, is_saved_audit, read_parquet};
pub(crate) use restore::reunite;
pub(crate) use sources::{Sources, stream};

#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use crate::columns::LOGGED;
