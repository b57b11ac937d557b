//! A ranking for the HTML report.

use std::sync::Arc;

use crate::columns::Table;
use crate::tournament::{Entry, Trophy};

/// A table that holds no paths, and the games behind its rows.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Listing {
    pub trophy: Trophy,
    /// The variant, and its version, if the trophy has a table for each.
    pub division: Option<String>,
    /// How many entries have a rank, whether or not they are in the table.
    pub entries: usize,
    pub table: Table,
    pub games: Vec<Vec<Arc<Entry>>>,
}
